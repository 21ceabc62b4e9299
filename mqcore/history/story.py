"""A game's story: its events with the states after them, filtered, and as one viewer may know them."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from typing import Final, NamedTuple

from mqcore.game.reading import as_log, check_playing
from mqcore.history.taken_back import TakenBack
from mqcore.model import events as ev
from mqcore.model.actions import Action
from mqcore.model.errors import BadInput
from mqcore.model.rule import Rule
from mqcore.model.state import Place, State
from mqcore.model.words import Seat
from mqcore.reducers.evolve import evolve
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Log
from mqcore.views.state import Viewer, view

LAST_FEW: Final = 10
_SEAT_FIELDS: Final = ("seat", "to", "who", "target", "helper", "base")


class Moment(NamedTuple):
    event: ev.Event
    state: State
    """The state after the event."""


class StoryMoment(Moment):
    """It still unpacks as an event and a state."""

    taken_back: int | None = None
    """The `seq` of the undo that took the event back."""


def unfold(state: State | None, events: Iterable[ev.Event]) -> Iterator[Moment]:
    """Each of the events that follow the state, with the state after it."""
    for event in events:
        state = evolve(state, event)
        yield Moment(event, state)


def seen_by(event: ev.Event, state: State, viewer: Viewer | None) -> Moment:
    """The moment as the viewer may know it. With no viewer, nothing is secret."""
    if viewer is None:
        return Moment(event, state)
    from mqcore.views.events import view_event

    return Moment(view_event(event, viewer), view(state, viewer))


def story(
    log: Log | Source,
    *,
    start: int = 0,
    to: int | None = None,
    turn: int | None = None,
    seat: Seat | None = None,
    types: Collection[str] = (),
    rules: Collection[str] = (),
    viewer: Viewer | None = None,
) -> Iterator[StoryMoment]:
    """The moments that pass every filter, as they are read. Setup is turn 0."""
    _check_names("story.no-type", types, ev.EVENT_TYPES)
    _check_names("story.no-rule", rules, [rule.value for rule in Rule])
    log = as_log(log, viewer)
    undone = TakenBack(log.undos(to))
    for event, state in _stretch(log, start, to, (seat, viewer)):
        if turn is not None and state.turn.number != turn:
            continue
        if (types and event.type not in types) or (rules and getattr(event, "rule", None) not in rules):
            continue
        if seat is None or seat in seats_in(event):
            moment = StoryMoment(*seen_by(event, state, viewer))
            if (undo := undone.by(event)) is not None:
                moment.taken_back = undo
            yield moment


def lead_up(
    log: Log, *, start: int | None = None, to: int | None = None, viewer: Viewer | None = None
) -> Iterator[Moment]:
    """The moments from `start`, or else the last few, up to event `to`. There is always at least one."""
    if start is not None:
        return story(log, start=start, to=to, viewer=viewer)
    last = deque(_stretch(log, 0, to, (viewer,)), maxlen=LAST_FEW)
    return iter(from_an_action([seen_by(event, state, viewer) for event, state in last]))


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
            found.update(each.seat for each in event.seats)
        case ev.GameEnded():
            found.update(event.winners)
        case ev.DiceRolled() | ev.RoundResolved():
            found.update(each.who for each in event.munchkins)
        case ev.HelpAsked():
            found.add(event.promise.seat)
        case ev.CardPlaced() | ev.CardPlayed():
            found.update(place.of for place in (event.origin, event.destination) if isinstance(place, Place))
    return found


def _stretch(
    log: Log, start: int, to: int | None, seats: tuple[str | None, ...]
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
        raise log.past_end(start, event.seq)


def _check_names(reason: str, names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise BadInput(reason, name=name).suggest(name, known)
