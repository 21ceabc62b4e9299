"""A real Dask cluster, with worker processes, on the loopback interface."""

import os
import signal
import socket
import subprocess
import sys

import pytest
from distributed import LocalCluster

from mqcore.analysis.sim import cluster as cluster_module
from mqcore.analysis.sim.simulation import simulate
from tests.sim.duel import ARMOURY, DUEL, words


def local_cluster(workers):
    # Without a dashboard there is still a server for health checks, so that is given a loopback port too.
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs=quiet,
        worker_dashboard_address=None,
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as running:
        yield running


def test_a_cluster_prints_what_local_processes_print(mq, cluster):
    flags = [*words("raises_in_long_games", "plain,plain+boss.level=9"), "--games", 20, "--csv"]
    there = mq(*flags, "--scheduler", cluster.scheduler_address, status=1)
    here = mq(*flags, "--jobs", 1, status=1)
    assert (there.stdout, there.stderr) == (here.stdout, here.stderr)


def test_a_cluster_measures_cards_and_shares_as_this_process_does(mq, cluster):
    flags = [
        *words("armed", pack=ARMOURY, boss=None),
        "--games",
        12,
        "--cards",
        "--rotate",
        "--sweep=boss.level=9,10",
    ]
    there = mq(*flags, "--json", "--scheduler", cluster.scheduler_address)
    assert there.stdout == mq(*flags, "--json", "--jobs", 1).stdout


def test_conditions_are_counted_alike_here_in_other_processes_and_on_a_cluster(mq, cluster):
    flags = [*words(rules="plain,plain+boss.level=9"), "--games", 12, "--csv", "--count=any.level < 10"]
    flags += ["--count=event.type == munchkin_died and event.seat.level >= 9", "--count=event.verb == go"]
    here = mq(*flags, "--jobs", 1).stdout
    assert mq(*flags, "--scheduler", cluster.scheduler_address).stdout == here
    assert mq(*flags, "--jobs", 2).stdout == here


def test_a_worker_killed_midway_loses_no_game_and_counts_none_twice(cluster):
    trials, killed = [], []

    def kill_the_busiest(trial):
        trials.append(trial)
        if len(trials) == 30:
            victim = max(cluster.scheduler.workers.values(), key=lambda each: len(each.has_what))
            assert victim.has_what or victim.processing
            os.kill(cluster.workers[victim.name].pid, signal.SIGKILL)
            killed.append(victim.address)

    run = simulate(150, **DUEL, scheduler=cluster.scheduler_address, on_game=kill_the_busiest)
    assert killed[0] not in cluster.scheduler.workers
    assert [trial[0].number for trial in trials] == list(range(1, 151))
    assert run == simulate(150, **DUEL)


def test_a_bot_that_the_workers_lack_is_named(mq, cluster, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "only_here.py").write_text("from tests.sim.duel import champion\n")
    result = mq("sim", "--bot", "only_here:champion", "--scheduler", cluster.scheduler_address, status=2)
    assert "On a worker of the cluster: There is no module only_here" in result.stderr


def test_a_worker_with_another_version_is_refused(mq, cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "version", lambda name: "0.0.1")
    result = mq(*words(), "--games", 1, "--scheduler", cluster.scheduler_address, status=2)
    assert "other games than mq 0.0.1" in result.stderr


def test_a_cluster_without_workers_is_reported(mq, monkeypatch):
    monkeypatch.setattr(cluster_module, "PATIENCE_SECONDS", 1)
    with local_cluster(0) as empty:
        result = mq(*words(), "--games", 1, "--scheduler", empty.scheduler_address, status=2)
        assert f"`dask worker {empty.scheduler_address}`" in result.stderr


def test_an_unreachable_scheduler_is_reported(mq, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
    assert f"No Dask scheduler answered at {address}" in mq("sim", "--scheduler", address, status=2).stderr


def test_a_port_that_accepts_and_says_nothing_is_no_scheduler():
    code = "import mqcli.main, mqcore.analysis.sim.cluster as c; c.CONNECT_SECONDS = 0.1; mqcli.main.main()"
    with socket.create_server(("127.0.0.1", 0)) as silent:
        command = [sys.executable, "-c", code, "sim", "--scheduler", f"127.0.0.1:{silent.getsockname()[1]}"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == 2
    assert done.stderr.startswith("mq: No Dask scheduler answered")
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("address", ["", "pigeon://loft"])
def test_what_is_no_address_is_reported(mq, address):
    assert "An address is like" in mq("sim", "--scheduler", address, status=2).stderr


def test_a_missing_extra_names_its_install_command(mq, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[cluster]"' in mq("sim", "--scheduler", "pigeon://loft", status=2).stderr
