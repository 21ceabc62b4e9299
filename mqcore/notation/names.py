"""Where people type an ID, a name that is unique will do. A game's own names win over keywords."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import ClassVar, Self

from mqcore.languages import LANGS, alternatives
from mqcore.model.cards import CardUse, Deal, Definition
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.model.words import ANY_UNKNOWN, AS_UNKNOWN, ENTRANCE, HIDDEN, OPEN, RESERVED, SEATS, UNKNOWN
from mqcore.notation.words import bare, foreign_spellings, meaning, normalise, parse_number, pieces, spellings

Named = Definition | Deal | CardUse | str | None
"""What an ID stands for: a definition with its names, a player's name, or nothing more."""


def seats_of(state: State) -> dict[str, Named]:
    """Also the empty seats, so that they are refused by the rules and not taken for typos."""
    names = [normalise(name) for name in state.names if name]
    empty = (seat for seat in SEATS if seat not in names)
    return {**dict.fromkeys(empty), **dict(zip(state.seats, state.names, strict=True))}


def with_unknowns(text: str, known: Mapping[str, Named]) -> Mapping[str, Named]:
    """Also the words for unknown cards, if the text may hold one. They are never suggested."""
    if unknown := _unknowns_in_words().get(bare(text)):
        return known if matching_ids(text, known) else {unknown: text, **known}
    if "?" not in text:
        return known
    return {
        **{card: f"?{spellings(deck)[-1]}" for deck, card in UNKNOWN.items()},
        HIDDEN: HIDDEN,
        ANY_UNKNOWN: ANY_UNKNOWN,
        **{card: card for card in AS_UNKNOWN},
        **known,
    }


@cache
def _unknowns_in_words() -> dict[str, str]:
    """`an unknown treasure`, as the story tells it, and the shorter ways to say that."""
    return {
        bare(words.format(n=1)): card
        for kind, card in {**UNKNOWN, "card": HIDDEN}.items()
        for lang in LANGS
        for key in (f"phrase.unknown-{kind}", f"typed.unknown-{kind}")
        for words in alternatives(lang, key)
    }


class UnknownName(BadInput):
    """Nothing that would do there is called by this `word`."""

    message: ClassVar[str]

    def suggest(self, word: str, known: Iterable[str]) -> Self:
        """Put off until it is read: a line is tried in several ways, and most of their errors are dropped."""
        self._unsought = word, tuple(known)
        vars(self).pop("suggestion", None)
        return self

    @cached_property
    def suggestion(self) -> str | None:  # type: ignore[override]
        return BadInput(self.reason).suggest(*self._unsought).suggestion


class NoSuchThing(UnknownName):
    message = "notation.no-such-thing"


class NoSuchCard(UnknownName):
    message = "notation.no-such-card"


class NotChance(UnknownName):
    message = "notation.not-chance"


class NotPlaying(BadInput):
    """A seat that is empty in this game."""


Missing = str | type[UnknownName]
"""The error for a name that is not known, or only the key of its message."""


def find_id(text: str, known: Mapping[str, Named], missing: Missing = NoSuchThing) -> str:
    """The ID that the text is, or names."""
    matches = matching_ids(text, known)
    if len(matches) > 1:
        raise BadInput("notation.ambiguous", word=text.strip(), ids=matches)
    if not matches:
        names = (name for named in known.values() for name in _names(named) if not name.isascii())
        offered = [*known, *names, *foreign_spellings(_keywords(known))]
        kind, message = (UnknownName, missing) if isinstance(missing, str) else (missing, missing.message)
        raise kind(message, word=text.strip()).suggest(normalise(text), offered)
    return matches[0]


def matching_ids(text: str, known: Mapping[str, Named]) -> list[str]:
    """An ID comes first, then a name as it is written, a name less its punctuation, and last a keyword."""
    word, letters = normalise(text), bare(text)
    if word in known:
        return [word]
    alike = [each for each, named in known.items() if letters in _bare_names(each, named)]
    if letters and alike:
        return [each for each in alike if word in map(normalise, _names(known[each]))] or alike
    keyword = meaning(word, _keywords(known))
    return [keyword] if keyword else []


@lru_cache(maxsize=2048)
def _bare_names(key: str, named: Named) -> frozenset[str]:
    return frozenset(map(bare, (key, *_names(named))))


def ids_by_name(known: Mapping[str, Named]) -> dict[str, str]:
    """Every ID and name, normalised, with the ID that it means. A name that is shared means only itself."""
    ids: dict[str, str] = {}
    for each, named in known.items():
        for name in {*map(normalise, _names(named))} - {""}:
            ids[name] = name if name in ids else each
    return ids | {each: each for each in known}


def find_listed(text: str, known: Mapping[str, Named], missing: Missing) -> Iterator[str]:
    """As `find_ids`. A name that is not known may have several words, so it runs from comma to comma."""
    try:
        return find_ids(text.replace(",", " ").split(), known, missing)
    except UnknownName:
        for part in filter(str.strip, re.split(r",|\?[^\s,]*", text)):
            if not all(matching_ids(name, known) for name in split_names(part.split(), known)):
                find_id(part, known, missing)
        raise


def find_ids(words: list[str], known: Mapping[str, Named], missing: Missing) -> Iterator[str]:
    """The IDs of several things in a row, where a name may take several words, or run into the next."""
    names = split_names(words, known)
    ids = {name: find_id(name, known, missing) for name in dict.fromkeys(names)}
    return (ids[name] for name in names)


def split_names(words: list[str], known: Mapping[str, Named], *, numbers: bool = False) -> list[str]:
    """The text of each thing in a row, taking the longest names that let the rest be read too."""

    def is_plain(word: str) -> bool:
        return word in known or (numbers and parse_number(word) is not None)

    if all(map(is_plain, words)):
        return words
    # A name is matched without its punctuation, so it would swallow a `?` or a `_` beside it.
    marks = (at for at, word in enumerate(words) if (word[0] == HIDDEN or word == OPEN) and word[0] in known)
    if (at := next(marks, None)) is not None:
        before, after = (split_names(part, known, numbers=numbers) for part in (words[:at], words[at + 1 :]))
        return [*before, words[at], *after]
    text = " ".join(words)
    found = pieces(text)
    parts = [piece[0] for piece in found]
    letters = ["".join(filter(str.isalnum, part)) for part in parts]
    spelt = _all_spellings(known)
    longest = max(map(len, spelt), default=0) + 2

    def ends(start: int) -> list[int]:
        """Where a thing that starts here may end, the likeliest first."""
        reach = range(min(len(parts), start + longest), start, -1)
        named = [end for end in reach if "".join(letters[start:end]) in spelt]
        if not numbers:
            return named
        # A number is a die, unless it can only be part of a name.
        named += [start + 1] * is_plain(parts[start])
        return sorted(named, key=lambda end: end > start + 1 and any(map(str.isdigit, parts[start:end])))

    # From the right, so that it is known whether the rest can be read. What cannot runs to the next space.
    step: dict[int, int] = {}
    readable = {len(parts)}
    for start in reversed(range(len(parts))):
        options = ends(start)
        if good := [end for end in options if end in readable]:
            readable.add(start)
        runs_on = start + 1 < len(parts) and found[start].end() == found[start + 1].start()
        step[start] = next(iter(good or options), step[start + 1] if runs_on else start + 1)
    things, start = [], 0
    while start < len(parts):
        things.append(text[found[start].start() : found[step[start] - 1].end()])
        start = step[start]
    return things or words


def _all_spellings(known: Mapping[str, Named]) -> set[str]:
    own = (name for each, named in known.items() for name in (each, *_names(named)))
    keywords = (each for word in _keywords(known) for each in spellings(word))
    # `locked door` stays two links.
    return {*map(bare, own), *(bare(each) for each in keywords if each.partition(" ")[0] not in known)}


def _keywords(known: Mapping[str, Named]) -> list[str]:
    """The IDs that are the engine's own words, and so have names in the catalogue."""
    return [each for each, named in known.items() if named is None or each in RESERVED or each == ENTRANCE]


def _names(named: Named) -> Iterable[str]:
    name = named if named is None or isinstance(named, str) else named.name
    return filter(None, (name,) if name is None or isinstance(name, str) else name.values())
