"""The story, `blame`, `find`, `why` and `extract` on a log with an undo, or with unknown cards."""

import json

import pytest

import mqcore
from mqcore.scenario.judge import judge
from mqcore.scenario.load import parse_scenario

TABLE = """
pack = "none"
[players.red]
level = 3
table = ["cap", "axe"]
[players.blue]
hand = ["hex"]
[items.cap]
slot = "head"
[items.axe]
slot = "hand"
[abilities.hex]
kind = "curse"
effects = [{ do = "lose" }, { do = "levels", n = -1 }]
"""


def game_of(text):
    verdict = judge(parse_scenario(text))
    return mqcore.Game(verdict.state, verdict.events)


@pytest.fixture
def log(tmp_path):
    """Event 1 sets a level, event 3 takes that back, and event 4 sets gold."""
    game = game_of(TABLE)
    game.do("set red.level = 7")
    game.undo()
    game.do("set red.gold = 5")
    game.save(tmp_path / "game.jsonl")
    return tmp_path / "game.jsonl"


@pytest.mark.parametrize("form", [[], ["--markdown"]])
@pytest.mark.parametrize("command", [["log"], ["replay", "--from", 0]])
def test_the_story_marks_what_was_taken_back(mq, log, command, form):
    told = " ".join(mq(*command, log, *form).stdout.replace("\\", "").split())
    assert "level is 7. (taken back at 3)" in told
    assert "The action at event 1 is taken back" in told
    assert told.count("(taken back") == 2


def test_before_the_undo_the_mistake_still_stands(mq, log):
    assert "taken back" not in mq("replay", log, "--to", 2).stdout


def test_json_names_the_undo(mq, log):
    events = json.loads(mq("log", log, "--json").stdout)["events"]
    assert [each.get("taken_back") for each in events] == [None, 3, 3, None, None, None]
    changes = json.loads(mq("blame", log, "red.level", "--json").stdout)["changes"]
    assert [(each["new"], each.get("taken_back")) for each in changes] == [(7, 3), (3, None)]
    assert json.loads(mq("find", log, "red.level == 7", "--json").stdout)["matches"][0]["taken_back"] == 3
    assert json.loads(mq("why", log, 2, "--json").stdout)["taken_back"] == 3


@pytest.mark.parametrize("args", [["blame", "red.level"], ["find", "red.level == 7"], ["why", 2]])
def test_each_tool_says_so_in_words(mq, log, args):
    assert "taken back at" in " ".join(mq(args[0], log, args[1]).stdout.split())


def test_why_cites_the_rule_of_an_undo(log):
    assert mqcore.why(log, 3).rules == ("table.undo",)


def test_why_follows_a_cause_through_a_choice_that_an_undo_reopened(tmp_path):
    game = game_of(TABLE)
    game.do("blue: play hex on red", "red: choose cap", "set red.gold = 5")
    game.undo()
    game.undo()
    game.do("red: choose axe")
    game.save(tmp_path / "game.jsonl")
    explained = mqcore.why(tmp_path / "game.jsonl", game.state.seq)
    assert (explained.stray, explained.chain[0].event.seq, explained.sources) == (None, 1, ("hex",))


@pytest.mark.parametrize("start", [0, 2])
def test_extract_leaves_it_out(log, start):
    text = mqcore.extract(log, start=start).text
    assert "set red.gold = 5" in text
    assert "level = 7" not in text
    assert judge(parse_scenario(text)).state.player("red").level == 3


def test_extract_can_still_keep_the_mistake(log):
    assert "set red.level = 7" in mqcore.extract(log, start=0, to=2).text


def test_a_scenario_takes_unknown_cards_in_a_hand():
    game = game_of(TABLE.replace('hand = ["hex"]', 'hand = ["?", "?ability", "?treasure"]'))
    assert mqcore.get(game.state, "blue.hand") == ("?", "?", "?")
    game.do("blue: play hex on red")
    assert game.state.player("blue").hand == ("?card", "?treasure")


def test_a_record_is_told_and_extracted(mq, tmp_path):
    game = mqcore.Game.new(players=2, real=True, pack="core")
    monster, room = game.state.pack.monsters[0].id, "pawnshop"
    game.do(f"go north [{room} door door door {monster} blue]")
    game.save(log := tmp_path / "real.jsonl")
    told = mq("replay", log, "--from", 0).stdout
    assert "3 unknown ability cards, 3 unknown treasures" in told
    assert "?" not in told
    assert "(given)" not in told
    text = mqcore.extract(log, start=0).text
    assert "real = true" in text
    assert judge(parse_scenario(text)).passed


def test_the_storys_moments_name_the_undo_and_still_unpack(log):
    moments = list(mqcore.story(log))
    assert [moment.taken_back for moment in moments] == [None, 3, 3, None, None, None]
    assert [(event.seq, state.seq) for event, state in moments] == [(seq, seq) for seq in range(6)]
    changes = mqcore.story(log, types=["level_changed"], viewer="blue")
    assert [moment.taken_back for moment in changes] == [3]


@pytest.mark.parametrize(
    "words",
    [
        ["log"],
        ["replay"],
        ["replay", "--from", 0],
        ["find", "red.level == 7"],
        ["why", 2],
        ["blame", "red.level"],
    ],
)
def test_a_log_on_standard_input_is_marked_as_a_file_is(mq, log, words):
    piped = mq(words[0], "-", *words[1:], input=log.read_bytes()).stdout
    assert "taken back at" in " ".join(piped.split())
    assert piped == mq(words[0], log, *words[1:]).stdout
