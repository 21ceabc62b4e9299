"""The two ways to read a fold: a moment for each event, and a group for each action."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from mqcore.model.events import Acted, Event, Head, Overruled, Undone
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.reducers.evolve import evolve


class _EventAndState(NamedTuple):
    event: Event
    state: State


class Moment(_EventAndState):
    """An event and the state after it, and it unpacks as those two."""

    taken_back: int | None = None
    """The `seq` of the undo that took the event back."""

    def marked(self, undo: int | None) -> "Moment":
        if undo is None:
            return self
        moment = Moment(*self)
        moment.taken_back = undo
        return moment

    def __repr__(self) -> str:
        from mqcore.model.reprs import fields_repr

        undo = {} if self.taken_back is None else {"taken_back": self.taken_back}
        return fields_repr("Moment", self._asdict() | undo)


def unfold(state: State | None, events: Iterable[Event]) -> Iterator[Moment]:
    """Each of the events that follow the state, with the state after it."""
    for event in events:
        state = evolve(state, event)
        yield Moment(event, state)


class Group(Value, frozen=True):
    """An action, or another head, and its consequences."""

    before: State | None
    """None before setup."""
    events: tuple[Event, ...]
    after: State
    taken_back: int | None = None
    """The `seq` of the undo that took it back."""
    line: int = 0
    """Of its head, if it was read from a log."""

    @property
    def head(self) -> Head:
        return cast(Head, self.events[0])

    @property
    def first(self) -> int:
        return self.events[0].seq

    @property
    def last(self) -> int:
        return self.events[-1].seq

    def moments(self) -> list[Moment]:
        return [moment.marked(self.taken_back) for moment in unfold(self.before, self.events)]


def group_slices(events: Sequence[Event]) -> Iterator[slice]:
    """Where each group lies in a row of whole groups."""
    start = 0
    while start < len(events):
        stop = start + cast(Head, events[start]).size
        yield slice(start, stop)
        start = stop


def can_be_taken_back(head: Event) -> bool:
    """Only actions and `set`s can. A branch's changes and definitions stay."""
    return isinstance(head, Acted | Overruled)


class Undos:
    """Which undo took each event back. It is told of a game's undos from the latest to the earliest."""

    def __init__(self) -> None:
        self._undos: list[tuple[int, int, int]] = []
        """The `seq` and `to` of each, and the least `to` of it and all that are later."""

    def add_earlier(self, events: Sequence[Event]) -> "Undos":
        """Note the undos among these events, which are in order and come before any noted so far."""
        for undo in reversed([event for event in events if type(event) is Undone]):
            self._undos.append(
                (undo.seq, undo.to, min(undo.to, self._undos[-1][2] if self._undos else undo.to))
            )
        return self

    def go_back_past(self, seq: int) -> bool:
        """Whether an undo after this event returns the game to before it."""
        later = self._later(seq)
        return later > 0 and self._undos[later - 1][2] < seq

    def of(self, event: Event) -> int | None:
        """The `seq` of the undo that took the event back."""
        if not self._undos or not self.go_back_past(event.seq):
            return None
        if isinstance(event, Head) and not can_be_taken_back(event):
            return None
        soonest_first = (self._undos[index] for index in reversed(range(self._later(event.seq))))
        return next(seq for seq, to, _ in soonest_first if to < event.seq)

    def _later(self, seq: int) -> int:
        return bisect_left(self._undos, -seq, key=lambda undo: -undo[0])
