"""Warnings for conditions that can be read, but would silently never hold, or not as they were meant."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from mqcore.model import effects as fx
from mqcore.model.cards import Conditional, Definition, MonsterCard, RoomCard, Trigger, effects_of
from mqcore.model.pack import Pack
from mqcore.model.value import Value
from mqcore.model.words import IDENTITIES
from mqcore.notation.words import normalise
from mqcore.rules.conditions import Clause, read_condition
from mqcore.storage.files.notices import Notice
from mqcore.storage.files.toml import Document
from mqcore.storage.packs.checks import idle_parts
from mqcore.storage.packs.merge import KINDS
from mqcore.storage.packs.shapes import parts_of

_MOST_WARNINGS: Final = 10


class WantedTag(NamedTuple):
    tag: str
    document: Document
    key: str


def read_over(document: Document, pack: Pack) -> list[WantedTag]:
    """Warn of each doubtful part of the file's own definitions, and gather the tags that they ask about.

    The pack is what the file came to.
    """
    wanted: list[WantedTag] = []
    doubts: list[tuple[Notice, str]] = []
    for definition, start in _written(document, pack):
        doubts += idle_parts(definition, start)
        for owner, field, text, key in _texts(definition, start):
            if field in ("with_", "without", "remove"):
                wanted.append(WantedTag(text, document, key))
            for clause in read_condition(text).clauses if field in ("if_", "only_if") else ():
                if clause.path.field.kind == "tag" and isinstance(clause.value, tuple):
                    wanted += (WantedTag(tag, document, key) for tag in clause.value)
                if doubt := _doubt(clause, owner, definition, pack):
                    doubts.append((doubt, key))
    for doubt, key in doubts[:_MOST_WARNINGS]:
        _warn(doubt, document, key)
    return wanted


def warn_of_tags(wanted: Sequence[WantedTag], pack: Pack, own: Iterable[str] = ()) -> None:
    """Of each that nothing carries, once. `own` are the players' own tags."""
    carried = {*own, *_carried(pack)} if wanted else set()
    firsts: dict[str, WantedTag] = {}
    for each in wanted:
        if each.tag not in carried:
            firsts.setdefault(each.tag, each)
    for tag, document, key in [*firsts.values()][:_MOST_WARNINGS]:
        _warn(Notice("pack.uncarried-tag", tag=tag).suggest(tag, carried), document, key)


def _warn(notice: Notice, document: Document, key: str) -> None:
    warnings.warn(notice.at(document.file, document.line_of(key), key), stacklevel=3)


def _written(document: Document, pack: Pack) -> Iterator[tuple[Definition, str]]:
    for section, tables in document.tables.items():
        if (kind := normalise(section)) in KINDS and isinstance(tables, Mapping):
            yield from ((pack.definition[name], f"{kind}.{name}") for name in map(normalise, tables))


def _texts(value: Value, key: str) -> Iterator[tuple[Value, str, str, str]]:
    """Each string in it however deep, after its owner and field, and before its key."""
    for field, part, place in parts_of(value, key):
        if isinstance(part, Value):
            yield from _texts(part, place)
        elif isinstance(part, str):
            yield value, field, part, place


def _doubt(clause: Clause, owner: Value, definition: Definition, pack: Pack) -> Notice | None:
    path, value, notice = clause.path, clause.value, None
    if path.subject == "this" and not isinstance(definition, MonsterCard | RoomCard):
        return Notice("pack.no-this")
    if path.name in IDENTITIES and isinstance(value, str):
        if (kind := getattr(pack.card.get(value), "kind", None)) != path.name:
            notice = Notice(f"pack.no-{path.name}", id=value)
            notice.suggestion = f"{path.subject}.{kind if kind in IDENTITIES else 'tags'}"
    elif path.field.kind == "tag" and path.name != "own-tags" and value and clause.operator in ("==", "!="):
        notice = Notice("pack.whole-list", operator=clause.operator)
        notice.suggestion = str(replace(clause, operator="has" if clause.operator == "==" else "lacks"))
    elif path.subject == "target" and isinstance(owner, Conditional | Trigger):
        notice = Notice("pack.target-is-self")
    return notice


def _carried(pack: Pack) -> Iterator[str]:
    """Effects lend tags too. `big` is the rules' own word, and no typo even where nothing is big."""
    yield "big"
    for name, definition in pack.definition.items():
        yield from pack.tags[name]
        for effect in fx.within(effects_of(definition)):
            yield from filter(None, (*getattr(effect, "tags", ()), getattr(effect, "add", None)))
