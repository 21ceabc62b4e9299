"""An action is confirmed when its command returns, and no crash, race or full disk loses it."""

import errno
import fcntl
import multiprocessing
import os
import random
import resource
import signal
import stat
import time
from itertools import accumulate, count
from pathlib import Path
from types import SimpleNamespace

import pytest

from mqcore.game.logged import do
from mqcore.model.errors import BadInput
from mqcore.model.events import Reseeded
from mqcore.notation.actions import format_action
from mqcore.rules.engine.amendments import reseed
from mqcore.storage.files.writing import write_new
from mqcore.storage.log.codec import encode
from mqcore.storage.log.reader import Log
from mqcore.storage.log.writer import appending
from mqcore.table.auto import auto
from tests.log.games import heads, lines_of, save, small_game, spawn

PROCESSES = multiprocessing.get_context("fork")


def group_ends(data):
    """For each group, the length of the log up to its end, and its last `seq`."""
    ends = list(accumulate(map(len, lines_of(data))))
    return [(ends[seq - 1], seq - 1) for seq in [*heads(data)[1:], len(ends)]]


def test_a_log_cut_at_any_byte_after_setup_reads_up_to_its_last_whole_group():
    data = small_game(2)
    ends, path = group_ends(data), save(data)
    for cut in range(len(data), ends[0][0] - 2, -1):
        os.truncate(path, cut)
        # A group that lacks only its line break is whole.
        length, last = max(end for end in ends if end[0] - 1 <= cut)
        warnings = []
        *_, event = Log(path, notify=warnings.append).events()
        assert (event.seq, len(warnings)) == (last, cut > length), cut


def test_a_log_cut_at_any_byte_inside_setup_is_refused():
    path = save(small_game(0))
    for cut in range(len(small_game(0)) - 2, 0, -1):
        os.truncate(path, cut)
        with pytest.raises(BadInput, match="cut short inside setup"):
            next(Log(path).events())


@pytest.mark.parametrize("seed", ['\x1b"\\', "🎲小白"])
def test_a_cut_inside_an_escape_or_a_character_is_a_torn_tail(seed):
    seq = len(lines_of(small_game(0)))
    line = encode([Reseeded(seq=seq, size=1, seed=seed)])
    for cut in range(1, len(line) - 1):
        for padding in (b"", bytes(40)):
            warnings = []
            assert (
                Log(save(small_game(0) + line[:cut] + padding), notify=warnings.append).state().seq == seq - 1
            )
            assert [each.line for each in warnings] == [seq + 1]


def test_a_torn_tail_is_a_warning_on_standard_error_with_status_0(mq):
    length, last = group_ends(small_game())[-2]
    result = mq("get", save(small_game()[: length + 9]), "game.seq")
    assert result.stdout == f"{last}\n"
    assert result.stderr.startswith(f"mq: game.jsonl:{last + 2}: Warning: the last group is incomplete")
    assert Path("game.jsonl").read_bytes() == small_game()[: length + 9]


def test_auto_resumes_a_cut_log_into_the_same_bytes_and_saves_the_piece_aside(mq):
    data = small_game(3)
    ends = [length for length, _ in group_ends(data)]
    near_groups = {length + offset for length in ends[:-1] for offset in (-1, 0, 1)} | {len(data) - 1}
    between_lines = {cut for cut in accumulate(map(len, lines_of(data))) if ends[-3] < cut < ends[-1]}
    anywhere = random.Random(1).sample(range(ends[0], ends[-1] - 1), 20)
    for cut in sorted(near_groups | between_lines | set(anywhere)):
        log = save(data[:cut], f"{cut}.jsonl")
        turn = Log(log, notify=[].append).state().turn.number
        result = mq("auto", log, "--turns", 4 - turn)
        assert log.read_bytes() == data, cut
        piece = data[max(length for length in ends if length - 1 <= cut) : cut]
        aside = Path(f"{log}.torn")
        assert (aside.read_bytes() if aside.exists() else None) == (piece or None)
        assert (f"saved aside in {aside}" in result.stderr) if piece else result.stderr == ""


def test_a_second_torn_tail_does_not_overwrite_the_first(mq):
    log = save(small_game(1) + b'{"first')
    mq("auto", log, "--turns", 1)
    save(log.read_bytes() + b'{"second')
    mq("auto", log, "--turns", 1)
    assert [Path(f"game.jsonl.torn{n}").read_bytes() for n in ("", 2)] == [b'{"first', b'{"second']


def test_a_refused_action_leaves_even_a_torn_tail_alone(mq):
    log = save(before := small_game(0) + b'{"type"')
    mq("do", log, "blue: end", status=1)
    assert (log.read_bytes(), os.listdir()) == (before, ["game.jsonl"])


def test_do_returns_only_once_its_bytes_are_synced(monkeypatch):
    log, synced = save(small_game(0)), []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(log.read_bytes()))
    do(log, "end")
    assert synced == [log.read_bytes()] != [small_game(0)]


def test_a_run_of_bots_syncs_once(monkeypatch):
    whole, log, synced = small_game(3), save(small_game(0)), []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(log.read_bytes()))
    auto(log, turns=3)
    assert synced == [whole]


@pytest.fixture
def macos(monkeypatch):
    """Notes how files and folders are synced. F_FULLFSYNC fails with `macos.error`, if that is set."""

    def note(how, descriptor):
        macos.syncs.append((how, "folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file"))

    def control(descriptor, command):
        assert command == 51
        if macos.error:
            raise OSError(macos.error, os.strerror(macos.error))
        note("full", descriptor)

    macos = SimpleNamespace(syncs=[], error=None, log=save(small_game(0)))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda descriptor: note("plain", descriptor))
    return macos


@pytest.mark.parametrize(
    ("error", "how"),
    [(None, "full"), (errno.ENOTSUP, "plain"), (errno.EINVAL, "plain"), (errno.ENOTTY, "plain")],
)
def test_on_macos_every_sync_is_a_full_one_where_the_file_system_has_that(macos, error, how):
    macos.error = error
    do(macos.log, "end")
    write_new("new", b"whole")
    assert macos.syncs == [(how, "file"), (how, "file"), (how, "folder")]


def test_on_macos_a_full_sync_that_fails_confirms_nothing(macos, mq):
    macos.error = errno.EIO
    assert "cannot be written" in mq("do", macos.log, "end", status=2).stderr
    assert (macos.log.read_bytes(), macos.syncs) == (small_game(0), [])


def append_marks(writer, marks, confirmed):
    """Append groups that can be told apart, and report each once it is confirmed."""
    for mark in marks:
        # Long, so that a write takes several pages and a kill can land inside it.
        seed = f"{writer}.{mark}" + " " * 20_000
        with appending("game.jsonl", notify=[].append) as log:
            log.append(reseed(log.past.end, seed).events)
        os.write(confirmed, f"{writer}.{mark}\n".encode())


def marks_in_log():
    events = (event for event, _ in Log("game.jsonl", notify=[].append).states())
    return [event.seed.strip() for event in events if isinstance(event, Reseeded)]


def start(writer, marks, confirmed):
    process = PROCESSES.Process(target=append_marks, args=(writer, marks, confirmed), daemon=True)
    process.start()
    return process


def test_eight_writers_at_once_lose_nothing_and_never_interleave():
    save(small_game(0))
    with open("confirmed", "ab") as confirmed:
        writers = [start(writer, range(8), confirmed.fileno()) for writer in range(8)]
        for writer in writers:
            writer.join()
    assert [writer.exitcode for writer in writers] == [0] * 8
    assert sorted(marks_in_log()) == [f"{writer}.{mark}" for writer in range(8) for mark in range(8)]


def test_writers_killed_at_random_moments_lose_no_confirmed_action():
    save(small_game(0))
    moments, confirmed = random.Random(1), []
    for round_ in range(12):
        reading, writing = os.pipe()
        writers = [start(f"{round_}{name}", count(), writing) for name in "ab"]
        os.close(writing)
        with open(reading) as reports:
            confirmed.append(reports.readline().strip())
            for writer in writers:
                time.sleep(moments.uniform(0, 0.01))
                writer.kill()
                writer.join()
            confirmed += reports.read().split()
        assert [writer.exitcode for writer in writers] == [-signal.SIGKILL] * 2
        marks = marks_in_log()
        assert set(confirmed) <= set(marks)
        assert len(marks) == len(set(marks))


def test_of_several_commands_with_the_same_if_seq_one_is_accepted(mq):
    log = save(small_game(0))
    seq = Log(log).state().seq
    racers = [spawn("do", log, "end", "--if-seq", seq) for _ in range(3)]
    assert sorted(racer.communicate() and racer.returncode for racer in racers) == [0, 1, 1]
    assert len(heads(log.read_bytes())) == 2


def test_a_writer_that_waited_for_the_lock_writes_to_the_file_that_now_has_the_name(monkeypatch):
    log, lock, replacements = save(small_game(3)), fcntl.flock, [save(small_game(0), "other")]

    def lock_after_a_forced_new(file, flags):
        if replacements:
            replacements.pop().replace(log)
        lock(file, flags)

    monkeypatch.setattr(fcntl, "flock", lock_after_a_forced_new)
    do(log, "end")
    assert len(heads(log.read_bytes())) == 2


@pytest.mark.parametrize(("words", "room"), [(["do", "end"], 50), (["auto"], 3000)], ids=["do", "auto"])
def test_a_full_disk_gives_a_plain_message_and_leaves_whole_groups(words, room):
    log = save(small_game(0))
    size = len(small_game(0)) + room
    command = spawn(
        words[0],
        log,
        *words[1:],
        # The limit would cut Python's cached bytecode short too, and later processes would fail to load it.
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    _, message = command.communicate()
    assert (command.returncode, message.count("\n")) == (2, 1)
    assert message.startswith("mq: game.jsonl: There is no room to write")
    fits = max(length for length, _ in group_ends(small_game(9)) if length <= size)
    assert log.read_bytes() == small_game(9)[:fits]


def test_an_action_that_could_not_be_synced_is_taken_back(mq, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    log = save(small_game(0))
    monkeypatch.setattr(os, "fsync", fail)
    assert "no room to write" in mq("do", log, "end", status=2).stderr
    assert log.read_bytes() == small_game(0)


def test_a_read_only_log_gives_a_plain_message(mq):
    log = save(small_game(0))
    log.chmod(0o444)
    assert mq("do", log, "end", status=2).stderr.startswith(
        "mq: game.jsonl: The file or its folder is read-only"
    )
    assert log.read_bytes() == small_game(0)
    mq("moves", log)


def test_ctrl_c_gives_a_plain_message_and_leaves_a_readable_log(mq):
    log = Path("game.jsonl")
    mq("new", log, "--seed", 1, "--set", "boss.level=1000000", "--set", "setup.health=100")
    setup = log.stat().st_size
    command = spawn(
        "auto", log, "--turns", 10**6, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    while log.stat().st_size == setup and command.poll() is None:
        time.sleep(0.002)
    command.send_signal(signal.SIGINT)
    assert (command.communicate()[1], command.returncode) == ("mq: Interrupted.\n", 130)
    assert mq("moves", log).stderr == ""
    assert log.stat().st_size > setup


def test_events_that_do_not_follow_the_log_are_never_written():
    log = save(small_game(0))
    with appending(log) as end, pytest.raises(ValueError, match="do not follow"):
        end.append([Reseeded(seq=end.past.end.seq + 2, size=1, seed="x")])
    assert log.read_bytes() == small_game(0)


@pytest.mark.parametrize(("bot", "rules"), [("sensible", "weber"), ("random", "rulebook")])
def test_a_twin_reloaded_from_disk_after_every_action_gives_the_same_bytes(bot, rules, mq):
    for log in ("game.jsonl", "twin.jsonl"):
        mq("new", log, "--seed", "twin", "--rules", rules)
    auto("game.jsonl", bot=bot, turns=12)
    _, *groups = Log("game.jsonl").groups()
    for group in groups:
        do("twin.jsonl", format_action(group.head.action))
    assert len(groups) >= 12
    assert Path("twin.jsonl").read_bytes() == Path("game.jsonl").read_bytes()


def test_another_hash_seed_gives_the_same_bytes():
    for command in (["new", "--players", 4, "--seed", "hash"], ["auto", "--turns", 40]):
        runs = [spawn(command[0], seed, *command[1:], env={"PYTHONHASHSEED": seed}) for seed in ("1", "2")]
        assert [run.communicate() and run.returncode for run in runs] == [0, 0]
    assert Path("1").read_bytes() == Path("2").read_bytes()
