"""Which of a game's cards a scenario has to define for itself, and their tables."""

import re
from collections.abc import Iterator
from typing import Final

import msgspec

from mqcore.model.cards import WORDS, Definition
from mqcore.model.events import CardIdentified
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import BOSS, ENTRANCE
from mqcore.rules.engine.recorded_chance import chance_in
from mqcore.rules.position import whereabouts
from mqcore.scenario.extract.position import Table
from mqcore.scenario.extract.stretch import Stretch
from mqcore.scenario.load import stated_tags
from mqcore.scenario.schema import Scenario
from mqcore.storage.packs.shapes import parts_of
from mqcore.storage.packs.tags import Tags, own_tags

_NAMING: Final = ("if_", "only_if", "only", "race", "class_", "n", "to", "with_", "without")


def definition_table(definition: Definition) -> Table:
    """As a pack would have it, with what it is called first."""
    table: Table = msgspec.json.decode(msgspec.json.encode(definition))
    del table["id"]
    for key in table.keys() & {"deals", "uses"}:
        table[key] = {each.pop("id"): each for each in table[key]}
    return {key: table[key] for key in WORDS if key in table} | table


def tags_to_declare(scenario: Scenario, game: State) -> Table:
    """Those that look like slips only because the scenario leaves some of the game's cards out."""
    slips = dict(Tags(scenario.pack, dict(stated_tags(scenario))).slips())
    sound = slips.keys() - dict(Tags(game.pack, own_tags(game)).slips() if slips else ())
    return {"tags": sorted(sound)} if sound else {}


def unlike(pack: Pack, base: Pack) -> set[str]:
    """The IDs that the base lacks, or has otherwise."""
    return {name for name, each in pack.definition.items() if base.definition.get(name) != each}


def in_play(stretch: Stretch) -> set[str]:
    """All that is out of its deck at some point in the stretch, the house rules, and what these name."""
    seen = {*_out_of_deck(stretch.start), *_out_of_deck(stretch.end), *stretch.start.pack.house_ids}
    seen.update(each.card for group in stretch.groups for each in group if type(each) is CardIdentified)
    seen.update(_named_by(stretch.start.pack.room[ENTRANCE]))
    seen.update(str(value) for group in stretch.groups for event in group for value in chance_in(event))
    definitions = stretch.start.pack.definition
    new = seen
    while new := {name for each in new & definitions.keys() for name in _named_by(definitions[each])} - seen:
        seen |= new
    return (seen & definitions.keys()) - {BOSS}


def _out_of_deck(state: State) -> Iterator[str]:
    yield from (card for card, place in whereabouts(state) if place.kind not in ("deck", "reserve"))
    yield from (room.id for room in state.dungeon.rooms if room.id != ENTRANCE)
    yield from (monster.id for monster in state.monsters)
    yield from (enhancer.source for monster in state.monsters for enhancer in monster.enhancers)
    yield from (use.card for use in state.turn.used)


def _named_by(value: Value) -> Iterator[str]:
    """Each word that could be the ID of another card or room: in a condition, a formula, `only` or `to`."""
    for field, part, _ in parts_of(value, ""):
        if isinstance(part, Value):
            yield from _named_by(part)
        elif isinstance(part, str) and field in _NAMING:
            yield from re.split("[ .,]", part.removeprefix("-") if field == "n" else part)
