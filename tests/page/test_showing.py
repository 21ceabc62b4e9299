"""The page shows what the engine says."""

import re
from pathlib import Path

import pytest

from mqcore.model import events as ev
from mqcore.model.rule import Rule
from mqcore.rules.sums import all_paths
from mqcore.storage.log.reader import Log
from mqcore.text.breakdown import working
from mqcore.text.names import name_of
from mqcore.text.narrator import sentence
from mqcore.text.rulebook import rule_text
from tests.page.games import events_of, go, run, scenario_log, seq_of, write_page
from tests.page.touching import in_sight

READING = Path(__file__).with_name("reading.js").read_text("utf-8").partition("\n")[2]
SAMPLED = (
    ev.GameStarted, ev.GameEnded, ev.DiceRolled, ev.RoundResolved, ev.MonsterKilled, ev.MonsterAppeared,
    ev.MonsterRoamed, ev.MunchkinDied, ev.RoomMarked, ev.HelperJoined, ev.Boosted, ev.MoveSpent,
)  # fmt: skip

TIE = """
players.red = { level = 4, at = "crypt", table = ["lance"] }
players.blue = {}
rooms.crypt.at = [1, 0]
monsters.troll = { level = 5, at = "crypt" }
items.lance = { slot = "hand", options = { fight.compare = "at-least" } }
play.script = "red: fight [4 vs 3]"
"""
ROAMING = """
title = "Round the edge"

[options]
roam.refill = false

[players.red]
level = 3
table = ["stick"]

[players.blue]

[items.stick]
slot = "hand"
bonus = 2

[rooms.attic]
at = [0, 1]
arrows = { red = "east", blue = "south" }

[rooms.loft]
at = [1, 1]
arrows = { red = "east" }
marker = "looted"
floor = ["pebble"]

[rooms.eaves]
at = [-1, 1]

[items.pebble]

[monsters.troll]
level = 5
at = "attic"

[monsters.rat]
level = 6
at = "entrance"

[play]
script = '''
red: fight [6 vs 1]
red: end [red]
'''
"""


def check_against_get(tab, log, state, *flags):
    go(tab, state.seq)
    shown = tab.evaluate(READING)
    values = shown["values"]
    got = run("get", log, "--at", state.seq, *values, *flags).splitlines()
    assert values == dict(zip(values, got, strict=True)), f"at event {state.seq}"

    # Only these are not on the page as a value of their own.
    unshown = re.compile(
        r"game\.(seq|over|active|waiting)|.*\.floor" + ("" if state.fight else r"|fight\..*")
    )
    assert [
        path for path in map(str, all_paths(state)) if path not in values and not unshown.match(path)
    ] == []
    assert shown["cells"] == {room.id: list(room.at) for room in state.dungeon.rooms}
    assert shown["standing"] == {
        **{player.seat: player.at for player in state.players},
        **{monster.id: monster.at for monster in state.monsters},
    }
    shown["names"].pop("?", None)
    assert shown["names"] == {each: name_of(each, state, "en") for each in shown["names"]}


def test_the_page_equals_get_at_each_kind_of_event_whichever_way_it_jumps(visit, game, game_page):
    moments = list(Log(game).states())
    sample = []
    for kind in SAMPLED:
        states = [state for event, state in moments if isinstance(event, kind)]
        sample.append(states[len(states) * (1 + len(sample) % 3) // 4])
    tab = visit(game_page)
    for state in sample:
        check_against_get(tab, game, state)


def test_one_seats_page_equals_get_as_that_seat(visit, game):
    tab = visit(write_page(game, "blue.html", "--as", "blue"))
    check_against_get(tab, game, Log(game).state(300), "--as", "blue")
    assert tab.locator(".sheet.red .card-back").count() == len(Log(game).state(300).player("red").hand) > 0


@pytest.fixture
def roaming(tmp_path):
    return scenario_log(tmp_path, "roaming", ROAMING)


def test_a_fight_shows_its_terms_its_odds_and_the_dice_of_a_resolved_round(visit, roaming):
    tab = visit(write_page(roaming, "roaming.html"), f"#{events_of(roaming, ev.FightStarted)[0].seq}")
    assert tab.locator("#fight .terms li").all_text_contents() == ["level3", "Stick+2", "level6"]
    # One behind, so Red's die must beat the rat's by 2: 10 of 36.
    assert tab.inner_text(".odds b") == "27.8%"
    assert tab.locator("#fight .die.due").count() == 2

    go(tab, events_of(roaming, ev.FightEnded)[0].seq)
    assert tab.locator(".score b").all_inner_texts() == ["11", "7"]
    assert [die.locator("circle").count() for die in tab.locator("#fight .die").all()] == [6, 1]
    go(tab, events_of(roaming, ev.TurnEnded)[0].seq)
    assert tab.is_hidden("#fight")


def test_the_map_shows_lettered_arrows_what_lies_in_a_room_and_a_path_round_the_edge(visit, roaming):
    roamed = next(event for event in events_of(roaming, ev.MonsterRoamed) if event.monster == "troll")
    tab = visit(write_page(roaming, "roaming.html"), f"#{roamed.seq}")
    arrows = tab.locator('.room[data-card="attic"] .arrow').all()
    assert [(each.text_content(), each.get_attribute("data-side")) for each in arrows] == [
        ("R", "east"),
        ("B", "south"),
    ]
    # From the attic through the loft and off the east edge; then in from the west, to the eaves.
    way = tab.get_attribute('.path[data-who="troll"] .way', "d")
    assert way == "M0 -194L200 -194L356 -194M-356 -194L-200 -194"

    tab.click('.room[data-card="loft"]')
    assert tab.inner_text('[data-path="loft.floor"]') == "Pebble"
    assert "looted" in tab.inner_text("#card")
    tab.keyboard.press("Escape")
    go(tab, roamed.seq - 1)
    assert tab.locator('.path[data-who="troll"]').count() == 0


def test_a_line_of_the_story_opens_its_rule_its_working_and_its_cause(visit, game, game_page):
    event, state = next(each for each in Log(game).states() if isinstance(each[0], ev.RoundResolved))
    tab = visit(game_page, f"#{event.seq - 2}")
    tab.click(f'[data-line="{event.seq}"]')
    assert tab.inner_text("#sentence") == tab.inner_text(".current .text") == sentence(event, state)
    assert tuple(tab.locator(".working li").all_inner_texts()) == working(event, state)
    assert f"Stated {rule_text(Rule.FIGHT_COMPARE).stated}" in tab.inner_text(".rule")

    tab.click(".rule a")
    tab.wait_for_selector(f'.current [data-line="{event.cause.seq}"]')
    assert tab.inner_text(".rule h3 code") == "fight.compare"
    tab.keyboard.press("r")
    assert tab.locator(".rule").count() == 0


def test_a_rule_that_is_an_option_gives_this_games_value(visit, tmp_path):
    run("new", log := tmp_path / "rich.jsonl", "--seed", 1, "--set", "turn.charity=1")
    run("do", log, "end")
    tab = visit(write_page(log, "rich.html"), f"#{events_of(log, ev.CharityOpened)[0].seq}")
    tab.keyboard.press("r")
    assert "In this game turn.charity = 1" in tab.inner_text(".rule")
    assert "beyond 1 go" in tab.inner_text(".rule")
    assert "beyond 5" not in tab.inner_text(".rule")


def test_a_rule_that_a_card_changes_is_given_as_the_card_has_it(visit, tmp_path):
    log = scenario_log(tmp_path, "tie", TIE)
    (resolved,) = events_of(log, ev.RoundResolved)
    page = write_page(log, "tie.html")
    for seq in (resolved.seq, resolved.cause.seq):
        tab = visit(page, f"#{seq}")
        tab.keyboard.press("r")
        said = tab.inner_text(".rule")
        assert "Because of Lance: The munchkins win with the higher total, and also on a tie." in said
        assert "A tie loses" not in said
        assert "fight.compare = greater" not in said


def test_the_timeline_marks_every_turn_fight_and_death_over_each_seats_levels(visit, game, game_page):
    tab = visit(game_page)
    tab.wait_for_selector("#chart .levels", state="attached")

    def marks(selector, letter="M"):
        paths = tab.eval_on_selector_all(selector, "paths => paths.map(path => path.getAttribute('d'))")
        return "".join(paths).count(letter)

    assert marks(".band") == len(events_of(game, ev.TurnStarted))
    assert marks(".fight-spans") == len(events_of(game, ev.FightStarted))
    assert marks(".death-ticks") == len(events_of(game, ev.MunchkinDied)) > 0
    assert tab.evaluate("getComputedStyle(document.querySelector('.fight-sign.won')).stroke") != "none"
    changes = [event for event in events_of(game, ev.LevelChanged) if event.seat == "blue" and event.by]
    assert marks(".levels.blue", "V") == len(changes)
    dashes = tab.eval_on_selector_all(
        "#chart > .levels", "lines => lines.map(l => l.getAttribute('stroke-dasharray'))"
    )
    assert len(set(dashes)) == 3


def test_the_chinese_page_has_no_english_but_names_ids_and_keys(visit, game):
    tab = visit(write_page(game, "zh.html", "--lang", "zh-TW"), f"#{events_of(game, ev.DiceRolled)[9].seq}")
    tab.keyboard.press("r")
    assert seq_of(tab) > 0
    text = tab.evaluate(
        """() => {
          for (const each of document.querySelectorAll("code, kbd, script, style, noscript")) each.remove();
          const labels = [...document.querySelectorAll("[title], [aria-label]")];
          const said = labels.map((each) => `${each.title ?? ""} ${each.ariaLabel ?? ""}`);
          return [document.title, document.body.textContent, ...said].join(" ");
        }"""
    )
    allowed = {"Ann", "Bo", "weber", "plain", "rulebook", "Shift", "KTV"}
    assert set(re.findall("[A-Za-z]{2,}", text)) <= allowed
    assert tab.get_attribute("html", "lang") == "zh-TW"


def test_the_badge_shows_the_monster_die_as_it_was_last_rolled_for_any_reason(visit, seven):
    tab = visit(seven, "#114")
    assert (tab.inner_text("#monster-die .badge"), tab.get_attribute("#panned", "class")) == (
        "P",
        "rolled-purple",
    )
    go(tab, 115)
    assert tab.inner_text("#sentence") == "The monster die shows yellow."
    assert (tab.inner_text("#monster-die .badge"), tab.get_attribute("#panned", "class")) == ("Y", "")


def test_the_monsters_turn_has_one_heading_and_the_monster_that_moves_stands_out(visit, seven):
    tab = visit(seven, "#1075")
    assert tab.inner_text('li:has([data-line="1073"]) h2') == "The monsters' turn"
    assert (tab.inner_text("#turn"), tab.inner_text("#action")) == ("Turn 19: the monsters", "")
    assert tab.get_attribute(".token.named", "data-who") == "landlord"
    assert seven.read_text("utf-8").count(">The monsters' turn</h3>") == 24


def test_a_laptop_shows_the_verdict_of_a_long_fight_and_every_monster(visit, seven):
    tab = visit(seven, "#1443", size=(1280, 800))
    assert [in_sight(each) for each in tab.locator(".verdict, .monster-entry").all()] == [True] * 8


CARDS = """
rules = "rulebook"
options = { cards.races = 2 }
players.blue = { level = 2 }
items.club = { slot = "hand", bonus = 1 }
items.tonic = { effects = [{ do = "heal", n = 1 }] }
abilities.elf = { kind = "race" }
abilities.dwarf = { kind = "race" }
rooms.crypt = { at = [1, 0] }
house.toll = { name = "Toll", triggers = [{ on = "enter", effects = [{ do = "gold", n = -50 }] }] }
play = { turn = "red", script = "red: go east" }

[players.red]
tags = ["female"]
table = ["elf", "dwarf", "stake"]
spares = ["club"]
belt = ["tonic"]

[items.stake]
slot = "hand"
conditional = [{ if = "fight.monster-tags has undead", bonus = 3 }]

[monsters.ghoul]
level = 4
at = "crypt"
tags = ["undead"]
conditional = [{ race = "elf", bonus = 2 }]
"""


def test_the_page_knows_conditions_triggers_tags_stowed_cards_and_house_rules(visit, tmp_path):
    log = scenario_log(tmp_path, "cards", CARDS)
    tab = visit(write_page(log, "cards.html"))
    for _, state in Log(log).states():
        check_against_get(tab, log, state)
    assert tab.locator("#fight .terms li").all_text_contents() == [
        "level1",
        "Stake (against anything undead)+3",
        "level4",
        "Ghoul (against any Elf)+2",
    ]
    tab.click("#fight h3 [data-card=ghoul]")
    assert tab.inner_text("#card .tag") == "undead"
    tab.keyboard.press("Escape")
    tab.click("#middle .chip")
    assert "50 gold" in tab.inner_text("#card")
    tab.keyboard.press("Escape")
    go(tab, events_of(log, ev.TriggerFired)[0].seq)
    assert tab.inner_text("#sentence") == "Toll acts when Red enters a room."
