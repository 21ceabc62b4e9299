"""Each interval holds the truth about 95% of the time, where the truth is known."""

from functools import reduce
from math import comb
from random import Random
from statistics import mean, stdev

import pytest

from mqcore.analysis.sim import intervals
from mqcore.analysis.sim.intervals import Sums
from mqcore.analysis.sim.simulation import simulate
from tests.sim.duel import DUEL, truth


def sums_of(rows):
    return reduce(Sums.plus, rows, Sums.empty(len(rows[0]) // 2))


def paired_shares(both, first_only, second_only, neither):
    n, first, second = both + first_only + second_only + neither, both + first_only, both + second_only
    products = ((first, first, both, first), (first, n, second, n), (both, second, second, second))
    return Sums(n, (first, n, second, n), (*products, products[1]))


def holds(interval, value):
    return interval.low <= value <= interval.high


def test_sums_hold_every_total_and_product():
    rows = [(1, 1, 1, 1)] * 2 + [(1, 1, 0, 1)] * 3 + [(0, 1, 1, 1)] * 5 + [(0, 1, 0, 1)] * 7
    assert sums_of(rows) == paired_shares(2, 3, 5, 7)


@pytest.mark.parametrize(
    ("freedom", "risk", "t"),
    [(1, 0.05, 12.706), (4, 0.05, 2.776), (120, 0.05, 1.980), (2, 0.001, 31.599), (5, 0.001, 6.869)],
)
def test_students_t_is_as_in_the_tables(freedom, risk, t):
    assert intervals.student(freedom, risk) == pytest.approx(t, abs=0.001)


def test_games_that_happen_to_agree_are_no_certainty():
    assert intervals.mean(sums_of([(5, 1)] * 2), 0) == pytest.approx((5, 4.342, 5.658), abs=0.001)


def test_a_change_in_a_rate_is_at_most_the_whole():
    sums = sums_of([(1, 9, 8, 9), (9, 9, 1, 9)])
    assert intervals.ratio_difference(sums, 1, 0.05).high > 1
    assert intervals.rate_difference(sums, 1, 0.05)[1:] == (-1, 1)


def test_a_mean_has_students_interval():
    sample = [31, 47, 52, 38, 120, 64]
    margin = 2.5706 * stdev(sample) / 6**0.5
    found = intervals.mean(sums_of([(x, 1) for x in sample]), 0)
    assert found == pytest.approx((mean(sample), mean(sample) - margin, mean(sample) + margin), abs=0.01)


def test_what_never_happened_may_still_happen():
    assert intervals.mean(sums_of([(0, 1)] * 100), 0) == pytest.approx((0, 0, 0.037), abs=0.0001)
    assert intervals.rate(sums_of([(9, 9)] * 100), 0) == pytest.approx((1, 0.963, 1), abs=0.0001)
    assert intervals.share(paired_shares(0, 0, 0, 100), 0) == pytest.approx((0, 0, 0.037), abs=0.0001)
    for difference in (intervals.share_difference, intervals.ratio_difference):
        _, low, high = difference(paired_shares(0, 0, 0, 100), 1, 0.05)
        assert 0.03 < high == -low < 0.06


def test_a_share_is_of_the_games_that_count():
    counted = [(1, 1)] * 3 + [(0, 1)] * 7
    assert intervals.share(sums_of(counted + [(0, 0)] * 30), 0) == pytest.approx(
        (0.3, 0.108, 0.603), abs=0.001
    )
    assert intervals.mean(sums_of([(0, 1)] * 100 + [(0, 0)] * 900), 0).high == pytest.approx(
        0.037, abs=0.0001
    )


@pytest.mark.parametrize("games", [20, 100])
def test_a_change_in_a_share_of_some_games_is_covered(games):
    rng = Random(1)

    def seed():
        """Nine games in ten count on one side, and six on the other. One luck decides both sides."""
        luck, first, second = rng.random(), rng.random() < 0.9, rng.random() < 0.6
        return first * (luck < 0.3), int(first), second * (luck < 0.4), int(second)

    found = [intervals.share_difference(sums_of([seed() for _ in range(games)]), 1, 0.05) for _ in range(400)]
    assert mean(holds(interval, 0.1) for interval in found) >= 0.93
    assert mean(interval.value for interval in found) == pytest.approx(0.1, abs=0.02)


def test_a_few_games_that_agree_are_no_certainty():
    assert holds(intervals.ratio_difference(sums_of([(1, 1, 4, 1)] * 3), 1, 0.05), 0)
    assert not holds(intervals.ratio_difference(sums_of([(1, 1, 4, 1)] * 9), 1, 0.05), 0)


@pytest.mark.parametrize("risk", [0.05, 0.003])
def test_a_fair_coin_leads_no_more_often_than_the_risk(risk):
    for n in range(1, 60):
        leading = sum(comb(n, k) for k in range(n + 1) if intervals.lead(k, n - k, n, risk, slack=1)[1] > 0)
        assert 2 * leading / 2**n <= risk


def test_one_game_gives_a_value_and_no_interval_and_none_gives_neither():
    assert intervals.mean(sums_of([(40, 1), (0, 0), (0, 0)]), 0) == (40, None, None)
    assert intervals.mean(sums_of([(0, 0), (0, 0)]), 0) == (None, None, None)


@pytest.mark.parametrize("p", [0.02, 0.1, 1 / 3, 0.5, 0.9])
def test_the_exact_coverage_of_a_share(p):
    n = 100
    coverage = sum(
        comb(n, k) * p**k * (1 - p) ** (n - k)
        for k in range(n + 1)
        if holds(intervals.share(paired_shares(k, 0, 0, n - k), 0), p)
    )
    assert 0.93 < coverage < 0.97


@pytest.mark.parametrize("odds", [(0.1, 0.2, 0.3, 0.4), (0.4, 0.05, 0.15, 0.4), (0.25, 0.25, 0.25, 0.25)])
def test_the_exact_coverage_of_a_difference_of_shares(odds, remembered_leads):
    n, coverage = 30, 0
    for a in range(n + 1):
        for b in range(n + 1 - a):
            for c in range(n + 1 - a - b):
                d = n - a - b - c
                if holds(intervals.share_difference(paired_shares(a, b, c, d), 1, 0.05), odds[2] - odds[1]):
                    ways = comb(n, a) * comb(n - a, b) * comb(n - a - b, c)
                    coverage += ways * odds[0] ** a * odds[1] ** b * odds[2] ** c * odds[3] ** d
    assert 0.94 < coverage < 0.975


def test_a_rate_is_covered_though_the_fights_of_a_game_go_together():
    rng, runs = Random(1), 600

    def game():
        """Games are lucky or not as a whole. The second ruleset wins 10% more of the same luck."""
        luck, row = rng.uniform(0.1, 0.7), []
        for chance in (luck, luck + 0.1):
            fights = rng.randint(5, 35)
            row += [sum(rng.random() < chance for _ in range(fights)), fights]
        return row

    samples = [sums_of([game() for _ in range(40)]) for _ in range(runs)]
    by_fight = [paired_shares(each.totals[0], 0, 0, each.totals[1] - each.totals[0]) for each in samples]
    assert 0.93 < mean(holds(intervals.rate(each, 0), 0.4) for each in samples) < 0.97
    assert 0.93 < mean(holds(intervals.ratio_difference(each, 1, 0.05), 0.1) for each in samples) < 0.97
    assert mean(holds(intervals.share(each, 0), 0.4) for each in by_fight) < 0.8


def test_real_games_with_known_odds_are_covered():
    # A tie loses, so one die beats another 15 times in 36, and 21 times with a level in hand.
    first, second = truth(15 / 36), truth(21 / 36)
    covered, whole = {measure: [] for measure in first}, []
    for seed in range(40):
        run = simulate(40, **DUEL | {"rules": "plain,plain+boss.level=9", "seed": str(seed)})
        changes = {change.measure: change for change in run.differences}
        whole.append(all(holds(changes[measure], second[measure] - first[measure]) for measure in first))
        for measure, hits in covered.items():
            hits.append(holds(run.rulesets[0][measure], first[measure]))
            hits.append(holds(run.rulesets[1][measure], second[measure]))
    assert all(mean(hits) > 0.87 for hits in covered.values())
    assert 0.92 < mean(map(mean, covered.values())) < 0.98
    assert mean(whole) >= 0.95
