"""Cuts a log's bytes into numbered lines, a block at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from typing import NamedTuple

from mqcore.model import limits
from mqcore.model.errors import BadInput


class Lines(NamedTuple):
    """Lines that are not blank, without the space around them."""

    texts: list[bytes]
    numbers: Sequence[int]
    ended: bool = True
    """False for a last line with no line break, which comes alone."""


def split_lines(chunks: Iterable[bytes]) -> Iterator[Lines]:
    number = 1
    rest = bytearray()
    try:
        for chunk in chunks:
            head, line_break, tail = chunk.rpartition(b"\n")
            if len(rest) + (chunk.index(b"\n") if line_break else len(chunk)) > limits.LINE_BYTES:
                raise line_too_long()
            if line_break:
                block = bytes(rest) + head
                rest.clear()
                if block.isspace():
                    number += block.count(b"\n") + 1
                else:
                    texts = list(map(bytes.strip, block.split(b"\n")))
                    yield _without_blanks(texts, number)
                    number += len(texts)
            rest += tail
    except BadInput as error:
        raise error.at(line=number) from None
    if last := bytes(rest).strip():
        yield Lines([last], [number], ended=False)


def line_too_long() -> BadInput:
    return BadInput("logfile.long-line", mebibytes=limits.LINE_BYTES // 2**20)


def _without_blanks(texts: list[bytes], first: int) -> Lines:
    if all(texts):
        return Lines(texts, range(first, first + len(texts)))
    return Lines(list(filter(None, texts)), list(compress(count(first), texts)))
