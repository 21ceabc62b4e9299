"""Warns of a tag that a card asks about and nothing carries. Tags need no declaring, so a typo is silent."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from mqcore.model import effects as fx
from mqcore.model.cards import effects_of
from mqcore.model.pack import Pack
from mqcore.model.value import Value
from mqcore.notation.words import normalise
from mqcore.rules.conditions import read_condition
from mqcore.storage.files.notices import Notice
from mqcore.storage.files.toml import Document
from mqcore.storage.packs.merge import KINDS
from mqcore.storage.packs.shapes import parts_of

_MOST_WARNINGS = 10


class WantedTag(NamedTuple):
    tag: str
    document: Document
    key: str


def wanted_tags(document: Document, pack: Pack) -> Iterator[WantedTag]:
    """Those that the file's own definitions ask about. The pack is what the file came to."""
    for section, tables in document.tables.items():
        if (kind := normalise(section)) in KINDS and isinstance(tables, Mapping):
            for name in map(normalise, tables):
                found = _wanted(pack.definition[name], f"{kind}.{name}")
                yield from (WantedTag(tag, document, key) for tag, key in found)


def warn_of_tags(wanted: Iterable[WantedTag], pack: Pack, own: Iterable[str] = ()) -> None:
    """`own` are the players' own tags."""
    firsts = {each.tag: each for each in reversed([*wanted])}
    carried = {*own, *_carried(pack)} if firsts else set()
    for tag, document, key in [each for each in firsts.values() if each.tag not in carried][-_MOST_WARNINGS:]:
        notice = Notice("pack.uncarried-tag", tag=tag).suggest(tag, carried)
        warnings.warn(notice.at(document.file, document.line_of(key), key), stacklevel=2)


def _wanted(value: Value, key: str) -> Iterator[tuple[str, str]]:
    for field, part, place in parts_of(value, key):
        if isinstance(part, Value):
            yield from _wanted(part, place)
        elif field in ("with_", "without", "remove"):
            yield str(part), place
        elif field in ("if_", "only_if"):
            for clause in read_condition(str(part)).clauses:
                if clause.path.field.kind == "tag" and isinstance(clause.value, tuple):
                    yield from ((tag, place) for tag in clause.value)


def _carried(pack: Pack) -> Iterator[str]:
    """Effects lend tags too. `big` is the rules' own word, and no typo even where nothing is big."""
    yield "big"
    for name, definition in pack.definition.items():
        yield from pack.tags[name]
        for effect in fx.within(effects_of(definition)):
            yield from filter(None, (*getattr(effect, "tags", ()), getattr(effect, "add", None)))
