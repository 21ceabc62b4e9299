"""A history with every moment at hand, so that any can be reached at once."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.events import Event, Head, Undone
from mqcore.model.state import State
from mqcore.reducers.evolve import evolve
from mqcore.reducers.groups import Moment, Undos, group_slices
from mqcore.storage.history import Block, History
from mqcore.storage.log.codec import encode


class Timeline(History):
    """It only grows. States share what did not change, so each costs about as much memory as its event."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._events: list[Event] = []
        self._states: list[State] = []
        self.heads: list[int] = []
        """The `seq` of each group's first event."""
        self._undone: list[Event] = []
        self._undos = Undos()

    @property
    def last(self) -> int:
        return len(self._events) - 1

    def moment(self, seq: int) -> Moment:
        return Moment(self._events[seq], self._states[seq]).marked(self._undos.of(self._events[seq]))

    def between(self, first: int, last: int) -> Iterator[tuple[Event, State]]:
        """These two events and all between, each with the state after it."""
        return zip(self._events[first : last + 1], self._states[first : last + 1], strict=True)

    def pause(self, seq: int) -> int:
        """Where the last whole action ends, at or before this event. Amid setup, where that ends."""
        group = bisect_right(self.heads, seq + 1) - 1
        return seq if seq == self.last else self.heads[group] - 1 if group else self._end_of(0)

    def add(self, events: Iterable[Event]) -> None:
        """Whole groups that follow the last. If they are impossible, none is added."""
        state, events, states = self._states[-1] if self._states else None, list(events), []
        for event in events:
            states.append(state := evolve(state, event))
        self._events += events
        self._states += states
        self.heads += [event.seq for event in events if isinstance(event, Head)]
        if undone := [event for event in events if type(event) is Undone]:
            self._undone += undone
            self._undos = Undos().add_earlier(self._undone)

    def catch_up(self, log: History) -> None:
        """Add what the log has beyond this. Damage is raised, once all before it has been added."""
        reached = -1
        for block in log.blocks():
            first, reached = block.events[0].seq, block.events[-1].seq
            if reached >= limits.STEP_EVENTS:
                raise BadInput("logfile.too-long-to-step", limit=limits.STEP_EVENTS).at(log.name)
            known = self._events[first : reached + 1]
            if list(block.events[: len(known)]) != known:
                break
            self._add_block(log, block.part(slice(len(known), None)))
        else:
            if reached == self.last:
                return
        raise BadInput("logfile.other-game").at(log.name)

    def _add_block(self, log: History, block: Block) -> None:
        try:
            self.add(block.events)
        except BadInput:
            # Group by group, to keep all that is sound. The log's own fold says where the fault lies.
            for group in map(block.part, group_slices(block.events)):
                log.fold(self._states[-1] if self._states else None, group)
                self.add(group.events)

    def fork(self, seq: int, name: str) -> "Timeline":
        """A timeline of its own, as far as the group that ends at this event."""
        other = Timeline(name)
        other._events, other._states = self._events[: seq + 1], self._states[: seq + 1]
        other.heads = self.heads[: bisect_right(self.heads, seq)]
        other._undone = [undo for undo in self._undone if undo.seq <= seq]
        other._undos = self.undos(seq)
        return other

    def blocks(self, to: int | None = None, *, with_texts: bool = False) -> Iterator[Block]:
        heads = self.heads[: bisect_right(self.heads, self._checked(to))]
        for first, stop in pairwise([*heads, self._end_of(heads[-1]) + 1]):
            events = self._events[first:stop]
            yield Block(events, range(first + 1, stop + 1), encode(events).splitlines() if with_texts else ())

    def undos(self, to: int | None = None) -> Undos:
        return Undos().add_earlier([undo for undo in self._undone if to is None or undo.seq <= to])

    def states(self, to: int | None = None) -> Iterator[tuple[Event, State]]:
        return islice(zip(self._events, self._states, strict=True), self._checked(to) + 1)

    def state(self, at: int | None = None) -> State:
        return self._states[self._checked(at)]

    def _checked(self, seq: int | None) -> int:
        if seq is not None and not 0 <= seq <= self.last:
            raise self.out_of_range(seq, self.last)
        return self.last if seq is None else seq

    def _end_of(self, head: int) -> int:
        event = self._events[head]
        assert isinstance(event, Head)
        return head + event.size - 1
