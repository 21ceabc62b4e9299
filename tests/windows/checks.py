"""mq as Windows users run it. `make windows` runs this under wine; on Windows, give pytest this file."""

import ctypes
import json
import msvcrt
import os
import re
import socket
import struct
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE
from urllib.parse import urlsplit

import pytest

import mqcore
from mqcore.storage.log.writer import appending

MQ = [sys.executable, "-m", "mqcli"]
IS_TAIWANESE = ctypes.windll.kernel32.GetACP() == 950
IN_A_CONSOLE = """
import ctypes, msvcrt, os, pathlib, sys
from mqcli.terminal.console import Styled, echo, is_utf8
kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
sys.stdout = open(os.open("CONOUT$", os.O_RDWR), "w", encoding="utf-8")
console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
kernel.SetConsoleMode(console, 3)
echo(Styled("red", "red"))
kernel.GetConsoleMode(console, ctypes.byref(mode))
pathlib.Path("mode").write_text(str(mode.value))
pathlib.Path("strokes").write_text("lines" if is_utf8() else "ASCII")
"""


@pytest.fixture(autouse=True)
def as_on_windows(tmp_path, tmp_path_factory, monkeypatch):
    """In an empty folder, with its own state folder, and without the variables that wine passes on."""
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path_factory.mktemp("state")))
    monkeypatch.chdir(tmp_path)
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG", "TERM", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def game():
    mqcore.new_game("game.jsonl", seed="7", seats="red=小白,blue")
    return "game.jsonl"


def mq(*words, input="", status=0):
    result = subprocess.run([*MQ, *words], input=input.encode(), capture_output=True)
    assert result.returncode == status, result.stderr.decode(errors="replace")
    return (result.stdout + result.stderr).decode()


def test_the_installed_command_plays_a_game_and_verifies_it():
    for words in (["new", "game.jsonl", "--seed", "7"], ["auto", "game.jsonl"], ["verify", "game.jsonl"]):
        subprocess.run(["mq", *words], check=True, capture_output=True)
    assert mqcore.replay("game.jsonl").over
    assert b"\r" not in Path("game.jsonl").read_bytes()


def test_the_language_is_the_one_that_windows_is_shown_in(game):
    assert ("血量" if IS_TAIWANESE else "Health") in mq("replay", game)


def test_redirected_output_is_utf8(game):
    scenario = mq("scenario", "-", "--lang", "zh-TW")
    assert "擲出" in mq("judge", "-", "--lang", "zh-TW", input=scenario)
    assert "第 1 回合" in mq("log", game, "--markdown", "--lang", "zh-TW")


def test_piped_play_reads_utf8(game):
    mq("play", game, "--bots", "blue", input="小白: go north\n")
    assert mqcore.get(game, "red.at") != "entrance"


def test_the_console_is_asked_to_obey_colour_codes_and_a_chinese_one_is_drawn_on_in_ascii():
    subprocess.run(
        [sys.executable, "-c", IN_A_CONSOLE], creationflags=subprocess.CREATE_NO_WINDOW, check=True
    )
    assert int(Path("mode").read_text()) & 4
    assert Path("strokes").read_text() == ("ASCII" if IS_TAIWANESE else "lines")


def test_a_suggested_command_works_in_cmd():
    suggested = re.search("mq judge .*", mq("scenario", "Ann's tie & more.toml", "--lang", "en"))[0].strip()
    assert subprocess.run(suggested, shell=True, capture_output=True).returncode == 0


def test_a_second_writer_waits_for_as_long_as_it_takes(game):
    with appending(game):
        writer = subprocess.Popen([*MQ, "do", game, "go north"], stdout=PIPE, stderr=PIPE)
        # Longer than the C runtime's ten tries.
        time.sleep(20)
        assert writer.poll() is None
    assert (writer.communicate()[1], writer.returncode) == (b"", 0)
    assert mqcore.get(game, "red.at") != "entrance"


def test_a_writers_lock_covers_nothing_that_a_reader_reads(game):
    """Wine lets a locked range be read. It does refuse a second lock on one, which shows the same."""
    with appending(game), open(game, "rb") as reader:
        msvcrt.locking(reader.fileno(), msvcrt.LK_NBLCK, 2**30)
        msvcrt.locking(reader.fileno(), msvcrt.LK_UNLCK, 2**30)
        assert "setup.start" in mq("why", game, "3")


@pytest.fixture
def server(game):
    command = [*MQ, "serve", game, "--port", "0", "--json", "--lang", "en"]
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE) as server:
        try:
            server.ready = json.loads(server.stdout.readline())
            yield server
        finally:
            server.kill()


def ask(server, route, **body):
    headers = {"Authorization": f"Bearer {server.ready['seats']['red']['token']}"}
    data = json.dumps(body).encode() if body else None
    request = urllib.request.Request(f"{server.ready['url']}api/{route}", data, headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as reply:
        return json.load(reply)


def test_the_live_table_shares_its_log_with_other_commands(game, server):
    dealt = ask(server, "table")["seq"]
    mq("do", game, "set red.hand = none", "set blue.hand = none")
    deadline = time.monotonic() + 30
    while (seq := ask(server, "table")["seq"]) == dealt and time.monotonic() < deadline:
        time.sleep(0.1)
    ask(server, "act", action="go north", seq=seq)
    assert "move.cost" in mq("why", game, str(seq + 2))
    mq("verify", game)


def test_the_live_table_outlasts_more_connections_than_select_takes_and_those_that_are_reset(server):
    address = ("127.0.0.1", urlsplit(server.ready["url"]).port)
    with ExitStack() as silent:
        for _ in range(520):
            silent.enter_context(socket.create_connection(address, 60))
            with socket.create_connection(address, 60) as reset:
                reset.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("HH", 1, 0))
        assert ask(server, "table")["seat"] == "red"


def test_the_live_table_saves_a_log_that_is_put_back_and_keeps_no_tokens_beside_it(game, server):
    dealt = Path(game).read_bytes()
    seq = ask(server, "act", action="go north", seq=ask(server, "table")["seq"])["seq"]
    Path(game).write_bytes(dealt)
    assert b"game.saved.jsonl" in server.stderr.readline()
    assert mqcore.replay("game.saved.jsonl").seq == seq
    assert sorted(os.listdir()) == [game, "game.saved.jsonl"]


def test_a_closed_pipe_is_no_error(game):
    mqcore.auto(game, turns=20)
    reader = subprocess.Popen([*MQ, "log", game], stdout=PIPE, stderr=PIPE)
    reader.stdout.close()
    assert (reader.stderr.read(), reader.wait()) == (b"", 0)


def test_force_over_an_open_file_says_that_it_is_open(game):
    with open(game, "rb"):
        assert "has this file open" in mq("new", game, "--force", "--lang", "en", status=2)
    assert os.listdir() == [game]


def test_no_output_replaces_an_input_in_another_letter_case():
    mq("scenario", "tie.toml")
    assert "will not replace" in mq(
        "judge", "tie.toml", "--log", "TIE.toml", "--force", "--lang", "en", status=2
    )


def test_sim_takes_more_jobs_than_windows_can_wait_on():
    from mqcore.analysis.sim.workers import local_workers

    # No process starts until a game is submitted.
    with local_workers(None, 62) as workers:
        assert workers.count() == 61
    assert json.loads(mq("sim", "--games", "2", "--jobs", "2", "--json"))


def test_only_the_names_of_files_are_expanded(game):
    for seed in ("~", "*", "%PATH%"):
        mq("new", "seeded.jsonl", "--seed", seed, "--force")
        assert mqcore.replay("seeded.jsonl").seed == seed
    assert len(json.loads(mq("verify", "*.jsonl", "--json"))["logs"]) == 2
    Path("house.toml").write_text('extends = "core"\n[items.mop]')
    mq("new", "mop.jsonl", "--pack", "hou*.toml")
    assert "mop" in mqcore.replay("mop.jsonl").pack.item


def test_golden_files_are_recorded_and_pass_with_either_line_ending(game):
    Path("pytest.ini").write_text("[pytest]\nmq_folders = .")
    Path("end.toml").write_text('[players.red]\n[players.blue]\n[play]\nscript = "紅: 結束"', "utf-8")
    run = [sys.executable, "-m", "pytest", "-q"]
    assert subprocess.run([*run, "--snapshot-update"], capture_output=True).returncode == 0
    golden = Path("__snapshots__/end/ruling.txt")
    text = golden.read_text("utf-8")
    assert "紅: 結束" in text
    for ending in ("\n", "\r\n"):
        golden.write_text(text, "utf-8", newline=ending)
        assert subprocess.run(run, capture_output=True).returncode == 0


def test_a_folder_is_read_by_workers(game):
    Path("shelf").mkdir()
    for seed in range(4):
        played = mqcore.Game.new(seed=seed)
        played.auto()
        played.save(f"shelf/小白-{seed}.jsonl")
    assert mq("find", "shelf", "event.type == game_ended").count("shelf\\小白-") == 4
    assert "小白" in mq("export", "shelf", game, "-o", "tables") + Path("tables/players.csv").read_text(
        "utf-8-sig"
    )


STEPPING = """
import ctypes, msvcrt, os, pathlib, subprocess, sys, time
from textual.drivers import win32
keys, screen = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$"))
words = [sys.executable, "-m", "mqcli", "step", "game.jsonl"]
child = subprocess.Popen(words, stdin=keys, stdout=screen, stderr=screen)
time.sleep(8)
for letter in "tred: end\\rSsaved.jsonl\\rq":
    record = win32.INPUT_RECORD(EventType=1)
    key = record.Event.KeyEvent
    key.bKeyDown, key.wRepeatCount, key.uChar.UnicodeChar = 1, 1, letter
    console = ctypes.c_void_p(msvcrt.get_osfhandle(keys))
    written = ctypes.byref(ctypes.c_ulong())
    ctypes.windll.kernel32.WriteConsoleInputW(console, ctypes.byref(record), 1, written)
try:
    pathlib.Path("status").write_text(str(child.wait(30)))
finally:
    child.kill()
"""


def test_step_takes_keys_from_a_console_and_saves_a_branch(game):
    subprocess.run([sys.executable, "-c", STEPPING], creationflags=subprocess.CREATE_NO_WINDOW, check=True)
    assert Path("status").read_text() == "0"
    assert mqcore.replay("saved.jsonl").seq > mqcore.replay(game).seq
