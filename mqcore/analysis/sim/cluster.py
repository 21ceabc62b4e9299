"""Workers on a Dask cluster. Nothing else imports Dask, and this is imported only for a scheduler.

The scheduler runs a lost worker's tasks again elsewhere, and each future still gives its result once.
"""

import logging
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from threading import Thread
from typing import TYPE_CHECKING, Any, Final

from mqcore.analysis.sim.games import Trial, play_batch
from mqcore.analysis.sim.plan import Plan
from mqcore.analysis.sim.workers import Pending, Workers
from mqcore.model.errors import BadInput, MqError

if TYPE_CHECKING:
    from distributed import Future

CONNECT_SECONDS: Final = 4
PATIENCE_SECONDS: Final = 15
"""How long a cluster may be without a worker: time enough for one to start or restart."""


@contextmanager
def cluster_workers(plan: Plan, address: str) -> Iterator[Workers]:
    """Leaving the block closes the client, whereupon the scheduler forgets the batches that remain."""
    with _hushed(), _connect(address) as client:
        yield _Cluster(plan, client, address)


def _connect(address: str) -> Any:
    """A `Client`, most of whose methods have no annotations."""
    try:
        import distributed
    except ImportError:
        raise BadInput("sim.no-dask") from None
    client: Any = distributed.Client
    try:
        # An address that lacks either part must not lead to some scheduler that nobody named.
        if not all(distributed.comm.addressing.get_address_host_port(address)):
            raise ValueError("no host or no port")
        return _in_time(partial(client, address, timeout=CONNECT_SECONDS, set_as_default=False))
    except OSError:
        raise BadInput("sim.unreachable", address=address, seconds=CONNECT_SECONDS) from None
    except Exception as error:
        raise BadInput("sim.bad-address", address=address, cause=_described(error)) from None


def _in_time(connect: Callable[[], object]) -> object:
    """Dask's own timeout ends once the port accepts, and it would wait for ever on one that is silent."""
    outcome: futures.Future[object] = futures.Future()

    def attempt() -> None:
        try:
            outcome.set_result(connect())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=attempt, daemon=True).start()
    return outcome.result(timeout=CONNECT_SECONDS + 1)


class _Cluster:
    def __init__(self, plan: Plan, client: Any, address: str) -> None:
        self._plan, self._client, self._address = plan, client, address
        self._version = version("mq")

    def count(self) -> int:
        with self._reporting_failure():
            return sum(self._client.nthreads().values())

    def submit(self, numbers: range) -> Pending:
        # Not "pure" only so that the key is random: Dask would otherwise hash the whole pack each time.
        with self._reporting_failure():
            future = self._client.submit(_play_there, self._version, self._plan, numbers, pure=False)
        return partial(self._result, future)

    def _result(self, future: "Future[list[Trial]]") -> list[Trial]:
        idle = 0
        while idle < PATIENCE_SECONDS:
            with self._reporting_failure():
                try:
                    return future.result(timeout=1)
                except TimeoutError:
                    idle = 0 if self.count() else idle + 1
        raise BadInput("sim.no-workers", address=self._address, seconds=PATIENCE_SECONDS)

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except MqError:
            raise
        except Exception as error:
            raise BadInput("sim.cluster-failed", address=self._address, cause=_described(error)) from error


def _play_there(wanted: str, plan: Plan, numbers: range) -> list[Trial]:
    """Another version's rules or bots would play other games from the same seeds."""
    if (installed := version("mq")) != wanted:
        raise BadInput("sim.other-version", theirs=installed, ours=wanted)
    try:
        return play_batch(plan, numbers)
    except MqError as error:
        raise BadInput("sim.on-worker", cause=error) from None


@contextmanager
def _hushed() -> Iterator[None]:
    """Dask logs a traceback for each failure that is also raised, and reported, here."""
    logger = logging.getLogger("distributed.client")
    was, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = was


def _described(error: Exception) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())
