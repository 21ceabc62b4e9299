"""A game's story: its events with the states after them, filtered, and as one viewer may know them."""

from collections import deque
from collections.abc import Collection, Iterator
from typing import Final

from mqcore.game.arguments import LogOrGame, check_playing, history_of
from mqcore.model import events as ev
from mqcore.model.actions import Action
from mqcore.model.errors import BadInput
from mqcore.model.rule import Rule
from mqcore.model.state import Place, State
from mqcore.model.words import Seat
from mqcore.reducers.groups import Moment
from mqcore.storage.history import History
from mqcore.views.events import seen_by
from mqcore.views.state import Viewer

LAST_FEW: Final = 10
_SEAT_FIELDS: Final = ("seat", "to", "who", "target", "helper", "base")


def story(
    log: LogOrGame,
    *,
    start: int = 0,
    to: int | None = None,
    turn: int | None = None,
    seat: Seat | None = None,
    types: Collection[str] = (),
    rules: Collection[str] = (),
    viewer: Viewer | None = None,
) -> Iterator[Moment]:
    """The moments that pass every filter, as they are read. Setup is turn 0."""
    _check_names("story.no-type", types, ev.EVENT_TYPES)
    _check_names("story.no-rule", rules, [rule.value for rule in Rule])
    log = history_of(log, viewer)
    undos = log.undos(to)
    for event, state in _states_from(log, start, to, (seat, viewer)):
        if turn is not None and state.turn.number != turn:
            continue
        if (types and event.type not in types) or (rules and event.rule not in rules):
            continue
        if seat is None or seat in seats_in(event):
            yield seen_by(Moment(event, state).marked(undos.of(event)), viewer)


def lead_up(
    log: History, *, start: int | None = None, to: int | None = None, viewer: Viewer | None = None
) -> Iterator[Moment]:
    """The moments from `start`, or else the last few, up to event `to`. There is always at least one."""
    if start is not None:
        return story(log, start=start, to=to, viewer=viewer)
    undos, last = log.undos(to), deque(_states_from(log, 0, to, (viewer,)), maxlen=LAST_FEW)
    moments = [seen_by(Moment(event, state).marked(undos.of(event)), viewer) for event, state in last]
    return iter(from_an_action(moments))


def from_an_action(last: list[Moment]) -> list[Moment]:
    """The last few moments read better from an action than from the middle of its consequences."""
    first = next((at for at, (event, _) in enumerate(last[: LAST_FEW // 2]) if isinstance(event, ev.Head)), 0)
    return last[first:]


def seats_in(event: ev.Event) -> set[object]:
    """Whoever does, suffers or receives something in the event. Monsters may be among them."""
    subject: ev.Event | Action = event.action if isinstance(event, ev.Acted) else event
    found: set[object] = {getattr(subject, field, None) for field in _SEAT_FIELDS}
    match event:
        case ev.GameStarted():
            found.update(seated.seat for seated in event.seats)
        case ev.GameEnded():
            found.update(event.winners)
        case ev.DiceRolled() | ev.RoundResolved():
            found.update(throw.who for throw in event.munchkins)
        case ev.HelpAsked():
            found.add(event.promise.seat)
        case ev.CardPlaced() | ev.CardPlayed():
            found.update(place.of for place in (event.origin, event.destination) if isinstance(place, Place))
    return found


def _states_from(
    log: History, start: int, to: int | None, seats: tuple[str | None, ...]
) -> Iterator[tuple[ev.Event, State]]:
    if to is not None and start > to:
        raise BadInput("story.backwards", start=start, to=to)
    moments = log.states(to)
    event, state = next(moments)
    check_playing(state, *seats)
    if start == 0:
        yield event, state
    for event, state in moments:
        if event.seq >= start:
            yield event, state
    if start > event.seq:
        raise log.out_of_range(start, event.seq)


def _check_names(reason: str, names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise BadInput(reason, name=name).suggest(name, known)
