"""What opens, but may not mean what its writer meant. mq starts no game and gives no ruling from it."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Final

from msgspec.structs import replace

from mqcore.languages import messages
from mqcore.model.cards import Conditional, Definition, MonsterCard, RoomCard, Trigger
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.model.value import Value
from mqcore.model.words import IDENTITIES
from mqcore.notation.options import dotted_keys
from mqcore.notation.words import normalise
from mqcore.rules.conditions import Clause
from mqcore.rules.sums import read_condition
from mqcore.storage.files.notices import Doubt, Notice
from mqcore.storage.files.toml import Document
from mqcore.storage.packs.checks import idle_parts
from mqcore.storage.packs.origins import Origins
from mqcore.storage.packs.shapes import strings_in
from mqcore.storage.packs.tags import Tags

_MOST: Final = 10


def read_over(documents: Sequence[Document], pack: Pack, own_tags: Mapping[str, str]) -> list[Notice]:
    """The doubts about the files that came to this pack, and then what is only worth a word.

    `own_tags` are the players', each with the key that gives it.
    """
    origins = Origins(documents)
    found = [*_about_tags(origins, pack, own_tags)]
    for definition, start in origins.written(pack):
        found += ((doubt, [key]) for doubt, key in idle_parts(definition, start))
        for owner, clause, key in _clauses(definition, start):
            if notice := _misread(clause, owner, definition, pack):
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
        yield Notice("pack.uncarried-tag", tag=tag).suggest(tag, tags.carried), tags.asked[tag]


def _set_twice(document: Document) -> Iterator[Doubt]:
    """To TOML, `"flee.roll"` and `flee.roll` are two keys."""
    values: dict[str, set[str]] = defaultdict(set)
    for name, value in options_in(document):
        values[normalise(name)].add(normalise(str(value)))
    for name in (name for name, given in values.items() if len(given) > 1):
        lines = document.lines_of(f"options.{name}")
        yield Doubt("pack.option-twice", name=name, lines=lines).at(document.file, max(lines, default=None))


def _clauses(definition: Definition, start: str) -> Iterator[tuple[Value, Clause, str]]:
    for owner, field, text, key in strings_in(definition, start):
        if field in ("if_", "only_if"):
            yield from ((owner, clause, key) for clause in read_condition(text).clauses)


def _misread(clause: Clause, owner: Value, definition: Definition, pack: Pack) -> Notice | None:
    path, value = clause.path, clause.value
    notice: Notice | None = None
    if path.subject == "this" and not isinstance(definition, MonsterCard | RoomCard):
        return Doubt("pack.no-this")
    if path.name in IDENTITIES and isinstance(value, str):
        if (kind := getattr(pack.card.get(value), "kind", None)) != path.name:
            notice = Doubt(f"pack.no-{path.name}", id=value)
            notice.suggestion = f"{path.subject}.{kind if kind in IDENTITIES else 'tags'}"
    elif path.field.kind == "tag" and path.name != "own-tags" and value and clause.operator in ("==", "!="):
        notice = Doubt("pack.whole-list", operator=clause.operator)
        notice.suggestion = str(replace(clause, operator="has" if clause.operator == "==" else "lacks"))
    elif path.subject == "target" and isinstance(owner, Conditional | Trigger):
        asked = value if path.field.kind == "tag" and isinstance(value, tuple) else ()
        means_a_monster = any(tag in pack.tags[monster.id] for monster in pack.monsters for tag in asked)
        notice = (Doubt if means_a_monster else Notice)("pack.target-is-self")
    return notice
