"""What `verify` passes, what it takes on trust, and the seed of a finished game that is reopened."""

import json
from pathlib import Path

import pytest

import mqcore


@pytest.mark.parametrize("cut", [lambda data: data[:-5], lambda data: data[: data.rindex(b"\n", 0, -1) + 1]])
def test_a_torn_log_does_not_verify(mq, cut):
    mq("new", "game.jsonl", "--seed", 7)
    last = mqcore.replay("game.jsonl").seq
    mq("do", "game.jsonl", "go north")
    Path("game.jsonl").write_bytes(cut(Path("game.jsonl").read_bytes()))
    told = mq("verify", "game.jsonl", status=1).stdout
    assert (
        told
        == f"game.jsonl:{last + 2}: the log is cut short in the middle of an action, after event {last}.\n"
    )
    record = json.loads(mq("verify", "game.jsonl", "--json", status=1).stdout)
    assert (record["verified"], record["logs"][0]["verified"]) == (False, False)
    with pytest.warns(UserWarning, match="game.jsonl"):
        assert mqcore.verify("game.jsonl").departure.seq == last + 1


@pytest.mark.parametrize(
    ("words", "trusted"),
    [
        (["do", "game.jsonl", "set red.level = 9"], "set red.level = 9"),
        (["do", "game.jsonl", "go north [dojo]"], "red: go north [dojo]"),
        (["undo", "game.jsonl", "--reroll"], "an undo, with a new seed"),
        (["branch", "first.jsonl", "-o", "game.jsonl", "--force", "--seed", "lucky"], "another seed"),
        (
            ["branch", "first.jsonl", "-o", "game.jsonl", "--force", "--set", "boss.level=1"],
            "a change of the options",
        ),
    ],
)
def test_the_verdict_opens_with_what_was_taken_on_trust(mq, words, trusted):
    for log in ("first.jsonl", "game.jsonl"):
        mq("new", log, "--seed", 7, "--rules", "plain")
        mq("do", log, "equip squeaky-shoes")
    assert mq("verify", "game.jsonl").stdout.startswith("game.jsonl: verified.")
    mq(*words)
    first, *listed = mq("verify", "game.jsonl").stdout.splitlines()
    assert first.startswith("game.jsonl: taken on trust")
    assert "verified" not in first
    assert trusted in listed[0]


def test_a_copy_of_a_finished_game_does_not_give_the_seed_that_it_reopens_with(mq):
    game = mqcore.Game.new(seed=7, players=2, settings=["setup.level=9", "boss.level=1"])
    assert game.auto().over
    game.save("game.jsonl")
    downloaded = mqcore.Game.load("game.jsonl")
    downloaded.undo(reroll=True)
    mqcore.undo("game.jsonl", reroll=True)
    assert len({game.state.seed, downloaded.state.seed, mqcore.replay("game.jsonl").seed}) == 3
    assert mqcore.auto("game.jsonl").over
    assert mqcore.verify("game.jsonl").departure is None
