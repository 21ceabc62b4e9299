"""Writes a document as lines for the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, repeat, zip_longest
from typing import Final, assert_never

from mqcli.terminal.console import Line, Styled, clip, is_utf8, pad, page_width, width, wrap
from mqcli.terminal.drawing.pieces import BETWEEN_TERMS, COLOURS, hanging, heading
from mqcore.languages import Lang
from mqcore.model.rule import Rule
from mqcore.model.words import Seat
from mqcore.reducers.groups import Moment
from mqcore.text.blocks import (
    Article,
    Block,
    Code,
    Entries,
    Entry,
    FileResult,
    Gap,
    Heading,
    Items,
    Panel,
    Paragraph,
    Table,
)
from mqcore.text.phrases import phrase
from mqcore.text.story import story_blocks, story_entry

NUMBER_COLUMNS: Final = 4
_MARGIN: Final = NUMBER_COLUMNS + 2
_ROOM_FOR_RULES: Final = 72
_STEP: Final = "  "
_COLOURS: Final = {
    "held": "green",
    "failed": "red",
    "error": "red",
    "fault": "red",
    "doubted": "yellow",
    "note": "yellow",
    "caveat": "yellow",
}
"""By a paragraph's tone, an entry's kind or a file's mark."""


def draw(blocks: Iterable[Block | Line], indent: str = "") -> Iterator[Line]:
    """Its lines, as the blocks come. What only a terminal shows, such as the map, can come ready drawn."""
    has_begun = wants_gap = False
    for block in blocks:
        wants_gap = wants_gap or isinstance(block, Heading | Gap)
        lines = iter([block] if isinstance(block, tuple) else _lines(block, indent))
        if (first := next(lines, None)) is not None:
            yield from ((), first) if wants_gap and has_begun else (first,)
            yield from lines
            has_begun, wants_gap = True, False


def draw_story(moments: Iterable[Moment], lang: Lang) -> Iterator[Line]:
    return draw(story_blocks(moments, lang))


def draw_event(moment: Moment, lang: Lang, *, with_working: bool = True) -> list[Line]:
    return _entry(story_entry(moment, lang, with_working=with_working), lang, is_utf8())


def _lines(block: Block, indent: str) -> Iterable[Line]:
    match block:
        case Heading():
            return [heading(block.text)]
        case Paragraph(text, tone):
            bold = tone in ("title", "upshot", "held", "failed")
            lines = wrap(text, indent) if text else ()
            return [(Styled(line, _COLOURS.get(tone), bold, tone == "aside"),) for line in lines]
        case Items():
            return [(line,) for text in block.texts for line in wrap(text, indent, indent + _STEP)]
        case Entries():
            return chain.from_iterable(map(_entry, block.entries, repeat(block.lang), repeat(is_utf8())))
        case Table():
            return _table(block.rows)
        case Code():
            return [(indent + _STEP + line,) for line in block.lines]
        case Panel():
            return draw(block.blocks, indent + _STEP)
        case Article():
            label = (Styled(block.rule.value, "cyan", bold=True), "  ") if block.rule else ()
            name = hanging(label, block.name, bold=True)
            return [*name, *labelled(block.parts), *draw(block.blocks, _STEP)]
        case FileResult():
            return _file_result(block)
        case Gap():
            return ()
        case _:
            assert_never(block)


def labelled(parts: Sequence[tuple[str, str]]) -> list[Line]:
    """Paragraphs, each to the right of its label."""
    columns = max([8, *(width(label) for label, _ in parts)]) + 2
    return [
        line for label, text in parts for line in hanging(("  ", Styled(pad(label, columns), dim=True)), text)
    ]


def _entry(entry: Entry, lang: Lang, utf8: bool) -> list[Line]:
    number = Styled(("" if entry.number is None else str(entry.number)).rjust(NUMBER_COLUMNS), dim=True)
    kind, margin = entry.kind, len(number.text)
    if kind in ("comment", "action", "held", "failed"):
        mark = Styled(
            phrase(lang, f"judge.{kind}") + "  " if kind in _COLOURS else "", _COLOURS.get(kind), True
        )
        return hanging((number, "  ", mark), entry.text, bold=kind == "action", dim=kind == "comment")
    if kind == "head":
        first, *rest = _head(entry.text, entry.seat, margin, page_width(), utf8)
    else:
        first, *rest = _consequence(
            entry.text, kind, entry.rule, margin, entry.number is None, page_width(), utf8
        )
    lines = [(number, *first), *rest]
    for step in entry.working:
        at = BETWEEN_TERMS if entry.has_sums else None
        wrapped = wrap(step, " " * (margin + 6), " " * (margin + 8), at=at)
        lines += [(Styled(line, dim=True),) for line in wrapped]
    return lines


# A game says the same things over and over, so their layouts are kept, for each kind of terminal.


@lru_cache(maxsize=2048)
def _head(text: str, seat: Seat | None, margin: int, page: int, _utf8: bool) -> tuple[Line, ...]:
    lines = wrap(text, " " * (margin + 2), " " * (margin + 4), page)
    lines[0] = lines[0][margin:]
    return tuple((Styled(line, seat and COLOURS[seat], bold=True),) for line in lines)


@lru_cache(maxsize=2048)
def _consequence(
    text: str, kind: str, rule: Rule | None, margin: int, hangs: bool, page: int, _utf8: bool
) -> tuple[Line, ...]:
    """With its rule at the right edge. Where no number shows where it begins, its further lines hang."""
    rule = rule if page >= _ROOM_FOR_RULES else None
    columns = page - margin - (len(rule) + 2 if rule else 0)
    lines = wrap(text, " " * 4, " " * (6 if hangs else 4), columns)
    first, *rest = (Styled(line, _COLOURS.get(kind), kind == "refusal") for line in lines)
    cited = (" " * (columns + 2 - width(first.text)), Styled(rule.value, dim=True)) if rule else ()
    return (first, *cited), *((" " * margin, line) for line in rest)


def _table(rows: Sequence[Sequence[str]]) -> Iterator[Line]:
    """The widest columns give way until all fit, and their cells wrap."""
    widths = [min(page_width(), max(map(width, column))) for column in zip(*rows, strict=True)]
    while sum(widths) + 3 * len(widths) - 1 > page_width():
        widths[widths.index(max(widths))] -= 1
    for index, row in enumerate(rows):
        cells = [wrap(cell, hang=" ", columns=columns) for cell, columns in zip(row, widths, strict=True)]
        for parts in zip_longest(*cells, fillvalue=""):
            yield (Styled((_STEP + "   ".join(map(pad, parts, widths))).rstrip(), bold=index == 0),)


def _file_result(result: FileResult) -> list[Line]:
    word = pad(phrase(result.lang, f"judge.{result.mark}"), _MARGIN)
    mark = Styled(word, _COLOURS[result.mark], bold=result.mark != "held")
    room = page_width() - _MARGIN - width(result.file) - 2
    title = Styled(f"  {clip(result.title, room)}" if result.title and room >= 16 else "", dim=True)
    details = (line for detail in result.details for line in wrap(detail, " " * (_MARGIN + 2)))
    return [(mark, result.file, title), *((line,) for line in details)]
