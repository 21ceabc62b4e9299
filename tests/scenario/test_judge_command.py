"""`mq judge` and `mq scenario`, as a user runs them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from mqcli.terminal.console import width
from mqcore.storage.packs.load import load_pack
from tests.scenario.sketch import line_of, sketch

DISPUTE = sketch(
    "# Blue comes in from the Entrance.",
    "red: ask blue",
    "blue: accept",
    "red: fight [1 6 vs 3 axe]",
    "expect[weber] red.level == 5",
    "expect red.health == 4 and blue.gold == 300",
    "red: done",
    top='question = { en = "Does my helper roll?", zh-TW = "幫手要擲骰嗎？" }',
    play='deck = ["huge"]',
)


class Text(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


def flat(result):
    return " ".join(result.stdout.split())


@pytest.mark.parametrize("flags", ["--lang en", "--lang zh-TW", "--markdown"], ids=["en", "zh", "markdown"])
def test_a_ruling_side_by_side(mq, snapshot, flags):
    result = mq("judge", write("d.toml", DISPUTE), "--rules", "weber,rulebook", *flags.split(), status=1)
    assert result.stdout == snapshot.use_extension(Text)
    assert result.stderr == ""
    assert flags == "--markdown" or max(map(width, result.stdout.splitlines())) <= 80


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_the_scenario_to_start_from_passes_and_leaves_nothing_to_the_seed(mq, lang):
    mq("scenario", "my dispute.toml", "--lang", lang)
    lines = json.loads(mq("judge", "my dispute.toml", "--json").stdout)["scenarios"][0]["verdicts"][0][
        "lines"
    ]
    assert [(line["result"], line["from_seed"]) for line in lines] == [("accepted", []), ("held", [])]
    assert mq("scenario", "-", "--lang", lang).stdout == Path("my dispute.toml").read_text("utf-8")


def test_a_scenario_is_written_over_a_file_only_by_force(mq):
    assert "--force" in mq("scenario", write("d.toml", "mine"), status=2).stderr
    assert Path("d.toml").read_text() == "mine"
    assert json.loads(mq("scenario", "d.toml", "--force", "--json").stdout) == {"file": "d.toml"}
    mq("judge", "d.toml")


def test_a_failed_expectation_shows_wanted_actual_and_the_event_that_last_set_the_value(mq):
    text = sketch("red: fight [1 vs 6]", "red: roll [1 vs 1]", "expect red.health == 4 and red.gold < 5")
    said = flat(mq("judge", "-", input=text, status=1))
    fight = line_of(text, "red: fight")
    assert (
        f"Wanted red.health == 4, but red.health is 3. Last set by line {fight}: Red loses 1 Health" in said
    )
    assert "red.gold is 300. Nothing has changed it since the position." in said


def test_chance_that_the_script_does_not_give_is_pointed_out(mq):
    said = flat(mq("judge", "-", input=sketch("red: roll [3 vs]")))
    assert "The roll favours the munchkins 1 time in 6" in said
    assert "Not given. As an example" in said
    assert "seed" not in said
    assert "the seed chose" in flat(mq("judge", "-", input=sketch("red: roll [3 vs]", top='seed = "1"')))
    assert "Not given" not in mq("judge", "-", input=sketch("red: roll [3 vs 3]")).stdout


def test_a_refill_that_the_script_did_not_ask_for_is_pointed_out(mq):
    text = '[players.red]\n[players.blue]\n[rooms.hall]\nat = [1, 0]\n[play]\nscript = "end"\n'
    assert "roam.refill = false" in flat(mq("judge", "-", input=text))
    assert "roam.refill = false" not in flat(mq("judge", "-", input=text + "[options]\nroam.refill = false"))


def test_a_monster_that_was_never_placed_is_pointed_out_when_the_script_fails(mq):
    text = '[players.red]\n[players.blue]\n[monsters.imp]\nlevel = 1\n[play]\nscript = "{}"'
    said = flat(mq("judge", "-", input=text.format("fight"), status=1))
    assert "imp is defined, but has no `at`" in said
    assert "stops at line 6. Refused (fight.rounds)" in said
    assert "no `at`" not in flat(mq("judge", "-", input=text.format("")))


def test_rulesets_that_agree_are_told_once(mq):
    said = mq("judge", "-", "--rules", "weber, PLAIN,weber", input=sketch("red: roll [3 vs 3]")).stdout
    assert said.count("red: roll") == 1
    assert "The outcome is the same under weber and plain." in said


def test_a_changed_option_is_named_and_described(mq):
    said = flat(mq("judge", "-", "--set", "flee.roll=2", input=sketch("red: flee west [2]")))
    assert "flee.roll=2" in said
    assert "escapes" in said
    assert "2 or more escapes" in said
    assert "5 or 6" not in said


def test_a_bare_room_that_blanks_the_packs_gets_a_note(mq):
    room = next(each.id for each in load_pack().rooms if each.arrows and each.id != "entrance")
    text = f"[players.red]\n[players.blue]\n[rooms.{room}]\nat = [1, 0]\n"
    assert f'add like = "{room}"' in flat(mq("judge", "-", input=text))
    assert "like" not in mq("judge", "-", input=f'{text}like = "{room}"').stdout


def test_a_pack_is_found_from_the_scenarios_folder_and_the_flag_replaces_it(mq):
    write("box/house.toml", 'extends = "core"\n[items.mop]\nslot = "hand"\nbonus = 7')
    write("other.toml", '[items.mop]\nslot = "hand"\nbonus = 1')
    text = 'pack = "house.toml"\n[players.red]\ntable = ["mop"]\n[players.blue]\n'
    write("box/d.toml", text + '[play]\nscript = "expect red.strength == 8"')
    mq("judge", "box/d.toml")
    assert "red.strength is 2" in flat(mq("judge", "box/d.toml", "--pack", "other.toml", status=1))


def test_the_log_can_be_read_and_verified_and_is_not_overwritten(mq):
    write("d.toml", sketch("set red.level = 6", "red: fight [6 vs 1]", "expect red.level == 1"))
    mq("judge", "d.toml", "--log", "d.jsonl", status=1)
    assert mq("get", "d.jsonl", "red.level").stdout == "7\n"
    mq("verify", "d.jsonl")
    before = Path("d.jsonl").read_bytes()
    assert mq("judge", "d.toml", "--log", "d.jsonl", "--rules", "plain", status=2).stdout == ""
    assert Path("d.jsonl").read_bytes() == before
    mq("judge", "d.toml", "--log", "d.jsonl", "--rules", "plain", "--force", status=1)
    assert Path("d.jsonl").read_bytes() != before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("d.toml --log o.jsonl --rules weber,plain", "one game"),
        (". --log o.jsonl", "one game"),
        ("d.toml --json --markdown", "not both"),
        (". --rules webber", "weber"),
        (". --set flee.rol=3", "flee.roll"),
        ("pack.toml", "If it is a pack"),
        ("game.jsonl", "a game's log"),
        ("missing.toml", "missing.toml"),
        ("empty", "no scenario in this folder"),
    ],
)
def test_bad_usage_is_told_once_with_status_2(mq, words, message):
    write("d.toml", sketch())
    write("e.toml", sketch())
    write("pack.toml", "[items.mop]")
    write("game.jsonl", '{"seq": 0}')
    write("empty/notes.txt", "")
    result = mq("judge", *words.split(), status=2)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert message in result.stderr


@pytest.fixture
def folder(mq):
    write("box/good.toml", sketch("expect red.level == 4"))
    write("box/deep/bad.TOML", sketch("expect red.level == 5"))
    write("box/house.toml", "[items.mop]")
    write("box/.draft.toml", "[[[")
    write("box/notes.txt", "[[[")
    return "box"


def test_a_folder_gives_a_line_a_scenario_and_a_total(mq, folder):
    lines = mq("judge", folder, status=1).stdout.splitlines()
    assert lines[:2] == ["ok    box/good.toml  A fight", "FAIL  box/deep/bad.TOML  A fight"]
    assert "Wanted red.level == 5" in lines[2]
    assert lines[-1] == "2 scenarios: 1 passed, 1 failed."
    assert "- **FAIL** `box/deep/bad.TOML` A fight" in mq("judge", folder, "--markdown", status=1).stdout


def test_an_unreadable_scenario_gives_status_2_and_the_others_are_still_judged(mq, folder):
    write("box/broken.toml", "[[[")
    result = mq("judge", folder, status=2)
    assert result.stdout.splitlines()[-1] == "3 scenarios: 1 passed, 1 failed. 1 could not be read."
    assert "box/broken.toml:1" in result.stderr
    broken, good, bad = json.loads(mq("judge", folder, "--json", status=2).stdout)["scenarios"]
    assert broken.keys() == good.keys()
    assert (broken["error"]["line"], good["passed"], bad["passed"]) == (1, True, False)


def test_json_is_the_same_in_every_language_and_says_all_that_the_text_does(mq):
    words = ("judge", write("d.toml", DISPUTE), "--rules", "weber,rulebook", "--json")
    said = mq(*words, status=1).stdout
    assert said == mq(*words, "--lang", "zh-TW", status=1).stdout
    (scenario,) = json.loads(said)["scenarios"]
    weber, rulebook = scenario["verdicts"]
    assert scenario["question"] == "Does my helper roll?"
    assert (weber["passed"], weber["stopped_at"]) == (True, None)
    assert (rulebook["passed"], rulebook["stopped_at"]) == (False, line_of(DISPUTE, "red: done"))
    assert (weber["lines"][2]["open"], rulebook["lines"][2]["unused"]) == (["?drawn-ability"], [6, "axe"])
    assert (weber["one_way"], rulebook["one_way"]) == (True, False)
    assert weber["answer"].startswith("Red and Blue win the round, 12 to 8.")
    usual, changed = ({rule["id"]: rule["here"] for rule in told["rules"]} for told in (weber, rulebook))
    assert usual["help.dice"] is None
    assert "a helper rolls no dice" in changed["help.dice"]
    (miss,) = rulebook["lines"][3]["misses"]
    assert (miss["path"], miss["wanted"], miss["actual"]) == ("red.health", 4, 3)
    assert rulebook["events"][miss["set_by"]]["type"] == "health_changed"
    assert {"path": "red.level", "old": 4, "new": 5} in weber["changes"]
    assert any(rule["id"] == "fight.compare" and rule["stated"] for rule in weber["rules"])
    assert "help.dice" in scenario["deciding_options"][0]["options"]


def test_users_text_drives_neither_the_terminal_nor_a_forum(mq):
    nasty = "<b>*x*</b> | @all \\u001b[2J"
    script = ("red: fight [1 vs 6]", f"# {nasty}", "red: flee west [6]")
    text = sketch(*script, top=f'question = "{nasty}"', red=f'name = "{nasty}"').replace("A fight", nasty)
    words = ("judge", write("d.toml", text), "--rules", "weber,rulebook")
    assert "\x1b" not in mq(*words).stdout
    markdown = mq(*words, "--markdown").stdout
    assert markdown.count("\\<b\\>\\*x\\*\\</b\\> \\| \\@all") == markdown.count("@all") > 4


@pytest.mark.parametrize("path", ["box", "box/deep/bad.TOML"])
def test_a_failure_keeps_its_status_when_nobody_reads_the_report(folder, path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-u", "-m", "mqcli", "judge", path]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")
