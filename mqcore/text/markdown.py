"""Writes a document as Markdown, so that a forum shows users' text as it was typed."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final, assert_never, get_args

from mqcore.languages import Lang
from mqcore.notation.quoting import one_line, printable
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
    LineKind,
    Panel,
    Paragraph,
    Table,
    Tone,
    WithCode,
)
from mqcore.text.phrases import phrase

# `@` would call up a forum's member, `$` open a formula, and `://` or `www.` make a link.
_MARKUP: Final = re.compile(r"[\\`*_\[\]<>|~&#@$]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_BLOCK_OPENING: Final = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")
_TONES: Final[dict[Tone, str]] = {
    "plain": "{}",
    "title": "## {}",
    "question": "> {}",
    "upshot": "**{}**",
    "caveat": "{}",
    "aside": "*{}*",
    "held": "**{}**",
    "failed": "**{}**",
}
_LINE_KINDS: Final = get_args(LineKind)


def to_markdown(blocks: Iterable[Block]) -> Iterator[str]:
    """Its lines, as the blocks come."""
    previous: Block | None = None
    for block in blocks:
        lines = _lines(block)
        if (first := next(lines, None)) is None:
            continue
        is_one_list = isinstance(previous, Article) and isinstance(block, Article) and _is_one_item(previous)
        if previous and not is_one_list:
            yield ""
        yield first
        yield from lines
        previous = block


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Heading():
            yield f"### {escape(block.text)}"
        case Paragraph():
            yield from [_TONES[block.tone].format(escape(block.text))] if block.text else ()
        case Items():
            yield from (f"- {escape(text)}" for text in block.texts)
        case Entries():
            yield from _entries(block.entries, block.lang)
        case Table():
            head, *rows = (f"| {' | '.join(map(escape, row))} |" for row in block.rows)
            yield from (head, "|---" * len(block.rows[0]) + "|", *rows)
        case Code():
            yield from [fenced(block.lines, block.language)] if block.lines else ()
        case Panel():
            yield from to_markdown(block.blocks)
        case Article():
            yield f"- {code(block.rule) + ' ' if block.rule else ''}**{escape(block.name)}**"
            yield from (f"  - **{escape(label)}** {escape(text)}" for label, text in block.parts)
            if _is_one_item(block):
                yield from (f"  {line}" for items in block.blocks for line in _lines(items))
            else:
                yield from ("", *to_markdown(block.blocks))
        case FileResult():
            mark = phrase(block.lang, f"judge.{block.mark}")
            yield f"- **{mark}** {code(block.file)} {escape(block.title)}".rstrip()
            yield from (f"  - {escape(detail)}" for detail in block.details)
        case Gap():
            pass
        case _:
            assert_never(block)


def _is_one_item(article: Article) -> bool:
    """Whether all that it holds can be nested in a list."""
    return all(isinstance(block, Items) for block in article.blocks)


def _entries(entries: Iterable[Entry], lang: Lang) -> Iterator[str]:
    """An entry without a number stands under the last that has one, if there has been any."""
    under = ""
    for entry in entries:
        indent, under = (under, under) if entry.number is None else ("", "  ")
        yield f"{indent}- {_entry(entry, lang)}"
        for step in entry.working:
            yield f"{indent}  - {escape(step)}"


def _entry(entry: Entry, lang: Lang) -> str:
    if entry.number is not None and entry.kind in _LINE_KINDS:
        text = escape(entry.text) if entry.kind == "comment" else code(entry.text)
        mark = f" **{phrase(lang, f'judge.{entry.kind}')}**" if entry.kind in ("held", "failed") else ""
        return phrase(lang, "judge.at-line", line=entry.number, what=text) + mark
    number = "" if entry.number is None else f"`{entry.number}` "
    text = f"**{escape(entry.text)}**" if entry.kind == "head" else escape(entry.text)
    return f"{number}{text} (`{entry.rule}`)" if entry.rule else number + text


@lru_cache(maxsize=2048, typed=True)  # A game says the same things over and over.
def escape(text: str) -> str:
    """The text on one line, with nothing in it that Markdown or HTML would act on."""
    line = one_line(text).strip()
    if isinstance(text, WithCode):
        parts = enumerate(line.split("`"))
        line = "".join(code(part) if index % 2 else _MARKUP.sub(r"\\\g<0>", part) for index, part in parts)
    else:
        line = _MARKUP.sub(r"\\\g<0>", line)
    return _BLOCK_OPENING.sub(r"\1\\", line)


def code(text: str) -> str:
    """The text as inline code, whatever backticks it holds."""
    ticks = "`" * (_longest_run(text) + 1)
    gap = " " if "`" in text else ""
    return f"{ticks}{gap}{one_line(text)}{gap}{ticks}"


def fenced(lines: Iterable[str], language: str = "text") -> str:
    """The lines as a code block that none of them can close."""
    text = printable("\n".join(lines))
    fence = "`" * max(3, _longest_run(text) + 1)
    return f"{fence}{language}\n{text}\n{fence}"


def _longest_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
