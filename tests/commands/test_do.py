import json

import pytest

from tests.log.games import lines_of, records, save, small_game

EXPLORE = "red: go east [crypt troll blue]"


@pytest.fixture
def log(mq):
    return save(small_game(0))


def test_it_appends_and_tells_what_happened_and_who_is_next(log, mq):
    told = mq("do", log, EXPLORE).stdout
    assert log.read_bytes().startswith(small_game(0))
    assert "Troll" in told
    assert "小白" in told.splitlines()[-1]
    assert mq("get", log, "red.at", "troll.base", "fight.on").stdout == "crypt\nblue\ntrue\n"


def test_json_holds_the_events_as_the_log_does_in_any_language(log, mq):
    printed = mq("do", log, EXPLORE, "fight [6 vs 1]", "--json").stdout
    added = records(log.read_bytes())[len(lines_of(small_game(0))) :]
    assert json.loads(printed) == {
        "accepted": True, "rule": None, "events": added,
        "seq": added[-1]["seq"], "turn": 1, "waiting": "red", "over": False, "winners": [],
    }  # fmt: skip
    assert [each["action"]["verb"] for each in added if "action" in each] == ["go", "roll", "resolve"]
    assert (
        mq("do", save(small_game(0)), EXPLORE, "fight [6 vs 1]", "--json", "--lang", "zh-TW").stdout
        == printed
    )


def test_if_any_action_is_refused_none_is_appended(log, mq):
    result = mq("do", log, EXPLORE, "red: search", status=1)
    assert result.stderr.startswith("mq: red: search: Refused (fight.locked)")
    assert (result.stdout, log.read_bytes()) == ("", small_game(0))


def test_a_refusal_has_json_too(log, mq):
    printed = json.loads(mq("do", log, EXPLORE, "search", "--json", status=1).stdout)
    assert printed == {
        "accepted": False, "rule": "fight.locked", "events": [],
        "seq": 14, "turn": 1, "waiting": "red", "over": False, "winners": [],
    }  # fmt: skip


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["serch"], "Did you mean search?"),
        (["end [crypt]"], "crypt"),
        (["red:", "go", "east"], 'put it in quotes: "red: go east"'),
        (["go", "east"], 'put it in quotes: "go east"'),
        (["-"], "holds no action"),
    ],
)
def test_a_malformed_action_is_status_2_and_appends_nothing(words, said, log, mq):
    assert said in mq("do", log, *words, input="", status=2).stderr
    assert log.read_bytes() == small_game(0)


def test_if_seq_refuses_once_the_log_has_moved_on(log, mq):
    seq = records(small_game(0))[-1]["seq"]
    mq("do", log, EXPLORE, "--if-seq", seq)
    before = log.read_bytes()
    assert (
        f"ends at event {records(before)[-1]['seq']}, not {seq}"
        in mq("do", log, "roll", "--if-seq", seq, status=1).stderr
    )
    mq("do", log, "roll", "--if-seq", "1,000", status=1)
    assert log.read_bytes() == before


def test_strict_refuses_chance_that_is_not_given(log, mq):
    mq("do", log, EXPLORE)
    before = log.read_bytes()
    assert "Strict play" in mq("do", log, "roll [3]", "--strict", status=2).stderr
    assert log.read_bytes() == before
    mq("do", log, "roll [3 vs 4]", "--strict")


def test_actions_come_from_standard_input_as_from_arguments(log, mq):
    mq("do", log, "-", input=f"# Friday\r\n{EXPLORE}\r\n\r\nＲＯＬＬ\r\n".encode("utf-16"))
    other = save(small_game(0), "other.jsonl")
    mq("do", other, EXPLORE, "roll")
    assert log.read_bytes() == other.read_bytes()


def test_a_log_on_standard_input_cannot_be_appended_to(mq):
    assert "needs a file's name" in mq("do", "-", "end", input=small_game(0), status=2).stderr


def test_a_game_of_an_unknown_chance_algorithm_is_read_but_not_played(mq):
    log = save(small_game(0).replace(b"blake2b-1", b"blake3-1"))
    mq("get", log, "red.level")
    assert "upgrade mq" in mq("do", log, "end", status=2).stderr
