"""What has happened, for one reader: their own turn in full, and each other turn in a few lines of prose."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Final

from mqcli.terminal.console import Line, Styled, clip, width, wrap
from mqcli.terminal.drawing.document import draw_event
from mqcli.terminal.drawing.pieces import COLOURS, heading, paragraph
from mqcore import Action, State
from mqcore.history.story import seats_in
from mqcore.languages import Lang
from mqcore.model import actions as act
from mqcore.model import events as ev
from mqcore.model.rule import Rule
from mqcore.model.words import Seat
from mqcore.reducers.groups import Moment
from mqcore.storage.history import Past
from mqcore.text.names import mention, mentions, turn_title
from mqcore.text.narrator import sentence
from mqcore.text.phrases import count, phrase, prose
from mqcore.text.story import is_idle
from mqcore.views.events import seen_by
from mqcore.views.state import Viewer

_ROUTINE: Final = (
    ev.TurnStarted,
    ev.MonsterDieRolled,
    ev.BaseTaken,
    ev.FightLeft,
    ev.SharingOpened,
    ev.RoomMarked,
)
"""What the screen shows anyway, and prose does without."""
_BOOK_KEEPING: Final = (
    ev.GameStarted, ev.MoveSpent, ev.TurnEnded, ev.ChoiceOffered, ev.CharityOpened,
    ev.HelpAsked, ev.CardPlayed, ev.ItemUsed, ev.CardUsed, ev.CardPicked,
    ev.ConditionChecked, ev.CardEquipped, ev.FightEnded, ev.GameEnded,
)  # fmt: skip
"""What an action's own sentence tells already."""


def news_since(past: Past, seq: int, viewer: Viewer) -> list[Moment]:
    """What the viewer may know of the events after this one."""
    return [seen_by(moment, viewer) for moment in past.moments(seq)]


def before_last_action(past: Past, seat: Seat) -> int:
    """The `seq` that the seat's last action followed, or -1."""
    actions = (event for event in past.events_backwards() if isinstance(event, ev.Acted))
    return next((event.seq - 1 for event in actions if event.action.seat == seat), -1)


def draw_digest(moments: Iterable[Moment], reader: str, lang: Lang, *, in_prose: bool) -> list[Line]:
    """`in_prose` runs the reader's own turn on too, to save lines."""
    lines: list[Line] = []
    for _, run in groupby(worth_telling(moments), lambda moment: moment.state.turn.number):
        turn = list(run)
        first, state = turn[0]
        if state.turn.active != reader:
            title = Styled(clip(turn_title(state, lang), 24) + "  ", COLOURS[state.turn.active], bold=True)
            if text := prose(_gist(turn, reader, lang), lang):
                label, *rest = wrap(text, " " * width(title.text), "  ")
                lines += [(title, label.lstrip()), *((line,) for line in rest)]
        elif in_prose:
            if isinstance(first, ev.TurnStarted):
                lines += draw_news(first, state, lang)
            told = (sentence(*moment, lang) for moment in turn if not _is_routine(*moment, reader))
            lines += paragraph(prose(told, lang))
        else:
            lines += (line for moment in turn for line in draw_news(*moment, lang))
    return lines


def _gist(turn: list[Moment], reader: str, lang: Lang) -> Iterator[str]:
    """Of several things running about one subject, such as where a munchkin is, the last is enough."""
    points = filter(None, (_point(event, state, reader, lang) for event, state in turn))
    for _, run in groupby(points, lambda point: point[0]):
        yield list(run)[-1][1]


def _point(event: ev.Event, state: State, reader: str, lang: Lang) -> tuple[object, str] | None:
    """A subject, and a sentence."""

    def say(key: str, **things: str) -> str:
        return phrase(
            lang, f"digest.{key}", **{name: mention(thing, state, lang) for name, thing in things.items()}
        )

    if _is_routine(event, state, reader):
        return None
    if isinstance(event, ev.GoldChanged) and event.seat == reader and event.rule == Rule.MONSTER_FINE:
        gold = count(lang, "phrase.gold", -event.by)
        return event.seq, phrase(lang, "digest.fined", seat=mention(reader, state, lang), gold=gold)
    if reader in seats_in(event) or _is_notable(event, state, reader):
        return event.seq, sentence(event, state, lang)
    match event:
        case ev.MunchkinMoved() if event.rule != Rule.HELP_ASK:
            return ("place", event.seat), say("moved", seat=event.seat, room=event.room)
        case ev.RoomExplored():
            return ("place", event.seat), say("explored", seat=event.seat, room=event.room)
        case ev.FightStarted():
            foes, seat = mentions(event.monsters, state, lang), mention(event.seat, state, lang)
            return ("place", event.seat), phrase(lang, "digest.fights", seat=seat, monsters=foes)
        case ev.HelperJoined():
            return event.seq, say("helps", seat=event.seat)
        case ev.RoundResolved():
            return ("round", event.won), sentence(event, state, lang)
        case ev.MonsterKilled():
            return event.seq, say("killed", monster=event.monster)
        case ev.FleeRolled() | ev.FleeDecided():
            return ("flight", event.seat), say("escaped" if event.escaped else "caught", seat=event.seat)
        case ev.LevelChanged():
            seat = mention(event.seat, state, lang)
            return ("level", event.seat), phrase(lang, "digest.level", seat=seat, level=event.level)
    return None


def _is_notable(event: ev.Event, state: State, reader: str) -> bool:
    match event:
        case ev.Acted(action=act.PlayCard() | act.UsePower() | act.UseCard() as action):
            return (
                action.target is not None and action.seat != state.turn.active
            ) or action.target in state.seats
        case ev.Acted():
            return False
        case ev.MonsterAppeared():
            return event.boss
        case ev.MonsterRoamed():
            return _comes_to(event, state, reader)
    return isinstance(
        event, ev.Head | ev.MunchkinDied | ev.CardShown | ev.CardsStolen | ev.Cancelled | ev.LoopEnded
    )


def _is_routine(event: ev.Event, state: State, reader: str) -> bool:
    if isinstance(event, ev.MonsterRoamed):
        return not _comes_to(event, state, reader)
    return isinstance(event, _ROUTINE)


def _comes_to(event: ev.MonsterRoamed, state: State, reader: str) -> bool:
    return reader in state.seats and event.hops[-1].room == state.player(reader).at


def draw_recap(moments: Iterable[Moment], lang: Lang) -> list[Line]:
    """Every turn event by event, for those who only watch."""
    return [line for moment in worth_telling(moments) for line in draw_news(*moment, lang)]


def draw_news(event: ev.Event, state: State, lang: Lang, *, with_working: bool = False) -> list[Line]:
    if isinstance(event, ev.TurnStarted):
        return [heading(turn_title(state, lang))]
    return list(draw_event(Moment(event, state), lang, with_working=with_working))


def worth_telling(moments: Iterable[Moment]) -> Iterator[Moment]:
    action: Action | None = None
    previous: ev.Event | None = None
    for moment in moments:
        event = moment.event
        if isinstance(event, ev.Head):
            action = event.action if isinstance(event, ev.Acted) else None
        if (
            not (is_idle(moment) or _goes_without_saying(event, action, previous))
            and moment.state.turn.number
        ):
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
