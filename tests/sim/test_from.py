import json
import shutil

import pytest
from msgspec.structs import replace

import mqcore
from mqcore.analysis.sim.plan import read_origin
from mqcore.model.events import Seated
from mqcore.rules.setup import start
from tests.sim.test_command import recount, rows_of

QUICK = ["--players=2", "--seed=3", "--rules=plain", "--set=setup.level=8", "--set=boss.level=8"]


@pytest.fixture
def log(mq):
    mq("new", "game.jsonl", *QUICK)
    mq("auto", "game.jsonl", "--turns", 3)
    return "game.jsonl"


def test_a_row_becomes_a_branch_of_the_same_game(mq, log):
    rows = rows_of(
        mq("sim", "--from", f"{log}@40", "--games", 2, "--sweep=boss.level=8,6", "--jobs", 2, "--csv")
    )
    assert [(row["rules"], row["set"]) for row in rows[:2]] == [("plain", ""), ("plain", "boss.level=6")]
    assert len({row["events"] for row in rows}) > 1
    for row in rows:
        settings = (f"--set={each}" for each in row["set"].split())
        mq("branch", log, "--at", 40, "-o", "on.jsonl", "--force", "--seed", row["seed"], *settings)
        mq("auto", "on.jsonl")
        assert {name: row[name] for name in recount("on.jsonl")} == {
            name: str(each) for name, each in recount("on.jsonl").items()
        }


def test_the_position_decides_who_is_ahead_and_keeps_its_own_options(mq, log):
    mq("do", log, "set blue.level = 10", "set red.level = 1")
    run = mqcore.simulate(10, from_=log, seed=1, jobs=1)
    (found,) = run.rulesets
    assert found["blue_wins"].value > found["red_wins"].value
    assert (run.seats, found.variant.options.boss_level, found.seat_order) == (("red", "blue"), 8, None)
    other = mqcore.simulate(1, from_=log, rules="weber").rulesets[0].variant
    assert (other.options.roam_refill, other.options.boss_level, other.settings) == (True, 8, ())


def test_what_was_taken_back_is_not_counted(mq, log):
    shutil.copy(log, "undone.jsonl")
    before = mqcore.Game.load(log).state.seq
    mq("auto", "undone.jsonl", "--turns", 2)
    game = mqcore.Game.load("undone.jsonl")
    game.undo(to=before, reroll=True)
    game.save("undone.jsonl", force=True)
    counts, undone = read_origin(log).counts, read_origin("undone.jsonl").counts
    assert undone == replace(counts, events=game.state.seq + 1)
    assert read_origin("undone.jsonl").standings == read_origin(log).standings


def test_the_report_says_where_it_starts(mq, log):
    flags = ["sim", "--from", f"{log}@40", "--games", 1, "--cards"]
    seq = mqcore.Game.load(log, at=40).state.seq
    assert f"Played on from event {seq} of game.jsonl" in mq(*flags).stdout
    assert json.loads(mq(*flags, "--json").stdout)["from"] == {"log": log, "seq": seq}


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--pack", "core"], "rebase"),
        (["--versus-pack", "deep"], "rebase"),
        (["--players", 3], "2 players"),
        (["--sweep", "setup.gold=0,900"], "set up"),
        (["--rules", "plain,plain+setup.level=3"], "set up"),
        (["--rules", "plain,plain+boss.level=8"], "nothing to compare"),
    ],
)
def test_what_contradicts_the_position_is_refused(mq, log, flags, told):
    assert told in mq("sim", "--from", log, *flags, status=2).stderr


@pytest.mark.parametrize(
    ("position", "told"), [("game.jsonl@2", "setup"), ("game.jsonl@99999", "99"), ("no.jsonl@2", "no.jsonl")]
)
def test_a_position_that_is_not_there_is_refused(mq, log, position, told):
    assert told in mq("sim", "--from", position, status=2).stderr


def test_a_finished_game_is_refused(mq, log):
    mq("auto", log)
    assert "game is over" in mq("sim", "--from", log, status=2).stderr


def test_a_real_tables_record_is_refused(mq, log):
    state = mqcore.Game.load(log).state
    setup = start("", tuple(map(Seated, state.seats)), "plain", state.options, state.pack, real=True)
    mqcore.Game(setup.state, setup.events).save("real.jsonl")
    assert "real table" in mq("sim", "--from", "real.jsonl", status=2).stderr


def test_unknown_cards_are_refused(mq, tmp_path):
    (tmp_path / "s.toml").write_text('title = "t"\nplayers = { red = { hand = ["?"] }, blue = {} }\n')
    mq("judge", "s.toml", "--log", "s.jsonl")
    assert "unknown" in mq("sim", "--from", "s.jsonl", status=2).stderr
