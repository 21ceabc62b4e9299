import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mqcore.bots.expert import expert
from mqcore.bots.random import random
from mqcore.notation.seats import first_seats
from mqcore.rules.setup import start
from mqcore.storage.packs.load import load_pack
from tests.bots.games import opening, position, said, table_of
from tests.conformance import strategies

CARDS = """
rooms.crypt.at = [1, 0]
items.mail = { slot = "body", bonus = 14, copies = 2 }
items.smoke.effects = [{ do = "escape" }]
abilities.demotion = { kind = "curse", effects = [{ do = "levels", n = -1 }] }
abilities.moths = { kind = "curse", effects = [{ do = "lose", what = "body" }] }
abilities.bulk = { kind = "special", effects = [{ do = "enhance", n = 3, treasures = 1 }] }
"""
CHAMPION = 'level = 10, table = ["mail"]'


def plays(text, *after):
    table = table_of(position(CARDS + text), "expert")
    if after:
        table.game.do(*after)
    return said(table.step())


def test_it_fights_again_with_the_move_that_is_left():
    text = 'players.red = { at = "crypt", level = 5, table = ["mail"] }\nplayers.blue = {}\n'
    text += 'rooms.den.at = [2, 0]\nmonsters.rat = { level = 1, treasures = 5, at = "den" }'
    assert plays(text, "search [2]") == "red: go east"


def test_it_goes_for_a_boss_that_it_can_beat():
    assert plays(f'players.red = {{ at = "crypt", {CHAMPION} }}\nplayers.blue = {{}}') == "red: go west"


@pytest.mark.parametrize(("hand", "action"), [("[]", "red: flee west"), ('["smoke"]', "red: play smoke")])
def test_it_runs_from_a_hopeless_fight(hand, action):
    text = 'monsters.troll = { level = 29, at = "crypt" }\n'
    assert plays(text + f'players.red = {{ at = "crypt", hand = {hand} }}\nplayers.blue = {{}}') == action


@pytest.mark.parametrize(
    ("dice", "action"), [("6 vs 1", "red: play bulk on rat"), ("2 vs 1", "red: resolve")]
)
def test_it_enhances_a_monster_for_its_treasure_if_it_wins_all_the_same(dice, action):
    text = 'monsters.rat = { level = 2, at = "crypt" }\n'
    text += 'players.red = { at = "crypt", level = 4, hand = ["bulk"] }\nplayers.blue = {}'
    assert plays(text, f"roll [{dice}]") == action


def test_it_saves_a_lost_level_for_the_winning_round():
    text = f'players.red = {{ {CHAMPION} }}\nplayers.blue = {{ at = "crypt", hand = ["demotion"] }}'
    assert plays(text) == "red: roll"
    assert plays(text, "roll [6 vs 1]") == "blue: play demotion on red"
    assert plays(text, "roll [1 vs 6]") == "red: resolve"


def test_it_finds_by_trying_which_card_stops_the_win():
    text = f'players.red = {{ {CHAMPION} }}\nplayers.blue = {{ at = "crypt", hand = ["bulk", "moths"] }}'
    assert plays(text, "roll [6 vs 1]") == "blue: play moths on red"


@pytest.mark.parametrize(("hand", "action"), [("[]", "red: roll"), ('["demotion"]', "red: ask blue")])
def test_it_asks_for_a_partner_against_a_weak_boss_only_if_it_need_not_share(hand, action):
    text = f'players.red = {{ {CHAMPION}, hand = {hand} }}\nplayers.blue = {{ at = "crypt", level = 10 }}'
    assert plays(text) == action


def test_it_makes_a_joint_win_its_own():
    text = (
        f'players.red = {{ {CHAMPION}, hand = ["demotion"] }}\nplayers.blue = {{ at = "crypt", level = 10 }}'
    )
    assert plays(text, "ask blue", "blue: accept", "roll [3 3 vs 3]") == "red: play demotion on blue"


@pytest.mark.parametrize("rules", ["weber", "rulebook"])
def test_a_table_of_experts_finishes(rules):
    table = table_of(opening("sample", 2, rules).state, "expert")
    list(table.play(300))
    assert table.game.state.winners


def test_its_game_does_not_depend_on_the_order_of_hashes():
    script = "import mqcore; game = mqcore.Game.new(seed=3, pack='deep'); "
    script += "game.auto(bot='expert', turns=25); print(game.events[1:])"
    games = [
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    ]
    assert games[0] == games[1]
    assert b"RoundResolved" in games[0]


def erratic(view, legal, rng):
    return rng.choice([expert, expert, random])(view, legal, rng)


@settings(max_examples=settings.default.max_examples // 3)
@given(strategies.packs() | st.just(load_pack("deep")), strategies.options, st.integers(2, 4))
def test_it_plays_on_from_anywhere_with_any_pack_and_options(pack, options, players):
    table = table_of(start("seed", first_seats(players), "weber", options, pack).state, erratic)
    list(table.play(6))
    assert table.stop in ("over", "turns")
