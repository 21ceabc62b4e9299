"""A game's groups with the state before each, so that any moment of it is as quick to reach as the last."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from mqcore.game.game import Game
from mqcore.history.story import LAST_FEW, from_an_action
from mqcore.model.events import Event, Head
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.reducers.evolve import fold
from mqcore.reducers.groups import Moment, unfold
from mqcore.views.events import seen_by
from mqcore.views.state import Viewer


class Passage(Value, frozen=True):
    """One group: an action, or another head, and its consequences."""

    before: State | None
    events: tuple[Event, ...]

    @property
    def first(self) -> int:
        return self.events[0].seq

    @property
    def last(self) -> int:
        return self.events[-1].seq

    def moments(self, viewer: Viewer) -> list[Moment]:
        return [seen_by(moment, viewer) for moment in unfold(self.before, self.events)]


class Chronicle:
    """It only grows, so one thread may read as far as a `seq` that it knows while another adds."""

    def __init__(self, game: Game) -> None:
        self.passages, self.state = _passages(None, game.events)
        self.past = game.history

    @property
    def seq(self) -> int:
        return self.state.seq

    def follow(self, game: Game) -> None:
        """Add what the game has gone on to."""
        self.passages += _passages(self.state, game.since(self.seq))[0]
        self.state, self.past = game.state, game.history

    def index_of(self, seq: int) -> int:
        """Which passage holds this event."""
        return bisect_right(self.passages, seq, key=lambda passage: passage.first) - 1

    def passage_at(self, seq: int) -> Passage:
        return self.passages[self.index_of(seq)]

    def between(self, after: int, to: int) -> list[Passage]:
        """Those that hold any event after the one and up to the other."""
        return self.passages[self.index_of(after + 1) : self.index_of(to) + 1] if after < to else []

    def moments(self, after: int, to: int, viewer: Viewer) -> Iterator[Moment]:
        for passage in self.between(after, to):
            yield from (each for each in passage.moments(viewer) if after < each.event.seq <= to)

    def lead_up(self, to: int, viewer: Viewer) -> list[Moment]:
        """The last few moments, as `mq replay` tells them."""
        return from_an_action(list(self.moments(max(to - LAST_FEW, -1), to, viewer)))


def _passages(state: State | None, events: Iterable[Event]) -> tuple[list[Passage], State]:
    groups: list[list[Event]] = []
    for event in events:
        if isinstance(event, Head) or not groups:
            groups.append([])
        groups[-1].append(event)
    passages = []
    for group in groups:
        passages.append(Passage(state, tuple(group)))
        state = fold(group, state)
    assert state is not None
    return passages, state
