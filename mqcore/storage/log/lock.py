"""Opens a log for one writer at a time. Readers take no lock, and none holds them up."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Final

from mqcore.model.errors import BadInput
from mqcore.storage.files.reading import STDIN, Source, note_input, unreadable
from mqcore.storage.files.writing import check_writable, unwritable

_FAR_BYTE: Final = 2**31 - 2
"""Windows lets nobody else read a locked range, so the lock lies where no log reaches."""
_PATIENCE_SECONDS: Final = 0.01


@contextmanager
def locked(path: Source) -> Iterator[IO[bytes]]:
    """The log, open for writing, once every other writer has finished."""
    name = os.fspath(path)
    while True:
        with _open_for_writing(name) as file, _lock(file, name):
            # While this writer waited, the file may have been deleted, or another put under its name.
            if os.path.exists(name) and os.path.samestat(os.fstat(file.fileno()), os.stat(name)):
                note_input(file, name)
                yield file
                return


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def _lock(file: IO[bytes], name: str) -> Iterator[None]:
        # The C runtime's own waiting, which portalocker uses, gives up after ten tries a second apart.
        while not _set_lock(file, name, msvcrt.LK_NBLCK):
            time.sleep(_PATIENCE_SECONDS)
        try:
            yield
        finally:
            _set_lock(file, name, msvcrt.LK_UNLCK)

    def _set_lock(file: IO[bytes], name: str, mode: int) -> bool:
        file.seek(_FAR_BYTE)
        try:
            msvcrt.locking(file.fileno(), mode, 1)
        except OSError as error:
            if error.errno != errno.EACCES:
                raise BadInput("logfile.no-lock", cause=error.strerror).at(name) from None
            return False
        finally:
            file.seek(0)
        return True

else:

    @contextmanager
    def _lock(file: IO[bytes], name: str) -> Iterator[None]:
        import portalocker

        try:
            portalocker.lock(file, portalocker.LockFlags.EXCLUSIVE)
        except portalocker.LockException as error:
            raise BadInput("logfile.no-lock", cause=error).at(name) from None
        yield


def _open_for_writing(name: str) -> IO[bytes]:
    if name == STDIN:
        raise BadInput("file.needs-name")
    try:
        mode = os.stat(name).st_mode
    except OSError as error:
        raise unreadable(name, error) from None
    if not stat.S_ISREG(mode):
        raise BadInput("file.folder" if stat.S_ISDIR(mode) else "file.special").at(name)
    check_writable(name)
    try:
        return open(name, "r+b", buffering=0)
    except OSError as error:
        raise unwritable(error, name) from None
