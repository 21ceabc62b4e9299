"""Which files one command has read and saved, so that no output replaces an input.

Inputs name other inputs, as a scenario does its pack and a pack its base. Only the readers see them all.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import IO, Any


class Touched:
    def __init__(self) -> None:
        self.inputs: set[tuple[int, int]] = set()
        self.printed_to: tuple[int, int] | None = None
        """The file that standard output is redirected to."""
        self.saved: str | None = None
        """The name of the last file that was written or appended to."""


_TOUCHED: ContextVar[Touched | None] = ContextVar("touched", default=None)


@contextmanager
def tracking_files() -> Iterator[Touched]:
    """Round a command, or on a public function that both reads and writes. The outermost one counts."""
    token = _TOUCHED.set(found := touched())
    try:
        yield found
    finally:
        _TOUCHED.reset(token)


def touched() -> Touched:
    """The present command's files. Outside any, nothing is remembered."""
    return _TOUCHED.get() or Touched()


def identity(file: str | IO[Any]) -> tuple[int, int] | None:
    """What an ordinary file is known by, through any link, spelling or redirection."""
    with suppress(OSError, ValueError):
        status = os.stat(file if isinstance(file, str) else file.fileno())
        # Some network drives number every file 0.
        if stat.S_ISREG(status.st_mode) and status.st_ino:
            return status.st_dev, status.st_ino
    return None
