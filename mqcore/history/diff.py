"""Two logs, or two moments of one: where their histories part, and how their states differ."""

from bisect import bisect
from collections.abc import Iterator
from itertools import chain, islice
from typing import Final

from msgspec.structs import replace

from mqcore.game.arguments import LogOrGame, history_of
from mqcore.history.state_diff import (
    CardMove,
    ValueChange,
    card_moves,
    redefined,
    setup_changes,
    value_changes,
)
from mqcore.model.events import Branched, ChoiceOffered, Consequence, Event, Head, Undone
from mqcore.model.state import State
from mqcore.model.steps import Cause
from mqcore.model.value import Drawn, Value
from mqcore.reducers.groups import Moment
from mqcore.storage.history import History
from mqcore.whatif.compare_events import facts

NEXT_FEW: Final = 8

Moments = Iterator[tuple[Event, State]]


class Side(Value, frozen=True):
    """One of the two histories. A `branched` event is no part of play, and is passed over."""

    file: str
    shared: int | None
    """The `seq` here of the last event of play that both have. None if they have nothing in common."""
    next: tuple[Moment, ...]
    """The first few events after that."""
    more: int
    """How many follow those."""
    state: State


class Diff(Value, Drawn, frozen=True):
    a: Side
    b: Side
    action: Moment | None
    """The action that both took, if they part amid its consequences."""
    values: tuple[ValueChange, ...]
    cards: tuple[CardMove, ...]
    redefined: tuple[str, ...]
    """The IDs that the two packs do not define alike, and `links` if their weights differ."""
    first_line: tuple[ValueChange, ...] = ()
    """How the games were set up differently. `game.pack` has the IDs that each defines in its own way."""

    _in_repr = ("same", "values", "cards")

    @property
    def same(self) -> bool:
        return not (self.first_line or self.a.next or self.b.next)


def diff(
    a: LogOrGame, b: "LogOrGame | None" = None, *, at_a: int | None = None, at_b: int | None = None
) -> Diff:
    """Compare `a` after event `at_a` with `b` after `at_b`. By default `b` is `a`, and each is at its end."""
    first = history_of(a)
    second = first if b is None else history_of(b)
    action, first_line = None, tuple[ValueChange, ...]()
    if second is first or (first.name and second.name == first.name):
        side_a, side_b = _two_moments(first, at_a, at_b)
    else:
        side_a, side_b, action, first_line = _two_logs(
            _Reading(first.name, first.states(at_a)), _Reading(second.name, second.states(at_b))
        )
    old, new = side_a.state, side_b.state
    values, cards = value_changes(old, new), card_moves(old, new)
    return Diff(side_a, side_b, action, values, cards, redefined(old.pack, new.pack), first_line)


class _Reading:
    """A pass over one log's play. It leaves out `branched` events, and allows for the numbers they take."""

    def __init__(self, name: str, moments: Moments) -> None:
        self.name = name
        self.branched: list[int] = []
        self.state: State
        self.moments = self._play(moments)

    def _play(self, moments: Moments) -> Moments:
        for event, self.state in moments:
            if type(event) is Branched:
                self.branched.append(event.seq)
            else:
                yield event, self.state

    def bare(self, event: Event) -> Event:
        """What happened, without the bookkeeping. A size only follows from the consequences."""
        event = replace(event, seq=0)
        if isinstance(event, Undone):
            # What it restores follows from the shared past, but for the numbers in an open choice.
            heads = tuple(self._renumbered(Cause(seq)).seq for seq in event.heads)
            event = replace(event, to=0, heads=heads, restored=replace(event.restored, choice=None))
        if isinstance(event, Head):
            return replace(event, size=1)
        if isinstance(event, ChoiceOffered):
            steps = tuple(replace(step, cause=self._renumbered(step.cause)) for step in event.steps)
            event = replace(event, steps=steps)
        assert isinstance(event, Consequence)
        return replace(event, cause=self._renumbered(event.cause))

    def _renumbered(self, cause: Cause) -> Cause:
        return Cause(cause.seq - bisect(self.branched, cause.seq), cause.source)

    def side(self, shared: int | None, *taken: tuple[Event, State] | None) -> Side:
        """Read on to the end, from the moments that were `taken` and found not to be shared."""
        few = [Moment(*pair) for pair in chain(filter(None, taken), islice(self.moments, NEXT_FEW))]
        more = sum(1 for _ in self.moments)
        shown = len(few)
        if shown > NEXT_FEW:
            # It reads better to stop before an action than amid its consequences.
            shown = next((at for at in range(NEXT_FEW, 2, -1) if isinstance(few[at].event, Head)), NEXT_FEW)
        return Side(self.name, shared, tuple(few[:shown]), more + len(few) - shown, self.state)


def _two_logs(a: _Reading, b: _Reading) -> tuple[Side, Side, Moment | None, tuple[ValueChange, ...]]:
    start_a, start_b = next(a.moments), next(b.moments)
    first_line = setup_changes(Moment(*start_a), Moment(*start_b))
    shared_a = shared_b = 0
    head = start_a
    while True:
        ours, theirs = next(a.moments, None), next(b.moments, None)
        if ours is None or theirs is None:
            break
        # With other cards, it takes brackets to get the same draws, as `rebase` does. They are no difference.
        bare_a, bare_b = (facts, facts) if first_line else (a.bare, b.bare)
        if ours[0] != theirs[0] and bare_a(ours[0]) != bare_b(theirs[0]):
            break
        shared_a, shared_b = ours[0].seq, theirs[0].seq
        if isinstance(ours[0], Head):
            head = ours
    if first_line and not shared_a:
        return a.side(None, start_a, ours), b.side(None, start_b, theirs), None, first_line
    amid = ours and theirs and not (isinstance(ours[0], Head) and isinstance(theirs[0], Head))
    return a.side(shared_a, ours), b.side(shared_b, theirs), Moment(*head) if amid else None, first_line


def _two_moments(log: History, at_a: int | None, at_b: int | None) -> tuple[Side, Side]:
    """One pass serves both, as it must for standard input."""
    early, late = sorted((at_a, at_b), key=lambda at: (at is None, at))
    moments = log.states(late)
    for _, state in moments:
        if state.seq == early:
            break
    if early is not None and early != state.seq:
        raise log.out_of_range(early, state.seq)
    earlier = Side(log.name, state.seq, (), 0, state)
    reading = _Reading(log.name, moments)
    reading.state = state
    later = reading.side(state.seq, next(reading.moments, None))
    return (earlier, later) if at_a == early else (later, earlier)
