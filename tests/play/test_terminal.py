"""`mq play` through a real pseudo-terminal."""

import os
import re
from pathlib import Path

import pexpect
import pytest
from wcwidth import wcswidth

from mqcore.bots.bot import consult
from mqcore.bots.lineup import find_bot
from mqcore.notation.actions import format_action
from mqcore.storage.log.reader import Log

NEW = ("--bots", "blue,green", "--seed", "7")
PAUSE = "-- Enter for more -- "


def until(child, prompt="Red> "):
    """All that is shown up to the prompt, going on through any pause."""
    shown = ""
    while child.expect_exact([prompt, PAUSE]):
        shown += child.before
        child.sendline()
    return shown + child.before


def answer(child, line, prompt="Red> "):
    child.sendline(line)
    return until(child, prompt)


def status(child):
    child.expect(pexpect.EOF)
    return child.wait()


def test_ctrl_c_leaves_cleanly_and_the_same_command_resumes(terminal, mq):
    child = terminal(*NEW)
    assert "Started game.jsonl" in until(child)
    answer(child, "1")
    assert "Red goes north" in mq("log", "game.jsonl").stdout  # Saved before leaving.
    child.sendintr()
    assert status(child) == 0
    assert "The same command resumes it" in child.before
    assert "Traceback" not in child.before

    child = terminal(*NEW)
    shown = until(child)
    assert "Resuming game.jsonl" in shown
    assert "Red goes north" in shown
    assert "Chance of winning this round" in shown
    child.sendeof()
    assert status(child) == 0


def test_a_line_can_be_edited_recalled_and_completed(terminal, position):
    position(red=["bandage"])
    child = terminal("--bots", "blue")
    until(child)
    refusal = "Refused (setup.start)"
    assert refusal in answer(child, "earchx\x7f\x01s")  # Backspace, then Ctrl-A.
    assert refusal in answer(child, "\x1b[A")
    assert "Red plays Bandage on Blue" in answer(child, "pl\tba\ton b\t")


def test_a_person_steps_into_a_bots_fight(terminal, position, mq):
    position(red=["potion"])
    child = terminal("--bots", "blue")
    until(child)
    assert "Blue is about to resolve. Step in, Red?" in answer(child, "end")
    assert "2 play Potion on Troll" in answer(child, "26")
    assert "Red plays Potion on Troll" in answer(child, "2")
    assert "Troll has +9 for this fight" in mq("log", "game.jsonl").stdout


@pytest.mark.parametrize("reply", ["y", "n"])
def test_whoever_is_called_to_agree_to_an_undo_is_shown_no_hand(terminal, position, reply):
    position(red=["potion"], script="go east\nroll")
    child = terminal("--bots", "none")
    hand_over = "Over to Red. Enter shows your hand -- "
    until(child, hand_over)
    assert "Potion" in answer(child, "")
    called = answer(child, "undo", "[y/N] ")
    assert "\r\n" * 20 in called
    assert "Potion" not in called + answer(child, reply, hand_over)
    assert "Potion" in answer(child, "")


def test_one_persons_hand_is_off_the_screen_before_anothers_is_shown(terminal, position):
    position(red=["potion"], blue=["heirloom"])
    child = terminal("--bots", "none")
    assert not re.search("Potion|Heirloom", until(child, "Over to Red. Enter shows your hand -- "))
    shown = answer(child, "")
    assert "Potion" in shown
    assert "Heirloom" not in shown

    shown = answer(child, "end", "Over to Blue. Enter shows your hand -- ")
    assert shown.count("\n") >= 24
    assert not re.search("Potion|Heirloom", shown)
    assert "Heirloom" in answer(child, "", "Blue> ")

    shown = answer(child, "fight", "\n> ")
    assert shown.count("\n") >= 24
    assert "Does anyone step in?" in shown
    shown += answer(child, "red", "Over to Red. Enter shows your hand -- ")
    assert not re.search("Potion|Heirloom", shown)
    assert "play Potion" in answer(child, "")

    # Everyone has been reading the question, so even the fighter's own hand waits to be asked for.
    answer(child, "pass", "\n> ")
    assert "Heirloom" not in answer(child, "", "Over to Blue. Enter shows your hand -- ")


@pytest.mark.parametrize(
    ("lang", "question", "replies", "prompt"),
    [("en", "[p/b] ", ["", "P", "bot"], "Red> "), ("zh-TW", "電腦 b] ", ["真人", "?", "電腦"], "紅方> ")],
)
def test_resuming_without_bots_asks_who_plays_before_any_hand_is_shown(
    terminal, position, lang, question, replies, prompt
):
    position(red=["potion"], blue=["heirloom"], script="end")
    child = terminal("--lang", lang)
    shown = ""
    for reply in replies:
        shown += until(child, question)
        child.sendline(reply)
    assert not re.search("Potion|Heirloom", shown)
    shown = until(child, prompt)
    assert ("Potion" in shown, "Heirloom" in shown) == (True, False)


def test_leaving_at_that_question_changes_nothing(terminal, position, tmp_path):
    position(script="end")
    before, child = (tmp_path / "game.jsonl").read_bytes(), terminal()
    until(child, "[p/b] ")
    child.sendintr()
    assert (status(child), (tmp_path / "game.jsonl").read_bytes()) == (0, before)


def test_a_story_that_would_scroll_away_waits_and_a_number_cannot_answer_it(terminal, mq):
    child = terminal(*NEW, rows=12)
    until(child)
    child.sendline("go north")
    child.expect_exact(PAUSE)
    assert "Red must fight" in child.before
    seq = mq("get", "game.jsonl", "game.seq").stdout
    assert "Chance of winning" in answer(child, "1")
    child.sendline("quit")
    assert status(child) == 0
    assert mq("get", "game.jsonl", "game.seq").stdout == seq


def test_a_terminal_that_is_not_utf8_gets_ascii_and_colour(terminal, mq):
    mq("new", "game.jsonl", "--seats", "red=小\x1b[2J,blue", "--seed", "7")
    # Latin-1 reads any byte, since some builds of readline echo the one that is typed below.
    child = terminal("--bots", "blue", encoding="latin-1", PYTHONIOENCODING="ascii", NO_COLOR="")
    shown = until(child, "\\u5c0f\\x1b[2J> ")
    assert shown.isascii()
    assert "+---" in shown
    assert "\x1b[36m" in shown
    assert "\x1b[2J" not in shown
    os.write(child.child_fd, b"go n\xf6rth\n")
    _, reply = until(child, "\\u5c0f\\x1b[2J> ").split("\n", 1)
    assert reply.isascii()
    assert "Did you mean north?" in reply


@pytest.mark.parametrize(
    ("lang", "prompt", "won"), [("en", "Red> ", "the game"), ("zh-TW", "紅方> ", "獲勝")]
)
def test_a_game_is_played_to_its_end_within_80_columns(terminal, mq, lang, prompt, won):
    short = ("--players", "2", "--seed", "3", "--set", "setup.level=9", "--set", "boss.level=1")
    child = terminal("--bots", "blue", *short, "--lang", lang)
    shown = ""
    while (found := child.expect([prompt, "-- [^\n]*Enter[^\n]* -- ", pexpect.EOF])) != 2:
        shown += child.before + "\n"
        action = None if found else consult(find_bot(), Log("game.jsonl").state(), "red")
        child.sendline(format_action(action) if action else "")
    shown += child.before
    assert child.wait() == 0
    assert won in shown.strip().splitlines()[-1]
    assert [line for line in shown.splitlines() if wcswidth(line) > 80] == []
    assert not re.search("\x1b\\[[0-9;]*m", shown)
    assert mq("get", "game.jsonl", "game.over").stdout == "true\n"
    mq("verify", "game.jsonl")


@pytest.mark.parametrize("held", ["montage", "baguette"])
def test_naming_a_card_of_anothers_hand_calls_them_to_the_keyboard_and_does_nothing(mq, terminal, held):
    mq("new", "game.jsonl", "--players", 2, "--seed", 7)
    mq("do", "game.jsonl", f"set blue.hand = {held}")
    before = Path("game.jsonl").read_bytes()
    game = terminal("--bots", "none")
    game.expect_exact("Over to Red")
    game.sendline("")
    game.expect_exact("Red> ")
    game.sendline("blue: play montage")
    game.expect_exact("Over to Blue")
    assert "Only Blue plays from their hand" in game.before
    assert "Refused" not in game.before
    game.sendline("")
    game.expect_exact("Blue> ")
    game.sendline("pass")
    game.expect_exact("Over to Red")
    assert Path("game.jsonl").read_bytes() == before
