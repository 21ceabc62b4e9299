"""Ranks texts by how well they answer a question, in any of the catalogue's languages.

A text's score is its BM25, plus the likeness of the question to the nearest of its headlines. The terms are
stems, pairs of Chinese characters, and the groups of the topic `synonym`, which all languages share.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from math import hypot, log
from typing import Final, NamedTuple

import snowballstemmer  # type: ignore[import-untyped]
from msgspec import Struct
from snowballstemmer.english_stemmer import EnglishStemmer  # type: ignore[import-untyped]

from mqcore.languages import LANGS, alternatives, messages
from mqcore.notation.words import normalise
from mqcore.storage.cache import cached

Terms = dict[str, float]

_STEMMER_FOLDER: Final[str] = snowballstemmer.__path__[0]
_UNIT: Final = re.compile(r"[^\W\d_\u2e80-\U0010ffff]+|\d+|[^\W_]|[,.;:?!]")
_FILLER: Final = "filler"
_LONGEST_QUESTION: Final = 300
_LEAST_KNOWN: Final = 0.4
"""A question with a smaller share of known words is about something else."""
_HEADLINE_WEIGHT: Final = 3
_SATURATION, _LENGTH_PENALTY = 2.0, 0.4
"""BM25's k1 and b."""


class Passage(NamedTuple):
    headlines: list[str]
    """Titles, and ways to ask for it."""
    body: str


class Ranked(NamedTuple):
    score: float
    likeness: float
    """From 0 to 1: the cosine between the question and the nearest headline."""


class Index(Struct):
    headlines: dict[str, list[Terms]]
    counts: dict[str, dict[str, int]]
    """For each passage, how often it has each term."""
    rarity: Terms
    mean_length: float

    def rank(self, question: str) -> dict[str, Ranked]:
        """The passages that share a term with the question, the best first. Nonsense has none."""
        question = re.sub("[a-z]{5,}", self._respelt, normalise(question)[:_LONGEST_QUESTION])
        if self._known_share(question) < _LEAST_KNOWN:
            return {}
        wanted = self._weighed(_terms(question))
        ranked = {}
        for key, headlines in self.headlines.items():
            if relevance := self._bm25(wanted, self.counts[key]):
                likeness = max(_cosine(wanted, self._weighed(headline)) for headline in headlines)
                ranked[key] = Ranked(relevance + likeness, likeness)
        return dict(sorted(ranked.items(), key=lambda pair: -pair[1].score))

    def _bm25(self, wanted: Terms, counts: dict[str, int]) -> float:
        """As a share of the most that a passage could score."""
        half = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * sum(counts.values()) / self.mean_length)
        score = sum(weight * (n := counts.get(term, 0)) / (n + half) for term, weight in wanted.items())
        return score / sum(wanted.values())

    def _weighed(self, terms: Terms) -> Terms:
        return {term: weight * self.rarity[term] for term, weight in terms.items() if term in self.rarity}

    def _known_share(self, question: str) -> float:
        known: dict[int, float] = {}
        for term, _, places in _read(question):
            # Most common Chinese characters are in some rule, so one by itself shows little.
            worth = 0 if term not in self.rarity else 0.35 if _is_character(term) else 1
            known |= {place: max(worth, known.get(place, 0)) for place in places}
        return sum(known.values()) / len(known) if known else 0

    def _respelt(self, word: re.Match[str]) -> str:
        """A slip of one letter in a long word is forgiven."""
        stem = _stem(word[0])
        if stem in self.rarity or (stem,) in _synonyms():
            return word[0]
        from difflib import get_close_matches

        alike = (term for term in self.rarity if term[0] == stem[0] and len(term) > 4)
        return next(iter(get_close_matches(stem, alike, n=1, cutoff=0.85)), word[0])


def index_of(
    name: str, read: Callable[[], Mapping[str, Passage]], *folders: str, background: Index | None = None
) -> Index:
    """Cached under the name, so the passages must come from the package or these folders.

    A few passages cannot show which words are rare, and may take that from a `background`.
    """
    return cached(name, Index, lambda: _indexed(read(), background), _STEMMER_FOLDER, *folders)


def _indexed(passages: Mapping[str, Passage], background: Index | None) -> Index:
    headlines = {key: list(map(_terms, each.headlines)) for key, each in passages.items()}
    counts: dict[str, Counter[str]] = {}
    for key, passage in passages.items():
        counts[key] = Counter(term for term, _, _ in _read(passage.body) if term)
        for headline in headlines[key]:
            counts[key].update(dict.fromkeys(headline, _HEADLINE_WEIGHT))
    holders = Counter(term for each in counts.values() for term in each)
    rarity = {term: log(1 + len(passages) / (n + 0.5)) for term, n in holders.items()}
    if background:
        rarity |= background.rarity
    mean_length = sum(each.total() for each in counts.values()) / len(passages)
    return Index(headlines, {key: dict(each) for key, each in counts.items()}, rarity, mean_length)


def _cosine(ours: Terms, theirs: Terms) -> float:
    shared = sum(weight * theirs.get(term, 0) for term, weight in ours.items())
    return shared and shared / hypot(*ours.values()) / hypot(*theirs.values())


def _terms(text: str) -> Terms:
    return {term: weight for term, weight, _ in _read(text)}


def _read(text: str) -> Iterator[tuple[str, float, Iterable[int]]]:
    """Each term, its weight, and the places in the text that it covers."""
    units, synonyms = _units(text), _synonyms()
    at, before = 0, ""
    while at < len(units):
        lengths = _lengths().get(units[at], ())
        length = next((n for n in lengths if at + n <= len(units) and units[at : at + n] in synonyms), 1)
        group = synonyms.get(units[at : at + length])
        if group == _FILLER or not units[at].isalnum():
            at, before = at + length, ""
            continue
        if group:
            yield f"={group}", 1, range(at, at + length)
        for place in range(at, at + length):
            unit = units[place]
            if not _is_character(unit):
                if synonyms.get((unit,)) != _FILLER:
                    yield unit, 0.4 if group else 1, [place]
            elif not group:
                yield unit, 0.4, [place]
            if _is_character(before) and _is_character(unit):
                yield before + unit, 0.35 if group else 0.6, [place - 1, place]
            before = unit
        at += length


def _units(text: str) -> tuple[str, ...]:
    """Stems, numbers, single characters of a script without spaces, and the stops between clauses."""
    return tuple(map(_stem, _UNIT.findall(re.sub(r"(?<=\d),(?=\d{3})", "", normalise(text)))))


def _is_character(term: str) -> bool:
    return len(term) == 1 and term >= "\u2e80"


@cache
def _stem(word: str) -> str:
    return str(EnglishStemmer().stemWord(word)) if word.isascii() else word


@cache
def _synonyms() -> dict[tuple[str, ...], str]:
    return cached("synonyms", dict[tuple[str, ...], str], _read_synonyms, _STEMMER_FOLDER)


def _read_synonyms() -> dict[tuple[str, ...], str]:
    return {
        _units(words): group
        for lang in LANGS
        for group in messages(lang, "synonym")
        for words in alternatives(lang, f"synonym.{group}")
    }


@cache
def _lengths() -> dict[str, list[int]]:
    """For each unit, the lengths of the synonyms that begin with it, the longest first."""
    lengths: dict[str, set[int]] = {}
    for units in _synonyms():
        lengths.setdefault(units[0], set()).add(len(units))
    return {unit: sorted(found, reverse=True) for unit, found in lengths.items()}
