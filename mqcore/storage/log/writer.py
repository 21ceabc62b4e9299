"""Creates logs, and appends whole groups to them under a lock. Readers take none, and none holds them up."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from typing import IO, Final, NoReturn

from mqcore.model import limits
from mqcore.model.errors import BadInput, MqError
from mqcore.model.events import Event, Head
from mqcore.notation.quoting import shell_word
from mqcore.rules.engine.chance import check_chance
from mqcore.storage.files.overwrite_guard import touched
from mqcore.storage.files.reading import STDIN, Content, Source, note_input, too_large, unreadable
from mqcore.storage.files.writing import check_writable, sync_to_disk, unwritable, write_new
from mqcore.storage.history import Block, Past
from mqcore.storage.log.codec import encode
from mqcore.storage.log.reader import Log, Notify, TornTail, check_tail, warn_in_python
from mqcore.storage.log.scanner import UNCONFIRMED, line_too_long

Stamp = tuple[int, ...]

_FAR_BYTE: Final = 2**31 - 2
"""Windows lets nobody else read a locked range, so the lock lies where no log reaches."""
_PATIENCE_SECONDS: Final = 0.01


def stamp(file: Source | int) -> Stamp:
    """What any write to the file changes."""
    status = os.stat(file)
    return status.st_ino, status.st_size, status.st_mtime_ns


def create_log(
    path: Source,
    events: Iterable[Event],
    force: bool = False,
    secrets_of: str | None = None,
    *,
    private: bool = False,
) -> None:
    """Write a new log of these events, which begin with setup."""
    write_new(path, _within_limits(encode(events), 0, os.fspath(path)), force, secrets_of, private=private)


@contextmanager
def appending(
    path: Source,
    notify: Notify = warn_in_python,
    known: tuple[Stamp, Past] | None = None,
    whole: bool = False,
) -> Iterator["Appender"]:
    """Hold the log's lock, waiting for any other writer. What was appended is on disk when the block ends.

    `known` is how the caller left the log, mended. If nobody has touched it since, it is not read again.
    Unless the past is wanted `whole`, only its end is kept in memory, and the rest lasts as long as the lock.
    """
    with _locked(path) as file:
        appender = Appender(path, file, notify, known, whole)
        try:
            yield appender
        finally:
            appender.sync()


class Appender:
    """The end of a locked log. The file is not touched until there is something to append."""

    def __init__(
        self, path: Source, file: IO[bytes], notify: Notify, known: tuple[Stamp, Past] | None, whole: bool
    ) -> None:
        self.name = os.fspath(path)
        self._file = file
        self._notify = notify
        self._tail: Block | None = None
        self._is_mended = False
        self.past = known[1] if known and known[0] == self.stamp() else self._read(file, whole)
        """The game as it stood when the lock was taken."""
        self._seq = self.past.end.seq
        self._length = self._synced = file.seek(0, os.SEEK_END)

    def stamp(self) -> Stamp:
        return stamp(self._file.fileno())

    def history(self) -> Log:
        """For another pass over the log, to be finished before anything is appended."""
        return Log(self.name, notify=lambda _: None, file=self._file)

    def append(self, events: Sequence[Event]) -> None:
        """Add one or more whole groups. If that fails, or the process is killed, none of them counts."""
        if not events:
            return
        if not isinstance(events[0], Head) or events[0].seq != self._seq + 1:
            raise ValueError(f"the log ends at {self._seq}, and these events do not follow")
        if not self._is_mended:
            self.mend()
        self._write(encode(events), is_many=events[0].size < len(events))
        self._seq = events[-1].seq

    def mend(self) -> None:
        """Undo what a cut did to the log's end: set an incomplete group aside, or finish the last line."""
        if self._tail:
            self._set_aside(self._tail.lines[0])
            self._tail = None
        self._file.seek(self._length - 1)
        if self._file.read(1) != b"\n":
            self._write(b"\n")
        self._is_mended = True

    def sync(self) -> None:
        """Confirm what has been appended."""
        if self._synced != self._length:
            try:
                sync_to_disk(self._file.fileno())
            except OSError as error:
                self._back_to(self._synced, error)
            self._synced = self._length
            touched().saved = self.name

    def _read(self, file: IO[bytes], whole: bool) -> Past:
        notices: list[MqError] = []
        log = Log(self.name, notify=notices.append, file=file)
        past = log.load() if whole else log.load_end(self.history)
        state, self._tail = past.end, log.tail
        file.seek(0)
        content, name = Content(file, limits.LOG_BYTES), shell_word(self.name)
        if content.is_gzip:
            raise BadInput("logfile.gzip-read-only", name=name, last=state.seq).at(self.name)
        if content.encoding != "UTF-8":
            error = BadInput("logfile.wide-read-only", encoding=content.encoding, name=name, last=state.seq)
            raise error.at(self.name)
        check_chance(next(self.history().events(0)), self.name)
        check_tail(log, state)
        for notice in notices:
            self._notify(notice)
        return past

    def _write(self, data: bytes, is_many: bool = False) -> None:
        """A group's `size` shows whether it is whole. Many are marked as unconfirmed until all are there."""
        _within_limits(data, self._length, self.name)
        length = self._length
        try:  # No context manager: Ctrl-C between its steps would leave the cut to the garbage collector.
            for part in (UNCONFIRMED + data[1:], data[:1]) if is_many else (data,):
                self._file.seek(self._length)
                unwritten = memoryview(part)
                while unwritten:
                    unwritten = unwritten[self._file.write(unwritten) :]
            self._length += len(data)
        except BaseException as error:
            self._back_to(length, error)

    def _set_aside(self, line: int) -> None:
        """Move the incomplete group, which starts on this line, to a file of its own."""
        with open(self._file.fileno(), "rb", closefd=False) as reader:
            reader.seek(0)
            length = sum(len(reader.readline()) for _ in range(line - 1))
            piece = reader.read()
        names = (f"{self.name}.torn{number if number > 1 else ''}" for number in count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        write_new(aside, piece.replace(UNCONFIRMED, b"{", 1), secrets_of=self.name)
        self._cut(length)
        self._notify(TornTail("logfile.set-aside", aside=aside).at(self.name))

    def _back_to(self, length: int, error: BaseException) -> NoReturn:
        # Should this fail as well, what stays is a torn tail, which readers pass over.
        with suppress(OSError):
            self._cut(length)
        if isinstance(error, OSError):
            raise unwritable(error, self.name) from None
        raise error

    def _cut(self, length: int) -> None:
        self._is_mended = False
        self._file.truncate(length)
        self._length, self._synced = length, min(self._synced, length)


def _within_limits(data: bytes, length: int, name: str) -> bytes:
    """The data, unless a log of this length would no longer open with it."""
    if length + len(data) > limits.LOG_BYTES:
        raise too_large(limits.LOG_BYTES).at(name)
    if len(data) > limits.LINE_BYTES and max(map(len, data.split(b"\n"))) > limits.LINE_BYTES:
        raise line_too_long().at(name)
    return data


@contextmanager
def _locked(path: Source) -> Iterator[IO[bytes]]:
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
        # The C runtime's own waiting gives up after ten tries a second apart.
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
    import fcntl

    @contextmanager
    def _lock(file: IO[bytes], name: str) -> Iterator[None]:
        """Closing the file gives the lock up."""
        try:
            fcntl.flock(file, fcntl.LOCK_EX)
        except OSError as error:
            raise BadInput("logfile.no-lock", cause=error.strerror).at(name) from None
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
