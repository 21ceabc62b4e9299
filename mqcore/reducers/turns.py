"""Reducers for the heads of groups, for turns and for choices."""

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.choices import Charity, Pick
from mqcore.model.errors import BadInput
from mqcore.model.state import State, Turn
from mqcore.model.steps import Appear, Apply, FreeHand, RunAway, Step
from mqcore.reducers.parts import player_of, room_of
from mqcore.reducers.registry import reduces


@reduces(events.GameStarted)
def game_started_again(state: State, event: events.GameStarted) -> State:
    raise BadInput("impossible.second-start")


@reduces(events.Acted)
def acted(state: State, event: events.Acted) -> State:
    if event.action.seat not in state.seats:
        raise BadInput("impossible.not-playing", seat=event.action.seat)
    return state


@reduces(events.Branched, events.Overruled, events.NothingHappened)
def noted(state: State, event: events.Event) -> State:
    return state


@reduces(events.OptionsChanged)
def options_changed(state: State, event: events.OptionsChanged) -> State:
    return replace(state, ruleset=event.ruleset, options=event.options)


@reduces(events.Reseeded)
def reseeded(state: State, event: events.Reseeded) -> State:
    return replace(state, seed=event.seed)


@reduces(events.TurnStarted)
def turn_started(state: State, event: events.TurnStarted) -> State:
    return replace(state, turn=Turn(event.number, player_of(state, event.seat).seat))


@reduces(events.TurnEnded)
def turn_ended(state: State, event: events.TurnEnded) -> State:
    return replace(state, turn=replace(state.turn, ended=True))


@reduces(events.MoveSpent)
def move_spent(state: State, event: events.MoveSpent) -> State:
    return replace(state, turn=replace(state.turn, spent=state.turn.spent + event.n))


@reduces(events.ChoiceOffered)
def choice_offered(state: State, event: events.ChoiceOffered) -> State:
    seat = player_of(state, event.seat).seat
    if len(set(event.answers)) < len(event.answers):
        raise BadInput("impossible.repeated-answer")
    for step in event.steps:
        _check_step(state, step)
    return replace(state, choice=Pick(seat, event.rule, event.about, event.answers, event.steps))


def _check_step(state: State, step: Step) -> None:
    if isinstance(step, Apply):
        player_of(state, step.by)
    if isinstance(step, FreeHand | RunAway):
        player_of(state, step.seat)
    if isinstance(step, Appear | RunAway):
        room_of(state, step.room)


@reduces(events.CharityOpened)
def charity_opened(state: State, event: events.CharityOpened) -> State:
    return replace(state, choice=Charity(player_of(state, event.seat).seat, event.rule))


@reduces(events.ChoiceClosed)
def choice_closed(state: State, event: events.ChoiceClosed) -> State:
    return replace(state, choice=None)


@reduces(events.GameEnded)
def game_ended(state: State, event: events.GameEnded) -> State:
    winners = tuple(player_of(state, seat).seat for seat in event.winners)
    return replace(state, winners=winners, fight=None, choice=None)
