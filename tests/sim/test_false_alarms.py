"""Where nothing differs, at most one whole report in twenty says that anything does."""

from functools import reduce
from random import Random

import pytest

from mqcore.analysis.sim.counts import WHOLE_WIN, CardDraws, Counts
from mqcore.analysis.sim.games import GameResult
from mqcore.analysis.sim.plan import Plan, Variant
from mqcore.analysis.sim.race import Race
from mqcore.analysis.sim.results import Difference
from mqcore.analysis.sim.simulation import simulate
from mqcore.analysis.sim.tally import Tally
from mqcore.model.cards import Item
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.words import SEATS
from mqcore.text.sim import figures
from tests.sim.duel import ARMED

VARIANT = Variant("weber", "weber", Options(), Options())
PACK = Pack(items=tuple(Item(id=f"card-{n}") for n in range(4)))


def made_up_game(rng, seats, cards):
    """As in real games, a few are very long, and every count grows with the length."""
    turns = 10 + int(rng.expovariate(1 / 40))
    deaths, won, helped = (round(turns * rng.uniform(0, most)) for most in (0.1, 1, 0.3))
    counts = Counts(turns, 0, 0, deaths, turns, won, helped, round(turns * rng.uniform(2, 7)))
    winners = tuple(sorted(rng.sample(seats, rng.choice((1, 1, 2)))))
    draws = {
        card: CardDraws(1, len(seats), (rng.choice(seats) in winners) * WHOLE_WIN // len(winners), WHOLE_WIN)
        for card in (PACK.card if cards else ())
    }
    gap = int(rng.expovariate(1 / 2)) if len(winners) < len(seats) else None
    race = Race(round(turns * rng.uniform(0, 0.2)), rng.random() < 1 / 3, gap)
    return GameResult(0, "", VARIANT, (), "won", winners, counts, None, draws, race)


def alarms(run):
    changes = [*run.differences, *(change for side in run.rulesets for change in side.against_first or ())]
    return [
        *(change for change in changes if not change.within_noise),
        *(side.seat_order for side in run.rulesets if side.seat_order.fair is False),
        *(card for side in run.rulesets for card in side.cards or () if card.stands_out),
    ]


@pytest.mark.parametrize(
    ("players", "games", "sides", "cards"),
    [(2, 4, 1, False), (2, 30, 1, True), (3, 3, 2, False), (3, 30, 2, False), (4, 8, 3, False)],
)
def test_reports_of_like_games_seldom_find_anything(players, games, sides, cards, remembered_leads):
    rng, seats, reports = Random(1), SEATS[:players], 100
    compares = {1: None, 2: "rules", 3: "sweep"}[sides]
    plan = Plan(
        "", seats, ("bot",) * players, {}, (VARIANT,) * sides, (PACK,) * sides, compares, None, False, cards
    )

    def report():
        trials = ([made_up_game(rng, seats, cards) for _ in range(sides)] for _ in range(games))
        return reduce(Tally.plus, trials, Tally.empty(plan)).result(games)

    assert sum(bool(alarms(report())) for _ in range(reports)) <= reports / 20


def test_a_finding_is_an_interval_without_0_and_the_rest_say_what_they_could_miss():
    run = simulate(250, **ARMED | {"rules": "plain,plain+boss.level=8"}, cards=True)
    found = alarms(run)
    assert {type(alarm).__name__ for alarm in found} == {"Difference", "SeatOrder", "CardEffect"}
    for figure in (
        *run.differences,
        *(figure for side in run.rulesets for figure in (side.seat_order, *side.cards)),
    ):
        assert figure.low <= figure.value <= figure.high
        assert (figure in found) == (figure.low > 0 or figure.high < 0)
        assert figure.could_miss == (None if figure in found else max(-figure.low, figure.high))


def test_rounding_puts_no_0_in_the_interval_of_a_finding():
    change = Difference("red_wins", "share", 0.1, 0.00004, 0.2)
    assert figures(change, "en") == ("+10.0%", "(+0.004 to +20.0)")


def test_the_more_a_report_compares_the_wider_each_interval():
    def width(**more):
        order = simulate(10, **ARMED | more).rulesets[0].seat_order
        return order.high - order.low

    two = {"rules": "plain,weber"}
    assert width() < width(cards=True) < width(**two) < width(**two, cards=True)
