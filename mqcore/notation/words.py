"""Words and numbers as people type them: letter case, width and thousands' commas do not matter."""

import re
from collections.abc import Iterable
from typing import TypeVar
from unicodedata import normalize

from mqcore.model.errors import BadInput

Word = TypeVar("Word", bound=str)

# What a Chinese keyboard or a word processor puts for our punctuation, and NFKC leaves alone.
_PUNCTUATION = str.maketrans({"【": "[", "】": "]", "、": ",", "。": ".", "−": "-", "–": "-", "‐": "-"})
_NUMBER = r"[+-]?(\d{1,18}|\d{1,3}(,\d{3}){1,5})"


def normalise(text: str) -> str:
    if text.isascii():
        return text.lower().strip()
    return normalize("NFKC", normalize("NFKC", text).casefold()).translate(_PUNCTUATION).strip()


def parse_number(text: str) -> int | None:
    text = normalise(text)
    return int(text.replace(",", "")) if re.fullmatch(_NUMBER, text) else None


def number_in(text: str, least: int, most: int) -> int:
    number = parse_number(text)
    if number is None or not least <= number <= most:
        raise BadInput("notation.number", word=text, least=least, most=most)
    return number


def one_of(text: str, words: Iterable[Word]) -> Word:
    """The word of a closed set that was meant."""
    word, known = normalise(text), tuple(words)
    if word not in known:
        raise BadInput("notation.one-of", word=text.strip(), known=known).suggest(word, known)
    return known[known.index(word)]
