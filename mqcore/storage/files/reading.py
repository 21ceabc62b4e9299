"""Reads a path or standard input as UTF-8, whether it came as gzip, UTF-16 or with a byte-order mark."""

import codecs
import io
import json
import os
import re
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import chain
from typing import IO, Any, Final

from mqcore.model.errors import BadInput
from mqcore.storage.files.overwrite_guard import identity, touched

Source = str | os.PathLike[str]
"""A path, or `-` for standard input."""

STDIN: Final = "-"
CHUNK_BYTES: Final = 2**16
CONFLICT_MARKER: Final = re.compile(r"([<>|=])\1{6}( |$)", re.MULTILINE)
"""How a line begins that git has put into a file which it could not merge."""

_GZIP_MAGIC: Final = b"\x1f\x8b"
_ARCHIVE_MAGIC: Final = (b"PK\x03\x04", b"PK\x05\x06", b"7z\xbc\xaf", b"Rar!\x1a")
_QUOTED: Final = 30
"""How many characters are quoted on each side of a fault."""


class SafeToTell(BadInput):
    """A fault whose message quotes nothing from the file, so that it gives away no secret of a game."""


class NoSuchFile(BadInput):
    """Nothing has the name."""


def source_name(source: Source) -> str:
    """What messages call the source."""
    return "<stdin>" if source == STDIN else os.fspath(source)


class Content:
    """The bytes of an open file as UTF-8, a chunk at a time. They are not yet checked to be valid."""

    def __init__(self, file: IO[bytes], limit: int) -> None:
        if _size(file) > limit:
            raise too_large(limit)
        start, self._chunks = _peek(_limited(_chunks_of(file), limit))
        if start.startswith(_ARCHIVE_MAGIC):
            raise SafeToTell("file.archive")
        self.is_gzip = start.startswith(_GZIP_MAGIC)
        if self.is_gzip:
            start, self._chunks = _peek(_limited(_gunzipped(self._chunks), limit))
        # Without a byte-order mark, this goes by the zeros of an ASCII character. TOML too begins with one.
        self.codec = json.detect_encoding(start)
        self.encoding = "-".join(self.codec.upper().split("-")[:2])
        """As people call it, whatever the byte order and its mark: UTF-8, UTF-16 or UTF-32."""

    def __iter__(self) -> Iterator[bytes]:
        if self.encoding == "UTF-8":
            yield next(self._chunks).removeprefix(codecs.BOM_UTF8)
            yield from self._chunks
            return
        line = 1
        try:
            # Half of a surrogate pair is let through, to be found on its line like any other bad byte.
            for text in codecs.iterdecode(self._chunks, self.codec, "surrogatepass"):
                line += text.count("\n")
                yield text.encode(errors="surrogatepass")
        except UnicodeDecodeError:
            raise SafeToTell("file.cut-text", encoding=self.encoding).at(line=line) from None


@contextmanager
def open_source(source: Source) -> Iterator[IO[bytes]]:
    """The file or standard input, open for reading."""
    if source == STDIN:
        if sys.stdin is None:
            raise BadInput("file.no-stdin")
        note_input(sys.stdin.buffer, source)
        yield sys.stdin.buffer
        return
    try:
        file = open(source, "rb")  # noqa: SIM115 (the caller's own OSErrors must pass through untouched)
    except OSError as error:
        raise unreadable(source, error) from None
    with file:
        note_input(file, source)
        yield file


def _raise(error: OSError) -> None:
    raise error


class Rereadable(io.RawIOBase):
    """A file or pipe that can be read again from its start, and that never grows once its end has been met.

    What is read is kept in a temporary file, and nothing is read before it is wanted.
    """

    def __init__(self, source: Source) -> None:
        from tempfile import SpooledTemporaryFile

        self._opened = ExitStack()
        self._file: IO[bytes] | None = self._opened.enter_context(open_source(source))
        self._copy = SpooledTemporaryFile(2**20)  # noqa: SIM115 (it is closed with this)
        for opened in (self._opened, self._copy):
            weakref.finalize(self, opened.close)

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        return self._copy.seek(offset, whence)

    def fileno(self) -> int:
        return self._file.fileno() if self._file else super().fileno()

    def read(self, size: int = -1, /) -> bytes:
        if (chunk := self._copy.read(size)) or not self._file:
            return chunk
        self._copy.write(chunk := self._file.read(size))
        if not chunk:
            self._opened.close()
            self._file = None
        return chunk


def files_in(folder: str, on_error: Callable[[OSError], object] = _raise) -> Iterator[str]:
    """Sorted, with those of its subfolders. Hidden files and folders are an editor's or a tool's."""
    for parent, folders, files in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (os.path.join(parent, name) for name in sorted(files) if not name.startswith("."))


def note_input(file: IO[bytes] | str, source: Source) -> None:
    """From now on, the command may neither replace this file nor print to it."""
    if found := identity(file):
        if found == touched().printed_to:
            raise BadInput("file.printed-to").at(source_name(source))
        touched().inputs.add(found)


def read_text(source: Source, limit: int, opened: IO[bytes] | None = None) -> str:
    """The whole text, with its line endings as they are. `limit` counts bytes, also after gunzip."""
    try:
        with nullcontext(opened) if opened else open_source(source) as file:
            data = b"".join(Content(file, limit))
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SafeToTell("file.not-utf8").at(source_name(source), line) from None
    except BadInput as error:
        raise error.at(source_name(source)) from None


def quote_at(text: str, place: int) -> str:
    """The line on either side of a place in the text, with an arrow there.

    That shows whatever a forum, a chat or an editor has added, without mq having to know each of them.
    """
    before = text[:place].rpartition("\n")[2].lstrip(" \t")
    after = text[place:].partition("\n")[0]
    before = before if len(before) <= _QUOTED else "..." + before[-_QUOTED:]
    after = after if len(after) <= _QUOTED else after[:_QUOTED] + "..."
    return visible(f"{before}→{after}")


def visible(text: str) -> str:
    """With a code such as `<U+200B>` for each character that cannot be seen, or that passes for a space."""
    return "".join(letter if letter.isprintable() else f"<U+{ord(letter):04X}>" for letter in text)


def unreadable(source: Source, error: OSError) -> BadInput:
    """The error for a path that would not open."""
    name = source_name(source)
    if os.path.isdir(source):
        return BadInput("file.folder").at(name)
    if not isinstance(error, FileNotFoundError):
        return BadInput("file.unreadable", cause=error.strerror).at(name)
    folder, wanted = os.path.split(name)
    try:
        neighbours = os.listdir(folder or os.curdir)
    except OSError:
        neighbours = []
    ending = os.path.splitext(wanted)[1]
    alike = (neighbour for neighbour in neighbours if ending in neighbour and neighbour != wanted)
    return NoSuchFile("file.missing").at(name).suggest(wanted, alike)


def too_large(limit: int) -> BadInput:
    return SafeToTell("file.too-large", mebibytes=f"{limit / 2**20:,g}")


def _size(file: IO[bytes]) -> int:
    """The size if the system knows it, which spares reading all the way to the limit."""
    try:
        return os.fstat(file.fileno()).st_size
    except OSError:
        return 0


def _chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    try:
        while chunk := file.read(CHUNK_BYTES):
            yield chunk
    except OSError as error:
        raise SafeToTell("file.unreadable", cause=error.strerror) from None


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The first chunk, and all of them again. A pipe cannot go back."""
    first = next(chunks, b"")
    return first, chain([first], chunks)


def _limited(chunks: Iterator[bytes], limit: int) -> Iterator[bytes]:
    total = 0
    for chunk in chunks:
        total += len(chunk)
        if total > limit:
            raise too_large(limit)
        yield chunk


def _gunzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    import gzip
    import zlib

    try:
        with gzip.open(io.BufferedReader(_AsFile(chunks), CHUNK_BYTES)) as file:
            # `read` would go on until it had a whole chunk, and so lose what comes before a cut.
            while chunk := file.read1(CHUNK_BYTES):
                yield chunk
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise SafeToTell("file.bad-gzip") from None


class _AsFile(io.RawIOBase):
    """Chunks as the file that `gzip` wants."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._unread = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any, /) -> int:
        data = self._unread or next(self._chunks, b"")
        size = min(len(buffer), len(data))
        buffer[:size], self._unread = data[:size], data[size:]
        return size
