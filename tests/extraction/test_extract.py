import json
from pathlib import Path
from random import Random

import pytest
import tomli
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import mqcore.scenario.extract.stretch as stretches
from mqcore.model.errors import BadInput
from mqcore.model.options import RULESETS
from mqcore.notation.seats import first_seats
from mqcore.rules.setup import start
from mqcore.rules.sums import all_paths
from mqcore.scenario.extract.extract import extract
from mqcore.scenario.judge import judge
from mqcore.scenario.load import parse_scenario
from mqcore.storage.log.reader import Log
from mqcore.storage.log.writer import create_log
from mqcore.storage.packs.load import load_pack
from tests.conformance import strategies
from tests.conformance.playthrough import random_play
from tests.log.games import spawn
from tests.scenario.sketch import sketch


def random_log(folder, ruleset, options, pack, players, seed, actions):
    opening = start(str(seed), first_seats(players), ruleset, options, pack)
    played = [
        event for *_, each in random_play(opening.state, Random(seed), actions) for event in each.events
    ]
    create_log(folder / "game.jsonl", [*opening.events, *played], force=True)
    return Log(folder / "game.jsonl")


def check_stretch(log, data):
    end = log.state()
    last = end.seq
    first = data.draw(st.integers(0, last))
    to = data.draw(st.integers(first, min(last, first + 300)))
    if end.over and last == next(log.groups()).events[-1].seq:
        with pytest.raises(BadInput, match="over before"):
            extract(log, start=first, to=to)
        return
    made = extract(log, start=first, to=to)
    assert made.end >= to or made.actions == 0
    # Another seed shows that nothing is left to chance.
    scenario = parse_scenario('seed = "another"\n' + made.text)
    # A random pack has parts that can never act, which would keep the scenario from a ruling.
    verdict = judge(replace(scenario, notices=()))
    assert verdict.passed
    for ours, theirs in (
        (verdict.opening.state, log.state(made.start)),
        (verdict.state, log.state(made.end)),
    ):
        for path in all_paths(theirs):
            assert str(path) == "game.seq" or path.read(ours) == path.read(theirs), path
    later = [state for _, state in log.states(first) if state.seq > made.start]
    group_ends = {group.events[-1].seq for group in log.groups(first, through=True)}
    assert not any(state.seq in group_ends and stretches.can_be_stated(state) for state in later)


@settings(max_examples=settings.default.max_examples // 2, phases=[Phase.generate])
@given(
    st.sampled_from(list(RULESETS)),
    st.integers(2, 4),
    st.sampled_from([1, 9]),
    st.integers(0, 999),
    st.data(),
)
def test_any_stretch_of_a_random_game_passes_judge(tmp_path_factory, ruleset, players, level, seed, data):
    options = replace(RULESETS[ruleset], setup_level=level)
    check_stretch(
        random_log(tmp_path_factory.mktemp("x"), ruleset, options, load_pack(), players, seed, 400), data
    )


@pytest.mark.filterwarnings("ignore:The scenario will get no ruling")
@settings(max_examples=settings.default.max_examples // 2, phases=[Phase.generate])
@given(strategies.packs(), strategies.options, st.integers(2, 4), st.integers(0, 999), st.data())
def test_so_does_one_with_any_pack_and_options(tmp_path_factory, pack, options, players, seed, data):
    check_stretch(random_log(tmp_path_factory.mktemp("x"), "weber", options, pack, players, seed, 100), data)


@pytest.fixture
def game(mq):
    mq("new", "game.jsonl", "--seats", 'red=Ann "A" \\ Lee,blue,green,yellow', "--seed", "7")
    mq("auto", "game.jsonl")
    return Log("game.jsonl")


def test_a_start_inside_setup_moves_forward_to_the_first_turn(mq, game):
    made = json.loads(mq("extract", "game.jsonl", "--from", 3, "--to", 60, "-o", "cut.toml", "--json").stdout)
    assert made["from"] == next(game.groups()).events[-1].seq
    assert "# Observed, not endorsed" in Path("cut.toml").read_text()
    mq("judge", "cut.toml")
    assert "--force" in mq("extract", "game.jsonl", "--from", 3, "-o", "cut.toml", status=2).stderr
    assert (
        "log itself"
        in mq("extract", "game.jsonl", "--from", 3, "-o", "game.jsonl", "--force", status=2).stderr
    )


def test_a_game_that_ends_in_its_setup_has_no_position_to_start_from(mq):
    doom = "triggers = [{ on = 'drawn', effects = [{ do = 'kill', who = 'all' }] }]"
    Path("doom.toml").write_text(f"[abilities.doom]\nkind = 'curse'\n{doom}\n")
    mq("new", "game.jsonl", "--players", 2, "--pack", "doom.toml", "--set", "setup.abilities=0")
    assert "over before" in mq("extract", "game.jsonl", "--from", 0, "-o", "cut.toml", status=2).stderr


@pytest.mark.parametrize("shrink", [(), ("--shrink", "game.over == true")])
def test_a_game_that_opens_with_the_plain_boss_can_be_cut(mq, shrink):
    Path("bare.toml").write_text("[items.axe]\nslot = 'hand'\ncopies = 9\n")
    settings = ("--set", "setup.level=10", "--set", "boss.level=5")
    mq("new", "game.jsonl", "--players", 2, "--pack", "bare.toml", *settings)
    mq("do", "game.jsonl", "blue: equip axe", "red: fight [1 vs 1]")
    mq("extract", "game.jsonl", "--from", 0, "-o", "cut.toml", *shrink)
    mq("judge", "cut.toml", "--log", "cut.jsonl")
    assert mq("get", "cut.jsonl", "game.winners").stdout == "red\n"
    mq("extract", "cut.jsonl", "--from", 0, "-o", "again.toml")
    mq("judge", "again.toml")


@pytest.mark.parametrize(
    ("effects", "answers"),
    [
        ('{ do = "banish" }, { do = "summon", who = "self" }, { do = "enhance", n = 1 }', " [blue]"),
        ('{ do = "enhance", n = 1 }, { do = "enhance", n = 1 }', ""),
        ('{ do = "enhance", n = 1, if = "self.level > 9" }, { do = "summon" }', ""),
    ],
    ids=["the card is gone", "it enhances twice", "it enhances nothing"],
)
def test_whatever_a_card_leaves_on_a_monster_comes_back_in_the_scenario(mq, effects, answers):
    card = f'[abilities.trick]\nkind = "special"\neffects = [{effects}]'
    Path("s.toml").write_text(
        sketch(f"red: play trick on troll{answers}", red='hand = ["trick"]', tables=card)
    )
    mq("judge", "s.toml", "--log", "game.jsonl")
    end = Log("game.jsonl").state()
    verdict = judge(parse_scenario(extract(Log("game.jsonl"), start=end.seq).text))
    assert verdict.passed
    assert verdict.state.monsters == end.monsters != ()


def test_a_log_on_standard_input_is_not_overwritten_by_its_scenario(game):
    before = Path("game.jsonl").read_bytes()
    with open("game.jsonl", "rb") as log:
        run = spawn("extract", "-", "--from", 3, "--to", 60, "-o", "game.jsonl", "--force", stdin=log)
        assert "log itself" in run.communicate()[1]
    assert Path("game.jsonl").read_bytes() == before


def test_a_whole_game_passes_judge(mq, game):
    Path("whole.toml").write_text(mq("extract", "game.jsonl", "--from", 0, "-o", "-").stdout)
    assert "game.over == true" in Path("whole.toml").read_text()
    mq("judge", "whole.toml")


def test_a_stretch_may_cross_a_reseeding_but_not_a_change_of_options(mq, game):
    mq("branch", "game.jsonl", "--at", 200, "-o", "seed.jsonl", "--seed", "other")
    mq("branch", "game.jsonl", "--at", 200, "-o", "options.jsonl", "--set", "flee.roll=4")
    for log in ("seed.jsonl", "options.jsonl"):
        mq("auto", log, "--turns", 8)
    mq("extract", "seed.jsonl", "--from", 100, "-o", "seed.toml")
    assert "options change" in mq("extract", "options.jsonl", "--from", 100, "-o", "x.toml", status=2).stderr
    assert not Path("x.toml").exists()
    mq("extract", "options.jsonl", "--from", 330, "-o", "options.toml")
    assert tomli.loads(Path("options.toml").read_text())["options"] == {"flee": {"roll": 4}}
    mq("judge", "seed.toml", "options.toml")


def test_a_scenarios_log_comes_back_with_its_own_cards_and_its_sets(mq):
    Path("own.toml").write_text(
        '[players.red]\nat = "crypt"\n[players.blue]\n[rooms.crypt]\nat = [1, 0]\n'
        '[monsters.troll]\nlevel = 5\nat = "crypt"\n[items.gem]\nvalue = 900\n'
        '[play]\nscript = """\nset red.level = 7\nred: fight [3 vs 1 gem]\n"""\n'
    )
    mq("judge", "own.toml", "--log", "own.jsonl")
    mq("extract", "own.jsonl", "--from", 0, "-o", "again.toml")
    again = tomli.loads(Path("again.toml").read_text())
    assert again["items"] == {"gem": {"value": 900}}
    assert again["play"]["script"].startswith("set red.level = 7\nred: fight [3 vs 1 gem]\n")
    mq("judge", "again.toml")


def test_with_pack_the_scenario_names_it_rather_than_copying_its_cards(mq):
    Path("house.toml").write_text('extends = "core"\n[items.gem]\nvalue = 900\ncopies = 100\n')
    Path("cases").mkdir()
    mq("new", "game.jsonl", "--pack", "house.toml", "--seed", "1")
    mq("auto", "game.jsonl", "--turns", 2)
    mq("extract", "game.jsonl", "--from", 0, "-o", "cases/named.toml", "--pack", "house.toml")
    mq("extract", "game.jsonl", "--from", 0, "-o", "cases/alone.toml")
    named, alone = (tomli.loads(Path(f"cases/{name}.toml").read_text()) for name in ("named", "alone"))
    assert (named["pack"], "items" in named) == ("../house.toml", False)
    assert ("pack" in alone, list(alone["items"])) == (False, ["gem"])
    mq("judge", "cases")


def test_a_log_that_the_rules_would_not_play_gives_no_scenario(mq, game):
    lines = Path("game.jsonl").read_text().splitlines()
    event = next(each for each in map(json.loads, lines) if each["type"] == "level_changed")
    lines[event["seq"]] = json.dumps(event | {"level": 8})
    Path("edited.jsonl").write_text("\n".join(lines))
    result = mq("extract", "edited.jsonl", "--from", 0, "--to", event["seq"], "-o", "x.toml", status=2)
    assert "mq verify" in result.stderr


@pytest.mark.parametrize(("words", "said"), [((9, "--to", 5), "comes before"), ((10**6,), "1000000")])
def test_a_stretch_that_is_not_there_is_bad_usage(mq, game, words, said):
    assert said in mq("extract", "game.jsonl", "-o", "x.toml", "--from", *words, status=2).stderr


@settings(max_examples=settings.default.max_examples // 8, phases=[Phase.generate])
@given(st.sampled_from(list(RULESETS)), st.integers(0, 999), st.data())
def test_so_does_one_of_deep_which_it_builds_on(tmp_path_factory, ruleset, seed, data):
    log = random_log(
        tmp_path_factory.mktemp("x"), ruleset, RULESETS[ruleset], load_pack("deep"), 3, seed, 200
    )
    check_stretch(log, data)
    assert tomli.loads(extract(log, start=0, to=50).text)["pack"] == "deep"


CARD_LANGUAGE = """
pack = "none"
rules = "rulebook"
[players.red]
tags = ["female"]
spares = ["cap"]
belt = ["tonic"]
at = "shop"
table = ["boots"]
hand = ["junk"]
[players.blue]
[rooms.shop]
at = [1, 0]
buys-items = true
uses.feed.effects = [{ do = "enhance", n = "d6", tags = ["fat"] }, { do = "moves", n = 2, who = "self" }]
[rooms.den]
at = [0, 1]
[monsters.rat]
level = 1
at = "den"
[items.cap]
slot = "head"
[items.tonic]
[items.junk]
[items.boots]
slot = "feet"
triggers = [{ on = "win" }, { on = "sell", times = 1, if = "self.class != cook" }]
[abilities.cook]
kind = "class"
[house.tax]
triggers = [{ on = "enter", effects = [{ do = "gold", n = "-d6" }] }]
[play]
script = '''
sell junk
use feed on rat [4]
go west [5]
'''
"""


def test_what_the_card_language_leaves_in_a_position_is_stated(tmp_path):
    verdict = judge(parse_scenario(CARD_LANGUAGE))
    create_log(tmp_path / "game.jsonl", verdict.events)
    first = verdict.steps[1].events[-1].seq
    made = extract(tmp_path / "game.jsonl", start=first)
    again, was = judge(parse_scenario(made.text)), Log(tmp_path / "game.jsonl").state(first)
    now = again.opening.state
    assert (made.start, again.passed) == (first, True)
    assert (now.players, now.monsters, now.turn.sales) == (was.players, was.monsters, 1)
    assert (now.turn.spent, {*now.turn.used}) == (was.turn.spent, {*was.turn.used})
    assert (was.turn.spent, len(was.turn.used)) == (-1, 2)


def test_shrinking_keeps_the_house_rule_that_did_it(tmp_path):
    create_log(tmp_path / "game.jsonl", judge(parse_scenario(CARD_LANGUAGE)).events)
    tables = tomli.loads(extract(tmp_path / "game.jsonl", start=0, shrink="red.gold == 295").text)
    assert (list(tables["house"]), "items" in tables, "monsters" in tables) == (["tax"], False, False)


def test_a_pick_with_one_possible_result_does_not_take_the_word_of_a_later_draw(tmp_path):
    verdict = judge(
        parse_scenario("""
        pack = "none"
        seed = "scenario"
        players = { red = { hand = ["swap"] }, blue = { table = ["cap"] } }
        items.cap = { slot = "head", copies = 2 }
        items.swap.effects = [{ do = "lose", pick = "random" }, { do = "draw", deck = "treasure" }]
        play = { deck = ["cap"], script = "play swap on blue" }
        """)
    )
    create_log(tmp_path / "game.jsonl", verdict.events)
    assert "play swap on blue [cap cap]" in extract(tmp_path / "game.jsonl", start=0).text
