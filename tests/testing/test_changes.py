"""When cards change: a log's facts, the summary by cause, and accepting."""

import re
from difflib import ndiff
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

import mqcore
from mqcore.model.options import Options
from mqcore.notation.seats import first_seats
from mqcore.rules.setup import start
from mqcore.storage.packs.changes import card_of, subjects, with_subject
from mqcore.storage.packs.load import load_pack
from mqcore.testing import causes
from mqcore.testing.transcript import log_transcript
from tests.conformance.language import random_pack
from tests.testing.kitchen import kitchen
from tests.testing.test_plugin import run_pytest

EVENING = """
pack = "../kitchen.toml"
players.red = { level = 4, health = 3, at = "pantry", table = ["ladle", "廚師"], hand = ["bun", "jam"] }
players.blue = {}
rooms.entrance = {}
rooms.pantry = { like = "pantry", at = [1, 0] }
monsters.souffle = { like = "souffle", at = "pantry" }
items = { bun = {}, jam = {} }
play.script = '''
red: use taste
red: choose bun
red: fight [2 vs 1]
red: fight [1 vs 6]
red: flee west [6]
'''
"""
SHARPER = ("bonus = 2", "bonus = 3")


@pytest.fixture
def evening(mq):
    kitchen()
    Path("cases").mkdir()
    Path("cases/evening.toml").write_text("golden = true" + EVENING, "utf-8")
    mq("judge", "cases/evening.toml", "--log", "cases/evening.jsonl")
    Path("pytest.ini").write_text("[pytest]\nmq_folders = cases\nmq_pack = kitchen.toml\n")
    return Path("cases/evening.jsonl")


def new_lines(log, *edits):
    old, new = (log_transcript(log, pack).text.splitlines() for pack in (None, load_pack(kitchen(*edits))))
    return [line[2:].strip() for line in ndiff(old, new) if line.startswith("+")]


def summary(result):
    return result.stdout.partition(", by cause =")[2].splitlines()[1:-1]


def test_a_round_that_is_now_won_spoils_nothing_that_follows(evening):
    lines = new_lines(evening, SHARPER)
    rounds = [line.partition("munchkin_total=")[2].split()[:3] for line in lines if "round_resolved" in line]
    assert rounds == [["9", "monster_total=8", "won=true"], ["8", "monster_total=13", "won=false"]]
    assert not any(line.startswith(("red:", "refused", "flee_rolled", "end")) for line in lines)


def test_a_number_that_waits_behind_a_choice_is_the_new_one(evening):
    assert new_lines(evening, ('"heal", n = 2', '"heal", n = 0'))[0].startswith("nothing_happened")


def test_a_card_that_is_gone_is_missed_only_where_it_is_drawn(mq):
    mqcore.new_game("log", seed="3", players=2)
    mqcore.auto("log", turns=4)
    card = next(event.monster for event in mqcore.Game.load("log").events if event.type == "monster_appeared")
    old, new = (
        log_transcript("log", pack).text
        for pack in (None, with_subject(load_pack(), f"monsters.{card}", None))
    )
    assert f"monster_appeared monster={card}" not in new
    assert old.partition("\nend ")[2] == new.partition("\nend ")[2]
    assert f"who={card}" in new


@pytest.mark.parametrize("seed", range(6))
def test_any_cards_in_place_of_a_logs_own_give_facts_for_every_action(mq, seed):
    rng = Random(seed)
    opening = start(str(seed), first_seats(3), "weber", Options(), pack := random_pack(rng))
    game = mqcore.Game(opening.state, opening.events)
    game.auto(bot="random", turns=4)
    game.save("log")
    others = subjects(random_pack(rng))
    for subject in (subject for subject in subjects(pack) if card_of(subject) and rng.random() < 0.5):
        pack = with_subject(pack, subject, others.get(subject) and replace(others[subject], uses=()))
    old, new = (
        re.findall(r"^\w+: .*", log_transcript("log", cards).text, re.MULTILINE) for cards in (None, pack)
    )
    assert old == new != []


def test_what_has_mattered_is_told_by_cause_from_what_was_last_accepted(evening):
    recorded = evening.read_bytes()
    assert run_pytest(".", "--snapshot-update").returncode == 0
    option = ("[monsters.souffle]", "options.flee.roll = 4\n[monsters.souffle]")
    kitchen(SHARPER, option, ("price = 100", "price = 1"))
    assert summary(run_pytest(".", "-n1", plugins=("mq", "syrupy", "xdist"))) == [
        "items.ladle",
        "  bonus: from 2 to 3",
        "  2 cases touched, and an outcome changed in 2: evening.jsonl, evening.toml",
        "options.flee.roll",
        "  from 5 to 4",
        "  1 case touched, and only sums changed: evening.jsonl",
        "To accept all of it: pytest --snapshot-update",
    ]
    assert run_pytest(".", "--snapshot-update").returncode == 0
    assert evening.read_bytes() == recorded
    kitchen(("bonus = 2", "bonus = 4"), option)
    assert summary(run_pytest("."))[:3] == [
        "items.ladle",
        "  bonus: from 3 to 4",
        "  2 cases touched, and only sums changed: evening.jsonl, evening.toml",
    ]


def test_a_card_that_is_gone_is_the_cause_of_a_case_that_cannot_be_read(evening):
    evening.unlink()
    run_pytest(".", "--snapshot-update")
    kitchen(("items.ladle", "items.spoon"))
    result = run_pytest(".", "--snapshot-update")
    assert summary(result)[:4] == [
        "items.ladle",
        "  removed",
        "  1 case touched",
        "  1 can no longer be played: evening.toml",
    ]
    assert "To accept" not in result.stdout


def test_a_log_of_the_users_own_pack_has_to_say_what_it_is_checked_against(evening):
    mqcore.new_game("cases/core.jsonl", seed="1")
    Path("empty.toml").write_text('extends = "core"')
    mqcore.new_game("cases/mine.jsonl", seed="1", pack="empty.toml")
    result = run_pytest(".", "-o", "mq_pack=", "--snapshot-update")
    assert "2 failed, 2 passed" in result.stdout
    assert 'set mq_pack = "PATH/TO/PACK.toml"' in result.stdout
    assert run_pytest(".", "-o", "mq_pack=own", "--snapshot-update").returncode == 0
    kitchen(SHARPER)
    assert "3 passed" in run_pytest(".", "-o", 'mq_pack="own"', "-k", "story").stdout


def test_the_cases_that_are_named_are_those_in_which_an_outcome_changed():
    extents = {"a": "sum", "b": "sum", "c": "sum", "d": "outcome", "e": "broken"}
    assert [
        *causes.summary({case: [("house.tithe", ("added",), extent)] for case, extent in extents.items()})
    ] == [
        "house.tithe",
        "  added",
        "  5 cases touched, and an outcome changed in 1: d",
        "  1 can no longer be played: e",
    ]


def test_a_card_that_a_case_still_finds_by_its_name_is_the_cause_when_its_id_changes(evening):
    evening.unlink()
    run_pytest(".", "--snapshot-update")
    kitchen(("[items.ladle]", '[items.spoon]\nname = "ladle"'))
    assert summary(run_pytest("."))[:2] == ["items.ladle", "  removed"]
