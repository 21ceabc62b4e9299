"""Reducers for the heads of groups, for turns and for choices."""

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.choices import Charity, Pick
from mqcore.model.errors import BadInput
from mqcore.model.state import State, Turn
from mqcore.model.steps import Befall, Fire, OpenSharing, Step, TryPower
from mqcore.reducers.parts import check_cards, check_defined, check_held, player_of, reduces, room_of


@reduces(events.GameStarted)
def game_started_again(state: State, event: events.GameStarted) -> State:
    raise BadInput("impossible.second-start")


@reduces(events.Acted)
def acted(state: State, event: events.Acted) -> State:
    if event.action.seat not in state.seats:
        raise BadInput("impossible.not-playing", seat=event.action.seat)
    return state


@reduces(
    events.Branched,
    events.Overruled,
    events.NothingHappened,
    events.ConditionChecked,
    events.Cancelled,
    events.LoopEnded,
    events.FleeDecided,
    events.MonsterEluded,
)
def noted(state: State, event: events.Event) -> State:
    return state


@reduces(events.TurnStarted)
def turn_started(state: State, event: events.TurnStarted) -> State:
    return replace(state, turn=Turn(event.number, player_of(state, event.seat).seat), fired=())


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
        check_step(state, step)
    pick = Pick(seat, event.rule, event.about, event.answers, event.steps, event.secret)
    return replace(state, choice=pick)


def check_step(state: State, step: Step) -> None:
    for field in ("by", "seat", "picker"):
        if seat := getattr(step, field, None):
            player_of(state, seat)
    if room := getattr(step, "room", None):
        room_of(state, room)
    if won := getattr(step, "won", None):
        for seat in (won.fighter, *won.munchkins):
            player_of(state, seat)
    if type(step) is Befall and step.on == "cursed":
        check_cards(state, step.subject)
    elif type(step) is Befall and step.on == "caught":
        room_of(state, step.subject)
    elif type(step) is Befall and step.subject:
        check_defined(state, step.subject)
    elif type(step) is TryPower and step.card not in state.pack.ability:
        raise BadInput("impossible.unknown-card", card=step.card)
    elif type(step) is OpenSharing:
        check_held(state, *step.loot)
    elif type(step) is Fire:
        check_defined(state, step.card)
        player_of(state, step.target or step.seat)
        if step.trigger >= len(state.pack.definition[step.card].triggers):
            raise BadInput("impossible.no-trigger", card=step.card)


@reduces(events.CharityOpened)
def charity_opened(state: State, event: events.CharityOpened) -> State:
    return replace(state, choice=Charity(player_of(state, event.seat).seat, event.rule))


@reduces(events.ChoiceClosed)
def choice_closed(state: State, event: events.ChoiceClosed) -> State:
    return replace(state, choice=None)


@reduces(events.GameEnded)
def game_ended(state: State, event: events.GameEnded) -> State:
    winners = tuple(player_of(state, seat).seat for seat in event.winners)
    return replace(state, winners=winners, fight=None, choice=None, die=None)
