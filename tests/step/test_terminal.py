"""`mq step` as a process, and Textual's part in it."""

import asyncio
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pexpect
import pytest
from textual.events import Paste

from mqcli.terminal.console import plain
from mqcli.terminal.step.app import StepApp


def started(command):
    environment = os.environ | {"TERM": "xterm-256color"}
    return pexpect.spawn("bash", ["-c", command], env=environment, dimensions=(24, 80), encoding="utf-8")


MQ = f"{sys.executable} -m mqcli"


def test_without_a_terminal_it_names_replay(mq, game):
    assert "mq replay" in mq("step", game, status=2).stderr


@pytest.mark.parametrize("words", ["step game.jsonl@674", "step - --at 674 < game.jsonl"])
def test_keys_that_are_typed_ahead_find_their_prompt(game, words):
    child = started(f"{MQ} {words}")
    child.expect_exact("674/1443")
    child.send("tresolvex\x7f\rSwon.jsonl\rq")
    child.expect(pexpect.EOF)
    assert (child.wait(), os.path.exists("won.jsonl")) == (0, True)


def test_a_game_in_play_opens_at_its_end_and_moves_on(mq):
    mq("new", "live.jsonl", "--seed", 7)
    child = started(f"{MQ} step live.jsonl")
    child.expect_exact("20/20")
    mq("do", "live.jsonl", "equip squeaky-shoes")
    child.expect_exact("22/22")
    child.sendintr()
    child.expect(pexpect.EOF)
    assert child.wait() == 0


@pytest.mark.parametrize(
    ("words", "said"), [("game.jsonl --at 2000", "1443"), ("game.jsonl --as yellow", "not playing")]
)
def test_a_mistake_is_told_before_the_screen_is_taken(game, words, said):
    shown = (child := started(f"{MQ} step {words}")).read()
    assert (child.wait(), said in shown, "\x1b[?1049h" in shown) == (2, True, False)


def test_no_other_command_loads_textual(game):
    script = (
        "import sys, mqcli.main as m; m.main(['-h'], standalone_mode=False); exit('textual' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_the_mouse_a_paste_a_resize_and_slow_work(person, game):
    red = person(game, at=678)

    async def use(app):
        async with app.run_test(size=(80, 24)) as pilot:
            row = next(row for row, seq in app.drawn.events.items() if seq == 677)
            await pilot.click(offset=(20, row))
            assert red.at == 677
            await pilot.press("ｇ")
            app.post_message(Paste("68\n"))
            await pilot.press("0", "left", "delete", "1", "enter")
            assert red.at == 681
            await pilot.resize_terminal(150, 45)
            assert len(app.drawn.lines) == 45
            await pilot.press("s", *"--until=round", "enter")
            await app.workers.wait_for_complete()
            assert "5/6" in "".join(map(plain, app.drawn.lines))

    # Playwright may have left a loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, use(StepApp(red.controls))).result()
