"""Folds games into statistics, in memory that does not grow with their number."""

from collections import Counter
from typing import Final, Self

from msgspec.structs import replace

from mqcore.analysis.sim import intervals
from mqcore.analysis.sim.games import GameResult, Trial
from mqcore.analysis.sim.intervals import Sums
from mqcore.analysis.sim.measures import Measure, finished, measures
from mqcore.analysis.sim.plan import Plan
from mqcore.analysis.sim.results import Difference, Estimate, RulesetResults, Simulation
from mqcore.model.value import Value

FAILURES_KEPT: Final = 5


class Tally(Value, frozen=True):
    """Immutable, so that Ctrl-C cannot leave a game half counted."""

    plan: Plan
    sums: tuple[Sums, ...]
    """For each measure."""
    lengths: tuple[Counter[int], ...]
    """For each ruleset. No game is longer than the turn at which bots give up."""
    played: int = 0
    failed: int = 0
    failures: tuple[GameResult, ...] = ()

    @classmethod
    def empty(cls, plan: Plan) -> Self:
        sums = tuple(Sums.empty(len(plan.variants)) for _ in measures(plan.seats))
        return cls(plan, sums, tuple(Counter() for _ in plan.variants))

    def plus(self, trial: Trial) -> "Tally":
        # A failure takes its twin with it, so that both rulesets are measured on the same seeds.
        if failure := next((game for game in trial if game.error), None):
            failures = (*self.failures, failure)[:FAILURES_KEPT]
            return replace(self, played=self.played + 1, failed=self.failed + 1, failures=failures)
        sums = tuple(
            so_far.plus([number for game in trial for number in measure.of(game)])
            for measure, so_far in self._measured()
        )
        lengths = tuple(
            so_far + Counter([game.counts.turns]) if finished(game) else so_far
            for game, so_far in zip(trial, self.lengths, strict=True)
        )
        return replace(self, played=self.played + 1, sums=sums, lengths=lengths)

    def result(self, games: int) -> Simulation:
        plan, measured = self.plan, self._measured()
        rulesets = tuple(
            RulesetResults(
                variant,
                tuple(_estimate(measure, sums, index) for measure, sums in measured),
                tuple(sorted(self.lengths[index].items())),
            )
            for index, variant in enumerate(plan.variants)
        )
        differences = tuple(_difference(*each) for each in measured) if len(rulesets) == 2 else ()
        return Simulation(
            seed=plan.seed,
            seats=plan.seats,
            bots=plan.bots,
            games=games,
            played=self.played,
            failed=self.failed,
            failures=self.failures,
            rulesets=rulesets,
            differences=differences,
        )

    def _measured(self) -> list[tuple[Measure, Sums]]:
        return list(zip(measures(self.plan.seats), self.sums, strict=True))


def _estimate(measure: Measure, sums: Sums, ruleset: int) -> Estimate:
    method = {"mean": intervals.mean, "rate": intervals.rate, "share": intervals.share}[measure.kind]
    return Estimate(measure.name, measure.kind, *method(sums, ruleset))


def _difference(measure: Measure, sums: Sums) -> Difference:
    method = intervals.share_difference if measure.kind == "share" else intervals.ratio_difference
    return Difference(measure.name, measure.kind, *method(sums))
