"""A game's past, whether it lies in a log or in memory. Whatever reads a past takes a `History`."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import suppress
from functools import reduce
from itertools import compress, count, takewhile
from typing import Final, NamedTuple

from mqcore.model.errors import BadInput, MqError
from mqcore.model.events import Event, GameStarted
from mqcore.model.state import State
from mqcore.reducers.evolve import evolve, fold
from mqcore.reducers.groups import Group, Moment, Undos, can_be_taken_back, group_slices

_BLOCK_EVENTS: Final = 256
_UNFOLDED_BLOCKS: Final = 16


class Block(NamedTuple):
    """Events in a row as they were recorded, not yet folded, each with the number of its line."""

    events: Sequence[Event]
    lines: Sequence[int]
    texts: Sequence[bytes] = ()
    """The lines as the file has them, if they were asked for."""

    def part(self, span: slice) -> "Block":
        return Block(self.events[span], self.lines[span], self.texts[span])

    def up_to(self, seq: int | None) -> Sequence[Event]:
        return self.events if seq is None else self.events[: seq + 1 - self.events[0].seq]


class History(ABC):
    """Each method makes one pass, and keeps nothing. `to` is the `seq` of the last event wanted."""

    name = ""
    """Of its log, if it has one."""
    discreet = False
    """Whether its errors quote nothing from the file, for a reader who may not know its secrets."""
    torn: MqError | None = None
    """After a pass to the end, the notice that an incomplete last group was left out."""

    @abstractmethod
    def blocks(self, to: int | None = None, *, with_texts: bool = False) -> Iterator[Block]:
        """Whole groups, some at a time, as far as the one that holds event `to`."""

    @abstractmethod
    def undos(self, to: int | None = None) -> Undos:
        """A look ahead, which leaves the history to be read."""

    def freeze(self) -> None:  # noqa: B027 (only a log can change)
        """Have every later pass end where the next whole one does, whatever is added meanwhile."""

    def allow_rereading(self) -> None:  # noqa: B027 (only a pipe serves once)
        """Call it before the first of several passes."""

    def events(self, to: int | None = None) -> Iterator[Event]:
        """Nothing is folded, so an impossible story goes unnoticed."""
        for block in self.blocks(to):
            yield from block.up_to(to)

    def recorded_groups(self, to: int | None = None, *, with_texts: bool = False) -> Iterator[Block]:
        """A block for each group. The last is the one that holds event `to`, and may go on past it."""
        for block in self.blocks(to, with_texts=with_texts):
            yield from map(block.part, group_slices(block.events))

    def groups(self, to: int | None = None, *, through: bool = False) -> Iterator[Group]:
        """Those that end by event `to`, or `through` the one that holds it. Setup has to be one of them."""
        undos, state = self.undos(to), None
        for block in self.recorded_groups(to):
            if through or self.ends_by(block, to):
                before, state = state, self.fold(state, block)
                yield Group(before, tuple(block.events), state, undos.of(block.events[0]), block.lines[0])

    def ends_by(self, group: Block, seq: int | None) -> bool:
        """Whether the group is over by this event. Amid setup, there is no game to speak of."""
        last = group.events[-1].seq
        if seq is not None and seq < last and isinstance(group.events[0], GameStarted):
            raise BadInput("branch.in-setup", n=seq, first=last).at(self.name)
        return seq is None or last <= seq

    def states(self, to: int | None = None) -> Iterator[tuple[Event, State]]:
        """Each event with the state after it."""
        state = None
        for block in self.blocks(to):
            for event, line in zip(block.up_to(to), block.lines, strict=False):
                try:
                    state = evolve(state, event)
                except BadInput as error:
                    raise self.damage(error.at(line=line), event.seq - 1) from None
                yield event, state

    def states_at(self, kinds: Set[type[Event]]) -> Iterator[tuple[Event, State]]:
        """As `states`, but only for events of these classes. If they are few, that is quicker.

        What follows the last of them is read, but may not be folded.
        """
        state, unfolded = None, list[Block]()
        for block in self.blocks():
            start = 0
            for stop in compress(count(1), map(kinds.__contains__, map(type, block.events))):
                state = reduce(self.fold, [*unfolded, block.part(slice(start, stop))], state)
                assert state is not None
                start, unfolded = stop, []
                yield block.events[stop - 1], state
            unfolded.append(block.part(slice(start, None)))
            if len(unfolded) > _UNFOLDED_BLOCKS:
                state = self.fold(state, unfolded.pop(0))

    def state(self, at: int | None = None) -> State:
        """The state after event `at`, or at the end."""
        state = None
        for block in self.blocks(at):
            state = self.fold(state, Block(block.up_to(at), block.lines))
        assert state is not None
        return state

    def load(self, to: int | None = None) -> "Past":
        """In memory, as far as the last group that ends by event `to`."""
        past = None
        for block in self.blocks(to):
            if to is not None and block.events[-1].seq > to:
                groups = [span for span in group_slices(block.events) if self.ends_by(block.part(span), to)]
                block = block.part(slice(groups[-1].stop if groups else 0))
            past = Past(self.fold(past.end if past else None, block), block.events, past)
        assert past is not None
        return past

    def load_end(self, again: Callable[[], "History"]) -> "Past":
        """Only the last blocks in memory. Should more be wanted, it is loaded from `again`."""
        state, last = None, deque[tuple[State, Sequence[Event]]](maxlen=3)
        for block in self.blocks():
            last.append((state := self.fold(state, block), block.events))
        past = Past(last.popleft()[0], (), again) if len(last) == last.maxlen else None
        for state, events in last:
            past = Past(state, events, past)
        assert past is not None
        return past

    def fold(self, state: State | None, block: Block) -> State:
        """The state after one of this history's blocks, given the state before it."""
        try:
            return fold(block.events, state)
        except BadInput as error:
            # Going through them again to find the culprit costs sound logs nothing.
            culprit = 0
            with suppress(BadInput):
                for event in block.events:
                    state = evolve(state, event)
                    culprit += 1
            raise self.damage(error.at(line=block.lines[culprit]), block.events[culprit].seq - 1) from None

    def damage(self, cause: BadInput, last: int) -> BadInput:
        """The error for a fault at `cause.line`, when the game can be replayed up to event `last`."""
        line, cause.line, cause.file = cause.line, None, None
        error = BadInput("logfile.damaged", cause=cause, last=last) if last >= 0 else cause
        return error.at(self.name, line)

    def out_of_range(self, wanted: int, last: int) -> BadInput:
        """The error for an event that was asked for, when the history ends at event `last`."""
        if wanted < 0:
            return BadInput("logfile.before-start", n=wanted).at(self.name)
        return BadInput("logfile.past-end", n=wanted, last=last).at(self.name)


class Past(History):
    """A history in memory: its latest groups, the state at their `end`, and the past before them.

    It never changes, so copies of a game share it and any thread may read it. Reading from the end costs only
    what is read.
    """

    def __init__(
        self, end: State, events: Sequence[Event] = (), earlier: "Past | Callable[[], History] | None" = None
    ) -> None:
        self.end = end
        self._events = events
        self._earlier = earlier
        self.has_setup: bool = (
            earlier.has_setup
            if isinstance(earlier, Past)
            else bool(earlier or (events and isinstance(events[0], GameStarted)))
        )
        """Whether it goes back to the game's start, and not only to some position."""

    @staticmethod
    def of(end: State, events: Sequence[Event]) -> "Past":
        """From all the events that led to a state."""
        past, start = None, 0
        if events and isinstance(events[0], GameStarted):
            for span in group_slices(events):
                if span.start - start >= _BLOCK_EVENTS:
                    block, start = events[start : span.start], span.start
                    past = Past(fold(block, past.end if past else None), block, past)
        return Past(end, events[start:], past)

    def blocks(self, to: int | None = None, *, with_texts: bool = False) -> Iterator[Block]:
        from mqcore.storage.log.codec import encode

        if not self.has_setup:
            raise BadInput("playing.no-past-to-read")
        if to is not None and not 0 <= to <= self.end.seq:
            raise self.out_of_range(to, self.end.seq)
        for events in reversed([events for _, events, _ in self._parts()]):
            for part in (events[span] for span in group_slices(events)):
                if to is not None and part[0].seq > to:
                    return
                lines = range(part[0].seq + 1, part[-1].seq + 2)
                yield Block(part, lines, encode(part).splitlines() if with_texts else ())

    def undos(self, to: int | None = None) -> Undos:
        undos = Undos()
        for _, events, _ in self._parts():
            undos.add_earlier([event for event in events if to is None or event.seq <= to])
        return undos

    def state(self, at: int | None = None) -> State:
        return self.end if at in (None, self.end.seq) else super().state(at)

    def events_backwards(self) -> Iterator[Event]:
        for _, events, _ in self._parts():
            yield from reversed(events)

    def backwards(self, to: int | None = None) -> Iterator[Group]:
        """The groups from the latest, or from the one that holds event `to`, to the earliest."""
        undos = Undos()
        for before, events, end in self._parts():
            undos.add_earlier(events)
            if to is not None and events[0].seq > to:
                continue
            groups = []
            for span in group_slices(events):
                after = end if span.stop >= len(events) else fold(events[span], before)
                groups.append(Group(before, tuple(events[span]), after, undos.of(events[span.start])))
                before = after
            yield from (group for group in reversed(groups) if to is None or group.first <= to)

    def between(self, after: int, to: int | None = None) -> list[Group]:
        """The groups that hold any event after the one and up to the other, in order."""
        found = takewhile(lambda group: group.last > after, self.backwards(to))
        return [] if to is not None and after >= to else list(found)[::-1]

    def moments(self, after: int, to: int | None = None) -> list[Moment]:
        """After the one event and up to the other."""
        moments = (moment for group in self.between(after, to) for moment in group.moments())
        last = self.end.seq if to is None else to
        return [moment for moment in moments if after < moment.event.seq <= last]

    def standing(self, after: int = -1) -> Iterator[Group]:
        """The actions and `set`s that could still be taken back, from the latest, as far as event `after`."""
        groups = takewhile(lambda group: group.last > after, self.backwards())
        return (group for group in groups if can_be_taken_back(group.head) and group.taken_back is None)

    def _parts(self) -> Iterator[tuple[State | None, Sequence[Event], State]]:
        """From the latest: whole groups, with the states before and after them."""
        past: Past | None = self
        while past:
            earlier = past._earlier
            if callable(earlier):
                earlier = earlier().load(past.end.seq)
            if past._events:
                yield earlier.end if earlier else None, past._events, past.end
            past = earlier
