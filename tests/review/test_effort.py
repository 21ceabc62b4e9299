"""Where a review's trials are made, and when they stop."""

import multiprocessing
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

import mqcore
from mqcore.analysis.review import mistakes
from mqcore.analysis.review.rollouts import Rollouts, Trial
from mqcore.analysis.review.suspects import Look, Suspect, first_look
from mqcore.model.actions import End, Search
from tests.review.test_review import idle


@pytest.fixture(scope="module")
def game():
    game = mqcore.Game.new(players=2, seed=7, settings=["setup.level=5"])
    game.auto(bot=idle, turns=10)
    return game


FEW_TRIALS = {"_LATER_ROUNDS": ((2, 4),), "_HABIT_ROUNDS": ((2, 4), (1, 8))}


@pytest.fixture
def alone(game, monkeypatch):
    """The review by this process. Any later one is by two workers."""
    for name, rounds in FEW_TRIALS.items():
        monkeypatch.setattr(mistakes, name, rounds)
    monkeypatch.setattr(mistakes, "_WORTH_A_WORKER", 1)
    monkeypatch.setattr("mqcore.processes.cores", lambda: 1)
    found = mqcore.review(game)
    assert any(habit.worst for habit in found.habits)
    monkeypatch.setattr("mqcore.processes.cores", lambda: 2)
    return found


def test_workers_give_the_same_review_and_tell_of_their_progress(game, alone):
    told, workers = [], set()

    def note(done):
        told.append(done)
        workers.update(multiprocessing.active_children())

    assert mqcore.review(game, on_progress=note) == alone
    assert (len(workers), told[-1], told) == (2, 1, sorted(told))
    assert 0 < told[0] < 0.1


def test_what_a_killed_worker_leaves_is_done_here(game, alone):
    def kill(done):
        for worker in multiprocessing.active_children()[:1]:
            worker.kill()

    assert mqcore.review(game, on_progress=kill) == alone


@pytest.mark.usefixtures("alone")
def test_no_worker_outlives_an_interrupt(game):
    def interrupt(done):
        assert multiprocessing.active_children()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        mqcore.review(game, on_progress=interrupt)
    assert not multiprocessing.active_children()


def test_a_python_that_has_no_processes_gives_the_same(game, alone, monkeypatch):
    monkeypatch.setitem(sys.modules, "mqcore.processes", None)
    assert mqcore.review(game) == alone


def test_a_script_with_no_guard_runs_once_where_workers_start_afresh_as_on_windows(game, alone, tmp_path):
    game.save(tmp_path / "game.jsonl")
    (tmp_path / "script.py").write_text(
        "import multiprocessing, mqcore, mqcore.processes, mqcore.analysis.review.mistakes as mistakes\n"
        "multiprocessing.set_start_method('spawn')\n"
        "mqcore.processes.cores = lambda: 2\n"
        f"vars(mistakes).update({FEW_TRIALS}, _WORTH_A_WORKER=1)\n"
        "print([(each.loss, each.worst and each.worst.loss) for each in mqcore.review('game.jsonl').habits])"
    )
    ran = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    expected = [(each.loss, each.worst and each.worst.loss) for each in alone.habits]
    assert (ran.stdout, ran.stderr) == (f"{expected}\n", "")


def test_trials_that_are_made_in_rounds_are_those_that_are_made_at_once():
    state, played = mqcore.Game.new(seed=7).state, End("red")
    suspect = Suspect(state, played, first_look(state, played))
    suspect.weigh(suspect.further_look(5)())
    assert suspect.trials == Rollouts(state, "red", whole_turn=True).trials([played, suspect.better], 5)


def sifted(*losses, seed=0):
    """A habit whose times cost so much, give or take 5 points a trial: its sieve, and its suspects."""
    rng = Random(seed)

    def look(loss, count):
        gains = [rng.gauss(loss, 0.05) for _ in range(count)]
        own = [Trial(gain, gain, Counter(), True) for gain in gains]
        return Look({End("red"): [Trial(0, 0, Counter(), True)] * count, Search("red"): own}, rng)

    suspects = {Suspect(None, End("red"), look(loss, 2)): loss for loss in losses}
    sieve = mistakes._Sieve(list(suspects))
    for number in range(len(mistakes._HABIT_ROUNDS)):
        for suspect, count in sieve.next_round(number):
            suspect.weigh(look(suspects[suspect], count - suspect.count))
    return sieve, list(suspects)


def test_only_the_costliest_time_and_missed_wins_are_tried_to_the_end():
    sieve, (costliest, win, other_win, *mild) = sifted(0.12, 0.6, 0.4, *[0.03] * 10)
    assert (sieve.worst(), sieve.sure()) == ([costliest], [win, other_win])
    assert [each.count for each in (costliest, win, other_win)] == [40] * 3
    assert max(each.count for each in mild) <= 8


def test_a_loss_that_is_told_has_had_every_trial_and_is_seldom_luck():
    told = [each for seed in range(40) for each in sifted(*[0] * 10, seed=seed)[0].worst()]
    # Two standard errors let one in forty through, which would be ten of these.
    assert len(told) <= 8
    assert all(each.count == 40 for each in told)
