"""Which of a game's cards a scenario has to define for itself, and their tables."""

from collections.abc import Iterable, Iterator

import msgspec

from mqcore.model.cards import Definition, Item, Modifying
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.words import BOSS, ENTRANCE
from mqcore.rules.engine.recorded_chance import chance_in
from mqcore.rules.position import whereabouts
from mqcore.scenario.extract.position import Table
from mqcore.scenario.extract.stretch import Stretch


def definition_table(definition: Definition) -> Table:
    """As a pack would have it, with what it is called first."""
    table: Table = msgspec.json.decode(msgspec.json.encode(definition))
    del table["id"]
    for key in table.keys() & {"deals", "uses"}:
        table[key] = {each.pop("id"): each for each in table[key]}
    return {key: table[key] for key in ("name", "text") if key in table} | table


def unlike(pack: Pack, base: Pack) -> set[str]:
    """The IDs that the base lacks, or has otherwise."""
    return {name for name, each in pack.definition.items() if base.definition.get(name) != each}


def in_play(stretch: Stretch) -> set[str]:
    """All that is out of its deck at some point in the stretch, and the races and classes that it names."""
    seen = {*_out_of_deck(stretch.start), *_out_of_deck(stretch.end)}
    seen.update(str(value) for group in stretch.groups for event in group for value in chance_in(event))
    definitions = stretch.start.pack.definition
    while named := set(_named_by(definitions[name] for name in seen if name in definitions)) - seen:
        seen |= named
    return (seen & definitions.keys()) - {BOSS}


def _out_of_deck(state: State) -> Iterator[str]:
    yield from (card for card, place in whereabouts(state) if place.kind not in ("deck", "reserve"))
    yield from (room.id for room in state.dungeon.rooms if room.id != ENTRANCE)
    yield from (monster.id for monster in state.monsters)
    yield from (enhancer.source for monster in state.monsters for enhancer in monster.enhancers)
    yield from (use.card for use in state.turn.used)


def _named_by(definitions: Iterable[Definition]) -> Iterator[str]:
    for definition in definitions:
        if isinstance(definition, Item) and definition.only:
            yield definition.only
        if isinstance(definition, Modifying):
            yield from filter(
                None, (name for each in definition.conditional for name in (each.race, each.class_))
            )
