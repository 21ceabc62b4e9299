"""Folds games into statistics, in memory that does not grow with their number."""

from collections import Counter
from collections.abc import Mapping
from typing import Final, Self

from msgspec.structs import replace

from mqcore.analysis.sim import intervals
from mqcore.analysis.sim.cards import card_effects
from mqcore.analysis.sim.fairness import seat_order
from mqcore.analysis.sim.games import GameResult, Trial
from mqcore.analysis.sim.intervals import Sums
from mqcore.analysis.sim.measures import Measure, bot_shares, finished, measures
from mqcore.analysis.sim.plan import Plan
from mqcore.analysis.sim.results import Difference, Estimate, RulesetResults, Simulation
from mqcore.model.value import FrozenDict, Value
from mqcore.model.words import Seat

FAILURES_KEPT: Final = 5
_NO_DRAWS: Final = Sums.empty(2)

Measured = tuple[tuple[Measure, Sums], ...]


class _Seen(Value, frozen=True):
    """What is kept for one ruleset alone. The sums are kept for all together, to pair them by seed."""

    lengths: Counter[int]
    """No game is longer than the turn at which bots give up."""
    winners: Counter[tuple[Seat, ...]]
    cards: Mapping[str, Sums]

    def plus(self, game: GameResult) -> "_Seen":
        length = Counter([game.counts.turns] if finished(game) else [])
        cards = {card: self.cards.get(card, _NO_DRAWS).plus(row) for card, row in (game.cards or {}).items()}
        return _Seen(self.lengths + length, self.winners + Counter([game.winners]), {**self.cards, **cards})


class Tally(Value, frozen=True):
    """Immutable, so that Ctrl-C cannot leave a game half counted."""

    plan: Plan
    measured: Measured
    shares: Measured
    seen: tuple[_Seen, ...]
    played: int = 0
    failed: int = 0
    failures: tuple[GameResult, ...] = ()

    @classmethod
    def empty(cls, plan: Plan) -> Self:
        nothing = Sums.empty(len(plan.variants))
        return cls(
            plan,
            tuple((each, nothing) for each in measures(plan.seats)),
            tuple((each, nothing) for each in bot_shares(plan.seats, plan.bots if plan.rotate else ())),
            tuple(_Seen(Counter(), Counter(), {}) for _ in plan.variants),
        )

    def plus(self, trial: Trial) -> "Tally":
        # A failure takes its twins with it, so that all rulesets are measured on the same seeds.
        if failure := next((game for game in trial if game.error), None):
            failures = (*self.failures, failure)[:FAILURES_KEPT]
            return replace(self, played=self.played + 1, failed=self.failed + 1, failures=failures)
        return replace(
            self,
            played=self.played + 1,
            measured=_plus(self.measured, trial),
            shares=_plus(self.shares, trial),
            seen=tuple(seen.plus(game) for seen, game in zip(self.seen, trial, strict=True)),
        )

    def result(self, games: int) -> Simulation:
        plan = self.plan
        return Simulation(
            seed=plan.seed,
            seats=plan.seats,
            bots=plan.bots,
            games=games,
            played=self.played,
            failed=self.failed,
            failures=self.failures,
            rulesets=tuple(map(self._ruleset, range(len(plan.variants)))),
            differences=self._differences(1) if plan.compares in ("rules", "packs") else (),
            compares=plan.compares,
            rotated=plan.rotate,
            origin=(plan.origin.log, plan.origin.state.seq) if plan.origin else None,
        )

    def _ruleset(self, index: int) -> RulesetResults:
        plan, seen = self.plan, self.seen[index]
        are_alike = plan.origin is None and (plan.rotate or len(set(plan.bots)) == 1)
        shares = FrozenDict({each.name: _estimate(each, sums, index) for each, sums in self.shares})
        return RulesetResults(
            plan.variants[index],
            estimates=tuple(_estimate(measure, sums, index) for measure, sums in self.measured),
            lengths=tuple(sorted(seen.lengths.items())),
            seat_order=seat_order(plan.seats, seen.winners) if are_alike and seen.winners else None,
            shares=shares or None,
            cards=card_effects(plan.packs[index], len(plan.seats), seen.cards) if plan.cards else None,
            against_first=self._differences(index) if plan.compares == "sweep" else None,
        )

    def _differences(self, index: int) -> tuple[Difference, ...]:
        return tuple(_difference(measure, sums, index) for measure, sums in self.measured)


def _plus(measured: Measured, trial: Trial) -> Measured:
    return tuple(
        (measure, sums.plus([number for game in trial for number in measure.of(game)]))
        for measure, sums in measured
    )


def _estimate(measure: Measure, sums: Sums, ruleset: int) -> Estimate:
    method = {"mean": intervals.mean, "rate": intervals.rate, "share": intervals.share}[measure.kind]
    return Estimate(measure.name, measure.kind, *method(sums, ruleset))


def _difference(measure: Measure, sums: Sums, ruleset: int) -> Difference:
    if ruleset == 0:
        return Difference(measure.name, measure.kind, 0.0, 0.0, 0.0)
    method = intervals.share_difference if measure.kind == "share" else intervals.ratio_difference
    return Difference(measure.name, measure.kind, *method(sums, ruleset))
