"""Reads a pack's TOML, and resolves what it extends."""

import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Final

import tomli
from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.cards import WORDS
from mqcore.model.errors import BadInput
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.notation.options import dotted_keys, with_settings
from mqcore.notation.words import normalise
from mqcore.rules.conditions import format_value
from mqcore.storage.files.reading import Source, read_text, source_name
from mqcore.storage.files.toml import Document, parse_toml
from mqcore.storage.packs.load import built_in_pack, built_in_packs, is_built_in, no_cards, pack_named_in
from mqcore.storage.packs.merge import KINDS, SECTIONS, merge
from mqcore.storage.packs.shapes import convert, fields

_KEYS: Final = (*WORDS, "extends", "options", *SECTIONS)
_KEPT: Final = 8
"""A folder's scenarios name the same few packs again and again. Each is known by its text."""


def load_pack_over(base: Pack, name_or_path: Source, sources: list[Document]) -> Pack:
    """A game's pack, with a file's definitions laid over it. What that file extends only fills gaps."""
    source = os.fspath(name_or_path)
    if is_built_in(source, source):
        return _with_gaps_filled(base, built_in_pack(normalise(source)))
    return read_pack_file(source, (), sources, base)


def _with_gaps_filled(base: Pack, other: Pack) -> Pack:
    taken = {each.id for section in KINDS for each in getattr(base, section)}
    new = {section: [each for each in getattr(other, section) if each.id not in taken] for section in KINDS}
    both = {
        name: tuple(sorted((*getattr(base, name), *new[name]), key=lambda each: each.id)) for name in KINDS
    }
    return replace(base, **both)


def read_pack_file(
    source: str, extended_by: tuple[str, ...], sources: list[Document], over: Pack | None = None
) -> Pack:
    document = _parsed(read_text(source, limits.TOML_BYTES), source_name(source))
    with document.placing_errors():
        tables = tables_of(document)
        if over is None:
            pack = _resolved(extended(source, tables, extended_by, sources), document.text, document.file)
        else:
            base = extended(source, tables, extended_by, sources) if "extends" in tables else Pack()
            pack = merge(_with_gaps_filled(over, base), tables)
    sources.append(document)
    return pack


def over_built_in(document: Document) -> tuple[Pack, Pack]:
    with document.placing_errors():
        tables = tables_of(document)
        name = normalise(convert(tables.get("extends", ""), str, "extends"))
        if name and name not in built_in_packs():
            raise BadInput("editor.extends-file").at(key="extends")
        base = built_in_pack(name) if name else no_cards()
        return base, _resolve(base, tables)


def tables_of(document: Document) -> Mapping[str, object]:
    for key in ("players", "play"):
        if key in document.tables:
            raise BadInput("pack.is-scenario").at(key=key)
    return fields(document.tables, _KEYS)


_parsed: Final = lru_cache(maxsize=_KEPT)(parse_toml)


@lru_cache(maxsize=_KEPT)
def _resolved(base: Pack, text: str, file: str) -> Pack:
    return _resolve(base, fields(_parsed(text, file).tables, _KEYS))


def extended(
    source: str, tables: Mapping[str, object], extended_by: tuple[str, ...], sources: list[Document]
) -> Pack:
    if "extends" not in tables:
        return Pack() if "links" in tables else no_cards()
    name = convert(tables["extends"], str, "extends")
    return pack_named_in(source, name, "extends", sources, (*extended_by, os.path.realpath(source)))


def resolve_built_in(name: str) -> Pack:
    place = os.path.join(os.path.dirname(__file__), name)
    files = (
        [os.path.join(place, part) for part in os.listdir(place)]
        if os.path.isdir(place)
        else [f"{place}.toml"]
    )
    tables: dict[str, object] = {}
    for path in files:
        with open(path, "rb") as file:
            tables |= tomli.load(file)
    return _resolve(
        built_in_pack(str(tables["extends"])) if "extends" in tables else Pack(), fields(tables, _KEYS)
    )


def _resolve(base: Pack, tables: Mapping[str, object]) -> Pack:
    label = convert({key: tables[key] for key in WORDS if key in tables}, Pack)
    written = tuple(dotted_keys(tables.get("options", {})))
    values = with_settings(Options(), written).by_rule()
    settings = dict(setting.split("=", 1) for setting in base.settings)
    settings.update((normalise(name), format_value(values[normalise(name)])) for name, _ in written)
    stored = tuple(f"{name}={value}" for name, value in sorted(settings.items()))
    return replace(
        merge(base, tables), name=label.name, text=label.text, flavour=label.flavour, settings=stored
    )
