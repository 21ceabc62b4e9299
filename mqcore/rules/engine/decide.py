"""From an action to its events."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from mqcore.model.actions import Action, Choose, Resolve, Roll, RollAndResolve
from mqcore.model.choices import Pick
from mqcore.model.errors import BadInput, Refusal, Refused
from mqcore.model.events import Acted, Event, GameStarted, Head, Overruled, Undone
from mqcore.model.state import Place, State
from mqcore.model.words import HIDDEN, UNKNOWNS
from mqcore.reducers.groups import Group
from mqcore.rules.engine.brackets import Brackets
from mqcore.rules.engine.chance import SEED, Chance
from mqcore.rules.engine.play import Decision, open_play, within_limits
from mqcore.rules.engine.settling import decide_group, settle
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
    return advance(state, action, Brackets(action.given, state.pack, strict) if strict else None).events


def advance(state: State, action: Action, chance: Chance | None = None) -> Decision:
    """As `decide`, with the state after the events. A source of `chance` takes the place of the brackets."""
    if state.viewer and _is_out_of_sight(state, action):
        raise BadInput("chance.view")
    if refusal := objection(state, action):
        raise Refused(refusal, state, action.seat)
    return carry_out(state, action, chance)


def _is_out_of_sight(view: State, action: Action) -> bool:
    if action.seat == view.viewer or action.seat not in view.seats or not hangs_on_hand(view, action):
        return False
    return type(action) is Choose or HIDDEN in view.player(action.seat).hand


def carry_out(state: State, action: Action, chance: Chance | None = None) -> Decision:
    """As `advance`, for an action that is known to be legal, as one that was just listed is."""
    source = chance or (Brackets(action.given, state.pack) if action.given else SEED)
    act = _roll_and_resolve if type(action) is RollAndResolve else _act
    return within_limits(act, state, action, source)


def _roll_and_resolve(state: State, action: Action, chance: Chance, patience: int) -> Decision:
    rolled = _act(state, Roll(action.seat), chance, patience)
    # A trigger may have opened a choice, or made the dice void.
    if "fight-roll" in state.pack.triggered and check_action(rolled.state, Resolve(action.seat)):
        return rolled
    resolved = _act(rolled.state, Resolve(action.seat), chance, patience)
    return Decision(resolved.state, rolled.events + resolved.events)


def _act(state: State, action: Action, chance: Chance, patience: int) -> Decision:
    seq, choice = state.seq + 1, state.choice
    play = open_play(state, seq, chance, patience)
    if state.real or state.is_scenario:
        action, namings = _as_meant(state, action)
        for card, was in namings:
            identify(play, card, was, Place("hand", action.seat))
    perform(play, action)
    settle(play, () if choice else state.players)
    if chance is not SEED:
        action = replace(action, given=chance.collect())
    stored: Any = action  # Only `fight` is never stored, and it has been taken apart.
    return play.finish(Acted(seq, play.seq - state.seq, stored, type(choice) is Pick and choice.secret))


def redecide(
    state: State | None, head: Head, chance: Chance | None = None, going: Sequence[Group] = ()
) -> Decision:
    """Decide a recorded group again from its head. An undo needs those that are `going`, latest first."""
    if isinstance(head, GameStarted):
        return set_up(head, chance)
    if state is None:
        raise BadInput("impossible.no-start")
    if isinstance(head, Acted):
        return advance(state, head.action, chance)
    if isinstance(head, Undone):
        return undo(state, going, head.seed is not None, head.seed)
    if isinstance(head, Overruled):
        return overrule(state, head.path, head.value, head.given, chance)
    return decide_group(state, replace(head, seq=state.seq + 1))
