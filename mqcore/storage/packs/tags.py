"""The tags that a game's cards ask about and carry, and which of them look like slips."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import Final

from mqcore.languages import LANGS, messages
from mqcore.model import effects as fx
from mqcore.model.cards import Definition, effects_of
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.rules.sums import read_condition
from mqcore.storage.packs.origins import keyed
from mqcore.storage.packs.shapes import strings_in

_SHORTEST_SLIP: Final = 3
"""In a shorter word, such as the Chinese for male, another character makes another word."""


def own_tags(state: State) -> dict[str, str]:
    """The players', which no file's key gives."""
    return {tag: "" for player in state.players for tag in player.tags}


class Tags:
    """The tags of a game, each with the keys that ask about it, and those that carry it."""

    def __init__(
        self, pack: Pack, own: Mapping[str, str], among: Iterable[tuple[Definition, str]] | None = None
    ) -> None:
        self.asked: dict[str, list[str]] = defaultdict(list)
        self.carried: dict[str, list[str]] = defaultdict(list)
        self._declared = pack.declared
        self.labels = set[str]()
        """Those that are written as tags, unlike an ID."""
        for definition, start in keyed(pack) if among is None else among:
            for tag, key in _asked(definition, start):
                self.asked[tag].append(key)
            self.labels.update(labels := (*definition.tags, *_lent(definition)))
            for tag in {definition.id, *labels}:
                self.carried[tag].append(f"{start}.tags")
        # `big` is the rules' own word, and no slip even where nothing is big.
        for tag, key in (dict.fromkeys(("big", *pack.declared), "") | dict(own)).items():
            self.carried[tag].append(key)

    def slips(self) -> Iterator[tuple[str, str]]:
        """Each tag that looks like a slip for another, with that other."""
        common = messages("en", "tag")
        # Of two spellings that are both carried, only the commoner can be taken for the right one.
        usual = [
            tag for tag, keys in self.carried.items() if tag in self.asked and (keys[1:] or tag in common)
        ]
        alone = (tag for tag in sorted(self.labels) if len(self.carried[tag]) == 1)
        yield from near_misses([tag for tag in self.asked if tag not in self.carried], self.carried)
        yield from near_misses([tag for tag in alone if tag not in self.asked and tag not in common], usual)
        yield from self._translations()

    def _translations(self) -> Iterator[tuple[str, str]]:
        """mq prints a common tag in the reader's language, and whoever types that back makes another tag."""
        if all(map(str.isascii, (*self.asked, *self.carried))):
            return
        for tag, word in (pair for lang in LANGS[1:] for pair in messages(lang, "tag").items()):
            is_missed = (
                asked in self.asked and {*self.carried.get(other, ())} - {*self.carried.get(asked, ())}
                for asked, other in ((tag, word), (word, tag))
            )
            if word not in self._declared and any(is_missed):
                yield word, tag


def near_misses(suspects: list[str], sound: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each suspect that is one slip from a sound word: a letter more, less or other, or two swapped."""
    # Two such words share a stub, so a large pack needs no comparing of every pair.
    by_stub = defaultdict(list)
    for known in sound if suspects else ():
        for stub in _stubs(known):
            by_stub[stub].append(known)
    for word in suspects:
        if near := [known for stub in _stubs(word) for known in by_stub[stub] if _is_slip(word, known)]:
            yield word, min(near)


def _stubs(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}


def _is_slip(word: str, other: str) -> bool:
    if word == other or max(len(word), len(other)) < _SHORTEST_SLIP:
        return False
    shared = next(at for at, (one, another) in enumerate(zip_longest(word, other)) if one != another)
    ours, theirs = word[shared:], other[shared:]
    return theirs in (ours[1:], theirs[:1] + ours, theirs[:1] + ours[1:], ours[1::-1] + ours[2:])


def _asked(definition: Definition, start: str) -> Iterator[tuple[str, str]]:
    for _, field, text, key in strings_in(definition, start):
        if field in ("with_", "without", "remove"):
            yield text, key
        for clause in read_condition(text).clauses if field in ("if_", "only_if") else ():
            if clause.path.field.kind == "tag" and isinstance(clause.value, tuple):
                yield from ((tag, key) for tag in clause.value)


def _lent(definition: Definition) -> Iterator[str]:
    for effect in fx.within(effects_of(definition)):
        yield from filter(None, (*getattr(effect, "tags", ()), getattr(effect, "add", None)))
