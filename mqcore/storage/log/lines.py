"""Cuts a log's bytes into chunks of whole lines, and those into numbered lines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from typing import Final

from msgspec import Struct

from mqcore.model import limits
from mqcore.model.errors import BadInput

UNCONFIRMED: Final = b"\x18"
"""Stands for the first `{` of several groups until all are written. JSON never holds this byte."""
_AFTER_MARK: Final = b'"type":"'


class Chunk(Struct, gc=False):
    data: bytes
    first: int
    """The number of its first line."""
    ended: bool = True
    """False for a last line with no line break, or the first of the unconfirmed. It comes alone, and last."""
    count: int | None = None
    """Of its lines. A reader who has come to know it says so, which spares a slow search for them."""

    def lines(self) -> tuple[list[bytes], Sequence[int]]:
        """Those that are not blank, without the space around them, and their numbers."""
        texts = list(map(bytes.strip, self.data.split(b"\n")))
        return list(filter(None, texts)), list(compress(count(self.first), texts))


def whole_lines(pieces: Iterable[bytes]) -> Iterator[Chunk]:
    """Chunks that are wholly blank are left out."""
    number = 1
    rest = bytearray()
    try:
        for piece in _up_to_unconfirmed(pieces):
            end = piece.rfind(b"\n") + 1
            if len(rest) + (piece.index(b"\n") if end else len(piece)) > limits.LINE_BYTES:
                raise line_too_long()
            if end:
                chunk = Chunk(b"".join((rest, memoryview(piece)[:end])), number)
                rest.clear()
                if not chunk.data.isspace():
                    yield chunk
                number += chunk.count or chunk.data.count(b"\n")
            rest += piece[end:]
    except BadInput as error:
        raise error.at(line=number) from None
    if last := bytes(rest).strip():
        yield Chunk(last, number, ended=False)


def _up_to_unconfirmed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The mark is the last byte given out. Anywhere but at a line's start it is damage, like any other."""
    before = b"\n"
    for chunk in chunks:
        at = (before + chunk).find(b"\n" + UNCONFIRMED) if UNCONFIRMED in chunk else -1
        if at >= 0 and _AFTER_MARK.startswith(chunk[at + 1 : at + 1 + len(_AFTER_MARK)]):
            yield chunk[: at + 1]
            return
        yield chunk
        before = chunk[-1:] or before


def line_too_long() -> BadInput:
    return BadInput("logfile.long-line", mebibytes=limits.LINE_BYTES // 2**20)
