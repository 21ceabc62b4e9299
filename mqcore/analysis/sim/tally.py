"""Folds games into statistics, in memory that does not grow with their number."""

from collections import Counter
from collections.abc import Mapping
from math import comb
from typing import Final, Self

from msgspec.structs import replace

from mqcore.analysis.sim import intervals
from mqcore.analysis.sim.cards import card_effects
from mqcore.analysis.sim.fairness import seat_order
from mqcore.analysis.sim.games import GameResult, Trial
from mqcore.analysis.sim.intervals import RISK, Sums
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
    differed: bool = False
    """Whether any game went otherwise than under the first ruleset."""

    def plus(self, game: GameResult, first: GameResult) -> "_Seen":
        length = Counter([game.counts.turns] if finished(game) else [])
        cards = {card: self.cards.get(card, _NO_DRAWS).plus(row) for card, row in (game.cards or {}).items()}
        differed = self.differed or (game.counts, game.winners) != (first.counts, first.winners)
        winners = self.winners + Counter([game.winners])
        return _Seen(self.lengths + length, winners, {**self.cards, **cards}, differed)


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
            seen=tuple(seen.plus(game, trial[0]) for seen, game in zip(self.seen, trial, strict=True)),
        )

    def result(self, games: int) -> Simulation:
        plan = self.plan
        later = zip(plan.variants[1:], self.seen[1:], strict=True)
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
            unchanged=tuple(variant.name for variant, seen in later if seen.winners and not seen.differed),
            rotated=plan.rotate,
            origin=(plan.origin.log, plan.origin.state.seq) if plan.origin else None,
        )

    def _ruleset(self, index: int) -> RulesetResults:
        plan, seen = self.plan, self.seen[index]
        risk, cards_risk = self._risks()
        is_judged = plan.seats_are_alike and seen.winners
        shares = FrozenDict({each.name: _estimate(each, sums, index) for each, sums in self.shares})
        return RulesetResults(
            plan.variants[index],
            estimates=tuple(_estimate(measure, sums, index) for measure, sums in self.measured),
            lengths=tuple(sorted(seen.lengths.items())),
            seat_order=seat_order(plan.seats, seen.winners, risk) if is_judged else None,
            shares=shares or None,
            cards=card_effects(plan.packs[index], len(plan.seats), seen.cards, cards_risk)
            if plan.cards
            else None,
            against_first=self._differences(index) if plan.compares == "sweep" else None,
        )

    def _differences(self, index: int) -> tuple[Difference, ...]:
        risk, _ = self._risks()
        return tuple(_difference(measure, sums, index, risk) for measure, sums in self.measured)

    def _risks(self) -> tuple[float, float]:
        """That of each change and each pair of seats, and that of one ruleset's cards together.

        They add up to `RISK`, so however the comparisons hang together, the whole report runs no more
        (Bonferroni). Cards are too many for equal shares: they would drown the rest.
        """
        plan, rulesets = self.plan, len(self.plan.variants)
        pairs = comb(len(plan.seats), 2) if plan.seats_are_alike else 0
        comparisons = len(self.measured) * (rulesets - 1) + pairs * rulesets
        part = RISK / 2 if plan.cards and comparisons else RISK
        return part / max(comparisons, 1), part / rulesets


def _plus(measured: Measured, trial: Trial) -> Measured:
    return tuple(
        (measure, sums.plus([number for game in trial for number in measure.of(game)]))
        for measure, sums in measured
    )


def _estimate(measure: Measure, sums: Sums, ruleset: int) -> Estimate:
    method = {"mean": intervals.mean, "rate": intervals.rate, "share": intervals.share}[measure.kind]
    return Estimate(measure.name, measure.kind, *method(sums, ruleset))


def _difference(measure: Measure, sums: Sums, ruleset: int, risk: float) -> Difference:
    if ruleset == 0:
        return Difference(measure.name, measure.kind, 0.0, 0.0, 0.0)
    method = intervals.share_difference if measure.kind == "share" else intervals.ratio_difference
    return Difference(measure.name, measure.kind, *method(sums, ruleset, risk))
