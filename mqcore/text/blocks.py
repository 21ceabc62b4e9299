"""The blocks that a document is made of. It is built once, and each writer lays it out in its own way.

The writers are `mqcli.terminal.drawing.document`, `mqcore.text.markdown` and `mqweb.static_html.document`.
Blocks hold bare text, which may be a user's. Escaping it is the writers' job alone.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from mqcore.languages import Lang
from mqcore.model.rule import Rule
from mqcore.model.value import Value
from mqcore.model.words import Seat

Tone = Literal["plain", "title", "question", "upshot", "caveat", "aside", "held", "failed"]
"""An `upshot` is what the reader came for, and an `aside` is what they can skip."""

LineKind = Literal["comment", "action", "held", "failed"]
"""A line of a scenario's script. An expectation has `held` or `failed`."""

Mark = Literal["held", "failed", "doubted", "error"]
"""What came of a file."""


class WithCode(str):
    """Words of mq's own, in which backticks enclose what is typed. In any other text they are just text."""


class Heading(Value, frozen=True):
    text: str


class Paragraph(Value, frozen=True):
    text: str
    tone: Tone = "plain"


class Items(Value, frozen=True):
    """A list."""

    texts: Sequence[str]


class Entry(Value, frozen=True):
    """A line of a script, the `head` of a group of events, another `event`, or a remark on the last one."""

    kind: LineKind | Literal["head", "event", "refusal", "note", "fault"]
    text: str
    number: int | None = None
    """The line's in its file, or the event's in its log."""
    rule: Rule | None = None
    working: tuple[str, ...] = ()
    has_sums: bool = False
    """Whether the working is sums, which are best broken between their terms."""
    seat: Seat | None = None
    """Who acted."""


class Entries(Value, frozen=True, gc=True):
    """What happened, in order. A writer reads them one by one, so a story can stream."""

    entries: Iterable[Entry]
    lang: Lang


class Table(Value, frozen=True):
    """The first row heads the columns, and the first cell of each other row says what the row is."""

    rows: Sequence[Sequence[str]]


class Code(Value, frozen=True):
    """Lines that are never wrapped, so that they stay aligned and can be pasted."""

    lines: Sequence[str]
    language: str = "text"


class Panel(Value, frozen=True, gc=True):
    """Blocks that belong together, set off from the rest."""

    blocks: Sequence["Block"]


class Article(Value, frozen=True, gc=True):
    """What is said of one thing, such as a rule or a card, under its name."""

    name: str
    parts: Sequence[tuple[str, str]] = ()
    """Labels, such as Stated and Ruling, and their text."""
    blocks: Sequence["Block"] = ()
    rule: Rule | None = None


class FileResult(Value, frozen=True):
    """One file among many, on a line, with anything that needs saying beneath it."""

    mark: Mark
    lang: Lang
    file: str
    title: str = ""
    details: Sequence[str] = ()


class Gap(Value, frozen=True):
    """A blank line in the terminal. The other writers set all blocks apart anyway."""


Block: TypeAlias = Heading | Paragraph | Items | Entries | Table | Code | Panel | Article | FileResult | Gap
