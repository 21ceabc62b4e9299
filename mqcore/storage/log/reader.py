"""The history in a log, read as a stream."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import IO, cast

from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.errors import BadInput, MqError, Notice
from mqcore.model.events import Event, Head
from mqcore.model.state import State
from mqcore.reducers.groups import Undos
from mqcore.storage.files.reading import (
    STDIN,
    Content,
    Rereadable,
    SafeToTell,
    Source,
    open_source,
    source_name,
)
from mqcore.storage.history import Block, History
from mqcore.storage.log.codec import decode
from mqcore.storage.log.scanner import Scanner, whole_lines


class TornTail(Notice):
    """A log ends in an incomplete group, which was never confirmed."""


Notify = Callable[[MqError], None]


def warn_in_python(notice: MqError) -> None:
    assert isinstance(notice, Warning)
    warnings.warn(notice, stacklevel=2)


class Log(History):
    """Each method makes one pass in flat memory, so standard input serves only one call until it is frozen.

    Nothing after the group of event `to` is decoded.
    """

    def __init__(
        self,
        source: Source,
        *,
        discreet: bool = False,
        notify: Notify = warn_in_python,
        file: IO[bytes] | None = None,
    ) -> None:
        self.name = source_name(source)
        self.tail: Block | None = None
        """After a pass to the end, what there is of an incomplete last group."""
        self.last = -1
        """After a pass to the end, the `seq` of the last event."""
        self._source = source
        self.discreet = discreet
        self._notify = notify
        self._file = file

    def blocks(self, to: int | None = None, *, with_texts: bool = False) -> Iterator[Block]:
        if to is not None and to < 0:
            raise self.out_of_range(to, 0)
        scanner = Scanner(with_texts)
        with self._opened() as file:
            try:
                yield from scanner.scan(Content(file, limits.LOG_BYTES), to)
            except BadInput as error:
                raise self.damage(error, scanner.confirmed - 1) from None
        self.last = last = scanner.confirmed - 1
        self.tail = scanner.held if scanner.torn_line else None
        if scanner.torn_line:
            is_news = self.torn is None
            self.torn = TornTail("logfile.torn", last=last).at(self.name, scanner.torn_line)
            if is_news:
                self._notify(self.torn)
        if to is not None and to > last:
            raise self.out_of_range(to, last)

    def undos(self, to: int | None = None) -> Undos:
        """It decodes nothing else, and reports no damage."""
        self.allow_rereading()
        found: list[Event] = []
        with suppress(BadInput), self._opened() as file:
            for chunk in whole_lines(Content(file, limits.LOG_BYTES)):
                if chunk.first == 1 and not chunk.data.lstrip().startswith(b"{"):
                    break  # It is no log, and may be endless.
                if _may_be_undo(chunk.data):
                    found += decode(list(filter(_may_be_undo, chunk.lines()[0])))
                # Twice as many lines, since a pasted log may have a blank one after each.
                if to is not None and chunk.first > 2 * to + 2:
                    break
        return Undos().add_earlier([event for event in found if to is None or event.seq <= to])

    def allow_rereading(self) -> None:
        if self._source == STDIN or not os.path.isfile(self._source):
            self.freeze()

    def freeze(self) -> None:
        self._file = self._file or cast(IO[bytes], Rereadable(self._source))

    def damage(self, cause: BadInput, last: int) -> BadInput:
        if self.discreet and not isinstance(cause, SafeToTell):
            cause = BadInput("logfile.withheld").at(line=cause.line)
        return super().damage(cause, last)

    def _opened(self) -> AbstractContextManager[IO[bytes]]:
        if self._file is None:
            return open_source(self._source)
        self._file.seek(0)
        return nullcontext(self._file)


def _may_be_undo(data: bytes) -> bool:
    """JSON may also spell the word with escapes."""
    return b"undone" in data or (b"\\" in data and (b"\\u006" in data or b"\\u007" in data))


def check_tail(log: Log, state: State) -> None:
    """After a pass that ended in this state: a last group that only seems torn is damage."""
    if log.tail and _lacks_nothing(log.tail, state):
        raise log.damage(BadInput("logfile.size-past-end").at(line=log.tail.lines[0]), state.seq)


def _lacks_nothing(tail: Block, state: State) -> bool:
    """Whether the rules bring about just these events, so that their `size` must be too large."""
    from mqcore.rules.engine.decide import redecide

    if not tail.events or not isinstance(head := tail.events[0], Head):
        return False
    try:
        decided = redecide(state, head).events
    except MqError:
        return False
    return list(decided) == [replace(head, size=len(tail.events)), *tail.events[1:]]


def is_log_name(file: str) -> bool:
    """Whether it is taken for a log where it lies in a folder."""
    return file.lower().endswith((".jsonl", ".jsonl.gz"))
