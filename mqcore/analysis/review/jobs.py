"""A review's work, shared out among the cores. It comes to the same wherever it is done."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from operator import call
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

from msgspec.structs import replace

from mqcore.bots.sensible.worth import MOST_PACKS, remembered
from mqcore.model.pack import Pack
from mqcore.model.state import State

if TYPE_CHECKING:
    from mqcore.processes import Pool

Details = ParamSpec("Details")
Result = TypeVar("Result")


@remembered
def _packed(pack: Pack) -> bytes:
    return pickle.dumps(pack)


_unpacked = lru_cache(MOST_PACKS)(pickle.loads)
"""A worker keeps the packs that it is sent, since their look-ups take longer to build than a job to do."""


class Job(Generic[Result]):
    """A call of a function of a state. Its result should hold no state, which is slow to send back."""

    def __init__(
        self,
        work: Callable[Concatenate[State, Details], Result],
        state: State,
        *details: Details.args,
        **named: Details.kwargs,
    ) -> None:
        self._work: Callable[..., Result] = work
        self._state, self._details, self._named = state, details, named

    def __call__(self) -> Result:
        return self._work(self._state, *self._details, **self._named)

    def __getstate__(self) -> tuple[dict[str, Any], bytes]:
        return vars(self) | {"_state": replace(self._state, pack=Pack())}, _packed(self._state.pack)

    def __setstate__(self, sent: tuple[dict[str, Any], bytes]) -> None:
        vars(self).update(sent[0])
        self._state = replace(self._state, pack=_unpacked(sent[1]))


class Crew:
    """Whoever does the jobs: a pool of workers, or with none this process."""

    def __init__(self, pool: "Pool | None", on_progress: Callable[[float], None]) -> None:
        self._pool, self._on_progress, self._done = pool, on_progress, 0.0

    def do(self, jobs: Sequence[Job[Result]], until: float) -> list[Result]:
        """The results, in order. Meanwhile the progress rises to `until`."""
        results: list[Result] = []

        def collect(coming: Iterator[Result]) -> None:
            for result in coming:
                results.append(result)
                self._on_progress(until - (until - self._done) * (1 - len(results) / len(jobs)))

        if self._pool:
            # If a worker is killed, as for want of memory, this process does the rest.
            with suppress(BrokenExecutor):
                collect(self._pool.in_batches(call, jobs))
        collect(map(call, jobs[len(results) :]))
        self._done = until
        return results


@contextmanager
def crew_of(workers: int, on_progress: Callable[[float], None]) -> Iterator[Crew]:
    """With up to so many workers."""
    with ExitStack() as stack:
        pool = None
        # Python has no processes in a browser, and on some phones none of the locks that they need.
        with suppress(ImportError, NotImplementedError, OSError):
            from mqcore.processes import cores, worker_pool

            if (workers := min(workers, cores())) > 1:
                pool = stack.enter_context(worker_pool(workers))
        yield Crew(pool, on_progress)
