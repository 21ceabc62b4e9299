"""The story in brief: without the book-keeping that an action's own sentence already tells."""

from collections.abc import Iterable, Iterator

from mqcli.terminal.console import Line
from mqcli.terminal.drawing.pieces import heading
from mqcli.terminal.drawing.story import draw_event
from mqcore.languages import Lang
from mqcore.model import actions as act
from mqcore.model import events as ev
from mqcore.model.actions import Action
from mqcore.model.rule import Rule
from mqcore.reducers.groups import Moment
from mqcore.text.names import turn_title

_BOOK_KEEPING = (
    ev.GameStarted, ev.MoveSpent, ev.TurnEnded, ev.ChoiceOffered, ev.ChoiceClosed, ev.CharityOpened,
    ev.HelpAsked, ev.CardPlayed, ev.ItemUsed, ev.CardUsed, ev.CardPicked,
    ev.ConditionChecked, ev.CardEquipped, ev.FightEnded, ev.GameEnded,
)  # fmt: skip


def draw_recap(moments: Iterable[Moment], lang: Lang) -> list[Line]:
    lines: list[Line] = []
    for event, state in worth_telling(moments):
        if isinstance(event, ev.TurnStarted):
            lines.append(heading(turn_title(state, lang)))
        else:
            lines += draw_event(Moment(event, state), lang, with_working=False)
    return lines


def worth_telling(moments: Iterable[Moment]) -> Iterator[Moment]:
    action: Action | None = None
    previous: ev.Event | None = None
    for moment in moments:
        event = moment.event
        if isinstance(event, ev.Head):
            action = event.action if isinstance(event, ev.Acted) else None
        if not _goes_without_saying(event, action, previous) and moment.state.turn.number:
            yield moment
        previous = event


def _goes_without_saying(event: ev.Event, action: Action | None, previous: ev.Event | None) -> bool:
    match event:
        case ev.Acted():
            return isinstance(action, act.Roll | act.Resolve)
        case ev.MonsterRoamed():
            return not event.hops
        case ev.MonsterDieRolled():
            return event.rule == Rule.MONSTER_BASE and not event.given
        case ev.MunchkinMoved():
            return isinstance(previous, ev.RoomExplored)
        case ev.CardUnequipped():
            return isinstance(action, act.Unequip)
        case ev.CardsDiscarded() | ev.CardDropped() | ev.CardGiven() | ev.LootShared() | ev.GoldShared():
            return isinstance(action, act.Drop | act.Give | act.Pay) and isinstance(previous, ev.Acted)
    return isinstance(event, _BOOK_KEEPING)
