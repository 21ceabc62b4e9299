"""Reads a log as a stream: its events, its groups, and the states that they fold to."""

import warnings
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from itertools import islice
from typing import IO, Final

from mqcore.model import limits
from mqcore.model.errors import BadInput, MqError
from mqcore.model.events import Event, Head, Undone
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.reducers.evolve import evolve, fold
from mqcore.storage.files.notices import Notice
from mqcore.storage.files.reading import CHUNK_BYTES, STDIN, Content, Source, open_source, source_name
from mqcore.storage.log.codec import decode
from mqcore.storage.log.lines import split_blocks
from mqcore.storage.log.scanner import EventLines, Scanner

_UNDONE: Final = b'"undone"'
_QUOTING_NOTHING: Final = frozenset(
    (
        "logfile.missing-line", "logfile.repeated-line", "logfile.size-too-large", "logfile.size-too-small",
        "logfile.long-line", "logfile.huge-group", "logfile.nesting", "logfile.newer-format",
        "logfile.joined", "logfile.no-start", "logfile.empty", "logfile.cut-in-setup", "logfile.cut-line",
        "logfile.toml", "logfile.array", "logfile.pretty-printed", "logfile.shared-line",
        "logfile.curly-quotes", "logfile.not-json", "logfile.not-event", "logfile.code-fence",
        "logfile.bare-cr", "logfile.conflict", "logfile.line-numbers", "logfile.invisible",
        "logfile.full-width", "logfile.report", "logfile.comment", "logfile.spare-comma",
    )
)  # fmt: skip
"""The causes of damage that may be told to someone who must not learn the log's secrets."""


class TornTail(Notice):
    """A log ends in an incomplete group, which was never confirmed."""


Notify = Callable[[MqError], None]


def warn_in_python(notice: MqError) -> None:
    assert isinstance(notice, Warning)
    warnings.warn(notice, stacklevel=2)


class Group(Value, frozen=True):
    """An action, or another head, and its consequences."""

    head: Head
    events: tuple[Event, ...]
    """The head too."""
    data: bytes
    """Its lines, byte for byte if mq wrote them. Line endings and blank lines are tidied."""
    lines: tuple[int, ...]
    """Each event's line number."""


class Log:
    """A log on disk. Each method makes one pass in flat memory, so standard input serves only one call.

    `to` is the `seq` of the last event wanted; nothing after its group is decoded. A `discreet` log's
    errors quote nothing from the file, for a reader who may not know its secrets.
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
        self.tail: EventLines | None = None
        """After a pass to the end, what there is of an incomplete last group."""
        self.torn: TornTail | None = None
        self._source = source
        self._discreet = discreet
        self._notify = notify
        self._file = file

    def events(self, to: int | None = None) -> Iterator[Event]:
        """The events alone. Nothing is folded, so an impossible story goes unnoticed."""
        for stretch in self._stretches(to):
            yield from _up_to(stretch, to)

    def groups(self, to: int | None = None) -> Iterator[Group]:
        """Whole groups, unfolded. The last is the one that holds event `to`, and may go on past it."""
        for events, texts, numbers in self._stretches(to, with_texts=True):
            start = 0
            while start < len(events):
                head = events[start]
                assert isinstance(head, Head)
                stop = start + head.size
                data = b"\n".join(texts[start:stop]) + b"\n"
                yield Group(head, tuple(events[start:stop]), data, tuple(numbers[start:stop]))
                start = stop

    def states(self, to: int | None = None) -> Iterator[tuple[Event, State]]:
        """Each event with the state after it."""
        state = None
        for stretch in self._stretches(to):
            for event, line in zip(_up_to(stretch, to), stretch.numbers, strict=False):
                try:
                    state = evolve(state, event)
                except BadInput as error:
                    raise self.damage(error.at(line=line), event.seq - 1) from None
                yield event, state

    def state(self, at: int | None = None) -> State:
        """The state after event `at`, or at the end."""
        state = None
        for stretch in self._stretches(at):
            state = self._fold(state, _up_to(stretch, at), stretch.numbers)
        assert state is not None
        return state

    def undos(self, to: int | None = None) -> list[Undone]:
        """A look ahead, which decodes nothing else and reports no damage."""
        found: list[Event] = []
        with suppress(BadInput), self._looking_ahead() as file:
            for block in split_blocks(Content(file, limits.LOG_BYTES)):
                if _UNDONE in block.data:
                    found += decode([text for text in block.lines()[0] if _UNDONE in text])
                # Twice as many lines, since a pasted log may have a blank one after each.
                if to is not None and block.first > 2 * to + 2:
                    break
        return [each for each in found if type(each) is Undone and (to is None or each.seq <= to)]

    def fold(self, state: State | None, group: Group) -> State:
        """The state after one of this log's groups, given the state before it."""
        return self._fold(state, group.events, group.lines)

    def damage(self, cause: BadInput, last: int) -> BadInput:
        """The error for a fault at `cause.line`, when the log can be replayed up to event `last`."""
        line, cause.line, cause.file = cause.line, None, None
        if self._discreet and cause.reason not in _QUOTING_NOTHING and not cause.reason.startswith("file."):
            cause = BadInput("logfile.withheld")
        error = BadInput("logfile.damaged", cause=cause, last=last) if last >= 0 else cause
        return error.at(self.name, line)

    def past_end(self, wanted: int, last: int) -> BadInput:
        """The error for an event that was asked for, when the log ends at event `last`."""
        return BadInput("logfile.past-end", n=wanted, last=last).at(self.name)

    @contextmanager
    def _looking_ahead(self) -> Iterator[IO[bytes]]:
        """The log from its start, without using it up. A pipe is first copied to a temporary file."""
        if self._file is None:
            with open_source(self._source) as file:
                if self._source != STDIN and file.seekable():
                    yield file
                    return
                self._file = _copied(file)
                weakref.finalize(self, self._file.close)
        place = self._file.tell()
        self._file.seek(0)
        try:
            yield self._file
        finally:
            self._file.seek(place)

    def _fold(self, state: State | None, events: Sequence[Event], lines: Sequence[int]) -> State:
        try:
            return fold(events, state)
        except BadInput as error:
            # Going through them again to find the culprit costs sound logs nothing.
            culprit = 0
            with suppress(BadInput):
                for event in events:
                    state = evolve(state, event)
                    culprit += 1
            raise self.damage(error.at(line=lines[culprit]), events[culprit].seq - 1) from None

    def _stretches(self, to: int | None, with_texts: bool = False) -> Iterator[EventLines]:
        if to is not None and to < 0:
            raise BadInput("logfile.before-start", n=to).at(self.name)
        scanner = Scanner(with_texts)
        with nullcontext(self._file) if self._file else open_source(self._source) as file:
            try:
                yield from scanner.scan(Content(file, limits.LOG_BYTES), to)
            except BadInput as error:
                raise self.damage(error, scanner.confirmed - 1) from None
        last = scanner.confirmed - 1
        self.tail = scanner.held if scanner.torn_line else None
        if scanner.torn_line:
            self.torn = TornTail("logfile.torn", last=last).at(self.name, scanner.torn_line)
            self._notify(self.torn)
        if to is not None and to > last:
            raise self.past_end(to, last)


def chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    """A log's bytes to be kept, as far as just past the limit, which a pass over them then reports."""
    return islice(iter(lambda: file.read(CHUNK_BYTES), b""), limits.LOG_BYTES // CHUNK_BYTES + 1)


def _copied(pipe: IO[bytes]) -> IO[bytes]:
    from tempfile import TemporaryFile

    copy = TemporaryFile()  # noqa: SIM115 (it lasts as long as the Log)
    copy.writelines(chunks_of(pipe))
    copy.seek(0)
    return copy


def _up_to(stretch: EventLines, to: int | None) -> list[Event]:
    return stretch.events if to is None else stretch.events[: to + 1 - stretch.events[0].seq]
