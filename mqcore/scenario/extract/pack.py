"""Writes a game's pack as a file, so that a box is typed in once."""

import msgspec

from mqcore.model.pack import Pack
from mqcore.scenario.extract.definitions import definition_table, unlike
from mqcore.scenario.extract.layout import to_toml
from mqcore.scenario.extract.position import Table
from mqcore.storage.packs.load import built_in_packs, load_pack
from mqcore.storage.packs.merge import KINDS


def pack_text(pack: Pack) -> tuple[str, int]:
    """The TOML, and how many definitions it holds: what the nearest built-in pack lacks or has otherwise."""
    bases = {name: load_pack(name) for name in built_in_packs()}
    within = [name for name, base in bases.items() if base.definition.keys() <= pack.definition.keys()]
    name = min(within, key=lambda each: len(unlike(pack, bases[each])), default=None)
    own = unlike(pack, bases[name] if name else Pack())
    tables: Table = {"extends": name} if name else {}
    if pack.declared:
        tables["tags"] = list(pack.declared)
    for section in KINDS:
        tables[section] = {
            each.id: definition_table(each) for each in getattr(pack, section) if each.id in own
        }
    if pack.settings:
        tables["options"] = dict(setting.split("=", 1) for setting in pack.settings)
    if not name or pack.links != bases[name].links:
        tables["links"] = msgspec.to_builtins(pack.links)
    return to_toml(tables), len(own)
