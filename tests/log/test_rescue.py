"""A sitting whose log is replaced, cut or deleted holds the only copy of its game, and saves it."""

import os
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import mqcore
from mqcli.terminal.play.keyboard import Terminal
from mqcore.game import logged
from mqcore.game.logged import LoggedGame
from mqcore.model.errors import BadInput
from mqcore.storage.log.rescue import LogLost
from tests.log.games import save, small_game

ENDED_BY_A_SIGNAL = """
import os, signal, sys
from mqcore.game.logged import LoggedGame
from mqcore.storage.files.endings import finishing_with
game = LoggedGame("game.jsonl")
with finishing_with(game.check_log):
    os.unlink("game.jsonl")
    signal.raise_signal(int(sys.argv[1]))
"""


def checked_out(log):
    log.unlink()
    log.write_bytes(small_game(1))


def played_otherwise(log):
    log.write_bytes(small_game(1))
    mqcore.do(log, "set red.gold = 7")
    mqcore.auto(log, turns=3)


def started_anew(log):
    mqcore.new_game(log, seed="another", force=True)
    mqcore.auto(log, turns=4)


MISHAPS = {
    checked_out: "cut short",
    played_otherwise: "Another game",
    started_anew: "Another game",
    lambda log: os.truncate(log, len(small_game(1))): "cut short",
    lambda log: os.truncate(log, len(small_game(2)) - 9): "cut short",
    lambda log: os.truncate(log, 0): "emptied",
    lambda log: log.write_bytes(b"<<<<<<< HEAD\n" + small_game(2)): "overwritten",
    Path.unlink: "deleted",
}


@pytest.fixture
def game():
    """It has confirmed a turn of its own."""
    game = LoggedGame(save(small_game(1)))
    game.auto(turns=1)
    return game


def files():
    return {file.name: file.read_bytes() for file in Path().iterdir()}


@pytest.mark.parametrize(
    "notice", [LoggedGame.refresh, LoggedGame.check_log, lambda game: game.auto(turns=1)]
)
@pytest.mark.parametrize("mishap", MISHAPS)
def test_the_game_is_saved_once_and_the_log_is_left_as_it_is(game, mishap, notice):
    played, state = Path("game.jsonl").read_bytes(), game.state
    mishap(Path("game.jsonl"))
    found = files()
    for _ in range(2):
        with pytest.raises(LogLost, match=f"{MISHAPS[mishap]}.*event {state.seq}.*game.saved.jsonl$"):
            notice(game)
    assert files() == found | {"game.saved.jsonl": played}
    assert stat.S_IMODE(os.stat("game.saved.jsonl").st_mode) == 0o600
    assert game.state is state


def test_a_log_that_is_replaced_during_the_wait_for_its_lock_is_not_adopted(game, monkeypatch):
    played, appending = Path("game.jsonl").read_bytes(), logged.appending
    monkeypatch.setattr(
        logged,
        "appending",
        lambda *given, **keywords: checked_out(Path("game.jsonl")) or appending(*given, **keywords),
    )
    with pytest.raises(LogLost):
        game.auto(turns=1)
    assert files() == {"game.jsonl": small_game(1), "game.saved.jsonl": played}


def test_a_log_that_still_holds_the_game_is_not_lost(game):
    log = Path("game.jsonl")
    mqcore.do(log, "set red.gold = 7")
    mqcore.undo(log)
    assert game.refresh()
    os.replace(save(log.read_bytes().replace(b"\n", b"\r\n"), "edited"), log)
    assert not game.refresh()
    game.auto(turns=1)
    assert game.state == mqcore.replay(log)
    log.write_bytes(log.read_bytes() + b"a note\n")
    with pytest.raises(BadInput, match="not valid JSON"):
        game.refresh()
    game.check_log()
    assert os.listdir() == ["game.jsonl"]


def test_play_goes_on_once_the_copy_is_in_the_logs_place_and_a_copy_that_goes_is_saved_again(game):
    for file in ("game.jsonl", "game.saved.jsonl"):
        os.unlink(file)
        with pytest.raises(LogLost):
            game.refresh()
    os.rename("game.saved.jsonl", "game.jsonl")
    game.auto(turns=1)
    assert mqcore.replay("game.jsonl") == game.state


def test_the_copy_replaces_no_file(game):
    save(b"an earlier copy", "game.saved.jsonl")
    os.rename("game.jsonl", "moved")
    with pytest.raises(LogLost):
        game.refresh()
    assert files()["game.saved.jsonl"] == b"an earlier copy"
    assert files()["game.saved2.jsonl"] == files()["moved"]


def test_without_its_folder_it_goes_to_the_state_folder_and_is_tried_until_it_can(tmp_path, monkeypatch):
    (folder := tmp_path / "games").mkdir()
    monkeypatch.chdir(folder)
    game = LoggedGame(save(small_game(1)))
    shutil.rmtree(folder)
    (state := tmp_path / "state").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(state))
    with pytest.raises(BadInput, match="a copy could not be saved"):
        game.refresh()
    state.unlink()
    with pytest.raises(LogLost, match=str(copy := state / "mq" / "game.saved.jsonl")):
        game.refresh()
    assert copy.read_bytes() == small_game(1)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_does_not_skip_the_last_look_at_the_log(ending):
    save(small_game(1))
    ended = subprocess.run([sys.executable, "-c", ENDED_BY_A_SIGNAL, str(ending.value)], capture_output=True)
    assert b"game.saved.jsonl" in ended.stderr
    assert files() == {"game.saved.jsonl": small_game(1)}


@pytest.mark.parametrize("flags", [("--bots", "blue"), ("--real",)])
def test_play_that_is_left_before_it_has_noticed_saves_its_game(flags, mq, monkeypatch):
    def delete_and_leave(*_, **__):
        os.rename("game.jsonl", "moved")
        raise KeyboardInterrupt

    monkeypatch.setattr(Terminal, "read", delete_and_leave)
    assert "game.saved.jsonl" in mq("play", "game.jsonl", "--players", 2, *flags, status=2).stderr
    assert files()["game.saved.jsonl"] == files()["moved"]


def test_going_on_from_the_shorter_log_names_the_longer_copy_until_play_has_parted(mq):
    log, told = save(small_game(1)), []
    save(small_game(3), "game.saved.jsonl")
    save(small_game(0), "game.saved2.jsonl")
    LoggedGame(log, told.append).do("set red.gold = 7")
    LoggedGame(log, told.append)
    assert [notice.details["copy"].name for notice in told] == ["game.saved.jsonl"]
