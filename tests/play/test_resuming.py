"""The flags of a new game, given again for a log that exists."""

from pathlib import Path

import pytest

from mqcore import Game

SETUP = (
    *("--seats", "red=Ann,blue", "--players", "2", "--seed", "7", "--rules", "plain"),
    *("--set", "flee.roll=4", "--tag", "red=female", "--pack", "deep"),
)
PACK = 'extends = "core"\nitems.stick = { slot = "hand", bonus = 1 }\n'


def test_the_same_command_resumes_and_names_what_the_game_changes(play, mq):
    started = play("go north", flags=SETUP)
    mq("undo", "game.jsonl", "--reroll")
    resumed = play(flags=SETUP)
    assert resumed.startswith("Resuming")
    for shown in (started, resumed):
        greeting = " ".join(shown.split("──")[0].split())
        assert all(word in greeting for word in ("Rules: plain (with", "flee.roll=4", "Sympathy Vote"))


@pytest.mark.parametrize("command", ["play", "serve"])
@pytest.mark.parametrize(
    "flag",
    [
        ("--seats", "red=Bo,blue"),
        ("--seats", "blue,red"),
        ("--players", "3"),
        ("--seed", "8"),
        ("--rules", "weber"),
        ("--set", "flee.roll=3"),
        ("--tag", "blue=female"),
        ("--pack", "core"),
    ],
)
def test_a_flag_that_contradicts_the_log_is_refused(mq, monkeypatch, command, flag):
    monkeypatch.setattr("mqcli.terminal.hosting.host_table", lambda *_: None)
    mq("new", "game.jsonl", *SETUP)
    before = Path("game.jsonl").read_bytes()
    assert f"Leave {flag[0]} out" in " ".join(mq(command, "game.jsonl", *flag, status=2).stderr.split())
    assert Path("game.jsonl").read_bytes() == before


def test_a_pack_that_was_edited_is_refused_until_the_game_has_its_changes(play, mq):
    Path("ours.toml").write_text(PACK)
    play(flags=("--pack", "ours.toml"))
    Path("ours.toml").write_text(PACK.replace("bonus = 1", "bonus = 2") + "items.stone = {}")
    assert "mq define" in mq("play", "game.jsonl", "--pack", "ours.toml", status=2).stderr
    mq("define", "game.jsonl", "ours.toml")
    assert play(flags=("--pack", "ours.toml")).startswith("Resuming")


def test_serve_starts_a_game_of_core_and_greets_with_the_rules_as_they_will_be(mq, monkeypatch):
    hosted = []
    monkeypatch.setattr("mqcli.terminal.hosting.host_table", lambda *given: hosted.append(given))
    mq("serve", "new.jsonl")
    mq("new", "old.jsonl", "--pack", "deep", "--set", "cards.answer=holders")
    mq("serve", "old.jsonl", "--set", "cards.answer=holders")
    mq("serve", "old.jsonl", "--bots", "none")
    assert hosted[0][1].state.pack == Game.new().state.pack
    assert ["cards.answer=all" in given[4] for given in hosted] == [False, False, True]
    assert [given[2].keeps_answers for given in hosted] == [False, True, False]
