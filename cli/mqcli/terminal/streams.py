"""Makes the standard streams behave alike, whether they are closed, full, or redirected on Windows."""

import errno
import io
import os
import sys
from collections.abc import Callable
from typing import Any, TextIO

OnFailure = Callable[[OSError], None]


class _Redirected(io.FileIO):
    """Reports its first failure, and drops all after it: Python flushes once more as it exits."""

    def __init__(self, descriptor: int, on_failure: OnFailure) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._on_failure = on_failure
        self._has_failed = False

    def write(self, data: Any, /) -> int:
        if not self._has_failed:
            try:
                return super().write(data)
            except OSError as error:
                self._has_failed = True
                is_closed_pipe = sys.platform == "win32" and error.errno == errno.EINVAL
                self._on_failure(OSError(errno.EPIPE, os.strerror(errno.EPIPE)) if is_closed_pipe else error)
        return len(data)


def prepare_streams(on_failure: OnFailure) -> None:
    """`on_failure` hears why standard output failed, and may raise. Standard error has nobody to tell."""
    if sys.stdout is sys.__stdout__:
        sys.stdout = _guarded(sys.stdout, 1, on_failure)
    if sys.stderr is sys.__stderr__:
        sys.stderr = _guarded(sys.stderr, 2, lambda _: None)
    if sys.stdin is sys.__stdin__ and isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding=_encoding(sys.stdin), errors=sys.stdin.errors)


def _guarded(stream: TextIO | None, descriptor: int, on_failure: OnFailure) -> TextIO:
    if stream is None:
        # The next file to be opened would get the closed stream's number, and all that is printed with it.
        os.dup2(os.open(os.devnull, os.O_RDONLY), descriptor)
    elif stream.isatty():
        return stream
    return io.TextIOWrapper(
        io.BufferedWriter(_Redirected(descriptor, on_failure)),
        encoding=_encoding(stream) if stream else "utf-8",
        errors=stream.errors if stream else "replace",
        line_buffering=descriptor == 2 or getattr(stream, "write_through", False),
    )


def _encoding(redirected: TextIO) -> str:
    """Windows would use its code page, which mq itself does not read."""
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        return "utf-8"
    return redirected.encoding
