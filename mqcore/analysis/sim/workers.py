"""Hands games out in batches to workers, and takes them back in order. Those of this machine are here."""

import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, redirect_stdout
from functools import partial
from importlib.machinery import ModuleSpec
from multiprocessing import Pipe, current_process, get_start_method, parent_process
from multiprocessing.connection import Connection, wait
from threading import Lock, Thread
from typing import Final, Protocol

from mqcore.analysis.sim.games import Trial, play_batch
from mqcore.analysis.sim.plan import Plan, game_seed
from mqcore.model.errors import BadInput

Pending = Callable[[], list[Trial]]
"""Waits for a batch."""

_AHEAD: Final = 32
"""Batches in flight for each worker: enough that none idles while the oldest holds a very long game."""
_LARGEST: Final = 8

_STARTING: Final = Lock()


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


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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
    if sys.platform == "win32":
        # It cannot wait on more processes, and the result does not depend on how many there are.
        jobs = min(jobs, 61)
    heard, dismiss = Pipe(duplex=False)
    with heard, dismiss, ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(heard,)) as pool:
        try:
            yield _Processes(plan, pool, jobs)
        except BaseException:
            # The pool itself would wait for every game in flight, and for ever on a bot that never answers.
            dismiss.send(None)
            raise


class _ThisProcess:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def count(self) -> int:
        return 1

    def submit(self, numbers: range) -> Pending:
        return partial(_play_aside, self._plan, numbers)


class _Processes:
    def __init__(self, plan: Plan, pool: ProcessPoolExecutor, jobs: int) -> None:
        self._plan, self._pool, self._jobs = plan, pool, jobs

    def count(self) -> int:
        return self._jobs

    def submit(self, numbers: range) -> Pending:
        with self._reporting_loss(numbers), _holding_interrupts(), _leaving_out_the_script():
            future = self._pool.submit(_play_aside, self._plan, numbers)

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


@contextmanager
def _holding_interrupts() -> Iterator[None]:
    """Submitting may start a worker. It inherits the mask, and so is deaf to Ctrl-C while it starts up."""
    if sys.platform == "win32":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def _leaving_out_the_script() -> Iterator[None]:
    """A worker that is not forked would first run the caller's script again, simulation and all.

    Python spares it that if the script's name is `__main__`, as a package's entry point's is.
    """
    script = sys.modules["__main__"]
    with _STARTING:
        spec, script.__spec__ = getattr(script, "__spec__", None), ModuleSpec("__main__", None)
        try:
            yield
        finally:
            script.__spec__ = spec


def _start_worker(dismissal: Connection) -> None:
    """Ctrl-C reaches every process on the terminal, but it is for the parent to act on."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_when_unwanted, args=(dismissal,), daemon=True).start()


def _leave_when_unwanted(dismissal: Connection) -> None:
    """A parent that is killed dismisses nobody, so its end is watched for too."""
    parent = parent_process()
    assert parent is not None
    wait([dismissal, parent.sentinel])
    os._exit(1)
