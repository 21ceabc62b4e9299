"""`mq sim` as a process of its own, with workers that must not outlive it."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pexpect
import pytest

from mqcore.analysis.sim.simulation import simulate
from tests.sim.duel import DUEL, ROOT, words

LAUNCH = """
import multiprocessing, signal, sys
from mqcli.main import main
# A shell starts its background jobs deaf to Ctrl-C, and their children inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
multiprocessing.set_start_method(sys.argv.pop(1))
main()
"""


@contextmanager
def running(method, *flags):
    """Its workers share its pipes, so `communicate` returns only once every one of them has gone."""
    command = [sys.executable, "-c", LAUNCH, method, *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True, **pipes) as process:
        try:
            yield process
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise


def test_spawned_workers_play_the_same_games(mq):
    flags = [*words(), "--games", "20", "--csv"]
    with running("spawn", *flags, "--jobs", "2") as process:
        assert process.communicate(timeout=60) == (mq(*flags, "--jobs", 1).stdout, "")


UNGUARDED = """
import multiprocessing, sys
import mqcore
from tests.sim.duel import DUEL, champion

print("ran")
multiprocessing.set_start_method(sys.argv[1], force=True)

def mine(view, legal, rng):
    return champion(view, legal, rng)

workers = set()
alone = mqcore.simulate(4, **DUEL).rulesets
shared = mqcore.simulate(
    4, **DUEL | {"jobs": 2}, on_game=lambda _: workers.update(multiprocessing.active_children())
)
print(shared.rulesets == alone, bool(workers), __spec__)
for bot in (mine, "__main__:mine"):
    print(mqcore.simulate(4, **DUEL | {"jobs": 2, "bot": bot}).rulesets == alone)
"""


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_a_script_needs_no_guard_and_runs_once(tmp_path, method):
    (script := tmp_path / "script.py").write_text(UNGUARDED)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, script, method]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60, check=False)
    assert (result.stdout, result.stderr) == ("ran\nTrue True None\nTrue\nTrue\n", "")


def test_a_worker_of_the_callers_own_pool_can_simulate():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(simulate, [4], DUEL | {"jobs": 2}) == simulate(4, **DUEL)


@pytest.mark.parametrize(
    ("method", "jobs"), [("fork", "1"), ("fork", "2"), ("spawn", "2"), ("forkserver", "2")]
)
def test_ctrl_c_prints_what_is_done_and_stops_even_a_bot_that_hangs(method, jobs):
    with running(
        method, *words("hangs_in_long_games"), "--games", "999", "--jobs", jobs, "--json"
    ) as process:
        assert "hanging" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    result = json.loads(out)
    assert (process.returncode, result["partial"]) == (130, True)
    assert sum(each["games"] for each in result["rulesets"][0]["lengths"]) == result["played"]
    assert "partial" in err
    assert "Traceback" not in err


def test_workers_leave_when_their_parent_is_killed():
    with running("fork", *words("hangs_in_long_games"), "--games", "999", "--jobs", "2") as process:
        assert "hanging" in process.stderr.readline()
        process.kill()
        assert process.communicate(timeout=60)[0] == ""


def test_a_closed_pipe_ends_the_run_quietly():
    with running("fork", *words(), "--games", "999999999", "--jobs", "2", "--csv") as process:
        assert process.stdout.readline().startswith("game,seed,")
        process.stdout.close()
        assert (process.stderr.read(), process.wait(timeout=60)) == ("", 0)


def test_a_terminal_shows_progress_and_then_the_partial_report():
    flags = ["-c", LAUNCH, "fork", *words(), "--games", "99999", "--jobs", "2"]
    with pexpect.spawn(sys.executable, flags, cwd=ROOT, env=os.environ | {"TERM": "xterm"}) as terminal:
        terminal.expect(rb"Playing +\[[#-]+\] +[1-9]\d*/99999")
        terminal.sendintr()
        terminal.expect(rb"This result is partial: it covers the first [\d,]+ of 99,999 games")
        terminal.expect("Fights won")
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 130


def test_dask_is_not_imported_without_a_scheduler():
    code = "import sys, mqcli.commands.sim as sim; sim.simulate(1, bot='sensible', seed='3', players=2); "
    check = "sys.exit('distributed' in sys.modules or 'dask' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code + check], check=False).returncode == 0
