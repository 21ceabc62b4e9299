"""Hands games out in batches to workers, and takes them back in order. Those of this machine are here."""

import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, redirect_stdout
from functools import partial
from multiprocessing import current_process, get_start_method
from typing import Final, Protocol

from mqcore.analysis.sim.games import Trial, play_batch
from mqcore.analysis.sim.plan import Plan, game_seed
from mqcore.model.errors import BadInput
from mqcore.processes import Pool, worker_pool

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


def can_hand_out(plan: Plan) -> bool:
    """Whether other processes can play these bots. If not, the result is the same in this one."""
    try:
        bots = pickle.dumps((plan.bots, plan.functions))
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    # Only a forked worker knows what the caller's script defines. A daemon may have no children.
    return (b"__main__" not in bots or get_start_method() == "fork") and not current_process().daemon


@contextmanager
def local_workers(plan: Plan, jobs: int) -> Iterator[Workers]:
    """However the block is left, no worker outlives it."""
    if jobs == 1:
        yield _ThisProcess(plan)
        return
    with worker_pool(jobs) as pool:
        yield _Processes(plan, pool)


class _ThisProcess:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def count(self) -> int:
        return 1

    def submit(self, numbers: range) -> Pending:
        return partial(_play_aside, self._plan, numbers)


class _Processes:
    def __init__(self, plan: Plan, pool: Pool) -> None:
        self._plan, self._pool = plan, pool

    def count(self) -> int:
        return self._pool.size

    def submit(self, numbers: range) -> Pending:
        with self._reporting_loss(numbers):
            future = self._pool.submit(partial(_play_aside, self._plan, numbers))

        def result() -> list[Trial]:
            with self._reporting_loss(numbers):
                return future.result()

        return result

    @contextmanager
    def _reporting_loss(self, numbers: range) -> Iterator[None]:
        try:
            yield
        except BrokenProcessPool:
            raise BadInput(
                "sim.worker-died", n=numbers[0], seed=game_seed(self._plan.seed, numbers[0])
            ) from None


def _play_aside(plan: Plan, numbers: range) -> list[Trial]:
    """What a bot prints must not get into the CSV or the JSON."""
    with redirect_stdout(sys.stderr):
        return play_batch(plan, numbers)
