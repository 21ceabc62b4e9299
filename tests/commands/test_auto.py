import json
from pathlib import Path

import pytest

from tests.log.games import heads, records, save, small_game


def test_bots_play_to_the_end_and_then_nothing_is_legal(mq):
    mq("new", "game.jsonl", "--seed", 7, "--set", "setup.level=10", "--set", "boss.level=1")
    assert mq("auto", "game.jsonl").stdout.startswith("Bots played ")
    whole = Path("game.jsonl").read_bytes()
    assert records(whole)[-1]["type"] == "game_ended"
    again = json.loads(mq("auto", "game.jsonl", "--json").stdout)
    assert (again["actions"], again["stop"], again["winners"]) == (0, "over", records(whole)[-1]["winners"])
    assert Path("game.jsonl").read_bytes() == whole
    result = mq("moves", "game.jsonl")
    assert (result.stdout, result.stderr) == ("", "mq: The game is over, so no action is legal.\n")


def test_turns_counts_from_where_the_log_stands(mq):
    log = save(small_game(1))
    printed = json.loads(mq("auto", log, "--turns", 2, "--json").stdout)
    assert log.read_bytes() == small_game(3)
    assert printed == {
        "seq": records(small_game(3))[-1]["seq"], "turn": 4, "waiting": "blue", "over": False, "winners": [],
        "actions": len(heads(small_game(3))) - len(heads(small_game(1))), "stop": "turns",
    }  # fmt: skip


def test_with_seats_bots_stop_when_the_game_waits_on_another(mq):
    log = save(small_game(0))
    printed = json.loads(mq("auto", log, "--seats", "red", "--json").stdout)
    assert (printed["stop"], printed["waiting"]) == ("waiting", "blue")
    assert {each["action"]["seat"] for each in records(log.read_bytes()) if "action" in each} == {"red"}


def test_without_turns_bots_give_up_at_turn_1000(mq):
    log = save(small_game(0).replace(b'"number":1}', b'"number":998}'))
    result = mq("auto", log, "--json", status=1)
    assert (json.loads(result.stdout)["turn"], json.loads(result.stdout)["stop"]) == (1000, "gave-up")
    assert "Gave up at turn 1,000" in result.stderr
    assert json.loads(mq("auto", log, "--turns", 1, "--json").stdout)["turn"] == 1001


def test_the_bots_named_are_the_ones_that_play(mq):
    def played(bot):
        mq("auto", log := save(small_game(0)), "--bot", bot, "--turns", 3)
        return log.read_bytes()

    assert played("red=random") == played("random,sensible")
    assert len({small_game(0), small_game(3), played("random"), played("red=random")}) == 4


@pytest.mark.parametrize(
    ("words", "said"),
    [(["--bot", "sensble"], "Did you mean sensible?"), (["--seats", "red,green"], "green is not playing")],
)
def test_bad_usage_appends_nothing(words, said, mq):
    log = save(small_game(0))
    assert said in mq("auto", log, *words, status=2).stderr
    assert log.read_bytes() == small_game(0)
