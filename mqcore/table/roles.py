"""Who is at a live table, and what each may send. Not even an error depends on what its sender cannot see."""

from typing import Literal

from mqcore.model.actions import Action
from mqcore.model.errors import MqError
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.notation.actions import parse_action, parse_seat, speakers, with_seat
from mqcore.notation.keywords import split_keyword
from mqcore.notation.words import normalise
from mqcore.views.state import Viewer, in_sight, view

Role = Seat | Literal["watch", "host"]


class Stale(MqError):
    """The table is no longer as the person saw it."""


class Forbidden(MqError):
    """It is not this role's to do."""


def viewer_of(role: Role) -> Viewer:
    return "public" if role == "watch" or role == "host" else role


def seat_of(role: Role) -> Seat:
    if role == "watch" or role == "host":
        raise Forbidden("serve.no-seat")
    return role


def check_seq(seq: int | None, state: State) -> None:
    """`seq` is the last event that the person has seen, if they say."""
    if seq not in (None, state.seq):
        raise Stale("serve.stale", seq=state.seq)


def read_own_action(text: str, role: Role, state: State, seq: int) -> Action:
    role = seat_of(role)
    known, line = in_sight(view(state, role)), " ".join(normalise(text).split())
    # These come before the rest is read, so that the answer is the same whatever it says.
    name, rest = next(speakers(line, known), (role, line))
    if parse_seat(name, known) != role:
        raise Forbidden("serve.not-yours")
    if "[" in rest or split_keyword(rest, ("set",))[0]:
        raise Forbidden("serve.not-real")
    check_seq(seq, state)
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
    check_seq(seq, state)


def read_any_action(text: str, role: Role, state: State, seq: int) -> Action:
    """One that this role could send: its own, or at a real table anyone's."""
    if not state.real:
        return read_own_action(text, role, state, seq)
    check_keeps_score(role, state, seq)
    return parse_action(text, state)
