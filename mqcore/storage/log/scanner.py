"""Checks that a log's lines form whole groups in sequence, and tells damage from a torn tail."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.events import EVENT_TYPES, FORMAT, Acted, Event, GameStarted, Head
from mqcore.storage.log.codec import decode, decode_as_written
from mqcore.storage.log.lines import UNCONFIRMED, split_blocks

_HEADS: Final = frozenset(kind for kind in EVENT_TYPES.values() if issubclass(kind, Head))


class EventLines(NamedTuple):
    """Events in a row, each with its line as the file has it (but for the line break) and its number."""

    events: list[Event]
    texts: list[bytes]
    numbers: list[int]

    def part(self, start: int, stop: int | None) -> "EventLines":
        return EventLines(self.events[start:stop], self.texts[start:stop], self.numbers[start:stop])

    def last_head(self) -> int:
        """The index of the last event that begins a group."""
        return next(at for at in reversed(range(len(self.events))) if type(self.events[at]) in _HEADS)


class Scanner:
    """One pass over a log. An event is given out only when the rest of its group has been seen."""

    def __init__(self, with_texts: bool) -> None:
        """Without texts, a stretch has none, and what mq wrote need not even be cut into lines."""
        self._with_texts = with_texts
        self.confirmed = 0
        """How many events lie in whole groups."""
        self.held = EventLines([], [], [])
        """What has been read of the open group."""
        self.torn_line: int | None = None
        """After the pass, the line where an incomplete last group begins."""
        self._given = EventLines([], [], [])
        self._seq = 0
        self._next_head = 0

    def scan(self, chunks: Iterable[bytes], to: int | None) -> Iterator[EventLines]:
        """Whole groups, up to the group of event `to`. Damage raises after the groups before it."""
        for block in split_blocks(chunks):
            if not block.ended and _is_torn(block.data):
                self.held.numbers.append(block.first)
                break
            if to is None and not self._with_texts and (events := decode_as_written(block.data)):
                block.count = len(events)
                yield from self._take(events, (), range(block.first, block.first + len(events)))
                continue
            texts, numbers = block.lines()
            start = 0
            while start < len(texts):
                stop = len(texts) if to is None else start + max(to + 1, self._next_head) - self._seq
                yield from self._take(decode(texts[start:stop]), texts[start:stop], numbers[start:stop])
                if to is not None and self.confirmed > to:
                    return
                start = stop
        if self.held.numbers:
            self.torn_line = self.held.numbers[0]
        if not self.confirmed:
            raise BadInput("logfile.cut-in-setup" if self.torn_line else "logfile.empty").at(
                line=self.held.numbers[-1] if self.torn_line else 1
            )

    def _take(
        self, events: Iterable[Event], texts: Iterable[bytes], numbers: Iterable[int]
    ) -> Iterator[EventLines]:
        if self._with_texts:
            self.held.texts.extend(texts)
        self.held.numbers.extend(numbers)
        damage = None
        try:
            self._check(events)
        except BadInput as error:
            damage = error.at(line=self.held.numbers[len(self.held.events)])
        whole = len(self.held.events) if self._seq == self._next_head else self.held.last_head()
        if whole:
            self._given, self.held = self.held.part(0, whole), self.held.part(whole, None)
            self.confirmed += whole
            yield self._given
        if damage:
            raise damage

    def _check(self, events: Iterable[Event]) -> None:
        seq, next_head, keep = self._seq, self._next_head, self.held.events.append
        try:
            for event in events:
                if seq != next_head:
                    if event.seq != seq or type(event) in _HEADS:
                        raise self._misplaced(event, seq)
                elif type(event) is Acted and event.seq == seq != 0 and event.size <= limits.GROUP_EVENTS:
                    next_head += event.size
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
            return BadInput("logfile.no-start")
        if isinstance(event, GameStarted) and (seq > 1 or [event] != self.held.events):
            return BadInput("logfile.joined")
        if event.seq != seq:
            key = "logfile.missing-line" if event.seq > seq else "logfile.repeated-line"
            return BadInput(key, found=event.seq, wanted=seq)
        key = "logfile.size-too-large" if isinstance(event, Head) else "logfile.size-too-small"
        before = self.held if self.held.events else self._given
        error = BadInput(key, other=self.held.numbers[len(self.held.events)])
        return error.at(line=before.numbers[before.last_head()])


def _is_torn(text: bytes) -> bool:
    """Whether a last line without a line break is only the beginning of a line."""
    if text == UNCONFIRMED:
        return True
    try:
        list(decode([text]))
    except BadInput:
        from mqcore.storage.log.diagnosis import is_cut_short

        return is_cut_short(text)
    return False


def _check_head(head: Head) -> None:
    if isinstance(head, GameStarted) != (head.seq == 0):
        raise BadInput("logfile.joined" if head.seq else "logfile.no-start")
    if isinstance(head, GameStarted) and head.format != FORMAT:
        from mqcore.storage.log.diagnosis import wrong_format

        raise wrong_format(head.format)
    if head.size > limits.GROUP_EVENTS:
        raise BadInput("logfile.huge-group", limit=limits.GROUP_EVENTS)
