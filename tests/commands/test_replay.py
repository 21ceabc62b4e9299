import json
import subprocess
import sys

import pytest
from wcwidth import wcswidth

from tests.text.tables import opening, write_log

SCRIPT = ("ask blue gold 100", "accept", "blue: play tonic on red", "roll [2 3 vs 6]")


@pytest.fixture
def log(mq):
    return write_log("game.jsonl", opening(), *SCRIPT)


def test_replay_tells_the_last_events_and_draws_the_table(mq, log):
    lines = mq("replay", log).stdout.splitlines()
    assert lines[0].split(maxsplit=1)[1] == "Blue agrees to help."
    assert any(line.startswith("── Turn 1: Ann, after event") for line in lines)
    assert lines[-4:] == [
        "    Munchkins 13, monsters 11",
        "    As the dice lie, the munchkins win this round.",
        "",
        "The dice lie rolled, and Ann is to resolve the round.",
    ]


def test_at_and_to_are_synonyms_and_from_sets_the_first_event(mq, log):
    shown = mq("replay", log, "--from", 2, "--to", 3).stdout
    assert shown == mq("replay", log, "--from", 2, "--at", 3).stdout
    assert [line.split()[0] for line in shown.split("\n\n")[0].splitlines()] == ["2", "3"]
    assert "after event 3 " in shown


def test_replay_reads_standard_input(mq, log):
    assert mq("replay", "-", input=log.read_bytes()).stdout == mq("replay", log).stdout


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--to", 900], "900"),
        (["--from", 900], "900"),
        (["--from", 0, "--to", 900], "900"),
        (["--from", 5, "--to", 4], "--from 5 is after --to 4"),
        (["--as", "green"], "green is not playing"),
        (["--json", "--markdown"], "not both"),
    ],
)
def test_bad_usage_prints_nothing_but_its_cause(mq, log, flags, told):
    result = mq("replay", log, *flags, status=2)
    assert told in result.stderr
    assert result.stdout == ""


def test_the_json_is_in_the_games_words_and_the_same_in_every_language(mq, log):
    printed = mq("replay", log, "--json").stdout
    assert printed == mq("replay", log, "--json", "--lang", "zh-TW").stdout
    game = json.loads(printed)
    assert game["players"][0] == {
        "seat": "red", "name": "Ann", "level": 4, "health": 4, "full_health": 4, "gold": 300, "moves": 3,
        "strength": 8, "at": "crypt", "race": None, "class": "brawler", "table": ["axe", "brawler"],
        "cards": 0, "hand": [],
        "races": [], "classes": ["brawler"], "tags": ["axe", "big", "brawler"], "own_tags": [],
        "spares": [], "belt": [],
    }  # fmt: skip
    assert (game["fight"]["munchkin_total"], game["fight"]["monster_total"]) == (13, 11)
    assert game["events"][-1]["seq"] == game["seq"]


@pytest.mark.parametrize("form", [[], ["--json"], ["--markdown"], ["--lang", "zh-TW"]])
@pytest.mark.parametrize("command", [["replay", "--from", 0], ["log"]])
@pytest.mark.parametrize("viewer", ["red", "public"])
def test_a_viewer_is_shown_neither_another_hand_nor_the_seed(mq, log, command, form, viewer):
    shown = mq(*command, log, "--as", viewer, *form).stdout.lower()
    assert "limp" not in shown
    assert "a seed" not in shown
    assert "tonic" in shown or "補藥" in shown


def test_only_the_cards_that_are_shown_are_defined(mq, log):
    def abilities(viewer):
        game = json.loads(mq("replay", log, "--json", "--as", viewer).stdout)
        return game["players"][1]["hand"], [each["id"] for each in game["definitions"]["abilities"]]

    assert abilities("blue") == (["limp"], ["brawler", "limp"])
    assert abilities("red") == (None, ["brawler"])


def test_markdown_escapes_names_and_fences_the_drawing(mq):
    log = write_log("game.jsonl", opening(names=("*Ann*", "```")), *SCRIPT)
    story, drawing = mq("replay", log, "--markdown").stdout.split("\n\n", 1)
    assert r"**\*Ann\* rolls the dice.**" in story
    assert drawing.startswith("````text\n")
    assert drawing.endswith("\n````\n")


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_no_line_of_a_real_game_is_over_80_columns(mq, lang):
    mq("new", "game.jsonl", "--players", 4, "--seed", 1)
    mq("auto", "game.jsonl", "--turns", 25)
    lines = mq("replay", "game.jsonl", "--from", 0, "--lang", lang).stdout.splitlines()
    assert len(lines) > 500
    assert [line for line in set(lines) if wcswidth(line) > 80 or line.endswith(" ")] == []


def test_replay_starts_without_what_it_does_not_use(log):
    program = "import sys; from mqcli.main import main; main(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", program, "replay", log, "--to", "5", "--lang", "zh-TW"]
    loaded = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()[-1].decode().split()
    assert "mqcli.terminal.drawing.board" in loaded
    heavy = {
        "wcwidth",
        "tomli",
        "tomlkit",
        "gzip",
        "difflib",
        "tempfile",
        "mqcore.rules.engine.play",
    }
    assert heavy.isdisjoint(loaded)


def test_the_last_few_events_from_a_pipe_are_marked_if_taken_back(mq, log):
    mq("undo", log)
    assert "(taken back at" in " ".join(mq("replay", "-", input=log.read_bytes()).stdout.split())


def test_a_turn_ends_with_its_monster_turn_and_as_it_stands(mq):
    mq("new", "game.jsonl", "--seed", 7)
    mq("auto", "game.jsonl", "--turns", 3)
    last = json.loads(mq("log", "game.jsonl", "--turn", 2, "--json").stdout)["events"][-1]["seq"]
    assert mq("replay", "game.jsonl", "--turn", 2).stdout == mq("replay", "game.jsonl", "--to", last).stdout
    assert "not both" in mq("replay", "game.jsonl", "--turn", 2, "--to", 5, status=2).stderr
    mq("undo", "game.jsonl", "--to", 20, "--reroll")
    assert "turns are 0 to 1" in mq("replay", "game.jsonl", "--turn", 2, status=2).stderr
    assert mq("replay", "game.jsonl", "--turn", 1).stdout == mq("replay", "game.jsonl").stdout
