"""`sensible` and the card language. Each case has a twin in which the same card is better left alone."""

import pytest

from mqcore import Game
from tests.bots.games import position, said, table_of
from tests.wide import WIDE

ROOMS = "rooms.crypt.at = [1, 0]\n"
GEAR = """
items.knife = { slot = "hand", bonus = 1 }
items.maul = { slot = "two-hands", bonus = 5 }
items.cap = { slot = "head", bonus = 2 }
items.junk.value = 100
"""


def plays(text, *after, n=1, blue="{}"):
    table = table_of(position(f"{text}\n{ROOMS}{GEAR}players.blue = {blue}\n"))
    if after:
        table.game.do(*after)
    actions = [said(table.step()) for _ in range(n)]
    return actions if n > 1 else actions[0]


def fight(red, troll="", level=3):
    monster = f'monsters.troll = {{ level = {level}, at = "crypt"{troll and ", " + troll} }}\n'
    return f'options.help.max = 0\n{monster}players.red = {{ at = "crypt", level = 3, {red} }}\n'


@pytest.mark.parametrize(("tag", "action"), [("undead", "red: play relic"), ("furry", "red: resolve")])
def test_it_plays_a_boost_only_if_its_condition_holds(tag, action):
    text = 'items.relic.effects = [{ do = "boost", n = 5, if = "fight.monster-tags has undead" }]\n'
    assert plays(text + fight('hand = ["relic"]', f'tags = ["{tag}"]'), "roll [2 vs 4]") == action


@pytest.mark.parametrize(("tag", "action"), [("undead", "red: roll"), ("furry", "red: flee west")])
def test_it_does_not_stay_for_a_card_that_will_not_work(tag, action):
    text = 'items.relic.effects = [{ do = "boost", n = 20, if = "fight.monster-tags has undead" }]\n'
    assert plays(text + fight('hand = ["relic"]', f'tags = ["{tag}"]', level=12)) == action


@pytest.mark.parametrize(("own", "goes"), [("[]", True), ('["tasty"]', False)])
def test_it_foresees_a_monsters_bonus_against_it(own, goes):
    text = 'monsters.troll = { level = 1, treasures = 4, at = "crypt", '
    text += 'conditional = [{ if = "self.tags has tasty", bonus = 20 }] }\n'
    assert (plays(text + f"players.red = {{ level = 8, tags = {own} }}") == "red: go east") == goes


@pytest.mark.parametrize(("gold", "wears"), [(200, True), (-200, False)])
def test_it_wears_what_has_a_good_trigger(gold, wears):
    trigger = f'{{ on = "win", effects = [{{ do = "gold", n = {gold} }}] }}'
    text = f'items.charm = {{ slot = "accessory", triggers = [{trigger}] }}\n'
    assert (plays(text + 'players.red.hand = ["charm"]') == "red: equip charm") == wears


@pytest.mark.parametrize(("result", "wears"), [("always", True), ("never", False)])
def test_it_wears_what_changes_an_option_for_the_better(result, wears):
    text = f'items.boots = {{ slot = "feet", options = {{ flee.result = "{result}" }} }}\n'
    assert (plays(text + 'players.red.hand = ["boots"]') == "red: equip boots") == wears


def test_it_curses_the_leader_with_a_bad_trigger():
    text = 'abilities.leech.kind = "curse"\n'
    text += 'abilities.leech.triggers = [{ on = "turn-start", effects = [{ do = "hurt" }] }]\n'
    assert plays(text + 'players.red.hand = ["leech"]', blue="{ level = 9 }") == "red: play leech on blue"


@pytest.mark.parametrize(("option", "action"), [("over", "red: play sip"), ("at-least", "red: resolve")])
def test_it_spends_nothing_on_a_tie_that_wins(option, action):
    text = f'house.ties.options = {{ fight.compare = "{option}" }}\n'
    text += 'items.sip.effects = [{ do = "boost", n = 2 }]\n'
    assert plays(text + fight('hand = ["sip"]'), "roll [3 vs 3]") == action


@pytest.mark.parametrize(("result", "action"), [("roll", "red: flee west"), ("never", "red: roll")])
def test_it_does_not_try_to_flee_what_cannot_be_fled(result, action):
    assert plays(fight("health = 1", f'options = {{ flee.result = "{result}" }}', level=7)) == action


def with_rage(cost, red):
    rage = f'{{ when = "fight", times = 2, cost = [{cost}], effects = [{{ do = "boost", n = 2 }}] }}'
    return f'abilities.brute = {{ kind = "class", uses.rage = {rage} }}\n' + fight(
        f'{red}, table = ["brute"]'
    )


def test_it_pays_for_a_use_as_often_as_it_takes_to_win_with_what_it_least_needs():
    text = with_rage('{ do = "lose", from = "hand" }', 'hand = ["cap", "junk", "knife"]')
    assert plays(text, "roll [1 vs 4]", n=5) == [
        "red: use rage", "red: choose junk", "red: use rage", "red: choose knife", "red: resolve",
    ]  # fmt: skip


@pytest.mark.parametrize("dice", ["6 vs 1", "1 vs 6"])
def test_it_pays_for_no_use_that_would_change_nothing(dice):
    assert plays(with_rage('{ do = "gold", n = -100 }', "gold = 900"), f"roll [{dice}]") == "red: resolve"


@pytest.mark.parametrize(("price", "uses"), [(300, True), (2000, False)])
def test_it_takes_a_rooms_use_only_at_a_fair_price(price, uses):
    text = f'rooms.gym = {{ at = [0, 1], uses.train = {{ cost = [{{ do = "gold", n = -{price} }}], '
    text += 'effects = [{ do = "levels", n = 1 }] } }\nplayers.red = { at = "gym", gold = 2000 }'
    assert (plays(text) == "red: use train") == uses


def test_it_steals_the_best_item_from_whoever_has_any():
    text = 'abilities.filch = { kind = "special", effects = [{ do = "steal", what = "item" }] }\n'
    text += 'players.red.hand = ["filch"]\nplayers.green = {}'
    stolen = plays(text, n=2, blue='{ table = ["cap", "maul"] }')
    assert stolen == ["red: play filch on blue", "red: choose maul"]
    assert "filch" not in plays(text)


@pytest.mark.parametrize(("health", "row"), [(4, "blood"), (1, "coin")])
def test_it_chooses_the_lesser_evil(health, row):
    text = 'abilities.toll = { kind = "curse", effects = [{ do = "choose", between = '
    text += '{ blood = [{ do = "hurt" }], coin = [{ do = "gold", n = -600 }] } }] }\n'
    text += f"players.red = {{ health = {health}, gold = 600 }}"
    assert plays(text, "blue: play toll on red", blue='{ hand = ["toll"] }') == f"red: choose {row}"


def test_it_recovers_the_best_card():
    text = 'abilities.dig = { kind = "special", effects = [{ do = "recover", what = "item" }] }\n'
    text += 'players.red = { gold = 1000, hand = ["dig", "junk", "knife", "maul"] }'
    assert plays(text, "buy-level junk knife maul", "play dig") == "red: choose maul"


@pytest.mark.parametrize(("harm", "answer"), [('"levels", n = -1', "ward"), ('"gold", n = -10', "none")])
def test_it_answers_a_curse_that_is_worth_a_card(harm, answer):
    text = f'abilities.hex = {{ kind = "curse", effects = [{{ do = {harm} }}] }}\n'
    text += 'items.ward = { when = "cursed", effects = [{ do = "cancel" }] }\n'
    text += 'players.red = { level = 5, hand = ["ward"] }'
    assert plays(text, "blue: play hex on red", blue='{ hand = ["hex"] }') == f"red: choose {answer}"


def test_it_answers_a_failed_escape():
    text = 'items.rope = { when = "caught", effects = [{ do = "cancel" }] }\n'
    assert plays(text + fight('hand = ["rope"]', level=19), "flee west [1]") == "red: choose rope"


@pytest.mark.parametrize(("extra", "stows"), [(', "a", "a"', True), ("", False)])
def test_it_stows_only_what_charity_would_take(extra, stows):
    text = 'rules = "rulebook"\nabilities.a = { kind = "special", copies = 9 }\n'
    text += f'players.red = {{ hand = ["knife", "a", "a", "a"{extra}], table = ["maul"] }}'
    assert (plays(text) == "red: stow knife") == stows


def test_it_makes_room_in_the_backpack_for_a_better_spare_and_wears_one_when_it_can():
    text = 'rules = "rulebook"\nabilities.a = { kind = "special", copies = 9 }\n'
    text += 'items.axe = { slot = "two-hands", bonus = 4 }\nitems.fork = { slot = "hand", bonus = 2 }\n'
    packed = 'hand = ["axe", "a", "a", "a", "a", "a"], spares = ["fork", "knife"], table = ["maul"]'
    assert plays(text + f"players.red = {{ {packed} }}", n=2) == ["red: unstow knife", "red: stow axe"]
    assert plays(text + 'players.red.spares = ["axe"]') == "red: equip axe"


@pytest.mark.parametrize(("slot", "wields"), [("hand", True), ("two-hands", False)])
def test_it_does_not_wield_what_would_fall_straight_back(slot, wields):
    text = f'items.trap = {{ slot = "{slot}", bonus = 9, extra-hands = -1 }}\nplayers.red.hand = ["trap"]'
    assert (plays(text) == "red: equip trap") == wields


WALLED_IN = """pack = "none"
rooms.entrance.links = { north = "wall", east = "wall", south = "wall", west = "wall" }
rooms.crypt = { at = [1, 0], floor = ["junk"] }
items.junk.value = 100
players = { red = {}, blue = {} }
"""


@pytest.mark.parametrize(("cost", "action"), [(1, "red: go east"), (0, "red: end")])
def test_it_walks_through_a_wall_if_it_can(cost, action):
    assert said(table_of(position(f"options.move.wall = {cost}\n{WALLED_IN}")).step()) == action


def test_it_explores_on_when_only_further_copies_of_rooms_are_left():
    game = Game.new(pack=WIDE, seed=5)
    game.auto(turns=8)
    assert "cave-2" in game.state.dungeon.room
