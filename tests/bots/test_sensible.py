from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from mqcore.bots.random import random
from mqcore.bots.sensible import sensible
from mqcore.model.effects import Move
from mqcore.model.options import RULESETS
from mqcore.notation.seats import first_seats
from mqcore.rules.setup import start
from mqcore.storage.packs.load import load_pack
from tests.bots.games import opening, position, said, table_of
from tests.conformance import strategies

CRYPT = "rooms.crypt.at = [1, 0]\n"
CARDS = """
items.knife = { slot = "hand", bonus = 1 }
items.maul = { slot = "two-hands", bonus = 5 }
items.junk.value = 600
items.sip.effects = [{ do = "boost", n = 2 }]
items.gulp.effects = [{ do = "boost", n = 6 }]
items.smoke.effects = [{ do = "escape" }]
abilities.demotion = { kind = "curse", effects = [{ do = "levels", n = -1 }] }
"""


def plays(text, n=1, after=()):
    table = table_of(position(CRYPT + CARDS + text))
    for action in after:
        table.game.do(action)
    return [said(table.step()) for _ in range(n)]


def troll(level):
    return f'monsters.troll = {{ level = {level}, treasures = 2, at = "crypt" }}\n'


def test_it_puts_a_weapon_away_to_make_room_for_a_better():
    text = 'players.red = { hand = ["maul"], table = ["knife"] }\nplayers.blue = {}'
    assert plays(text, 2) == ["red: unequip knife", "red: equip maul"]


def test_it_explores():
    assert plays("players.red.level = 5\nplayers.blue = {}") == ["red: go north"]


def test_it_buys_a_level_with_what_it_cannot_use():
    text = 'players.red = { gold = 400, hand = ["junk", "sip"] }\nplayers.blue = {}'
    assert plays(text) == ["red: buy-level junk"]


def test_it_shops_for_health_when_it_is_near_death():
    text = 'players.red = { at = "inn", health = 1 }\nplayers.blue = {}\n'
    text += 'rooms.inn = { at = [0, 1], deals.bed = { price = 100, effects = [{ do = "heal", n = 3 }] } }'
    assert plays(text) == ["red: deal bed"]


def test_it_asks_for_help_and_keeps_its_promise():
    text = troll(9) + 'players.red = { at = "crypt", level = 3 }\nplayers.blue.level = 8'
    assert plays(text, 2) == ["red: ask blue treasure 1", "blue: accept"]
    won = ["red: ask blue treasure 1", "blue: accept", "red: fight [6 6 vs 1 junk maul]"]
    assert plays(text, 2, won) == ["red: give junk to blue", "red: done"]


def test_it_does_not_help_the_leader():
    text = troll(12) + 'players.red = { at = "crypt", level = 9 }\nplayers.blue.level = 8'
    assert plays(text, 2) == ["red: ask blue treasure 1", "blue: decline"]


@pytest.mark.parametrize(("hand", "action"), [("[]", "red: flee west"), ('["smoke"]', "red: play smoke")])
def test_it_runs_from_a_hopeless_fight(hand, action):
    assert plays(troll(19) + f'players.red = {{ at = "crypt", hand = {hand} }}\nplayers.blue = {{}}') == [
        action
    ]


@pytest.mark.parametrize("health", [1, 2, 3, 4])
@pytest.mark.parametrize("bad", ['"gold", n = -900', '"lose", what = "weapon"', '"levels", n = -2', '"kill"'])
def test_no_bad_stuff_keeps_it_in_a_fight_that_it_cannot_win(bad, health):
    text = f'monsters.troll = {{ level = 26, at = "crypt", bad = [{{ do = {bad} }}, {{ do = {bad} }}] }}\n'
    text += f'players.red = {{ at = "crypt", level = 9, health = {health}, gold = 900, table = ["maul"] }}\n'
    assert plays(text + "players.blue = {}") == ["red: flee west"]


def test_it_flees_two_strong_monsters_though_their_bad_stuff_is_dear():
    text = 'monsters.typhoon = { like = "typhoon", at = "crypt" }\n'
    text += 'monsters.were-salesman = { like = "were-salesman", at = "crypt" }\n'
    text += 'players.red = { at = "crypt", level = 9, health = 3, gold = 1100, '
    text += 'table = ["baguette", "head-torch", "laundry-pole", "octopod"] }\nplayers.blue = {}'
    assert plays("options.help.max = 0\n" + text) == ["red: flee west"]


CHUTE = 'enter = [{ do = "move" }]'
WALLED = 'links = { north = "wall", south = "wall", west = "wall" }'


def test_it_does_not_make_for_a_room_that_will_put_it_out():
    text = f'rooms.chute = {{ at = [0, 1], search = 9, floor = ["maul", "gulp"], {CHUTE} }}\n'
    assert plays(text + "players.red = {}\nplayers.blue = {}") != ["red: go north"]


def test_it_rides_a_chute_to_where_it_wants_to_be():
    text = f"rooms.chute = {{ at = [-1, 0], {CHUTE} }}\nrooms.den = {{ at = [-2, 0], {WALLED} }}\n"
    text += 'items.mail = { slot = "body", bonus = 16 }\n'
    text += 'players.red = { at = "den", level = 10, table = ["mail"] }\nplayers.blue = {}\n'
    assert plays(text, 2) == ["red: go east", "red: choose entrance"]


@pytest.mark.parametrize("every", [2, 3])
def test_rooms_that_move_whoever_enters_do_not_hold_it_up(every):
    core = load_pack()
    chutes = core.decks["room"][::every]
    rooms = [replace(room, enter=(Move(),)) if room.id in chutes else room for room in core.rooms]
    pack = replace(core, rooms=tuple(rooms))
    table = table_of(start("chutes", first_seats(3), "weber", RULESETS["weber"], pack).state)
    list(table.play(300))
    assert table.stop == "over"


@pytest.mark.parametrize(
    ("dice", "action"),
    [("4 vs 3", "red: resolve"), ("3 vs 4", "red: play sip"), ("1 vs 4", "red: play gulp")],
)
def test_it_spends_the_least_card_that_wins_once_the_dice_are_down(dice, action):
    text = troll(3) + 'players.red = { at = "crypt", level = 3, hand = ["sip", "gulp"] }\nplayers.blue = {}'
    assert plays(text, 1, [f"red: roll [{dice}]"]) == [action]


@pytest.mark.parametrize(("level", "action"), [(2, "red: resolve"), (9, "blue: play gulp on troll")])
def test_it_hinders_only_a_player_who_is_near_winning(level, action):
    text = troll(level) + f'players.red = {{ at = "crypt", level = {level} }}\nplayers.blue.hand = ["gulp"]'
    assert plays(text, 1, ["red: roll [6 vs 1]"]) == [action]


def test_it_curses_a_player_who_is_about_to_win():
    text = 'players.red.hand = ["demotion"]\nplayers.blue.level = 5\n'
    text += 'players.green = { level = 10, at = "crypt" }'
    assert plays(text) == ["red: play demotion on green"]


@pytest.mark.parametrize(("table", "goes"), [('["maul", "mail"]', True), ("[]", False)])
def test_it_goes_for_the_boss_when_it_is_strong_enough(table, goes):
    text = f'players.red = {{ at = "crypt", level = 10, table = {table} }}\nplayers.blue = {{}}\n'
    assert (plays(text + 'items.mail = { slot = "body", bonus = 6 }') == ["red: go west"]) == goes


@pytest.mark.parametrize("rules", RULESETS)
def test_a_sample_of_games_is_won_in_good_time(rules):
    lengths = []
    for players in (2, 3, 4):
        table = table_of(opening("sample", players, rules).state)
        list(table.play(400))
        assert (table.stop, bool(table.game.state.winners)) == ("over", True)
        lengths.append(table.game.state.turn.number)
    assert 30 <= median(lengths) <= 120


def test_it_takes_over_from_a_person_who_promised_too_much():
    text = troll(19) + 'players.red.at = "crypt"\nplayers.blue = {}\nplayers.green.level = 10\n'
    text += 'players.green.table = ["maul"]'
    assert plays(text, 1, ["red: ask blue treasure 9", "blue: accept"]) == ["red: ask green"]


def erratic(view, legal, rng):
    """Leads the sensible bot into positions that it would never get into by itself."""
    return rng.choice([sensible, sensible, random])(view, legal, rng)


@settings(max_examples=settings.default.max_examples // 2)
@given(strategies.packs() | st.just(load_pack()), strategies.options, st.integers(2, 4))
def test_the_bots_play_on_from_anywhere_with_any_pack_and_options(pack, options, players):
    table = table_of(start("seed", first_seats(players), "weber", options, pack).state, erratic)
    list(table.play(6))
    assert table.stop in ("over", "turns")
