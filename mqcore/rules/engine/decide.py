"""From an action to its events."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.actions import Action, Choose, Resolve, Roll, RollAndResolve
from mqcore.model.choices import Pick
from mqcore.model.errors import BadInput, Refusal, Refused
from mqcore.model.events import Acted, Event, GameStarted, Head, Overruled, Undone
from mqcore.model.state import Place, State
from mqcore.model.words import HIDDEN, UNKNOWNS
from mqcore.rules.engine.brackets import NO_BRACKETS, Brackets
from mqcore.rules.engine.groups import decide_group
from mqcore.rules.engine.play import Decision, TooLong, open_play
from mqcore.rules.engine.settling import settle
from mqcore.rules.engine.verbs import check_action, hangs_on_hand, perform
from mqcore.rules.overrule import overrule
from mqcore.rules.setup import set_up
from mqcore.rules.undoing import undo
from mqcore.rules.unknown import Naming, as_meant, identify, supposing_named


def objection(state: State, action: Action) -> Refusal | None:
    """Why the action is illegal, if it is. No chance is used to find out."""
    if state.real or state.is_scenario:
        action, namings = _as_meant(state, action)
        state = supposing_named(state, action.seat, namings)
    return check_action(state, Roll(action.seat) if type(action) is RollAndResolve else action)


def _as_meant(state: State, action: Action) -> tuple[Action, list[Naming]]:
    if action.seat not in state.seats or UNKNOWNS.isdisjoint(state.player(action.seat).hand):
        return action, []
    return as_meant(state, action)


def decide(state: State, action: Action, *, strict: bool = False) -> tuple[Event, ...]:
    """The action's group of events, or for `fight` its two groups.

    Raises Refused if it is illegal, and BadInput if its brackets hold a value that is impossible or left
    unused. With `strict`, so is any chance that they do not give.
    """
    return advance(state, action, strict).events


def advance(state: State, action: Action, strict: bool = False) -> Decision:
    """As `decide`, with the state after the events, which deciding has worked out anyway."""
    if state.viewer and _is_out_of_sight(state, action):
        raise BadInput("chance.view")
    if refusal := objection(state, action):
        raise Refused(refusal, state)
    return carry_out(state, action, strict)


def _is_out_of_sight(view: State, action: Action) -> bool:
    if action.seat == view.viewer or action.seat not in view.seats or not hangs_on_hand(view, action):
        return False
    return type(action) is Choose or HIDDEN in view.player(action.seat).hand


def carry_out(state: State, action: Action, strict: bool = False) -> Decision:
    """As `advance`, for an action that is known to be legal, as one that was just listed is."""
    try:
        if not (action.given or strict or type(action) is RollAndResolve):
            return _act(state, action, NO_BRACKETS, limits.GROUP_EVENTS)
        return _with_brackets(state, action, strict, limits.GROUP_EVENTS)
    except TooLong:
        return _with_brackets(state, action, strict, limits.LOOP_EVENTS)


def _with_brackets(state: State, action: Action, strict: bool, patience: int) -> Decision:
    brackets = Brackets(action.given, state.pack, strict)
    if isinstance(action, RollAndResolve):
        rolled = _act(state, Roll(action.seat), brackets, patience)
        resolved = _act(rolled.state, Resolve(action.seat), brackets, patience)
        decision = Decision(resolved.state, rolled.events + resolved.events)
    else:
        decision = _act(state, action, brackets, patience)
    brackets.check_used()
    return decision


def _act(state: State, action: Action, brackets: Brackets, patience: int) -> Decision:
    seq, choice = state.seq + 1, state.choice
    play = open_play(state, seq, brackets, patience)
    if state.real or state.is_scenario:
        action, namings = _as_meant(state, action)
        for card, was in namings:
            identify(play, card, was, Place("hand", action.seat))
    perform(play, action)
    settle(play, () if choice else state.players)
    if brackets is not NO_BRACKETS:
        action = replace(action, given=brackets.collect())
    stored: Any = action  # Only `fight` is never stored, and it has been taken apart.
    return play.finish(Acted(seq, play.seq - state.seq, stored, type(choice) is Pick and choice.secret))


def redecide(state: State | None, head: Head, past: Sequence[Event] = ()) -> Decision:
    """Decide a recorded group again from its head. Only an undo needs the `past`: all events before it."""
    if isinstance(head, GameStarted):
        return set_up(head)
    if state is None:
        raise BadInput("impossible.no-start")
    if isinstance(head, Acted):
        return advance(state, head.action)
    if isinstance(head, Undone):
        return undo(state, past, head.to, head.seed is not None, head.seed)
    if isinstance(head, Overruled):
        return overrule(state, head.path, head.value, head.given)
    return decide_group(state, replace(head, seq=state.seq + 1))
