"""No kill, failed output or slip of a file's name costs a user anything."""

import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import mqcore
from mqcore.notation.actions import format_action
from mqcore.storage.files.reading import CHUNK_BYTES
from mqcore.storage.log.reader import Log
from mqcore.storage.log.scanner import UNCONFIRMED, whole_lines
from tests.log.games import PACK, lines_of, save, small_game

DIES_AT_THE_SIZE_LIMIT = """
import resource, signal, sys
from mqcli.main import main
sys.dont_write_bytecode = True
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
main(sys.argv[2:])
"""
TERMINATED_WHILE_WRITING = """
import os, signal, sys
from mqcli.main import main
os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)
main(sys.argv[1:])
"""


def shell(line):
    return subprocess.run(f"{sys.executable} -m mqcli {line}", shell=True, capture_output=True, text=True)


def mode(name):
    return stat.S_IMODE(os.stat(name).st_mode)


def test_do_killed_while_it_writes_leaves_none_of_its_actions_and_a_retry_gives_them_once(mq):
    _, *groups = Log(save(whole := small_game(3))).groups()
    actions = [format_action(group.head.action) for group in groups]
    log = save(setup := small_game(0))
    words = [str(len(whole) - 10), "do", log, *actions]
    killed = subprocess.run([sys.executable, "-c", DIES_AT_THE_SIZE_LIMIT, *words])
    assert killed.returncode == -signal.SIGXFSZ
    assert log.stat().st_size == len(whole) - 10
    for result in (mq("get", log, "game.seq"), mq("get", "-", "game.seq", input=log.read_bytes())):
        assert int(result.stdout) == len(lines_of(setup)) - 1
        assert "never confirmed" in result.stderr
    assert "cut short" in mq("verify", log, status=1).stdout
    mq("do", log, *actions)
    assert log.read_bytes() == whole
    assert Path("game.jsonl.torn").read_bytes() == whole[len(setup) : -10]


def test_unconfirmed_groups_count_for_nothing_however_many_are_whole():
    setup = small_game(0)
    marked = setup + UNCONFIRMED + small_game(1)[len(setup) + 1 :]
    for cut in range(len(setup) + 1, len(marked) + 1, 7):
        warnings = []
        assert Log(save(marked[:cut]), notify=warnings.append).state().seq == len(lines_of(setup)) - 1
        assert [each.line for each in warnings] == [len(lines_of(setup)) + 1]


def test_the_mark_is_seen_at_the_start_of_a_chunk_and_only_at_the_start_of_a_line():
    line, marked = b"x" * (CHUNK_BYTES - 1), UNCONFIRMED + b'"type":"action"}\nmore\n'
    assert [block.data for block in whole_lines([line + b"\n", marked])] == [line + b"\n", UNCONFIRMED]
    assert [block.data for block in whole_lines([line, marked])] == [line + marked]


@pytest.mark.parametrize(
    ("line", "saved"),
    [
        ("do game.jsonl end >/dev/full", "game.jsonl"),
        ("do game.jsonl end --json >&-", "game.jsonl"),
        ("auto game.jsonl --turns 1 >&-", "game.jsonl"),
        ("branch game.jsonl -o new.jsonl >/dev/full", "new.jsonl"),
    ],
)
def test_output_that_fails_after_saving_is_a_warning(line, saved, mq):
    save(small_game(0))
    result = shell(line)
    assert (result.returncode, result.stderr.count("\n")) == (0, 1)
    assert result.stderr.startswith(f"mq: {saved}: Warning: this file was saved")
    assert Path(saved).read_bytes() != small_game(0)
    mq("verify", saved)


@pytest.mark.parametrize("redirection", [">/dev/full 2>/dev/full", "<&- >&- 2>&-"])
def test_with_nowhere_to_warn_the_status_is_still_0_and_the_log_holds_only_events(redirection, mq):
    mq("do", save(small_game(0), "twin.jsonl"), "end")
    log = save(small_game(0) + b'{"type')
    assert shell(f"do {log} end {redirection}").returncode == 0
    assert log.read_bytes() == Path("twin.jsonl").read_bytes()


@pytest.mark.parametrize("line", ["--help >/dev/full", "get game.jsonl game.seq >&-"])
def test_output_that_fails_with_nothing_saved_is_an_error_of_one_line(line):
    save(small_game(0))
    result = shell(line)
    assert (result.returncode, result.stderr.count("\n"), result.stderr[:14]) == (2, 1, "mq: <stdout>: ")


def test_output_is_never_added_to_an_input():
    log = save(small_game(0))
    assert "redirected into this file" in shell(f"do {log} end >>{log}").stderr
    assert log.read_bytes() == small_game(0)


@pytest.mark.parametrize(
    "line",
    [
        "judge x.toml --log x.toml",
        "judge x.toml --log link.toml",
        "judge x.toml --log base.toml",
        "judge x.toml --pack pack.toml --log pack.toml",
        "new pack.toml --pack pack.toml",
        "new base.toml --pack pack.toml",
        "extract game.jsonl --from 0 --pack pack.toml -o pack.toml",
        "extract game.jsonl --from 0 --pack pack.toml -o base.toml",
    ],
)
def test_no_output_replaces_an_input_even_one_that_another_input_names(line, mq):
    save(small_game(1))
    Path("base.toml").write_text(PACK, "utf-8")
    Path("pack.toml").write_text('extends = "base.toml"')
    Path("x.toml").write_text('pack = "pack.toml"\n[players.red]\n[players.blue]')
    os.link("x.toml", "link.toml")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    assert "will not replace it" in mq(*line.split(), "--force", status=2).stderr
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_a_bots_file_is_an_input_too():
    bot = save(source := b"from mqcore import find_bot\nplay = find_bot('sensible')", "mine.py")
    result = shell("sim --games 1 --jobs 1 --bot mine:play --html mine.py --force")
    assert ("will not replace it" in result.stderr, bot.read_bytes()) == (True, source)


def test_force_leaves_a_read_only_file_alone(mq):
    log = save(small_game(0))
    log.chmod(0o444)
    assert "read-only" in mq("new", log, "--force", status=2).stderr
    assert log.read_bytes() == small_game(0)


@pytest.mark.parametrize("wanted", [0o600, 0o666])
def test_force_keeps_the_mode(wanted):
    log = save(small_game(0))
    log.chmod(wanted)
    mqcore.new_game(log, force=True)
    assert mode(log) == wanted


def test_a_branch_and_a_torn_tail_are_as_private_as_their_log(mq):
    log = save(small_game(0) + b'{"type')
    log.chmod(0o600)
    mq("do", log, "end")
    mq("branch", log, "-o", "new.jsonl")
    assert mode("new.jsonl") == mode("game.jsonl.torn") == 0o600


def test_sigterm_while_a_file_is_written_leaves_nothing_behind():
    words = ["branch", save(small_game(0)), "-o", "new.jsonl"]
    result = subprocess.run([sys.executable, "-c", TERMINATED_WHILE_WRITING, *words])
    assert (result.returncode, os.listdir()) == (-signal.SIGTERM, ["game.jsonl"])


def test_extract_spells_out_control_characters_and_they_read_back_the_same(mq):
    text = '[players.red]\nname = "A\\u009b31m\\u202eB"\n[players.blue]\n[play]\nscript = "go north"'
    mq("judge", "-", "--log", "game.jsonl", input=f'seed = "scenario"\n{text}')
    printed = mq("extract", "game.jsonl", "--from", 0, "-o", "-").stdout
    assert not {"\x9b", "\u202e"} & set(printed)
    assert mqcore.judge(save(printed.encode(), "cut.toml")).state.name("red") == "A\x9b31m\u202eB"


@pytest.mark.parametrize(
    "text", ["{} = 1\n[players.red]", "[players.red]\n[players.blue]\n[options]\n{} = 1"]
)
def test_a_huge_key_is_not_echoed_whole(text, mq):
    assert 0 < len(mq("judge", "-", input=text.format("k" * 2**20), status=2).stderr) < 1000
