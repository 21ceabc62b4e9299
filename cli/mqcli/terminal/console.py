"""All that commands print goes through here, so that nobody's text can drive the terminal."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import zip_longest
from typing import Final, Literal, NamedTuple, TextIO

import click
import msgspec

from mqcli.terminal.windows import has_wide_strokes, obeys_escape_codes
from mqcore.notation.quoting import one_line, printable

COLUMNS: Final = 80
_PAGE_WIDTH: Final = ContextVar("page_width", default=COLUMNS)
_BATCH: Final = 64
_INK_AND_PAPER: Final = {"black": (231, 16), "white": (16, 231)}
"""From the 256 colours, since a theme may change the first sixteen."""


class Styled(NamedTuple):
    """Text in a colour, where there is colour. It must read as well without."""

    text: str
    colour: str | None = None
    bold: bool = False
    dim: bool = False
    paper: Literal["black", "white"] | None = None
    """For what a camera reads: this background and the opposite ink, whatever the terminal's own are."""
    marked: bool = False
    """It has just changed. Only a full screen shows that."""


Line = tuple[str | Styled, ...]


def page_width() -> int:
    """The columns that a drawing may fill."""
    return _PAGE_WIDTH.get()


@contextmanager
def pane(columns: int) -> Iterator[None]:
    """Draw for so many columns. A drawing that yields its lines has to be read within the block."""
    token = _PAGE_WIDTH.set(columns)
    try:
        yield
    finally:
        _PAGE_WIDTH.reset(token)


def echo(*parts: str | Styled) -> None:
    """Print a line, or several, on standard output."""
    _write(sys.stdout, [parts])


def show(lines: Iterable[Line | str]) -> None:
    """Print the lines on standard output, in flat memory."""
    _write(sys.stdout, lines)


def warn(*parts: str | Styled) -> None:
    """Print a message on standard error."""
    _write(sys.stderr, [parts])


def complain(message: str) -> None:
    """Print a message on standard error, under the program's name."""
    warn("mq: ", message)


def echo_json(value: object) -> None:
    """Print one JSON document: the same data whatever the language or the terminal's encoding."""
    sys.stdout.write(_json(value, indent=2) + "\n")


def echo_json_list(
    key: str, values: Iterable[object], rest: Callable[[], Mapping[str, object]] = dict
) -> None:
    """Print `{key: [...]}` in flat memory, a value a line, then `rest`. An error midway prints nothing."""
    from tempfile import SpooledTemporaryFile

    with SpooledTemporaryFile(2**20, "w+", encoding="ascii") as spool:
        spool.write(f"{{{_json(key)}: [")
        for n, value in enumerate(values):
            spool.write(f"{',' if n else ''}\n  {_json(value)}")
        spool.write(
            "\n]" + "".join(f", {_json(name)}: {_json(value)}" for name, value in rest().items()) + "}\n"
        )
        spool.seek(0)
        sys.stdout.writelines(spool)


def _json(value: object, indent: int | None = None) -> str:
    import json

    # ASCII escapes keep it intact in any encoding, and leave no control character for a terminal to obey.
    return json.dumps(msgspec.to_builtins(value), indent=indent).replace("\x7f", "\\u007f")


def is_utf8() -> bool:
    """Whether lines and boxes can be drawn with more than ASCII."""
    is_encodable = (sys.stdout.encoding or "utf-8").lower().startswith(("utf", "cp65001"))
    return is_encodable and not has_wide_strokes(sys.stdout)


def takes_escape_codes(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb" and obeys_escape_codes(stream)


def has_colour(stream: TextIO) -> bool:
    return takes_escape_codes(stream) and not os.environ.get("NO_COLOR")


def plain(line: Line) -> str:
    return "".join([part if isinstance(part, str) else part.text for part in line])


def width(text: str) -> int:
    """How many columns one line of text takes, as it will be printed."""
    if text.isascii() and text.isprintable():
        return len(text)
    text = _as_printed(text)
    return len(text) if text.isascii() else _wide_width(text)


def pad(text: str, columns: int, *, right: bool = False) -> str:
    """The text with spaces after it, or before it, to fill the columns."""
    spaces = " " * (columns - width(text))
    return spaces + text if right else text + spaces


_ROOM_FOR_A_NUMBER: Final = 5


def clip(text: str, columns: int, *, is_name: bool = True) -> str:
    """As much of the text as fits, with a mark if some is missing."""
    text = _as_printed(text)
    if width(text) <= columns:
        return text
    # Only its number tells a second copy from the first.
    found = is_name and columns > _ROOM_FOR_A_NUMBER and re.search(r" [0-9]{1,2}$", text)
    number = found[0] if found else ""
    return next(_cut(text, columns - 1 - len(number))).rstrip() + ("…" if is_utf8() else ".") + number


def clip_line(line: Line, columns: int, *, is_name: bool = False) -> Line:
    """As `clip`, and each part keeps its style."""
    if width(text := plain(line)) <= columns:
        return line
    rest, kept = clip(text, columns, is_name=is_name), []
    for part in (Styled(part) if isinstance(part, str) else part for part in line):
        length = len(_as_printed(part.text))
        kept.append(part._replace(text=rest[:length]))
        rest = rest[length:]
    return tuple(kept)


def beside(left: Sequence[Line], right: Sequence[Line], columns: int) -> list[Line]:
    """Two drawings side by side, the second from this column on."""
    return [
        (*west, " " * (columns - width(plain(west))), *east) if east else west
        for west, east in zip_longest(left, right, fillvalue=())
    ]


def wrap(
    text: str, indent: str = "", hang: str | None = None, columns: int | None = None, *, at: str | None = None
) -> list[str]:
    """The text in lines that fit. The first begins with `indent`, and the others with `hang` if given.

    With the pattern `at`, lines break only where it matches, unless what lies between is too long for one.
    `wcwidth.wrap` breaks lines in the same places, but has no such thing, and is slow to import.
    """
    columns = page_width() if columns is None else columns
    if text.isprintable() and width(indent + text) <= columns:
        return [(indent + text).rstrip()]
    hang = indent if hang is None else hang
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lead = hang if lines else indent
        line, used = lead, width(lead)
        for gap, word in _runs(_as_printed(paragraph), max(columns - max(used, width(hang)), 2), at):
            if line != lead and used + len(gap) + width(word) > columns:
                lines.append(line)
                lead = line = hang
                used = width(hang)
            piece = word if line == lead else gap + word
            line, used = line + piece, used + width(piece)
        lines.append(line.rstrip())
    return lines


@lru_cache(maxsize=4096)
def _wide_width(text: str) -> int:
    widths = list(map(_usual_width, text))
    if all(widths):
        return sum(widths)
    # Importing wcwidth takes longer than all the rest of a replay, so it is kept for marks and emoji.
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


@lru_cache(maxsize=4096)
def _usual_width(character: str) -> int:
    """0 if it depends on the characters around it."""
    from unicodedata import category, east_asian_width

    if category(character)[0] in "MC" or character > "\uffff":
        return 0
    return 2 if east_asian_width(character) in "WF" else 1


def _runs(text: str, columns: int, at: str | None) -> Iterator[tuple[str, str]]:
    for run in re.split(at, text) if at else (text,):
        words = run.lstrip(" ")
        if at and width(words) <= columns:
            yield run.removesuffix(words), words
        else:
            yield from _words(run, columns)


def _words(text: str, columns: int) -> Iterator[tuple[str, str]]:
    """What a line may not break, with the spaces before it. Chinese breaks anywhere but at punctuation."""
    if text.isascii():
        pattern = "( *)([^ ]+)"
    else:
        pattern = (
            "( *)([「（]*(?:[\u3000-\u9fff]|[^ \u3000-\u9fff（，；：！？）]+|[^ ])[、。」，；：！？）]*)"
        )
    for gap, word in re.findall(pattern, text):
        for piece in (word,) if width(word) <= columns else _cut(word, columns):
            yield gap, piece
            gap = ""


def _cut(text: str, columns: int) -> Iterator[str]:
    piece = ""
    for each in text:
        if piece and width(piece + each) > columns:
            yield piece
            piece = ""
        piece += each
    yield piece


def _as_printed(text: str) -> str:
    text = text if text.isprintable() else one_line(text)
    return text if text.isascii() else _encodable(text, sys.stdout)


def _encodable(text: str, stream: TextIO) -> str:
    encoding = stream.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def _write(stream: TextIO, lines: Iterable[Line | str]) -> None:
    """Lines go out in batches, and those before an error go out too."""
    render = _in_colour if has_colour(stream) else _in_plain
    batch: list[str] = []
    try:
        for line in lines:
            batch.append(render((line,) if isinstance(line, str) else line) + "\n")
            if len(batch) == _BATCH:
                text, batch = "".join(batch), []
                stream.write(_encodable(text, stream))
    finally:
        if batch:
            stream.write(_encodable("".join(batch), stream))


def _in_plain(line: Line) -> str:
    text = plain(line)
    return text if text.isprintable() else printable(text)


def _in_colour(line: Line) -> str:
    return "".join(printable(part) if isinstance(part, str) else _styled(part) for part in line)


def _styled(part: Styled) -> str:
    ink, paper = _INK_AND_PAPER[part.paper] if part.paper else (part.colour, None)
    return click.style(printable(part.text), fg=ink, bg=paper, bold=part.bold or None, dim=part.dim or None)
