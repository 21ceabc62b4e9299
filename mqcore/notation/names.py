"""Where people type an ID, a name that is unique will do."""

from collections.abc import Iterable, Iterator, Mapping

from mqcore.model.cards import Deal, Definition, Translated
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.model.words import SEATS
from mqcore.notation.words import normalise

Named = Definition | Deal | str | None
"""What an ID stands for: a definition with its names, a player's name, or nothing more."""


def seats_of(state: State) -> dict[str, Named]:
    """Every seat, so that one that is not playing is refused by the rules and not taken for a typo."""
    return {**dict.fromkeys(SEATS), **dict(zip(state.seats, state.names, strict=True))}


def find_id(text: str, known: Mapping[str, Named], missing: str = "notation.no-such-thing") -> str:
    """The ID that the text is, or names. `missing` is the key of the message for when there is none."""
    word = normalise(text)
    if word in known:
        return word
    matches = matching_ids(word, known)
    if len(matches) > 1:
        raise BadInput("notation.ambiguous", word=text.strip(), ids=matches)
    if not matches:
        raise BadInput(missing, word=text.strip()).suggest(word, known)
    return matches[0]


def matching_ids(text: str, known: Mapping[str, Named]) -> list[str]:
    bare = _bare(text)
    return [each for each, named in known.items() if bare and bare in map(_bare, (each, *_names(named)))]


def find_ids(words: list[str], known: Mapping[str, Named], missing: str) -> Iterator[str]:
    """The IDs of several things in a row, where a name may take several words."""
    if all(word in known for word in words):
        yield from words
        return
    spellings = {_bare(name) for each, named in known.items() for name in (each, *_names(named))}
    longest = max(map(len, spellings), default=0)
    while words:
        lengths = range(min(len(words), longest), 1, -1)
        length = next((n for n in lengths if _bare("".join(words[:n])) in spellings), 1)
        yield find_id(" ".join(words[:length]), known, missing)
        words = words[length:]


def _names(named: Named) -> Iterable[str]:
    name = named if named is None or isinstance(named, str) else named.name
    return filter(None, (name.en, name.zh_tw) if isinstance(name, Translated) else (name,))


def _bare(name: str) -> str:
    """Spaces, quotes and other punctuation do not tell names apart."""
    return "".join(filter(str.isalnum, normalise(name)))
