"""The cookbook's cards in pairs. What each does by itself is the measure of what it must do in company."""

from functools import cache
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from mqcore.model import events as ev
from mqcore.model.actions import Flee, PlayCard
from mqcore.model.dungeon import Links, Room
from mqcore.model.options import RULESETS, Options
from mqcore.model.rule import Rule
from mqcore.model.state import Monster, Player, Position, Turn
from mqcore.notation.seats import first_seats
from mqcore.rules.cards import is_identity
from mqcore.rules.engine.decide import advance
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.setup import start
from mqcore.rules.strength import monster_strength
from mqcore.storage.files.toml import parse_toml
from mqcore.storage.packs.load import load_pack
from mqcore.storage.packs.merge import merge
from tests.conformance.playthrough import check_groups, check_secrecy, checked_play
from tests.manual.test_cookbook import RECIPES

MORE = """
[monsters.snail]
level = 1
flee = 3
bad = [{ do = "gold", n = -1 }]

[monsters.hound]
level = 9
options = { flee.result = "never" }
bad = [{ do = "gold", n = -10 }]
"""
PACK = merge(load_pack(), parse_toml("\n".join([*RECIPES.values(), MORE]), "cookbook").tables)
OWN = [card for name, card in PACK.definition.items() if name not in load_pack().definition]
MONSTERS = [card.id for card in OWN if card.id in PACK.monster and card.id != "pit"]


def opening(monsters=(), level=5, table=(), hand=(), rival_hand=()):
    players = (
        Player("red", level, 4, 300, "cell", hand=hand, table=table, tags=("female",)),
        Player("blue", 1, 4, 300, "entrance", hand=rival_hand),
    )
    rooms = Room("entrance", (0, 0), Links()), Room("cell", (1, 0), Links())
    placed = tuple(Monster(name, "cell", "blue") for name in monsters)
    pack = with_two_of(table + hand)
    position = Position(players, rooms, Turn(1, "red"), placed)
    return start("pairs", first_seats(2), "weber", Options(), pack, position).state


@cache
def with_two_of(cards):
    items = [
        replace(item, copies=2, slot=item.slot and "accessory") if item.id in cards else item
        for item in PACK.items
    ]
    return replace(PACK, items=tuple(items))


def settled(state, action):
    """The events, with the first answer to each choice."""
    decision = advance(state, action)
    events = [*decision.events]
    while decision.state.choice:
        decision = advance(decision.state, legal_actions(decision.state)[0])
        events += decision.events
    return decision.state, events


@cache
def flight(monsters, level, table, die):
    """The monsters that are fought, whether Red gets away, and whose Bad Stuff comes."""
    state = opening(monsters, level, table)
    if state.fight is None:
        return frozenset(), True, frozenset()
    rolls = any(
        type(event) in (ev.FleeRolled, ev.DieCast) for event in advance(state, Flee("red", "west")).events
    )
    after, events = settled(state, Flee("red", "west", given=(die,) * rolls))
    is_bad = [
        event
        for event in events
        if getattr(event, "rule", None) in (Rule.FLEE_FAIL, Rule.CARDS_TARGET, Rule.CARDS_STEAL)
    ]
    return (
        frozenset(state.fight.monsters),
        after.fight is None,
        frozenset(filter(None, (event.cause.source for event in is_bad))),
    )


@pytest.mark.parametrize("table", [(), ("sneakers",)])
@pytest.mark.parametrize("level", [3, 5])
def test_a_flight_from_two_monsters_is_a_flight_from_each(level, table):
    outcomes = set()
    for pair in combinations(MONSTERS, 2):
        for die in (1, 2, 5):
            one, other = (flight((name,), level, table, die) for name in pair)
            expected = one[0] | other[0], one[1] and other[1], one[2] | other[2]
            assert flight(pair, level, table, die) == expected, (pair, die)
            outcomes.add((expected[1], len(expected[2])))
    assert outcomes >= {(True, 0), (False, 1), (False, 2)}


def test_a_monster_is_as_strong_beside_another_as_alone():
    for pair in combinations(MONSTERS, 2):
        together = opening(pair, table=("brawler",))
        for name in pair:
            alone = opening((name,), table=("brawler",))
            assert monster_strength(together, together.monster(name)) == monster_strength(
                alone, alone.monster(name)
            )


@pytest.mark.parametrize("shields", [("foil-hat", "foil-hat"), ("foil-hat", "charm"), ("charm", "charm")])
def test_one_curse_spends_one_shield(shields):
    table = tuple(card for card in shields if card in PACK.equipment)
    hand = tuple(card for card in shields if card not in PACK.equipment)
    state, _ = settled(
        opening(table=table, hand=hand, rival_hand=("lost-save",)), PlayCard("blue", "lost-save", "red")
    )
    assert (state.player("red").level, len(state.player("red").cards)) == (5, 1)


@pytest.mark.parametrize("ruleset", ["weber", "rulebook"])
def test_all_the_recipes_in_one_box_keep_every_invariant_and_secret(ruleset):
    own = {card.id for card in OWN}
    pack = replace(
        PACK,
        monsters=tuple(card for card in PACK.monsters if card.id in own),
        items=tuple(replace(card, copies=3) for card in PACK.items if card.id in own),
        abilities=tuple(card for card in PACK.abilities if card.id in own or is_identity(card)),
    )
    first = start(ruleset, first_seats(3), ruleset, replace(RULESETS[ruleset], cards_answer="all"), pack)
    check_secrecy(check_groups([first, *checked_play(first.state, Random(ruleset), 500)])[:150], "blue")
