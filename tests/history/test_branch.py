import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from mqcore.history.branch import branch
from mqcore.history.verify import verify
from tests.history.games import fight_log, records, save, seq_of


def lines(path):
    return Path(path).read_bytes().splitlines(keepends=True)


def test_a_branch_has_the_parents_bytes_then_its_origin_then_the_changes(mq, fight):
    mq(
        "branch",
        fight.resolve(),
        "--at",
        1,
        "-o",
        "new",
        "--do",
        "flee north [4]",
        "--set",
        "flee.roll=4",
        "--seed",
        9,
    )
    assert lines("new")[:2] == lines(fight)[:2]
    origin, seed, options, action, *_ = records(Path("new").read_bytes())[2:]
    assert (origin["type"], origin["parent"]) == ("branched", "fight.jsonl")
    assert (seed["seed"], options["options"]["flee.roll"], action["action"]["verb"]) == ("9", 4, "flee")
    assert options["options"]["roam.refill"] is False, "the parent's own house rules stay"
    assert mq("get", "new", "red.at").stdout == "attic\n"
    assert fight.read_bytes() == fight_log()


def test_a_ruleset_replaces_the_options_and_settings_lie_over_it(fight):
    state = branch(fight, "new", at=24, rules="Rulebook", settings=["boss.penalty=2"]).state
    assert (state.ruleset, state.options.help_dice, state.options.boss_penalty) == ("rulebook", "one", 2)


@pytest.mark.parametrize(("asked", "shared"), [(1, 1), (2, 1), (3, 3), (4, 3), (5, 3), (6, 6), (35, 35)])
def test_it_goes_back_to_the_last_whole_action_and_says_so(mq, fight, asked, shared):
    result = mq("branch", fight, "--at", asked, "-o", "new", "--json")
    assert json.loads(result.stdout)["at"] == shared
    assert lines("new")[:-1] == lines(fight)[: shared + 1]
    assert (f"starts after event {shared}" in result.stderr) == (asked != shared)


def test_an_n_inside_setup_is_refused_and_its_last_event_is_not(mq, game):
    last = records(game.read_bytes())[0]["size"] - 1
    assert (
        f"Give an N of {last} or more" in mq("branch", game, "--at", last - 1, "-o", "new", status=2).stderr
    )
    mq("branch", game, "--at", last, "-o", "new")


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (("--at", 1, "--do", "roll", "--do", "search"), 1, "search: Refused (fight.locked)"),
        (("--at", 1, "--do", "roll [9]"), 2, "1 to 6"),
        (("--do", "serch"), 2, "Did you mean search?"),
        (("--set", "flee.rol=4"), 2, "Did you mean flee.roll?"),
        (("--seed", "\udcff"), 2, "not text"),
        (("--at", 36), 2, "ends at event 35"),
        (("--at", 0), 2, "inside setup"),
    ],
)
def test_it_is_all_or_nothing(mq, fight, words, status, message):
    Path("old").write_text("precious")
    assert message in mq("branch", fight, "-o", "new", *words, status=status).stderr
    mq("branch", fight, "-o", "old", "--force", *words, status=status)
    assert sorted(os.listdir()) == ["fight.jsonl", "old"]
    assert Path("old").read_text() == "precious"


def test_a_refusal_has_its_json(mq, fight):
    result = mq("branch", fight, "--at", 1, "-o", "new", "--do", "search", "--json", status=1)
    assert json.loads(result.stdout) == {"accepted": False, "rule": "fight.locked", "events": []}


def test_only_force_overwrites(mq, fight):
    Path("new").write_text("precious")
    mq("branch", fight, "-o", "new", status=2)
    assert Path("new").read_text() == "precious"
    mq("branch", fight, "-o", "new", "--force")
    assert lines("new")[:-1] == lines(fight)


@pytest.mark.parametrize("name", ["fight.jsonl", "./fight.jsonl", "symbolic", "hard"])
def test_the_parent_is_not_overwritten_under_any_name_even_with_force(mq, fight, name):
    os.symlink(fight, "symbolic")
    os.link(fight, "hard")
    assert "parent itself" in mq("branch", fight, "--at", 3, "-o", name, "--force", status=2).stderr
    assert fight.read_bytes() == fight_log()


def test_nor_is_a_parent_that_comes_on_standard_input(fight):
    with fight.open("rb") as stdin:
        words = [sys.executable, "-m", "mqcli", "branch", "-", "--at", "3", "-o", fight, "--force"]
        assert b"parent itself" in subprocess.run(words, stdin=stdin, capture_output=True).stderr
    assert fight.read_bytes() == fight_log()


FORMS = {
    "gzip": gzip.compress,
    "utf-16": lambda data: data.decode().encode("utf-16"),
    "no last newline": bytes.rstrip,
    "bom, crlf and blank lines": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n"),
    "torn": lambda data: data + b'{"type":"action","se',
}


@pytest.mark.parametrize("form", FORMS)
def test_a_parent_in_any_form_gives_the_same_plain_branch(mq, game, form):
    mq("branch", game, "-o", "plain")
    save(FORMS[form](game.read_bytes()))
    mq("branch", game, "-o", "other")
    assert lines("other") == lines("plain")


def test_damage_after_n_does_not_stop_a_branch_so_it_rescues_a_log(mq, fight):
    save(b"".join([*lines(fight)[:10], b"rubbish\n", *lines(fight)[10:]]), fight)
    mq("branch", fight, "-o", "new", status=2)
    mq("branch", fight, "--at", 9, "-o", "new")
    mq("verify", "new")


def test_a_log_branched_twice_gives_the_same_events_when_decided_again(mq, game):
    mq("branch", game, "--at", 40, "-o", "one", "--rules", "rulebook", "--seed", "second")
    mq("auto", "one", "--turns", 4, "--bot", "random")
    at = seq_of(Path("one").read_bytes(), "turn_started", -2)
    mq("branch", "one", "--at", at, "-o", "two", "--set", "turn.charity=2", "--seed", "third")
    mq("auto", "two", "--turns", 4)
    types = [each["type"] for each in records(Path("two").read_bytes())]
    assert [types.count(each) for each in ("branched", "reseeded", "options_changed")] == [2, 2, 2]
    assert "monster_die_rolled" in types[len(types) - types[::-1].index("reseeded") :]
    found = verify("two")
    assert (found.departure, found.events) == (None, len(types))


def test_a_branch_gets_the_same_dice_unless_it_is_reseeded(fight):
    def dice(name, **more):
        made = branch(fight, name, at=1, actions=["roll"], **more)
        return next((each.munchkins, each.monsters) for each in made.events if each.type == "dice_rolled")

    assert dice("one") == dice("two", settings=["flee.roll=4"])
    assert len({dice(f"seed-{seed}", seed=str(seed)) for seed in range(4)}) > 1


def test_a_branch_cannot_take_away_a_base_that_is_in_use(mq):
    text = """
        players = { red = {}, blue = {} }
        rooms.nook.at = [1, 0]
        monsters.ogre = { level = 9, at = "nook", base = "blue" }
        monsters.imp = { level = 1, at = "nook", base = "blue" }
    """
    mq("judge", "-", "--log", "two.jsonl", input=text)
    refused = mq("branch", "two.jsonl", "-o", "new.jsonl", "--set", "monster.bases=1", status=2)
    assert "A colour has 2 monsters on the map" in refused.stderr
    mq("branch", "two.jsonl", "-o", "new.jsonl", "--set", "monster.bases=2")
