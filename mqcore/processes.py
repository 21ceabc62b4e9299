"""Worker processes that never outlive their caller, for games, files or trials that are many."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib.machinery import ModuleSpec
from multiprocessing import Pipe, current_process, parent_process
from multiprocessing.connection import Connection, wait
from threading import Lock, Thread
from typing import Final, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_STARTING: Final = Lock()
_AHEAD: Final = 4
"""Batches in flight for each worker. Memory holds no more answers than theirs."""
_LARGEST: Final = 8


def cores() -> int:
    """How many workers can run at once. A daemon may have no children."""
    if current_process().daemon:
        return 1
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    def __init__(self, executor: ProcessPoolExecutor, size: int) -> None:
        self._executor, self.size = executor, size

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        with _holding_interrupts(), _leaving_out_the_script():
            return self._executor.submit(task)

    def in_batches(self, work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        """As `map`. `work` crosses to a worker with each batch. Raises BrokenExecutor if one dies."""
        pending, room = deque[Future[list[Result]]](), _AHEAD * self.size
        sent = 0
        while pending or sent < len(tasks):
            while sent < len(tasks) and len(pending) < room:
                # Small at last, so that all finish together.
                batch = tasks[sent : sent + min(1 + (len(tasks) - sent) // room, _LARGEST)]
                pending.append(self.submit(partial(_each, batch, work)))
                sent += len(batch)
            yield from pending.popleft().result()


@contextmanager
def worker_pool(size: int) -> Iterator[Pool]:
    """However the block is left, no worker outlives it."""
    if sys.platform == "win32":
        size = min(size, 61)  # It cannot wait on more processes.
    heard, dismiss = Pipe(duplex=False)
    with heard, dismiss, ProcessPoolExecutor(size, initializer=_start_worker, initargs=(heard,)) as executor:
        try:
            yield Pool(executor, size)
        except BaseException:
            # The executor would wait for every task in flight, and for ever on a bot that never answers.
            dismiss.send(None)
            raise


def in_batches(work: Callable[[Task], Result], tasks: Sequence[Task], workers: int) -> Iterator[Result]:
    """As `Pool.in_batches`, with up to so many workers."""
    if (workers := min(workers, cores())) < 2:
        yield from map(work, tasks)
        return
    with worker_pool(workers) as pool:
        yield from pool.in_batches(work, tasks)


def _each(tasks: Sequence[Task], work: Callable[[Task], Result]) -> list[Result]:
    return [work(task) for task in tasks]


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
