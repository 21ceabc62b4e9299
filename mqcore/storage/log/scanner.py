"""Cuts a log into lines, checks that they form whole groups in order, and tells damage from a torn tail."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from typing import Final

from msgspec import Struct

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.events import EVENT_TYPES, FORMAT, Acted, Event, GameStarted, Head
from mqcore.storage.files.reading import SafeToTell
from mqcore.storage.history import Block
from mqcore.storage.log.codec import decode, decode_as_written, is_cut_short, wrong_format

UNCONFIRMED: Final = b"\x18"
"""Stands for the first `{` of several groups until all are written. JSON never holds this byte."""
_AFTER_MARK: Final = b'"type":"'
_HEADS: Final = frozenset(kind for kind in EVENT_TYPES.values() if issubclass(kind, Head))
_TOML: Final = re.compile(rb'^[ \t]*(\[+\w+\.|[\w."-]+[ \t]*=)', re.MULTILINE)
"""A heading or a key. Every pack and scenario has one, if only after some comments."""


class Chunk(Struct, gc=False):
    data: bytes
    first: int
    """The number of its first line."""
    ended: bool = True
    """False for a last line with no line break, or the first of the unconfirmed. It comes alone, and last."""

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
                number += chunk.data.count(b"\n")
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
    return SafeToTell("logfile.long-line", mebibytes=limits.LINE_BYTES // 2**20)


class Scanner:
    """One pass over a log. An event is given out only when the rest of its group has been seen."""

    def __init__(self, with_texts: bool) -> None:
        """Without texts, a block has none, and what mq wrote need not even be cut into lines."""
        self._with_texts = with_texts
        self.confirmed = 0
        """How many events lie in whole groups."""
        self._events: list[Event] = []
        """What has been read of the open group, as are `_lines` and `_texts`."""
        self._lines: list[int] = []
        self._texts: list[bytes] = []
        self.torn_line: int | None = None
        """After the pass, the line where an incomplete last group begins."""
        self._given = Block((), ())
        self._seq = 0
        self._next_head = 0

    @property
    def held(self) -> Block:
        return Block(self._events, self._lines, self._texts)

    def scan(self, chunks: Iterable[bytes], to: int | None) -> Iterator[Block]:
        """Whole groups, up to the group of event `to`. Damage raises after the groups before it."""
        for chunk in whole_lines(chunks):
            if self._seq == 0 and not chunk.data.lstrip().startswith(b"{") and _TOML.search(chunk.data):
                raise SafeToTell("logfile.toml").at(line=chunk.lines()[1][0])
            if not chunk.ended and _is_torn(chunk.data):
                self._lines.append(chunk.first)
                break
            if to is None and not self._with_texts and (events := decode_as_written(chunk.data)):
                yield from self._take(events, (), range(chunk.first, chunk.first + len(events)))
                continue
            texts, numbers = chunk.lines()
            start = 0
            while start < len(texts):
                stop = len(texts) if to is None else start + max(to + 1, self._next_head) - self._seq
                yield from self._take(decode(texts[start:stop]), texts[start:stop], numbers[start:stop])
                if to is not None and self.confirmed > to:
                    return
                start = stop
        if self._lines:
            self.torn_line = self._lines[0]
        if not self.confirmed:
            raise SafeToTell("logfile.cut-in-setup" if self.torn_line else "logfile.empty").at(
                line=self._lines[-1] if self.torn_line else 1
            )

    def _take(
        self, events: Iterable[Event], texts: Iterable[bytes], numbers: Iterable[int]
    ) -> Iterator[Block]:
        if self._with_texts:
            self._texts.extend(texts)
        self._lines.extend(numbers)
        damage = None
        try:
            self._check(events)
        except BadInput as error:
            damage = error.at(line=self._lines[len(self._events)])
        whole = len(self._events) if self._seq == self._next_head else _last_head(self._events)
        if whole:
            self._given = self.held.part(slice(whole))
            del self._events[:whole], self._lines[:whole], self._texts[:whole]
            self.confirmed += whole
            yield self._given
        if damage:
            raise damage

    def _check(self, events: Iterable[Event]) -> None:
        seq, next_head, keep = self._seq, self._next_head, self._events.append
        try:
            for event in events:
                if seq != next_head:
                    if event.seq != seq or type(event) in _HEADS:
                        raise self._misplaced(event, seq)
                elif type(event) is Acted and event.seq == seq != 0 and event.size <= limits.GROUP_EVENTS:
                    next_head += event.size  # The commonest head, spared a call.
                elif isinstance(event, Head) and event.seq == seq:
                    _check_head(event)
                    next_head += event.size
                else:
                    raise self._misplaced(event, seq)
                keep(event)
                seq += 1
        finally:
            self._seq, self._next_head = seq, next_head

    def _misplaced(self, event: Event, seq: int) -> BadInput:
        if seq == 0:
            return SafeToTell("logfile.no-start")
        if isinstance(event, GameStarted) and (seq > 1 or [event] != self._events):
            return SafeToTell("logfile.joined")
        if event.seq != seq:
            key = "logfile.missing-line" if event.seq > seq else "logfile.repeated-line"
            return SafeToTell(key, found=event.seq, wanted=seq)
        key = "logfile.size-too-large" if isinstance(event, Head) else "logfile.size-too-small"
        before = self.held if self._events else self._given
        error = SafeToTell(key, other=self._lines[len(self._events)])
        return error.at(line=before.lines[_last_head(before.events)])


def _last_head(events: Sequence[Event]) -> int:
    return next(at for at in reversed(range(len(events))) if type(events[at]) in _HEADS)


def _is_torn(text: bytes) -> bool:
    """Whether a last line without a line break is only the beginning of a line."""
    if text == UNCONFIRMED:
        return True
    try:
        list(decode([text]))
    except BadInput:
        return is_cut_short(text)
    return False


def _check_head(head: Head) -> None:
    if isinstance(head, GameStarted) != (head.seq == 0):
        raise SafeToTell("logfile.joined" if head.seq else "logfile.no-start")
    if isinstance(head, GameStarted) and head.format != FORMAT:
        raise wrong_format(head.format)
    if head.size > limits.GROUP_EVENTS:
        raise SafeToTell("logfile.huge-group", limit=limits.GROUP_EVENTS)
