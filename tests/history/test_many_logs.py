"""`find` and `verify` over folders."""

import gzip
import json
import multiprocessing
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pexpect
import pytest

import mqcore
from mqcore.history import many_logs
from mqcore.storage.log.codec import encode
from tests.history.games import fight_log

DEATH = "event.type == munchkin_died"
NAMES = ["shelf/0.jsonl", "shelf/1.jsonl", "shelf/2.jsonl", "shelf/older/3.JSONL.gz"]


@cache
def games():
    made = [mqcore.Game.new(players=2 + seed % 3, seed=seed) for seed in range(4)]
    for game in made:
        game.auto(turns=25)
    return made


def deaths(game):
    return [event.seq for event in game.events if event.type == "munchkin_died"]


@pytest.fixture(params=["here", "workers"])
def shelf(request, mq, monkeypatch):
    """Small as it is, it is read both in this process and by workers."""
    monkeypatch.setattr(many_logs, "_WORTH_WORKERS", 0 if request.param == "workers" else 2**40)
    monkeypatch.setattr("mqcore.processes.cores", lambda: 2)
    Path("shelf/older").mkdir(parents=True)
    for name, game in zip(NAMES, games(), strict=True):
        Path(name).write_bytes((gzip.compress if name.endswith("gz") else bytes)(encode(game.events)))
    Path("shelf/notes.txt").write_text("no log")
    Path("shelf/.draft.jsonl").write_text("an editor's")
    yield "shelf"
    assert multiprocessing.active_children() == []


def test_each_match_begins_with_its_file_and_number(mq, shelf):
    wanted = {name: deaths(game) for name, game in zip(NAMES, games(), strict=True) if deaths(game)}
    mq("new", "shelf/calm.jsonl")
    every, first = mq("find", shelf, DEATH, "--all"), mq("find", shelf, NAMES[0], DEATH)
    assert [line.split()[0] for line in every.stdout.splitlines()] == [
        f"{name}@{seq}" for name, seqs in wanted.items() for seq in seqs
    ]
    assert [line.split()[0] for line in first.stdout.splitlines()] == [
        f"{n}@{seqs[0]}" for n, seqs in wanted.items()
    ]
    assert first.stderr == f"mq: Logs that match: {len(wanted)} of 5.\n"
    assert "Logs that match: 1 of 1." in mq("find", "shelf/older", DEATH).stderr
    record = json.loads(mq("find", shelf, DEATH, "--all", "--json").stdout)
    assert {log["file"]: [match["seq"] for match in log["matches"]] for log in record["logs"]} == wanted
    assert {
        file: [m.event.seq for m in found.matches]
        for file, found, _ in mqcore.find_in(shelf, DEATH, every=True)
        if found.matches
    } == wanted


def test_no_match_is_status_1(mq, shelf):
    assert json.loads(mq("find", shelf, "any.level > 10", "--json", status=1).stdout) == {
        "logs": [],
        "unreadable": [],
    }


def test_a_bad_log_is_named_and_the_rest_are_read(mq, shelf):
    good = mq("find", shelf, DEATH, "--all").stdout
    lines = Path(NAMES[0]).read_bytes().splitlines(keepends=True)
    Path("shelf/00-gap.jsonl").write_bytes(b"".join(lines[:-30] + lines[-29:]))
    Path("shelf/00-empty.jsonl").touch()
    Path("shelf/gone.jsonl").symlink_to("nowhere")
    Path("bare").mkdir()
    result = mq("find", shelf, "bare", "missing.jsonl", DEATH, "--all", status=2)
    bad = ["shelf/00-empty.jsonl", "shelf/00-gap.jsonl", "shelf/gone.jsonl", "bare", "missing.jsonl"]
    assert result.stdout == good
    assert [line.split(":")[1].strip() for line in result.stderr.splitlines()[:5]] == bad
    assert "not counted: 5" in result.stderr
    record = json.loads(mq("find", shelf, "bare", "missing.jsonl", DEATH, "--all", "--json", status=2).stdout)
    assert [log["file"] for log in record["unreadable"]] == bad
    assert "Logs that pass: 4 of 7." in mq("verify", shelf, status=2).stdout


def test_a_torn_log_is_told_of_once_and_still_answers(mq, shelf):
    Path(NAMES[1]).write_bytes(Path(NAMES[1]).read_bytes()[:-5])
    assert mq("find", shelf, "any.level > 10", status=1).stderr.count(NAMES[1]) == 1


def test_verify_takes_a_folder_and_tells_of_each_log_as_it_would_alone(mq, shelf):
    Path(NAMES[2]).write_bytes(
        Path(NAMES[2]).read_bytes().replace(b'"by":1,"level":2', b'"by":1,"level":3', 1)
    )
    alone = [mq("verify", name, status=int(name == NAMES[2])).stdout for name in NAMES]
    assert mq("verify", shelf, status=1).stdout == "".join(alone) + "Logs that pass: 3 of 4.\n"
    record = json.loads(mq("verify", shelf, "--json", status=1).stdout)
    assert (record["verified"], [log["verified"] for log in record["logs"]]) == (
        False,
        [True, True, False, True],
    )
    assert "first differs" in mq("verify", shelf, "--pack", "deep", "--set", "flee.roll=2", status=1).stdout


def test_a_name_that_only_some_games_have_is_no_mistake(mq, shelf):
    Path("shelf/fight.jsonl").write_bytes(fight_log())
    either = mq("find", shelf, "yellow.level >= 1 or red.table has axe")
    assert [line.split()[0] for line in either.stdout.splitlines()] == [
        "shelf/2.jsonl@0",
        "shelf/fight.jsonl@0",
    ]
    assert "4 games do not have what `yellow.level` names" in either.stderr


def test_a_name_that_all_lack_is_refused_before_any_answer(mq, shelf):
    result = mq("find", shelf, "red.hand lacks smok-bomb", status=2)
    assert (result.stdout, result.stderr) == (
        "",
        "mq: There is no card `smok-bomb`. Did you mean smoke-bomb?\n",
    )


def test_standard_input_may_be_one_of_them(mq, shelf):
    assert "<stdin>@6 " in mq("find", shelf, "-", "red.health == 3", input=fight_log()).stdout


def test_two_anys_are_not_passed_off_as_one_player(mq, shelf):
    for where in (shelf, NAMES[0]):
        assert "write `same`" in mq("find", where, "any.level > 1 and any.gold > 1").stderr
        assert "same" not in mq("find", where, "any.level > 1 and same.gold > 1").stderr


def test_what_was_taken_back_stays_marked(mq, shelf):
    mq("new", "shelf/undone.jsonl", "--seed", 7)
    mq("do", "shelf/undone.jsonl", "equip squeaky-shoes")
    mq("undo", "shelf/undone.jsonl")
    assert "(taken back at 23)" in mq("find", shelf, "event.verb == equip").stdout.splitlines()[-2]


def test_what_is_defined_in_mid_game_can_be_asked_about(mq):
    Path("box.toml").write_text("items.mop = { slot = 'hand' }\nmonsters.moth.level = 3")
    mq("new", "real.jsonl", "--real")
    mq("define", "real.jsonl", "box.toml")
    mq("do", "real.jsonl", "equip mop", "set moth.at = entrance")
    for condition in ("any.table has mop", "event.card == mop", "moth.level == 3"):
        mq("find", "real.jsonl", condition)
    assert "none → 3" in mq("blame", "real.jsonl", "moth.level").stdout


def test_games_in_memory_go_by_their_places():
    read = list(mqcore.find_in(games(), DEATH, every=True))
    assert [(file, [match.event.seq for match in found.matches]) for file, found, _ in read] == [
        (f"Game {place}", deaths(game)) for place, game in enumerate(games(), 1)
    ]


def test_only_a_few_answers_are_held_at_a_time(mq, monkeypatch):
    monkeypatch.setattr(many_logs, "_WORTH_WORKERS", 0)
    monkeypatch.setattr("mqcore.processes.cores", lambda: 2)
    for number in range(200):
        Path(f"{number:03}.jsonl").write_bytes(fight_log())
    sent = []
    submit = mqcore.processes.Pool.submit
    monkeypatch.setattr(
        "mqcore.processes.Pool.submit", lambda pool, task: sent.extend(task.args[0]) or submit(pool, task)
    )
    ahead = [len(sent) - done for done, _ in enumerate(mqcore.find_in(".", "red.health == 3"))]
    assert (len(ahead), max(ahead)) == (200, 64)


@pytest.mark.parametrize("shelf", ["workers"], indirect=True)
def test_workers_that_start_afresh_as_on_windows_give_the_same(mq, shelf):
    script = (
        "import multiprocessing as m, mqcore.history.many_logs as logs; from mqcli.main import main;"
        "m.set_start_method('spawn'); logs._WORTH_WORKERS = 0; main()"
    )
    for words in (("find", shelf, DEATH, "--all"), ("verify", shelf)):
        spawned = subprocess.run(
            [sys.executable, "-c", script, *words], capture_output=True, text=True, check=True
        )
        assert spawned.stdout == mq(*words).stdout


@pytest.mark.parametrize("shelf", ["here"], indirect=True)
def test_a_terminal_is_shown_the_progress(shelf):
    shown = pexpect.run(
        f"{sys.executable} -m mqcli verify shelf", env=os.environ | {"TERM": "xterm"}
    ).decode()
    assert ("]  50%\x1b[K\r" in shown, shown.endswith("Logs that pass: 4 of 4.\r\n")) == (True, True)


def test_a_finished_branch_does_not_give_away_its_parent_in_play(mq):
    mq("new", "parent.jsonl", "--seed", "sesame")
    mq("branch", "parent.jsonl@20", "-o", "branch.jsonl", "--seed", "other")
    mq("auto", "branch.jsonl")
    mq("export", "branch.jsonl", "-o", "beside")
    Path("parent.jsonl").rename("renamed.jsonl")
    mq("export", ".", "-o", "both")
    mq("auto", "renamed.jsonl")
    mq("export", ".", "-o", "over")
    assert [
        "sesame" in Path(folder, "games.csv").read_text("utf-8") for folder in ("beside", "both", "over")
    ] == [False, False, True]
