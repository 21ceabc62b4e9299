import json
import os
from pathlib import Path

import pytest

from mqcore.model.options import RULESETS
from tests.log.games import PACK, records


def first_line(name="game.jsonl"):
    return records(Path(name).read_bytes())[0]


def test_line_one_holds_all_that_reproduces_the_game(mq):
    mq(
        "new",
        "game.jsonl",
        "--seats",
        "green=Ann,red",
        "--seed",
        "any text 小白",
        "--rules",
        "Plain",
        "--set",
        "flee.roll=4",
        "--pack",
        "-",
        input=PACK,
    )
    first = first_line()
    assert (first["format"], first["chance"], first["seed"]) == (1, "blake2b-1", "any text 小白")
    assert first["seats"] == [{"seat": "green", "name": "Ann"}, {"seat": "red"}]
    assert (first["ruleset"], first["options"]["roam.refill"], first["options"]["flee.roll"]) == (
        "plain",
        False,
        4,
    )
    assert {monster["id"] for monster in first["pack"]["monsters"]} == {"newt", "troll"}


def test_it_says_who_plays_and_whose_turn_it_is(mq):
    started, turn = mq("new", "game.jsonl", "--seats", "blue=Ann,red=Bo").stdout.splitlines()
    assert started.startswith("Started game.jsonl for Ann")
    assert "Bo" in started
    assert "Ann" in turn


def test_json_tells_where_the_game_stands(mq):
    assert json.loads(mq("new", "game.jsonl", "--players", 2, "--json").stdout) == {
        "seq": 14, "turn": 1, "waiting": "red", "over": False, "winners": [],
        "seats": ["red", "blue"], "ruleset": "weber", "options": RULESETS["weber"].by_rule(), "house": [],
    }  # fmt: skip


def test_without_a_seed_it_is_long_random_and_not_printed(mq):
    printed = mq("new", "a").output + mq("new", "b", "--json").output
    seeds = {first_line(name)["seed"] for name in "ab"}
    assert len(seeds) == 2
    assert all(len(seed) >= 32 and seed not in printed for seed in seeds)


def test_a_log_is_overwritten_only_by_force(mq):
    mq("new", "game.jsonl", "--seed", 1)
    assert "--force" in mq("new", "game.jsonl", "--seed", 2, status=2).stderr
    assert first_line()["seed"] == "1"
    mq("new", "game.jsonl", "--seed", 2, "--force")
    assert first_line()["seed"] == "2"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--players", 5], "2 to 4"),
        (["--players", 1], "2 to 4"),
        (["--players", 3, "--seats", "red,blue"], "Give only one of them"),
        (["--seats", "red,bleu"], "Did you mean blue?"),
        (["--rules", "webber"], "Did you mean weber?"),
        (["--set", "flee.rol=4"], "Did you mean flee.roll?"),
        (["--pack", "nowhere.toml"], "nowhere.toml"),
        (["--seed", "\udca4p"], "bytes that are not text"),
    ],
)
def test_bad_usage_names_the_cause_and_leaves_no_file(words, said, mq):
    assert said in mq("new", "game.jsonl", *words, status=2).stderr
    assert os.listdir() == []


def test_a_dash_is_not_taken_for_a_file_name(mq):
    assert "needs a file's name" in mq("new", "-", status=2).stderr
    assert os.listdir() == []


def test_the_number_of_players_is_read_as_any_other_number(mq):
    assert "2 to 4" in mq("new", "game.jsonl", "--players", "1,000", status=2).stderr
    assert "None" not in mq("new", "--help").stdout
