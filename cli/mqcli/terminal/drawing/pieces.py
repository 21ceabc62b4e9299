"""What the drawings share: the marks of munchkins and monsters, headings and paragraphs."""

import re
from collections.abc import Container, Iterable, Mapping
from typing import Final

from mqcli.terminal.console import Line, Styled, clip, is_utf8, page_width, plain, width, wrap
from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.text.phrases import phrase

COLOURS: Final[Mapping[str | None, str]] = {
    "red": "bright_red",
    "blue": "bright_blue",
    "green": "bright_green",
    "yellow": "bright_yellow",
    None: "bright_magenta",
}
BETWEEN_NAMES: Final = "(?<=,)(?= )|(?<=、)"
BETWEEN_TERMS: Final = "(?= [+-] )"
"""Where `wrap` may break a list of cards, and a sum."""


Changed = Container[str]
"""What a drawing marks: paths, as `red.level`, and cards that have come to a list, as `red.hand.axe`."""


def marking(line: Line, names: Iterable[str]) -> Line:
    """With each of these names marked, wherever it stands between commas."""
    if not (pattern := "|".join(map(re.escape, names))):
        return line
    *label, last = line
    pieces = re.split(f"(?:^|(?<=, )|(?<=、))({pattern})(?=,|、|$)", plain((last,)))
    return *label, *(Styled(piece, marked=place % 2 == 1) for place, piece in enumerate(pieces))


def munchkin_mark(seat: Seat, lang: Lang) -> Styled:
    """Such as `@R`."""
    return Styled("@" + phrase(lang, f"sheet.mark-{seat}").upper(), COLOURS[seat], bold=True)


def marks(state: State, lang: Lang, changed: Changed = ()) -> dict[str, Styled]:
    """The mark of each munchkin and monster. A monster's is its number and its base's colour: `1r`."""
    found: dict[str, Styled] = {seat: munchkin_mark(seat, lang) for seat in state.seats}
    for number, monster in enumerate(state.monsters, 1):
        base = phrase(lang, f"sheet.mark-{monster.base}") if monster.base else "!" if monster.boss else "-"
        found[monster.id] = Styled(f"{number}{base}", COLOURS[monster.base])
    return {
        who: mark._replace(marked=True) if f"{who}.at" in changed else mark for who, mark in found.items()
    }


def heading(text: str) -> Line:
    """A title in a rule across the page."""
    stroke = "─" if is_utf8() else "-"
    text = clip(text, page_width() - 6)
    rest = stroke * (page_width() - 4 - width(text))
    return Styled(f"{stroke * 2} ", dim=True), Styled(text, bold=True), Styled(f" {rest}", dim=True)


def paragraph(
    text: str, indent: str = "", *, colour: str | None = None, bold: bool = False, dim: bool = False
) -> list[Line]:
    """The text wrapped, all in one style. No text makes no line."""
    return [(Styled(line, colour, bold, dim),) for line in wrap(text, indent)] if text else []


def flow(words: Iterable[Line], columns: int, gap: str = " ") -> list[Line]:
    """Side by side, on as many lines as it takes."""
    lines: list[Line] = []
    for item in words:
        if lines and width(plain((*lines[-1], gap, *item))) <= columns:
            lines[-1] += (gap, *item)
        else:
            lines.append(item)
    return lines


def from_to(old: str, new: str) -> str:
    return f"{old} {'→' if is_utf8() else '->'} {new}"


def hanging(
    label: Line, text: str, *, bold: bool = False, dim: bool = False, at: str | None = None
) -> list[Line]:
    """The text wrapped in the columns to the right of its label."""
    margin = width(plain(label))
    first, *rest = (
        Styled(line, bold=bold, dim=dim) for line in wrap(text, columns=page_width() - margin, at=at)
    )
    return [(*label, first), *((" " * margin, line) for line in rest)]
