"""Finds a pack by name or path, and resolves what it extends."""

import os
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Final

from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.notation.words import normalise
from mqcore.storage.files.reading import Source
from mqcore.storage.files.toml import read_toml
from mqcore.storage.packs.merge import KINDS, SECTIONS, merge
from mqcore.storage.packs.shapes import convert, fields

CORE: Final = "core"
_KEYS: Final = ("name", "text", "extends", *SECTIONS)


def load_pack(name_or_path: Source = CORE) -> Pack:
    """The built-in pack `core`, or the pack in a TOML file (`-` for standard input)."""
    source = os.fspath(name_or_path)
    return _core() if normalise(source) == CORE else _read(source, ())


def pack_named_in(file: str, name: str, key: str, extended_by: tuple[str, ...] = ()) -> Pack:
    """The pack that a key of another file names: `core`, or a path from that file's folder."""
    if normalise(name) == CORE:
        return _core()
    path = os.path.join(os.path.dirname(file) or (os.curdir if name == "-" else ""), name)
    if not os.path.isfile(path):
        raise BadInput("pack.not-found", path=path).suggest(name, [CORE]).at(key=key)
    if os.path.realpath(path) in extended_by:
        raise BadInput("pack.cycle", path=path).at(key=key)
    if len(extended_by) >= limits.NESTING:
        raise BadInput("pack.long-chain", limit=limits.NESTING).at(key=key)
    return _read(path, extended_by)


def _read(source: str, extended_by: tuple[str, ...]) -> Pack:
    document = read_toml(source)
    with document.placing_errors():
        for key in ("players", "play"):
            if key in document.tables:
                raise BadInput("pack.is-scenario").at(key=key)
        tables = fields(document.tables, _KEYS)
        if "extends" in tables:
            name = convert(tables["extends"], str, "extends")
            base = pack_named_in(source, name, "extends", (*extended_by, os.path.realpath(source)))
        else:
            base = Pack() if "links" in tables else Pack(links=_core().links)
        return _resolve(base, tables)


@cache
def _core() -> Pack:
    tables: dict[str, object] = {}
    for part in ("pack", *KINDS):
        with open(os.path.join(os.path.dirname(__file__), CORE, f"{part}.toml"), "rb") as file:
            tables |= tomllib.load(file)
    return _resolve(Pack(), fields(tables, _KEYS))


def _resolve(base: Pack, tables: Mapping[str, object]) -> Pack:
    label = convert({key: tables[key] for key in ("name", "text") if key in tables}, Pack)
    return replace(merge(base, tables), name=label.name, text=label.text)
