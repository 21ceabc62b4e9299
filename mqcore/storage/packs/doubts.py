"""What opens, but may not mean what its writer meant. mq starts no game and gives no ruling from it."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, zip_longest
from typing import Final

from msgspec.structs import replace

from mqcore.languages import LANGS, messages
from mqcore.model import effects as fx
from mqcore.model import limits
from mqcore.model.cards import Conditional, Definition, MonsterCard, RoomCard, Trigger, effects_of
from mqcore.model.errors import BadInput, Doubt, Notice
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import IDENTITIES
from mqcore.notation.options import dotted_keys
from mqcore.notation.words import normalise
from mqcore.rules.conditions import Clause
from mqcore.rules.sums import read_condition
from mqcore.storage.files.toml import Document
from mqcore.storage.packs.idle import idle_parts
from mqcore.storage.packs.origins import Origins, keyed
from mqcore.storage.packs.shapes import strings_in

_MOST: Final = 10
_ASKING: Final = ("with_", "without", "remove", "if_", "only_if", "n", "to", "total", "per")
_SHORTEST_SLIP: Final = 3
"""In a shorter word, such as the Chinese for male, another character makes another word."""


def read_over(documents: Sequence[Document], pack: Pack, own_tags: Mapping[str, str]) -> list[Notice]:
    """The doubts about the files that came to this pack, and then what is only worth a word.

    `own_tags` are the players', each with the key that gives it.
    """
    origins = Origins(documents)
    found = [*_about_tags(origins, pack, own_tags)]
    for definition, start in origins.written(pack):
        if _has_idle_parts(definition):
            found += ((doubt, [key]) for doubt, key in idle_parts(definition, start))
        for owner, clause, key in _clauses(definition, start):
            if notice := _misread(clause, owner, definition, pack, key):
                found.append((notice, [key]))
    # Finding a line means reading the file again, so only those that are told get one.
    found.sort(key=lambda pair: not isinstance(pair[0], Doubt))
    twice = (doubt for document in documents for doubt in _set_twice(document))
    return [*islice(twice, _MOST), *(origins.place(notice, *keys) for notice, keys in found[:_MOST])]


def warn(notices: Iterable[Notice]) -> None:
    for notice in notices:
        warnings.warn(notice, stacklevel=3)


def refuse_doubts(notices: Sequence[Notice]) -> None:
    """Raises the first doubt, if there is one, and warns of the rest."""
    doubt = next((notice for notice in notices if isinstance(notice, Doubt)), None)
    warn(notice for notice in notices if notice is not doubt)
    if doubt:
        error = BadInput(doubt.reason, **doubt.details).at(doubt.file, doubt.line, doubt.key)
        error.suggestion = doubt.suggestion
        raise error


def options_in(document: Document) -> Iterator[tuple[str, object]]:
    for section, options in document.tables.items():
        yield from dotted_keys(options) if normalise(section) == "options" else ()


def _about_tags(origins: Origins, pack: Pack, own: Mapping[str, str]) -> Iterator[tuple[Notice, list[str]]]:
    """Each with the keys where it may be mended, the likeliest first."""
    tags = Tags(pack, own, origins.written(pack))
    # Most files speak of no tag, and need not wait for a look through the built-in cards.
    if not (own or tags.asked or tags.labels):
        return
    tags = Tags(pack, own)
    slips = dict(tags.slips())
    for tag, near in slips.items():
        # Either may be the slip, so both are named, and only a word that mq knows is suggested.
        keys, others = ([*tags.asked.get(word, ()), *tags.carried.get(word, ())] for word in (tag, near))
        other = next(filter(None, (*tags.carried.get(near, ()), *others)), f"--tag {near}")
        doubt = Doubt("pack.tag-slip", tag=tag, near=near, other=other)
        doubt.suggestion = near if near in messages("en", "tag") or near in pack.definition else None
        yield doubt, [key for key in keys + others if key]
    absent = (tag for tag in tags.asked if tag not in tags.carried and tag not in slips)
    for tag in islice((tag for tag in absent if any(map(origins.find, tags.asked[tag]))), _MOST):
        # A common tag is spelt as it was meant.
        alike = () if tag in messages("en", "tag") else (each for each in tags.carried if each[0] == tag[0])
        yield Notice("pack.uncarried-tag", tag=tag).suggest(tag, alike), tags.asked[tag]


def _set_twice(document: Document) -> Iterator[Doubt]:
    """To TOML, `"flee.roll"` and `flee.roll` are two keys."""
    values: dict[str, set[str]] = defaultdict(set)
    for name, value in options_in(document):
        values[normalise(name)].add(normalise(str(value)))
    for name in (name for name, given in values.items() if len(given) > 1):
        lines = document.lines_of(f"options.{name}")
        yield Doubt("pack.option-twice", name=name, lines=lines).at(document.file, max(lines, default=None))


@lru_cache(maxsize=limits.CARDS)
def _has_idle_parts(definition: Definition) -> bool:
    """Kept, like what follows, since each scenario of a folder has the same pack read over."""
    return any(idle_parts(definition, ""))


@lru_cache(maxsize=limits.CARDS)
def _asking(definition: Definition, start: str) -> list[tuple[Value, str, str, str]]:
    return [found for found in strings_in(definition, start) if found[1] in _ASKING]


def _clauses(definition: Definition, start: str) -> Iterator[tuple[Value, Clause, str]]:
    for owner, field, text, key in _asking(definition, start):
        if field in ("if_", "only_if"):
            yield from ((owner, clause, key) for clause in read_condition(text).clauses)


def _misread(clause: Clause, owner: Value, definition: Definition, pack: Pack, key: str) -> Notice | None:
    path, value = clause.path, clause.value
    notice: Notice | None = None
    if path.subject == "this" and not isinstance(definition, MonsterCard | RoomCard):
        return Doubt("pack.no-this")
    if path.subject == "target" and key.endswith("only-if") and getattr(owner, "effects", None):
        return Doubt("pack.only-if-has-no-target")
    if path.name in IDENTITIES and isinstance(value, str):
        if (kind := getattr(pack.card.get(value), "kind", None)) != path.name:
            notice = Doubt(f"pack.no-{path.name}", id=value)
            notice.suggestion = f"{path.subject}.{kind if kind in IDENTITIES else 'tags'}"
    elif path.field.kind == "tag" and path.name != "own-tags" and value and clause.operator in ("==", "!="):
        notice = Doubt("pack.whole-list", operator=clause.operator)
        notice.suggestion = str(replace(clause, operator="has" if clause.operator == "==" else "lacks"))
    elif (
        path.subject == "target"
        and isinstance(owner, Conditional | Trigger)
        and getattr(owner, "whose", "self") == "self"
    ):
        asked = value if path.field.kind == "tag" and isinstance(value, tuple) else ()
        means_a_monster = any(tag in pack.tags[monster.id] for monster in pack.monsters for tag in asked)
        notice = (Doubt if means_a_monster else Notice)("pack.target-is-self")
    return notice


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
    for _, field, text, key in _asking(definition, start):
        if field in ("with_", "without", "remove"):
            yield text, key
        if field in ("if_", "only_if", "n", "to", "total", "per"):
            yield from ((tag, key) for tag in re.findall(r"tags\.(\S+)", text))
        for clause in read_condition(text).clauses if field in ("if_", "only_if") else ():
            if clause.path.field.kind == "tag" and isinstance(clause.value, tuple):
                yield from ((tag, key) for tag in clause.value)


@lru_cache(maxsize=limits.CARDS)
def _lent(definition: Definition) -> list[str]:
    effects = fx.within(effects_of(definition))
    return [
        tag
        for effect in effects
        for tag in (*getattr(effect, "tags", ()), getattr(effect, "add", None))
        if tag
    ]
