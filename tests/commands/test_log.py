import json
import subprocess
import sys

import pytest

from tests.text.tables import opening, write_log

SCRIPT = ("fight [6 vs 1]", "end [green]", "blue: play limp on red", "end [green]")


@pytest.fixture
def log(mq):
    return write_log("game.jsonl", opening(), *SCRIPT)


@pytest.fixture
def events(mq, log):
    return lambda *flags: json.loads(mq("log", log, "--json", *flags).stdout)["events"]


def test_the_story_is_told_under_its_turns_with_each_rule(mq, log):
    lines = mq("log", log).stdout.splitlines()
    headings = [line.strip("─ ") for line in lines if line.startswith("──")]
    assert headings == ["Turn 1: Ann", "Turn 2: Blue", "Turn 3: Ann"]
    won = next(line for line in lines if "wins" in line)
    assert won.split(maxsplit=1)[1].split("  ")[0] == "Ann wins the round, 12 to 6."
    assert won.endswith("  fight.compare")


def test_the_json_has_each_event_as_the_log_has_it_with_its_turn(log, events):
    stored = [json.loads(line) for line in log.read_text("utf-8").splitlines()]
    told = events()
    assert {each.pop("turn") for each in told} == {1, 2, 3}
    assert told[1:] == stored[1:]
    assert stored[0].keys() - told[0].keys() == {"pack", "position"}


def test_each_filter_keeps_its_events(events):
    everything = events()
    assert events("--from", 2, "--to", 4) == everything[2:5]
    assert events("--turn", 2) == [each for each in everything if each["turn"] == 2]
    assert [each["type"] for each in events("--type", "Turn_Ended", "--type", "dice_rolled")] == [
        "dice_rolled", "turn_ended", "turn_ended",
    ]  # fmt: skip
    assert events("--rule", "fight.compare")[0]["type"] == "round_resolved"
    assert {each["rule"] for each in events("--rule", "monster.fine")} == {"monster.fine"}


def test_a_seats_story_includes_what_others_do_to_it(events):
    told = events("--seat", "red", "--turn", 2)
    assert [each["type"] for each in told] == ["action", "card_played"]
    assert told[0]["action"]["seat"] == "blue"


def test_nothing_found_is_status_1(mq, log):
    assert "No event" in mq("log", log, "--turn", 9, status=1).stderr
    assert json.loads(mq("log", log, "--turn", 9, "--json", status=1).stdout) == {"events": []}


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--type", "dice_roled"], "Did you mean dice_rolled?"),
        (["--rule", "fight.comprae"], "Did you mean fight.compare?"),
        (["--seat", "yellow"], "yellow is not playing"),
        (["--from", 900], "900"),
        (["--to", 900, "--json"], "900"),
    ],
)
def test_a_filter_that_cannot_be_is_bad_usage(mq, log, flags, told):
    result = mq("log", log, *flags, status=2)
    assert told in result.stderr
    assert result.stdout == ""


def test_the_story_is_told_up_to_the_damage(mq, log):
    lines = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join([*lines[:-3], b"?\n", *lines[-2:]]))
    result = mq("log", log, status=2)
    assert "Ann wins the round" in result.stdout
    assert f"game.jsonl:{len(lines) - 2}" in result.stderr


def test_markdown_has_a_heading_for_each_turn(mq):
    log = write_log("game.jsonl", opening(names=("<b>", None)), *SCRIPT)
    lines = mq("log", log, "--markdown", "--turn", 1, "--type", "action").stdout.splitlines()
    assert lines[:3] == [r"### Turn 1: \<b\>", "", r"- `2` **\<b\> rolls the dice.**"]


def test_markdown_says_what_the_game_changes_in_its_ruleset(mq):
    mq("new", "game.jsonl", "--seed", 1, "--set", "flee.roll=4")
    assert "flee.roll=4" in mq("log", "game.jsonl", "--markdown", "--to", 0).stdout


def test_a_reader_that_leaves_early_is_no_error(mq):
    mq("new", "game.jsonl", "--seed", 1)
    mq("auto", "game.jsonl", "--bot", "random", "--turns", 50)
    command = [sys.executable, "-m", "mqcli", "log", "game.jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"Setup" in process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
