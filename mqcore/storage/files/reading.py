"""Reads a path or standard input as UTF-8, whether it came as gzip, UTF-16 or with a byte-order mark."""

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import IO, Final, Literal

from mqcore.model.errors import BadInput
from mqcore.storage.files.overwrite_guard import identity, touched

Source = str | os.PathLike[str]
"""A path, or `-` for standard input."""

STDIN: Final = "-"
CHUNK_BYTES: Final = 2**16

_GZIP_MAGIC: Final = b"\x1f\x8b"
_ARCHIVE_MAGIC: Final = (b"PK\x03\x04", b"PK\x05\x06", b"7z\xbc\xaf", b"Rar!\x1a")


def source_name(source: Source) -> str:
    """What messages call the source."""
    return "<stdin>" if source == STDIN else os.fspath(source)


class Content:
    """The bytes of an open file as UTF-8, a chunk at a time. They are not yet checked to be valid."""

    def __init__(self, file: IO[bytes], limit: int) -> None:
        self.form: Literal["UTF-8", "UTF-16", "gzip"] = "UTF-8"
        """The outermost wrapping."""
        if _size(file) > limit:
            raise too_large(limit)
        first = _read(file)
        chunks = chain([first], iter(partial(_read, file), b""))
        if first.startswith(_ARCHIVE_MAGIC):
            raise BadInput("file.archive")
        if first.startswith(_GZIP_MAGIC):
            self.form = "gzip"
            chunks = chain(_gunzip(_limited(chunks, limit)))
            first = next(chunks, b"")
            chunks = chain([first], chunks)
        self._chunks = _limited(chunks, limit)
        if encoding := _utf16_encoding(first):
            self.form = "gzip" if self.form == "gzip" else "UTF-16"
            self._chunks = _from_utf16(self._chunks, encoding)

    def __iter__(self) -> Iterator[bytes]:
        yield next(self._chunks, b"").removeprefix(codecs.BOM_UTF8)
        yield from self._chunks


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


def note_input(file: IO[bytes], source: Source) -> None:
    """From now on, the command may neither replace this file nor print to it."""
    if found := identity(file):
        if found == touched().printed_to:
            raise BadInput("file.printed-to").at(source_name(source))
        touched().inputs.add(found)


def read_text(source: Source, limit: int) -> str:
    """The whole text, with its line endings as they are. `limit` counts bytes, also after gunzip."""
    try:
        with open_source(source) as file:
            data = b"".join(Content(file, limit))
        return data.decode()
    except UnicodeDecodeError as error:
        raise not_utf8(data).at(source_name(source), data.count(b"\n", 0, error.start) + 1) from None
    except BadInput as error:
        raise error.at(source_name(source)) from None


def not_utf8(data: bytes) -> BadInput:
    """The error for bytes that did not decode, naming the likeliest encoding among mq's users."""
    try:
        text = data.decode("cp950")
    except UnicodeDecodeError:
        return BadInput("file.not-utf8")
    # An accented Latin-1 letter and the next letter also pass for Big5, but as a rare character.
    wide = [each.encode("cp950", "replace") for each in text if not each.isascii()]
    common = sum(b"\xa1\x40" <= each <= b"\xc6\x7e" for each in wide)
    return BadInput("file.big5" if 2 * common > len(wide) else "file.not-utf8")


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
    return BadInput("file.missing").at(name).suggest(wanted, (each for each in neighbours if ending in each))


def too_large(limit: int) -> BadInput:
    return BadInput("file.too-large", mebibytes=f"{limit / 2**20:,g}")


def _size(file: IO[bytes]) -> int:
    """The size if the system knows it, which spares reading all the way to the limit."""
    try:
        return os.fstat(file.fileno()).st_size
    except OSError:
        return 0


def _read(file: IO[bytes]) -> bytes:
    try:
        return file.read(CHUNK_BYTES)
    except OSError as error:
        raise BadInput("file.unreadable", cause=error.strerror) from None


def _limited(chunks: Iterator[bytes], limit: int) -> Iterator[bytes]:
    total = 0
    for chunk in chunks:
        total += len(chunk)
        if total > limit:
            raise too_large(limit)
        yield chunk


def _gunzip(chunks: Iterator[bytes]) -> Iterator[bytes]:
    # gzip.GzipFile would need the bytes already read put back, and drops what precedes a cut.
    import zlib

    member = zlib.decompressobj(wbits=31)
    try:
        for chunk in chunks:
            while chunk:
                if member.eof:
                    member = zlib.decompressobj(wbits=31)
                if data := member.decompress(chunk, CHUNK_BYTES):
                    yield data
                chunk = member.unused_data if member.eof else member.unconsumed_tail
    except zlib.error:
        raise BadInput("file.bad-gzip") from None
    if not member.eof:
        raise BadInput("file.bad-gzip")


def _utf16_encoding(start: bytes) -> str | None:
    """Without a mark, the zero half of an ASCII character tells: logs and TOML both begin with one."""
    if start.startswith(codecs.BOM_UTF16_LE):
        return "utf-16-le"
    if start.startswith(codecs.BOM_UTF16_BE):
        return "utf-16-be"
    if start[:2].count(0) == 1 and len(start) > 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return None


def _from_utf16(chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)()
    line = 1
    try:
        for chunk in chunks:
            data = decoder.decode(chunk).encode()
            line += data.count(b"\n")
            yield data
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        sound = error.object[: error.start].decode(encoding).encode()
        yield sound
        raise BadInput("file.bad-utf16").at(line=line + sound.count(b"\n")) from None
