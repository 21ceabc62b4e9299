"""Keeps between commands what is slow to work out from mq's own files, as Python keeps byte-code.

Nothing of a user's is kept. A result counts only while every file of the package is as it was, code and data
alike, so no list of what it depends on can fall behind.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Final, TypeVar

import msgspec

T = TypeVar("T")

_PACKAGE: Final = os.path.dirname(os.path.dirname(__file__))
_CLOCK_TICK: Final = 2 * 10**9
"""In nanoseconds, on the coarsest file system. Two edits within one tick may have the same time."""


def cached(name: str, kind: type[T], make: Callable[[], T], *other_folders: str) -> T:
    """What `make` returns, now or in an earlier run. It may read only the package and the other folders."""
    stamps = [_stamp(folder) for folder in (_PACKAGE, *other_folders)]
    if None in stamps:
        return make()
    heading = msgspec.msgpack.encode([sys.version, msgspec.__version__, stamps])
    for folder in _places():
        path = os.path.join(folder, f"{name}.msgpack")
        with suppress(OSError, ValueError, msgspec.DecodeError), open(path, "rb") as file:
            if file.read(len(heading)) == heading:
                return msgspec.msgpack.decode(file.read(), type=kind)
        if _can_write(path):
            _write(path, heading + msgspec.msgpack.encode(made := make()))
            return made
    return make()


def _places() -> Iterator[str]:
    yield os.path.join(_PACKAGE, "__pycache__")
    # It is slow to import, and only a read-only install comes this far.
    from platformdirs import user_cache_dir

    yield user_cache_dir("mq", appauthor=False)


@cache
def _stamp(folder: str) -> bytes | None:
    """None if a file has changed since mq was imported: this process may have the old code, or the new."""
    try:
        files = [(file.path, file.stat()) for file in _files_in(folder)]
    except OSError:
        return None
    # An archive or a copy may bring a file's old `mtime` with it, but not its `ctime`.
    marks = [(path, each.st_size, each.st_mtime_ns, each.st_ctime_ns) for path, each in files]
    settled_by = sys.modules["mqcore"]._IMPORTED_AT - _CLOCK_TICK
    return ascii(marks).encode() if all(max(mark[2:]) < settled_by for mark in marks) else None


def _files_in(folder: str) -> Iterator[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir():
                yield entry
            elif entry.name != "__pycache__":
                yield from _files_in(entry.path)


def _draft_of(path: str) -> str:
    return f"{path}.{os.urandom(8).hex()}"


def _can_write(path: str) -> bool:
    """By trying, since on Windows `os.access` says yes to every folder."""
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        open(draft := _draft_of(path), "xb").close()
        os.remove(draft)
    except OSError:
        return False
    return True


def _write(path: str, data: bytes) -> None:
    """Whole or not at all, since other commands may be reading it. A failure costs only time."""
    draft = _draft_of(path)
    try:
        with open(draft, "xb") as file:
            file.write(data)
        os.replace(draft, path)
    except OSError:
        with suppress(OSError):
            os.remove(draft)
