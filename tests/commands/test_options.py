"""No flag or option is dropped in silence, and what a game changes in its ruleset is named."""

import json
import subprocess
import sys
from pathlib import Path

import click
import pytest

import mqcore
from mqcli.main import COMMANDS, main


def options_of(log):
    return mqcore.replay(log).options.by_rule()


@pytest.mark.parametrize("name", COMMANDS)
def test_every_flag_with_a_value_either_adds_up_or_is_refused_a_second_time(mq, name):
    command = main.get_command(click.Context(main), name)
    single = [flag for flag in command.params if isinstance(flag, click.Option) and not flag.multiple]
    for flag in (flag for flag in single if not flag.is_flag):
        refusal = mq(name, f"{flag.opts[0]}=1", flag.opts[-1], "2", status=2).stderr
        assert f"{flag.opts[-1]} is given more than once" in refusal
    assert not list(Path().iterdir())


def test_a_value_that_looks_like_a_flag_is_no_repeat(mq):
    mq("new", "game.jsonl", "--seed", "--seed", "--force", "--force")
    assert mqcore.replay("game.jsonl").seed == "--seed"


def test_rulesets_add_up_where_they_are_compared(mq):
    mq("scenario", "s.toml")
    twice = mq("judge", "s.toml", "--rules", "weber", "--rules", "rulebook", "--json", status=None).stdout
    assert [verdict["ruleset"] for verdict in json.loads(twice)["scenarios"][0]["verdicts"]] == [
        "weber",
        "rulebook",
    ]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (["fight.compare=over"], "house rule `ties-win`"),
        (["flee.roll=3", "flee.roll=4"], "two values, 3 and 4"),
    ],
)
def test_a_setting_that_cannot_take_effect_is_refused_by_every_command(mq, settings, cause):
    mq("new", "game.jsonl", "--pack", "ties-win")
    Path("s.toml").write_text('pack = "ties-win"\n[players.red]\n[players.blue]')
    for words in (
        ["new", "new.jsonl", "--pack", "ties-win"],
        ["branch", "game.jsonl", "-o", "new.jsonl"],
        ["rebase", "game.jsonl", "-o", "new.jsonl"],
        ["verify", "game.jsonl"],
        ["judge", "s.toml"],
    ):
        assert cause in mq(*words, *(f"--set={setting}" for setting in settings), status=2).stderr
    assert not Path("new.jsonl").exists()


def test_a_setting_stands_beside_a_house_rule_that_agrees_or_only_sometimes_holds():
    assert (
        mqcore.Game.new(pack="ties-win", settings="fight.compare=at-least").state.options.fight_compare
        == "at-least"
    )
    assert mqcore.Game.new(pack="no-mercy", settings="fight.loss=0").state.options.fight_loss == 0


def test_an_option_of_the_setup_comes_too_late_for_a_branch(mq):
    mq("new", "game.jsonl")
    assert "set up" in mq("branch", "game.jsonl", "-o", "b.jsonl", "--set", "setup.level=5", status=2).stderr


def test_definitions_with_other_options_are_refused_and_those_of_the_games_own_pack_are_not(mq):
    Path("box.toml").write_text("[options]\nflee.roll = 4\n[items.rope]\n")
    mq("new", "game.jsonl", "--pack", "box.toml", "--set", "flee.roll=3")
    Path("box.toml").write_text("[options]\nflee.roll = 4\n[items.rope]\nvalue = 100\n")
    assert mq("define", "game.jsonl", "box.toml").stderr == ""
    Path("box.toml").write_text("[options]\nflee.roll = 6\n[items.rope]\n")
    assert "box.toml:2: options.flee.roll" in mq("define", "game.jsonl", "box.toml", status=2).stderr
    assert mqcore.replay("game.jsonl").pack.item["rope"].value == 100


def test_another_ruleset_lies_under_what_the_game_set_and_each_change_is_listed(mq):
    mq("new", "game.jsonl", "--seed", 1, "--pack", "deep", "--set", "flee.roll=4")
    before = options_of("game.jsonl")
    assert (
        "  roam.refill true → false\n"
        in mq("branch", "game.jsonl", "-o", "b.jsonl", "--rules", "plain").stdout
    )
    mq("rebase", "game.jsonl", "-o", "r.jsonl", "--rules", "plain")
    assert options_of("b.jsonl") == options_of("r.jsonl") == before | {"roam.refill": False}
    back = mq(
        "branch", "b.jsonl", "-o", "c.jsonl", "--rules", "weber", "--set", "flee.roll=5", "--json"
    ).stdout
    assert json.loads(back)["options"] == [
        {"name": "roam.refill", "old": False, "new": True},
        {"name": "flee.roll", "old": 4, "new": 5},
    ]
    mq("auto", "game.jsonl", "--turns", 9)
    mq("verify", "game.jsonl", "--rules", "weber")


def test_what_a_game_changes_is_named_with_its_ruleset(mq):
    told = mq("new", "game.jsonl", "--pack", "deep").stdout
    assert "Unlike weber: power.roll=at-most, cards.answer=all.\nHouse rules: Sympathy Vote." in told
    for words in (["new", "other.jsonl", "--pack", "deep"], ["replay", "game.jsonl"]):
        record = json.loads(mq(*words, "--json").stdout)
        assert (record["options"]["power.roll"], record["house"]) == ("at-most", ["sympathy"])
    page = mq("judge", "-", "--html", "-", input='pack = "deep"\n[players.red]\n[players.blue]').stdout
    assert "Outcome under weber (with power.roll=at-most and the house rule Sympathy Vote)" in page


@pytest.mark.parametrize(
    ("setup", "answer"),
    [
        ({"pack": "deep"}, "all"),
        ({"pack": "deep", "settings": "cards.answer=holders"}, "holders"),
        ({"pack": "quick.toml"}, "holders"),
        ({"pack": "deep", "real": True}, "holders"),
        ({}, "holders"),
    ],
)
def test_a_seeded_game_whose_pack_has_answers_asks_everyone(mq, setup, answer):
    Path("quick.toml").write_text('extends = "deep"\noptions.cards.answer = "holders"')
    assert mqcore.Game.new(**setup).state.options.cards_answer == answer


def test_a_real_table_starts_with_none_of_our_cards(mq):
    mq("new", "table.jsonl", "--real")
    assert (
        "no card `folding chair`" in mq("do", "table.jsonl", "equip Folding Chair", status=2).stderr.lower()
    )
    assert mqcore.replay("table.jsonl").pack.size == 0


def test_the_story_names_the_changes_where_it_names_the_ruleset(mq):
    mq("new", "game.jsonl", "--set", "flee.roll=4")
    assert "under the weber rules.\n          Unlike weber: flee.roll=4.\n" in mq("log", "game.jsonl").stdout


def test_looking_for_repeats_leaves_the_short_flag_for_help():
    # Click keeps a command's help flag once it has made it, so this needs a process of its own.
    told = subprocess.run(
        [sys.executable, "-m", "mqcli", "new", "-h"], capture_output=True, text=True, check=True
    )
    assert "--players" in told.stdout
