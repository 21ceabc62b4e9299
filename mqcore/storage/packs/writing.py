"""Writes a pack, or a scenario's tables, as TOML that is laid out as a person would."""

import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Final

import msgspec
import tomlkit
from tomlkit.items import Array, Item

from mqcore.model.cards import WORDS, Definition
from mqcore.model.pack import Pack
from mqcore.notation.quoting import escaped_for_toml
from mqcore.storage.packs.load import built_in_packs, is_built_in, load_pack
from mqcore.storage.packs.merge import KINDS

Table = dict[str, Any]

LINE_WIDTH: Final = 100
_HEADING: Final = ("title", "question", "rules", "pack", "real", "golden", "extends", "tags")


def to_toml(tables: Table, script: Iterable[str] | None = None) -> str:
    document = tomlkit.document()
    for key in _HEADING:
        if key in tables:
            document[key] = tables[key]
    if "options" in tables:
        # Left to itself, tomlkit 0.13 drops the heading of a table that holds only dotted keys.
        document["options"] = options = tomlkit.table(is_super_table=False)
        for name, value in tables["options"].items():
            options.add(tomlkit.key(name.split(".")), value)
    for section in ("players", *KINDS):
        if tables.get(section):
            document[section] = members = tomlkit.table(is_super_table=True)
            for name, table in tables[section].items():
                members[name] = _table(table)
    for key in ("links", "search"):
        if key in tables:
            document[key] = _table(tables[key])
    if script is not None:
        document["play"] = play = _table(tables["play"])
        quoted = tomlkit.string("".join(f"{line}\n" for line in script), multiline=True).as_string()
        play["script"] = tomlkit.value(quoted.replace('"""', '"""\n', 1))
    return escaped_for_toml(tomlkit.dumps(document))


def name_from(folder: str, pack: str) -> str:
    """A scenario names a pack's file by the way from its own folder."""
    if is_built_in(pack, pack):
        return pack
    path = os.path.join(os.path.realpath(os.path.dirname(pack)), os.path.basename(pack))
    with suppress(ValueError):  # On Windows there is no way from one drive to another.
        path = os.path.relpath(path, os.path.realpath(folder))
    return path.replace(os.sep, "/")


def _table(keys: Table) -> tomlkit.items.Table:
    table = tomlkit.table()
    for key, value in keys.items():
        item = inline(value)
        too_long = len(key) + len(item.as_string()) > LINE_WIDTH
        table[key] = _folded(value) if too_long and isinstance(value, list) else item
    return table


def inline(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: inline(part) for key, part in value.items()})
        return tomlkit.value(f"{{ {table.as_string()[1:-1].strip()} }}") if value else table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(inline, value))
        return array
    item: Item = tomlkit.item(value)
    return item


def _folded(values: list[Any]) -> Array:
    """As many items to a line as fit."""
    array, line, used = tomlkit.array(), list[Item](), 0
    for item in map(inline, values):
        if line and used + len(item.as_string()) > LINE_WIDTH - 4:
            array.add_line(*line)
            line, used = [], 0
        line.append(item)
        used += len(item.as_string()) + len(", ")
    array.add_line(*line)
    array.add_line(indent="")
    return array


def definition_table(definition: Definition) -> Table:
    """As a pack would have it, with what it is called first."""
    table: Table = msgspec.json.decode(msgspec.json.encode(definition))
    del table["id"]
    for key in table.keys() & {"deals", "uses"}:
        table[key] = {part.pop("id"): part for part in table[key]}
    return {key: table[key] for key in WORDS if key in table} | table


def search_rows(pack: Pack) -> Table:
    return {str(total): msgspec.to_builtins(find) for total, find in enumerate(pack.search_table, 1)}


def unlike(pack: Pack, base: Pack) -> set[str]:
    """The IDs that the base lacks, or has otherwise."""
    return {name for name, card in pack.printed.definition.items() if base.definition.get(name) != card}


def pack_text(pack: Pack) -> tuple[str, int]:
    """The TOML, and how many definitions it holds: what the nearest built-in pack lacks or has otherwise."""
    bases = {name: load_pack(name) for name in built_in_packs()}
    within = [name for name, base in bases.items() if base.definition.keys() <= pack.definition.keys()]
    name = min(within, key=lambda name: len(unlike(pack, bases[name])), default=None)
    own = unlike(pack, bases[name] if name else Pack())
    tables: Table = {"extends": name} if name else {}
    if pack.declared:
        tables["tags"] = list(pack.declared)
    for section in KINDS:
        tables[section] = {
            card.id: definition_table(card) for card in getattr(pack, section) if card.id in own
        }
    if pack.settings:
        tables["options"] = dict(setting.split("=", 1) for setting in pack.settings)
    if not name or pack.links != bases[name].links:
        tables["links"] = msgspec.to_builtins(pack.links)
    if pack.search:
        tables["search"] = search_rows(pack)
    return to_toml(tables), len(own)
