"""Fits the question, the answer and its rule into a ruling's first twelve lines."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Final
from unicodedata import east_asian_width

from mqcore.languages import Lang
from mqcore.text.blocks import Article, Block, Gap, Paragraph
from mqcore.text.phrases import phrase

_ABOVE_THE_RULE: Final = 8
"""Lines. The rest are a blank one, the rule's name, and the start of its words."""
_COLUMNS: Final = 75
"""Of 80, since lines break between words."""
_QUESTION_COLUMNS: Final = 3 * _COLUMNS


def first_screen(
    title: str,
    question: str,
    answer: Sequence[Paragraph],
    differences: Sequence[str],
    rules: Sequence[Article],
    lang: Lang,
) -> Iterator[Block]:
    """What there is no room for follows the rule: first the title, and then the other rulesets."""
    question = shortened(question, lang)
    spare = _ABOVE_THE_RULE - _lines(question) - _lines(answer[0].text) - 1
    above, below = list[Block](), list[Block]()
    for paragraph in (*answer[1:], *(Paragraph(text, "upshot") for text in differences)):
        spare -= _lines(paragraph.text)
        (above if spare >= 0 else below).append(paragraph)
    is_title_first = spare >= _lines(title)
    yield from [Paragraph(title, "title")] if is_title_first else []
    yield from (Paragraph(question, "question"), Gap(), answer[0], *above, Gap(), *rules[:1])
    yield from (Gap(), *below, Gap()) if below else ()
    yield from rules[1:]
    if title and not is_title_first:
        yield from (Gap(), Paragraph(phrase(lang, "answering.title", title=title), "aside"))


def shortened(question: str, lang: Lang) -> str:
    """A long one keeps its start and its end, which is where people ask."""
    if _width(question) <= _QUESTION_COLUMNS:
        return question
    third = len(question) * _QUESTION_COLUMNS // _width(question) // 3
    while _width(question[:third] + question[-2 * third :]) > _QUESTION_COLUMNS - 4:
        third -= 1
    start, end = question[:third], question[-2 * third :]
    start, end = start.rpartition(" ")[0] or start, end.partition(" ")[2] or end
    return phrase(lang, "answering.shortened", start=start, end=end)


def _lines(text: str) -> int:
    return ceil(_width(text) / _COLUMNS)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
