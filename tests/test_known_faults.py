"""Faults that other game engines have shipped. Each test is named for one that mq must not have."""

import csv
import json
import re
from pathlib import Path

import pytest
from msgspec import Struct

from mqcore.model.events import EVENT_TYPES
from mqcore.rules import fighting
from mqcore.rules.engine import chance
from mqcore.storage.log.reader import Log
from tests.history.games import FIGHT, fight_log, records, save, scenario_log, tour_logs
from tests.history.twins import game_twins
from tests.log.games import small_game, spawn


@pytest.mark.parametrize(
    "words",
    [
        ("replay", "--to", 0, "--json"),
        ("replay", "--from", 0, "--markdown"),
        ("log", "--json"),
        ("moves", "--seat", "blue", "--at", 20),
    ],
    ids=["the opening state and the seed", "a second output format", "the past", "the number of legal moves"],
)
def test_hands_and_deck_order_do_not_reach_other_players_through(mq, words):
    def shown(*flags):
        return {mq(words[0], save(twin), *words[1:], *flags).stdout for twin in game_twins("red")}

    assert (len(shown("--as", "all")), len(shown("--as", "red"))) == (2, 1)


@pytest.mark.parametrize(
    ("module", "name", "changed"),
    [(chance, "pick", lambda *_: 0), (fighting, "beats", lambda *_: False)],
    ids=["the generator", "a rule"],
)
def test_a_replay_keeps_its_outcome_after_a_change_to(mq, monkeypatch, module, name, changed):
    log = save(small_game(turns=6))
    before = mq("replay", log, "--from", 0).stdout
    monkeypatch.setattr(module, name, changed)
    assert mq("replay", log, "--from", 0).stdout == before
    mq("verify", log, status=1)


def test_one_seed_gives_one_game_in_any_process(mq):
    for hash_seed in "12":
        mq("new", hash_seed, "--seed", "7")
    runs = [
        spawn("auto", each, "--bot", "random", "--turns", 8, env={"PYTHONHASHSEED": each}) for each in "12"
    ]
    assert [run.communicate()[1] for run in runs] == ["", ""]
    assert Path("1").read_bytes() == Path("2").read_bytes()
    assert Log("1").state().turn.number == 9


def test_pool_workers_do_not_play_identical_games(mq):
    def rows(jobs):
        run = spawn(
            "sim",
            "--games",
            4,
            "--players",
            2,
            "--seed",
            1,
            "--set",
            "setup.level=8",
            "--jobs",
            jobs,
            "--csv",
        )
        return list(csv.DictReader(run.communicate()[0].splitlines()))

    pooled = rows(2)
    assert len({(row["turns"], row["actions"], row["events"]) for row in pooled}) == 4
    assert pooled == rows(1)


def test_saving_and_loading_keeps_the_generator_and_whose_turn_it_is(mq):
    log = save(small_game(turns=0))
    for turn in range(6):
        assert mq("get", log, "game.active").stdout.strip() == ("red", "blue")[turn % 2]
        mq("auto", log, "--turns", 1)
    assert log.read_bytes() == small_game(turns=6)


def test_going_back_does_not_leave_the_move_in_the_log(mq):
    log = save(fight_log())
    mq("branch", log, "--at", 6, "-o", "undone")
    assert "potion" in mq("get", "undone", "red.hand").stdout
    assert "plays Potion" in mq("log", log).stdout
    assert "plays Potion" not in mq("log", "undone").stdout
    assert log.read_bytes() == fight_log()


def test_a_reader_stops_at_an_impossible_move_and_names_the_file(mq):
    events = records(fight_log())
    events[8]["card"] = "axe"
    result = mq("replay", save(events, "evening.jsonl"), status=2)
    assert (result.stdout, result.stderr[:21]) == ("", "mq: evening.jsonl:9: ")


def test_an_illegal_move_that_can_be_folded_is_caught_by_verify_with_the_files_name(mq):
    events = records(fight_log())
    events[4]["action"]["seat"] = "blue"
    assert mq("verify", save(events, "evening.jsonl"), status=1).stdout.startswith("evening.jsonl:5: ")


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_a_checker_that_reports_a_bad_log_does_not_exit_0(mq, form):
    good, bad = save(fight_log(), "good"), save(fight_log().replace(b'"die":5', b'"die":6'), "bad")
    mq("verify", bad, good, *form, status=1)
    mq("verify", save(b"rubbish\n"), good, *form, status=2)


def test_a_checker_does_not_exit_0_because_nobody_reads_its_report(mq):
    bad = save(fight_log().replace(b'"die":5', b'"die":6'))
    with spawn("verify", *[bad] * 40) as run:
        run.stdout.close()
        assert run.wait() == 1


def test_no_state_shares_a_mutable_value_with_an_event(mq):
    def check(value):
        if isinstance(value, Struct):
            assert value.__struct_config__.frozen, type(value)
            value = tuple(getattr(value, field) for field in value.__struct_fields__)
        assert value is None or isinstance(value, int | str | tuple), type(value)
        for part in value if isinstance(value, tuple) else ():
            if id(part) not in checked:
                checked[id(part)] = part
                check(part)

    checked = {}
    for data in tour_logs():
        check(tuple(Log(save(data)).states()))


def test_stored_events_are_not_named_by_class_path(mq, monkeypatch):
    assert all(re.fullmatch("[a-z]+(_[a-z]+)*", name) for name in EVENT_TYPES)
    assert all(b"mqcore" not in data for data in tour_logs())
    for kind in EVENT_TYPES.values():
        monkeypatch.setattr(kind, "__module__", "moved")
    assert scenario_log(FIGHT) == fight_log()


def cornered(script, rules, health):
    """Red fights, with no adjacent room to flee to."""
    position = FIGHT.partition("script = ")[0].replace("level = 4", f"health = {health}")
    walls = 'bonus = -1\nlinks = { north = "wall", east = "wall", west = "wall" }'
    return save(scenario_log(f"rules = '{rules}'{position.replace('bonus = -1', walls)}script = '{script}'"))


@pytest.mark.parametrize("rules", ["weber", "rulebook"])
def test_a_lost_fight_leaves_a_legal_action(mq, rules):
    log = cornered("red: fight [1 vs 6]", rules, health=4)
    assert mq("get", log, "red.health", "fight.on").stdout.split() == ["3", "true"]
    assert "red: roll" in json.loads(mq("moves", log, "--json").stdout)["actions"]


@pytest.mark.parametrize("rules", ["weber", "rulebook"])
def test_a_fighters_death_does_not_leave_the_turn_hanging(mq, rules):
    log = cornered("red: fight [1 vs 6]", rules, health=1)
    assert mq("get", log, "red.at", "fight.on", "game.turn").stdout.split() == ["entrance", "false", "2"]
    mq("do", log, "blue: end")
