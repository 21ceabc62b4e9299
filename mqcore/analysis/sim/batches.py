"""Hands games out in batches, and takes them back in order with a bounded number in flight."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Final, Protocol

from mqcore.analysis.sim.games import Trial

Pending = Callable[[], list[Trial]]
"""Waits for a batch."""

_AHEAD: Final = 32
"""Batches in flight for each worker: enough that none idles while the oldest holds a very long game."""
_LARGEST: Final = 8


class Workers(Protocol):
    def count(self) -> int:
        """How many batches can be played at once just now."""

    def submit(self, numbers: range) -> Pending: ...


def in_order(workers: Workers, games: int) -> Iterator[Trial]:
    """Whatever has come out so far is games 1 to n. A sample of the first to finish would be the shortest."""
    pending: deque[Pending] = deque()
    sent = 0
    while pending or sent < games:
        room = _AHEAD * max(workers.count(), 1)
        while sent < games and len(pending) < room:
            # Small at first, so that results come at once; small at last, so that all finish together.
            size = min(1 + min(sent, games - sent - 1) // room, _LARGEST)
            pending.append(workers.submit(range(sent + 1, sent + size + 1)))
            sent += size
        yield from pending.popleft()()
