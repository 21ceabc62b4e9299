"""The signals that end Python without an exception: `kill`, and a terminal that is closed."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Final

_ENDINGS: Final = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def handling_endings(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    """Only the main thread may handle signals, and a program's own handlers stay, as does `nohup`."""
    caught = []
    with suppress(ValueError):
        for number in _ENDINGS:
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, handler)
                caught.append(number)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def finishing_with(last_step: Callable[[], None]) -> Iterator[None]:
    """A `finally` that these signals cannot skip. They take effect after it, unless it raises."""
    received: list[int] = []
    is_finishing = False

    def unwind(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1 and not is_finishing:
            raise SystemExit

    try:
        with handling_endings(unwind):
            try:
                yield
            finally:
                is_finishing = True
                last_step()
    except SystemExit:
        if not received:
            raise
    if received:
        signal.raise_signal(received[0])
