"""What a scenario's tables state, and what they may not."""

import pytest
import tomli

from mqcore.languages import LANGS
from mqcore.model.dungeon import Links
from mqcore.model.errors import BadInput
from mqcore.model.state import Enhancer, Player, Turn, Use
from mqcore.scenario.judge import judge
from mqcore.scenario.load import parse_scenario, scenario_from
from mqcore.storage.packs.load import load_pack
from mqcore.text.errors import explain
from tests.scenario.sketch import line_of, position_of, sketch, verdict_of

TWO = "[players.red]\n[players.blue]\n"


def monsters(*bases):
    return "".join(
        f'[monsters.m{index}]\nlevel = 1\nat = "crypt"\n' + (f'base = "{base}"\n' if base else "")
        for index, base in enumerate(bases)
    )


def test_players_sit_in_the_files_order_with_the_starting_values():
    position = position_of("[players.green]\n[players.red]\n[options]\nsetup.gold = 50")
    assert position.players == (Player("green", 1, 4, 50, "entrance"), Player("red", 1, 4, 50, "entrance"))
    assert position.turn == Turn(1, "green")


def test_the_starting_health_gives_way_to_a_lower_limit():
    text = sketch(red='table = ["rags"]', tables='[items.rags]\nslot = "body"\nhealth = -1')
    assert position_of(text).players[0].health == 3


def test_what_is_defined_and_not_placed_is_in_reserve_with_its_spare_copies():
    position = position_of(sketch(red='hand = ["tonic", "axe"]', play='discards = ["huge"]\ndeck = ["horn"]'))
    assert position.players[0].hand == ("axe", "tonic")
    assert (position.discards, position.reserve) == (("huge",), ("axe", "axe", "bard"))


def test_the_seed_draws_from_the_deck_and_never_from_the_reserve():
    win = "red: fight [6 vs 1]"
    assert verdict_of(sketch(win, "expect red.hand == none")).passed
    assert verdict_of("seed = 1\n" + sketch(win, "expect red.hand == horn", play='deck = ["horn"]')).passed
    assert verdict_of(sketch("red: fight [6 vs 1 tonic]", "expect red.hand == tonic")).passed


def test_only_a_single_use_enhancer_lies_on_its_monster():
    troll = position_of(sketch(troll='enhancers = ["huge", "horn", "bard"]')).monsters[0]
    assert troll.enhancers == (Enhancer("huge", 10, 2), Enhancer("horn", 1), Enhancer("bard", -2))
    assert troll.cards == ("huge",)


def test_a_monsters_base_is_the_first_free_one_after_the_active_player():
    position = position_of(sketch(tables=monsters(None, None, "blue", None)))
    assert [(each.id, each.base) for each in position.monsters] == [
        ("m0", "blue"), ("m1", "red"), ("m2", "blue"), ("m3", "red"), ("troll", "blue"),
    ]  # fmt: skip


def test_a_link_named_by_one_neighbour_is_the_others_too():
    entrance, crypt = position_of(sketch(crypt='links = { west = "door", north = "wall" }')).rooms
    assert (entrance.links, crypt.links) == (Links(east="door"), Links(north="wall", west="door"))


@pytest.mark.parametrize(
    ("lines", "ransacked", "marker"),
    [
        ('marker = "ransacked"', 1, "ransacked"),
        ("ransacked = 2", 2, "ransacked"),
        ('marker = "looted"', 0, "looted"),
        ('marker = "looted"\nransacked = 2', 2, "looted"),
    ],
)
def test_a_room_has_a_marker_or_a_count_or_both(lines, ransacked, marker):
    crypt = position_of(sketch(crypt=lines)).rooms[1]
    assert (crypt.ransacked, crypt.marker) == (ransacked, marker)


def test_play_may_start_in_the_middle_of_anyones_turn():
    text = sketch(
        red='table = ["horn"]\nused = ["horn"]',
        blue='name = "Bo"\ntable = ["bard"]\nmoves = 1\nused = ["power", "buy-level"]',
        crypt="searched = true",
        play='turn = "Bo"\nnumber = 8',
    )
    used = (Use("red", "horn"), Use("blue", "bard"))
    assert position_of(text).turn == Turn(8, "blue", 2, ("crypt",), used, bought_level=True)


def test_move_can_have_been_spent_beyond_the_present_allowance():
    assert position_of(sketch(red="spent = 5")).turn.spent == 5


def test_the_boss_can_be_named():
    text = (
        '[players.red]\nlevel = 10\n[players.blue]\n[monsters.imp]\nlevel = 1\nat = "entrance"\nboss = true\n'
    )
    assert verdict_of(text + '[play]\nscript = "expect fight.monsters == imp and imp.strength == 20"').passed


def test_the_entrance_has_no_arrows_unless_the_file_says_so():
    def arrows(lines):
        return parse_scenario(TWO + lines).pack.room["entrance"].arrows

    assert arrows("") is None
    assert arrows("[rooms.entrance]") is None
    assert arrows('[rooms.entrance]\narrows = { red = "east" }').red == "east"
    assert arrows('[rooms.entrance]\nlike = "entrance"') == load_pack().room["entrance"].arrows is not None


def test_the_entrance_can_be_liked_in_a_pack_that_does_not_describe_it():
    text = sketch(tables='[rooms.entrance]\nlike = "entrance"\nfloor = ["axe"]')
    assert position_of(text).rooms[0].floor == ("axe",)


def test_like_starts_from_the_packs_card_and_a_table_alone_replaces_it():
    monster = next(each for each in load_pack().monsters if each.bad)
    liked = parse_scenario(f'{TWO}[monsters.{monster.id}]\nlike = "{monster.id}"\nlevel = 77')
    alone = parse_scenario(f"{TWO}[monsters.{monster.id}]\nlevel = 77")
    assert (liked.pack.monster[monster.id].level, liked.pack.monster[monster.id].bad) == (77, monster.bad)
    assert alone.pack.monster[monster.id].bad == ()


def test_placing_one_of_the_packs_monsters_without_like_says_to_add_it():
    monster = load_pack().monsters[0].id
    with pytest.raises(BadInput) as raised:
        parse_scenario(f'{TWO}[monsters.{monster}]\nat = "entrance"')
    assert f'like = "{monster}"' in explain(raised.value)


def test_options_take_dotted_or_quoted_keys_and_lie_over_any_ruleset():
    text = sketch(tables='[options]\npower.roll = "at-most"\n"flee.roll" = 3\nroam.wrap = false')
    options = verdict_of(text, "rulebook", ["flee.roll=2"]).options
    assert (options.power_roll, options.flee_roll, options.roam_wrap) == ("at-most", 2, False)
    assert options.help_dice == "one"


def test_case_width_names_and_thousands_do_not_matter():
    tidy = sketch("red: fight [6 vs 1]", red='gold = 1000\nhand = ["axe"]')
    typed = sketch("ＲＥＤ：  Fight ［６ VS １］", red='Gold = "1,000"\nHAND = ["Ａｘｅ"]')
    assert verdict_of(typed.replace("players.red", "Players.RED").replace("players.", "Players.")).events == (
        verdict_of(tidy).events
    )


def test_parsed_tables_give_the_same_game_as_their_text():
    text = sketch("red: fight", troll='enhancers = ["huge"]')
    assert judge(scenario_from(tomli.loads(text))).events == verdict_of(text).events


def test_the_default_seed_never_changes():
    assert verdict_of(TWO).state.seed == "scenario"
    assert parse_scenario("seed = 7\n" + TWO).seed == "7"


IMPOSSIBLE = {
    "a fourth base": (
        {"tables": monsters("blue", "blue", "blue")},
        "monsters.troll.base",
        "each colour has 3",
    ),
    "a seventh monster": ({"tables": monsters(*[None] * 6)}, "monsters.m5.base", "none is free"),
    "three weapons": ({"red": 'table = ["axe", "axe", "axe"]'}, "players.red.table", "too few hands"),
    "two rooms in a cell": ({"tables": "[rooms.hall]\nat = [1, 0]"}, "rooms.hall.at", "same cell"),
    "a room on the Entrance": ({"tables": "[rooms.hall]\nat = [0, 0]"}, "rooms.hall.at", "same cell"),
    "links that disagree": (
        {
            "crypt": 'links = { east = "door" }',
            "tables": '[rooms.hall]\nat = [2, 0]\nlinks = { west = "wall" }',
        },
        "rooms.crypt.links.east",
        "different kinds",
    ),
    "a monster nowhere": (
        {"tables": '[monsters.imp]\nlevel = 1\nbase = "red"'},
        "monsters.imp.base",
        "nowhere",
    ),
    "a monster in no room": (
        {"tables": '[monsters.imp]\nlevel = 1\nat = "void"'},
        "monsters.imp.at",
        "no room",
    ),
    "a room nowhere": ({"tables": '[rooms.hall]\nmarker = "looted"'}, "rooms.hall.marker", "nowhere"),
    "a player off the map": (
        {"blue": 'at = "hall"', "tables": "[rooms.hall]"},
        "players.blue.at",
        "not on the map",
    ),
    "a base of nobody's": ({"tables": monsters("green")}, "monsters.m0.base", "not playing"),
    "nobody's turn": ({"play": 'turn = "green"'}, "play.turn", "not playing"),
    "a card twice": ({"red": 'hand = ["tonic"]', "blue": 'hand = ["tonic"]'}, "players.blue.hand", "copies"),
    "a card in hand and deck": (
        {"red": 'hand = ["tonic"]', "play": 'deck = ["tonic"]'},
        "play.deck",
        "copies",
    ),
    "a card in hand and on a table": (
        {"red": 'hand = ["horn"]', "blue": 'table = ["horn"]'},
        "players.blue.table",
        "copies",
    ),
    "a card twice on a floor": ({"crypt": 'floor = ["tonic", "tonic"]'}, "rooms.crypt.floor", "copies"),
    "an enhancer twice": ({"troll": 'enhancers = ["huge", "huge"]'}, "monsters.troll.enhancers", "copies"),
    "two classes": (
        {"red": 'table = ["bard", "cook"]', "tables": '[abilities.cook]\nkind = "class"'},
        "players.red.table",
        "cook",
    ),
    "a looted Entrance": (
        {"tables": '[rooms.entrance]\nmarker = "looted"'},
        "rooms.entrance.marker",
        "never",
    ),
    "a living monster discarded": ({"play": 'discards = ["troll"]'}, "play.discards", "copies"),
    "a potion on the table": ({"red": 'table = ["tonic"]'}, "players.red.table", "cannot lie on a table"),
    "an ability on the floor": ({"crypt": 'floor = ["huge"]'}, "rooms.crypt.floor", "Only treasures"),
    "a dead player": ({"red": "health = 0"}, "players.red.health", "at least 1"),
    "too much Health": ({"red": "health = 5"}, "players.red.health", "at most 4"),
    "level 11": ({"blue": "level = 11"}, "players.blue.level", "from 1 to 10"),
    "too much Move": ({"red": "moves = 4"}, "players.red.moves", "at most 3"),
    "Move twice over": ({"red": "moves = 1\nspent = 2"}, "players.red.spent", "two ways"),
    "Move spent off turn": ({"blue": "moves = 1"}, "players.blue.moves", "red's turn"),
    "a level bought off turn": ({"blue": 'used = ["buy-level"]'}, "players.blue.used[0]", "red's turn"),
    "a power without a class": ({"red": 'used = ["power"]'}, "players.red.used[0]", "no class"),
    "a potion used again": ({"red": 'used = ["tonic"]'}, "players.red.used[0]", "reusable"),
    "an axe as enhancer": ({"troll": 'enhancers = ["axe"]'}, "monsters.troll.enhancers[0]", "not enhance"),
    "a Boss in the crypt": ({"troll": "boss = true"}, "monsters.troll.boss", "level 10"),
    "marker and count": ({"crypt": 'marker = "none"\nransacked = 1'}, "rooms.crypt.ransacked", "marker"),
    "a moved Entrance": ({"tables": "[rooms.entrance]\nat = [5, 5]"}, "rooms.entrance.at", "always at"),
    "a searched Entrance": (
        {"tables": "[rooms.entrance]\nsearched = true"},
        "rooms.entrance.searched",
        "never",
    ),
    "a room too far": ({"tables": "[rooms.hall]\nat = [10001, 0]"}, "rooms.hall.at[0]", "10,000"),
}


@pytest.mark.parametrize(("changes", "key", "cause"), IMPOSSIBLE.values(), ids=IMPOSSIBLE)
def test_an_impossible_position_names_its_key(changes, key, cause):
    with pytest.raises(BadInput) as raised:
        verdict_of(sketch(**changes))
    error = raised.value
    assert (error.file, error.key) == ("s.toml", key)
    assert error.line is not None
    assert cause in explain(error)
    assert len({explain(error, lang) for lang in LANGS}) == 2


TYPOS = [
    ({"top": 'questoin = "?"'}, "questoin", "questoin", "question"),
    ({"top": 'rules = "rulebok"'}, "rules", "rulebok", "rulebook"),
    ({"tables": "[players.gren]"}, "players.gren", "gren", "green"),
    ({"red": "helth = 2"}, "players.red.helth", "helth", "health"),
    ({"blue": 'at = "cript"'}, "players.blue.at", '"cript', "crypt"),
    ({"red": 'hand = [\n"axe",\n"tonik",\n]'}, "players.red.hand[1]", "tonik", "tonic"),
    ({"troll": 'enhansers = ["huge"]'}, "monsters.troll.enhansers", "enhansers", "enhancers"),
    ({"troll": 'enhancers = ["hugee"]'}, "monsters.troll.enhancers[0]", "hugee", "huge"),
    ({"crypt": 'links = { eats = "wall" }'}, "rooms.crypt.links.eats", "eats", "east"),
    ({"crypt": 'links = { east = "wal" }'}, "rooms.crypt.links.east", "wal", "wall"),
    ({"crypt": 'marker = "loted"'}, "rooms.crypt.marker", "loted", "looted"),
    ({"red": 'used = ["buy-levl"]'}, "players.red.used[0]", "levl", "buy-level"),
    ({"play": 'turn = "bleu"'}, "play.turn", "bleu", "blue"),
    ({"play": 'discard = ["axe"]'}, "play.discard", "discard", "discards"),
    ({"tables": "[options]\nflee.rol = 4"}, "options.flee.rol", "flee.rol", "flee.roll"),
    ({"tables": '[options]\n"help.dice" = "eech"'}, "options.help.dice", "eech", "each"),
    ({"tables": "[monster.imp]"}, "monster", "monster.imp", "monsters"),
]


@pytest.mark.parametrize(("changes", "key", "typo", "suggestion"), TYPOS, ids=[each[2] for each in TYPOS])
def test_a_typo_names_its_line_and_key_and_gets_a_suggestion(changes, key, typo, suggestion):
    text = sketch(**changes)
    with pytest.raises(BadInput) as raised:
        verdict_of(text)
    error = raised.value
    assert (error.line, error.key, error.suggestion) == (line_of(text, typo), key, suggestion)


def test_one_player_is_too_few():
    with pytest.raises(BadInput, match="needs 2 to 4 players"):
        parse_scenario("[players.red]")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (TWO + 'script = "red: end"', "Put the line [play] above it"),
        (TWO + "[players.ann]", 'name = "Ann"'),
        (TWO + 'class = "wizard"', 'table = ["axe"]'),
    ],
)
def test_a_natural_guess_at_the_format_is_told_the_right_form(text, advice):
    with pytest.raises(BadInput) as raised:
        parse_scenario(text)
    assert raised.value.line == 3
    assert advice in explain(raised.value)
