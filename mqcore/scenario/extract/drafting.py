"""The tables of a scenario that plays a stretch of a game again, with the cards that it has to define."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from typing import Final

from msgspec.structs import asdict, replace

from mqcore.model.errors import BadInput
from mqcore.model.events import (
    CardIdentified,
    CardPicked,
    CardsDiscarded,
    CardsStolen,
    DeckReshuffled,
    NothingHappened,
    RoundResolved,
)
from mqcore.model.pack import Pack
from mqcore.model.state import State, out_of_deck
from mqcore.model.value import Value
from mqcore.model.words import BOSS, DECKS, ENTRANCE, UNKNOWNS
from mqcore.rules.engine.recorded_chance import chance_in, from_seed
from mqcore.rules.sums import changed_paths
from mqcore.scenario.extract.describing import (
    action_lines,
    expect_lines,
    monster_table,
    play_table,
    player_table,
    room_table,
    rules_tables,
)
from mqcore.scenario.extract.stretch import Stretch
from mqcore.scenario.load import scenario_from
from mqcore.scenario.playing import play_through
from mqcore.scenario.schema import NO_PACK
from mqcore.scenario.verdict import Played
from mqcore.storage.packs.load import CORE, built_in_packs, is_built_in, load_pack
from mqcore.storage.packs.merge import KINDS
from mqcore.storage.packs.shapes import named_by, with_those_named
from mqcore.storage.packs.writing import Table, definition_table, search_rows, unlike

_MOST_PICKING: Final = 20


class Base(Value, frozen=True):
    """A pack that a scenario builds on, and what its `pack` key says. None is the default, `core`."""

    pack: Pack
    name: str | None


class Draft(Value, frozen=True, gc=True):
    tables: Table
    """All but the script."""
    actions: tuple[str, ...]
    base: Base

    def with_script(self, lines: tuple[str, ...]) -> Table:
        return self.tables | {"play": self.tables.get("play", {}) | {"script": "\n".join(lines)}}


def first_draft(stretches: Sequence[Stretch], base: Base | None) -> tuple[Stretch, Draft]:
    """The first of these that a scenario, when it is judged, really does play again, in the briefest way."""
    for stretch in stretches:
        scripts = dict.fromkeys(tuple(action_lines(stretch.groups, each)) for each in _picking(stretch))
        for pack, defined, with_decks in _ways(stretch, base):
            tables = _tables(stretch, pack, defined, with_decks)
            for attempt in (Draft(tables, actions, pack) for actions in scripts):
                with suppress(BadInput):
                    if _plays_again(attempt, stretch):
                        return stretch, attempt
        if stretch.start.over:
            raise BadInput("extract.over-at-once")
    if correction := stretches[0].correction:
        raise BadInput("extract.cards-change", seq=correction.seq, ids=correction.ids)
    raise BadInput("extract.departs")


def _picking(stretch: Stretch) -> list[Container[str | None]]:
    """Which cards' picks to spell out: none, or those of each that took cards, or of all of them."""
    taking = (
        each for group in stretch.groups for each in group if isinstance(each, CardsDiscarded | CardsStolen)
    )
    sources = sorted({each.cause.source for each in taking if each.cause.source})
    return [(), *((each,) for each in sources[:_MOST_PICKING]), sources]


def _ways(stretch: Stretch, base: Base | None) -> Iterator[tuple[Base, set[str], bool]]:
    """What lies undrawn matters only where a deck runs out, so it is left out unless it must be there."""
    pack, core = stretch.start.pack, load_pack()
    base = base or _built_in_base(pack)
    # A scenario cannot take a house rule away.
    usable = [base] if base and {*base.pack.house_ids} <= {*pack.house_ids} else []
    for each in (*usable, Base(Pack(links=core.links), NO_PACK)):
        different = unlike(pack, each.pack)
        yield each, different & in_play(stretch), False
        reserve = {card for deck in DECKS for card in stretch.start.pile(deck).reserve}
        yield each, (different | reserve) - {ENTRANCE}, True


def _built_in_base(pack: Pack) -> Base | None:
    """The largest built-in pack of which the game has everything. They all extend `core`."""
    ids, core = pack.printed.definition.keys(), load_pack()
    if not ids > core.definition.keys():
        return Base(core, None) if ids == core.definition.keys() else None
    bases = [
        Base(load_pack(name), name) for name in built_in_packs() if name != CORE and is_built_in(name, name)
    ]
    fitting = [Base(core, None), *(each for each in bases if each.pack.definition.keys() <= ids)]
    return max(fitting, key=lambda each: len(each.pack.definition))


def _tables(stretch: Stretch, base: Base, defined: set[str], with_decks: bool) -> Table:
    state, pack = stretch.start, stretch.start.pack
    placed = {room.id: room_table(state, room) for room in state.dungeon.rooms}
    placed |= {monster.id: monster_table(state, monster) for monster in state.monsters if monster.id != BOSS}
    entrance = base.pack.room[ENTRANCE]
    if pack.room[ENTRANCE] == replace(entrance, arrows=None) and not placed[ENTRANCE]:
        del placed[ENTRANCE]
    elif pack.room[ENTRANCE] != entrance:
        defined = defined | {ENTRANCE}
    tables: Table = ({"pack": base.name} if base.name else {}) | rules_tables(state, base.pack)
    tables["players"] = {player.seat: player_table(state, player) for player in state.players}
    for name in (*placed, *sorted(defined - placed.keys())):
        definition = pack.definition[name]
        section = next(section for section, kind in KINDS.items() if isinstance(definition, kind))
        described = (
            definition_table(definition) if name in defined else {} if name in pack.twins else {"like": name}
        )
        tables.setdefault(section, {})[name] = described | placed.get(name, {})
    if pack.links != base.pack.links:
        tables["links"] = asdict(pack.links)
    if pack.search_table != base.pack.search_table:
        tables["search"] = search_rows(pack)
    tables["play"] = play_table(state)
    if with_decks and (deck := [card for each in DECKS for card in state.pile(each).left if card in defined]):
        tables["play"]["deck"] = deck
    return tables


def _plays_again(attempt: Draft, stretch: Stretch) -> bool:
    script = (*attempt.actions, *expect_lines(stretch.start, stretch.end))
    scenario = scenario_from(attempt.with_script(script), pack=attempt.base.pack)
    verdict = play_through(scenario, scenario.ruleset, scenario.options)
    again = [step.events for step in verdict.steps if isinstance(step, Played)]
    told, retold = (
        [
            (event.munchkin_total, event.monster_total) if type(event) is RoundResolved else type(event)
            for group in groups
            for event in group
            if type(event) not in (DeckReshuffled, NothingHappened, CardPicked)
        ]
        for groups in (stretch.groups, again)
    )
    if any(isinstance(step, Played) and step.spare for step in verdict.steps):
        return False
    if any(value not in UNKNOWNS for events in again for value in from_seed(events)):
        return False  # It came out the same by luck.
    ends = ((verdict.opening.state, stretch.start), (verdict.state, stretch.end))
    return verdict.passed and told == retold and all(_reads_alike(*pair) for pair in ends)


def _reads_alike(ours: State, theirs: State) -> bool:
    return all(path.name == "seq" for path in changed_paths(ours, theirs))


def in_play(stretch: Stretch) -> set[str]:
    """All that is out of its deck at some point in the stretch, the house rules, and what these name."""
    seen = {*out_of_deck(stretch.start), *out_of_deck(stretch.end), *stretch.start.pack.house_ids}
    seen.update(each.card for group in stretch.groups for each in group if type(each) is CardIdentified)
    seen.update(named_by(stretch.start.pack.room[ENTRANCE]))
    seen.update(str(value) for group in stretch.groups for event in group for value in chance_in(event))
    return with_those_named(stretch.start.pack.printed, map(stretch.start.pack.original, seen)) - {BOSS}
