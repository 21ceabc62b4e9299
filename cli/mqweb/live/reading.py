"""Reads an action that came over the network. Not even an error depends on what its sender cannot see."""

from mqcore.model.actions import Action
from mqcore.model.state import State
from mqcore.notation.actions import parse_action, parse_seat, speakers, with_seat
from mqcore.notation.keywords import split_keyword
from mqcore.notation.words import normalise
from mqcore.views.state import Viewer, in_sight, view
from mqweb.live.errors import Forbidden, Stale
from mqweb.live.tokens import Role


def viewer_of(role: Role) -> Viewer:
    return "public" if role == "watch" or role == "host" else role


def read_own_action(text: str, role: Role, state: State, seq: int) -> Action:
    if role == "watch" or role == "host":
        raise Forbidden("serve.no-seat")
    known, line = in_sight(view(state, role)), " ".join(normalise(text).split())
    # These come before the rest is read, so that the answer is the same whatever it says.
    name, rest = next(speakers(line, known), (role, line))
    if parse_seat(name, known) != role:
        raise Forbidden("serve.not-yours")
    if "[" in rest or split_keyword(rest, ("set",))[0]:
        raise Forbidden("serve.not-real")
    if seq != state.seq:
        raise Stale("serve.stale", seq=state.seq)
    action = parse_action(with_seat(text, role, known), known)
    if action.seat != role:
        raise Forbidden("serve.not-yours")
    return action


def check_keeps_score(role: Role, state: State, seq: int) -> None:
    """At a real table anyone but an onlooker may record what anyone did."""
    if not state.real:
        raise Forbidden("serve.only-real")
    if role == "watch":
        raise Forbidden("serve.no-seat")
    if seq != state.seq:
        raise Stale("serve.stale", seq=state.seq)


def read_any_action(text: str, role: Role, state: State, seq: int) -> Action:
    """One that this link could send: its own, or at a real table anyone's."""
    if not state.real:
        return read_own_action(text, role, state, seq)
    check_keeps_score(role, state, seq)
    return parse_action(text, state)
