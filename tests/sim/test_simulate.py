import gc
import multiprocessing
import tracemalloc

import pytest
from msgspec.structs import replace

from mqcore.analysis.sim.plan import game_seed, parse_variants
from mqcore.analysis.sim.simulation import simulate
from mqcore.analysis.sim.workers import in_order
from mqcore.bots.lineup import lineup
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from tests.sim.duel import DUEL, SETTINGS

TWO = DUEL | {"rules": "plain,plain+boss.level=9"}


def games_of(games, **arguments):
    trials = []
    return simulate(games, **arguments, on_game=trials.append), trials


def test_a_games_seed_is_pinned_to_the_runs_seed_and_its_number():
    assert game_seed("1", 1) == "ge2d5763475ac74bb"
    assert len({game_seed(seed, number) for seed in ("1", "11", "1 1") for number in (1, 11, 111)}) == 9


def test_the_result_is_the_same_for_any_number_of_jobs():
    alone, trials = games_of(150, **TWO)
    assert games_of(150, **TWO | {"jobs": 3}) == (alone, trials)
    assert [trial[0].number for trial in trials] == list(range(1, 151))
    assert len({trial[0].counts for trial in trials}) > 5
    assert multiprocessing.active_children() == []


def test_two_rulesets_play_the_same_seeds_and_each_as_it_would_alone():
    both, trials = games_of(20, **TWO)
    assert all(first.seed == second.seed for first, second in trials)
    (alone,) = simulate(20, **DUEL | {"rules": "plain+boss.level=9", "settings": SETTINGS[:2]}).rulesets
    assert replace(both.rulesets[1], seat_order=None) == replace(alone, seat_order=None)


def test_a_change_that_does_nothing_is_within_noise_everywhere():
    run = simulate(20, **DUEL | {"rules": "plain,plain+help.max=2"})
    assert {(each.value, each.within_noise) for each in run.differences} == {(0, True)}


def test_a_real_difference_is_not_within_noise():
    length = simulate(100, **TWO).differences[0]
    assert (length.measure, length.within_noise) == ("length", False)
    assert length.high < 0


def test_a_run_without_a_seed_names_one_that_repeats_it():
    run = simulate(5, **DUEL | {"seed": None})
    assert simulate(5, **DUEL | {"seed": run.seed}) == run
    assert simulate(1, **DUEL | {"seed": None}).seed != run.seed


def test_settings_hold_for_both_rulesets_and_a_plus_overrides_them_for_one():
    rules = "Plain，weber+FLEE.roll=3+level.buy=2,000"
    first, second = parse_variants(rules, ["flee.roll=4", "help.max=1"], None, Pack())
    assert (first.ruleset, first.settings) == ("plain", ("help.max=1", "flee.roll=4"))
    assert (second.ruleset, second.settings) == ("weber", ("help.max=1", "flee.roll=3", "level.buy=2000"))


@pytest.mark.parametrize(
    ("text", "bots"),
    [
        ("random", ["random"] * 3),
        ("a:b, random，c:d", ["a:b", "random", "c:d"]),
        ("Green=a:b,red=random", ["random", "sensible", "a:b"]),
    ],
)
def test_bots_are_seated_all_alike_in_order_or_by_seat(text, bots):
    assert list(lineup(text, ("red", "blue", "green")).values()) == bots


@pytest.mark.parametrize("text", ["a,b", "red=a,b,c", "yellow=a", "red=a,red=b", "=a", "red=a=b"])
def test_any_other_seating_is_refused(text):
    with pytest.raises(BadInput):
        lineup(text, ("red", "blue", "green"))


@pytest.mark.parametrize(("games", "jobs"), [(0, 1), (1, 0)])
def test_no_games_or_no_jobs_is_refused(games, jobs):
    with pytest.raises(BadInput):
        simulate(games, jobs=jobs)


def test_a_failed_game_takes_its_twin_out_of_the_statistics():
    run, trials = games_of(60, **TWO | {"bot": "tests.sim.duel:raises_in_long_games"})
    failed = [trial for trial in trials if "failed" in (trial[0].outcome, trial[1].outcome)]
    assert any(second.outcome == "won" for _, second in failed)
    assert run.failed == len(failed) > len(run.failures) == 5
    assert [game.seed for game in run.failures] == [first.seed for first, _ in failed[:5]]
    assert {sum(games for _, games in each.lengths) for each in run.rulesets} == {60 - len(failed)}


def test_an_interrupted_run_equals_a_shorter_one():
    def interrupt(trial):
        if trial[0].number == 12:
            raise KeyboardInterrupt

    run = simulate(10**9, **DUEL | {"jobs": 2}, on_game=interrupt)
    assert (run.partial, run.played) == (True, 12)
    assert run.rulesets == simulate(12, **DUEL).rulesets
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("games", [1, 63, 64, 65, 5000])
def test_every_game_is_handed_out_once_and_few_at_a_time(games):
    class Workers:
        flying = most = 0

        def count(self):
            return 2

        def submit(self, numbers):
            self.flying += 1
            self.most = max(self.most, self.flying)
            return lambda: self.land(numbers)

        def land(self, numbers):
            self.flying -= 1
            return numbers

    workers = Workers()
    assert list(in_order(workers, games)) == list(range(1, games + 1))
    assert workers.most == min(games, 64)


def test_nothing_is_kept_of_a_game_once_it_is_counted():
    held = {}

    def weigh(trial):
        if trial[0].number in (100, 500):
            gc.collect()
            held[trial[0].number] = tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        simulate(500, **DUEL | {"bot": "tests.sim.duel:raises_in_long_games"}, on_game=weigh)
    finally:
        tracemalloc.stop()
    assert held[500] - held[100] < 400 * 100


def test_settings_may_be_a_dict_as_for_a_new_game():
    settings = dict(setting.split("=") for setting in DUEL["settings"])
    assert simulate(2, **DUEL | {"settings": settings}) == simulate(2, **DUEL)
