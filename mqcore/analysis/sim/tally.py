"""Folds games into statistics, in memory that does not grow with their number."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations
from math import comb
from operator import attrgetter
from typing import Final, NamedTuple, Self

from msgspec.structs import replace

from mqcore.analysis.sim import intervals
from mqcore.analysis.sim.counts import WHOLE_WIN
from mqcore.analysis.sim.games import GameResult, Trial
from mqcore.analysis.sim.house import REFILL, ways_to_act
from mqcore.analysis.sim.intervals import RISK, Interval, Sums, lead, spread, wilson
from mqcore.analysis.sim.plan import Plan, Variant
from mqcore.analysis.sim.results import (
    EVER,
    Acts,
    CardEffect,
    Counted,
    Difference,
    Estimate,
    Kind,
    RulesetResults,
    SeatOrder,
    Simulation,
)
from mqcore.model.pack import Pack
from mqcore.model.value import FrozenDict, Value
from mqcore.model.words import Seat

FAILURES_KEPT: Final = 5
_NO_DRAWS: Final = Sums.empty(2)

_WIDE: Final = 0.2
"""Seats are not said to look fair while a gap of this size may hide in the noise."""

_IMAGINED_GAMES: Final = 10
"""A card's spread counts so many more games of the widest spread, since a few that agree would show none."""
_IMAGINED_DRAWS: Final = 2
"""Its value counts so many more draws that did nothing, lest one lucky draw put it first."""


class Measure(NamedTuple):
    """What is measured, as the part and the whole that each game gives."""

    name: str
    kind: Kind
    of: Callable[[GameResult], tuple[int, int]]


def measures(seats: Sequence[Seat]) -> tuple[Measure, ...]:
    return (
        # A game that was given up has no length. Counting it as 1,000 turns would measure the cut-off.
        Measure("length", "mean", lambda game: (game.counts.turns, 1) if finished(game) else (0, 0)),
        *map(_wins, seats),
        _share("joint_wins", lambda game: len(game.winners) > 1),
        _share("monster_wins", lambda game: game.outcome == "monsters"),
        _share("unfinished", lambda game: not finished(game)),
        Measure("deaths", "mean", lambda game: (game.counts.deaths, 1)),
        Measure("fights_won", "rate", lambda game: (game.counts.fights_won, game.counts.fights)),
        Measure("fights_helped", "rate", lambda game: (game.counts.fights_helped, game.counts.fights)),
        Measure("monsters_on_map", "mean", lambda game: (game.counts.monster_turns, game.counts.turns)),
        Measure("lead_changes", "mean", lambda game: (game.race.lead_changes, 1)),
        Measure("wins_from_last", "share", lambda game: _if_any(game.race.from_last)),
        Measure("runner_up_gap", "mean", lambda game: _if_any(game.race.runner_up_gap)),
    )


def condition_measures(condition: str) -> tuple[Measure, Measure]:
    return (
        Measure(condition, "times", lambda game: (game.counted[condition], 1)),
        Measure(EVER + condition, "ever", lambda game: (int(game.counted[condition] > 0), 1)),
    )


def bot_shares(seats: Sequence[Seat], bots: Sequence[str]) -> tuple[Measure, ...]:
    """For each bot, its share of a win for each seat that it held. Joint winners split one win."""

    def measure(bot: str) -> Measure:
        def of(game: GameResult) -> tuple[int, int]:
            won = sum(game.bots[seats.index(seat)] == bot for seat in game.winners)
            return won and won * WHOLE_WIN // len(game.winners), game.bots.count(bot) * WHOLE_WIN

        return Measure(bot, "rate", of)

    return tuple(map(measure, dict.fromkeys(bots)))


def finished(game: GameResult) -> bool:
    return game.outcome in ("won", "monsters")


def _if_any(figure: int | None) -> tuple[int, int]:
    return (0, 0) if figure is None else (int(figure), 1)


def _wins(seat: Seat) -> Measure:
    return _share(f"{seat}_wins", lambda game: seat in game.winners)


def _share(name: str, happened: Callable[[GameResult], bool]) -> Measure:
    return Measure(name, "share", lambda game: (int(happened(game)), 1))


Measured = tuple[tuple[Measure, Sums], ...]


_course: Final = attrgetter("counts", "winners", "counted")


class _Seen(Value, frozen=True):
    """What is kept for one ruleset alone. The sums are kept for all together, to pair them by seed."""

    lengths: Counter[int]
    """No game is longer than the turn at which bots give up."""
    winners: Counter[tuple[Seat, ...]]
    cards: Mapping[str, Sums]
    acted: Mapping[str, Sums]
    differed: bool = False
    """Whether any game went otherwise than under the first ruleset."""

    def plus(self, game: GameResult, first: GameResult) -> "_Seen":
        length = Counter([game.counts.turns] if finished(game) else [])
        cards = {card: self.cards.get(card, _NO_DRAWS).plus(row) for card, row in (game.cards or {}).items()}
        differed = self.differed or _course(game) != _course(first)
        winners = self.winners + Counter([game.winners])
        acted = {rule: sums.plus((game.acted.get(rule, 0), 1)) for rule, sums in self.acted.items()}
        return _Seen(self.lengths + length, winners, {**self.cards, **cards}, acted, differed)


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
        own = [measure for counted in _counted(plan) for measure in condition_measures(counted.condition)]
        return cls(
            plan,
            tuple((measure, nothing) for measure in (*measures(plan.seats), *own)),
            tuple((measure, nothing) for measure in bot_shares(plan.seats, plan.bots if plan.rotate else ())),
            tuple(
                _Seen(Counter(), Counter(), {}, dict.fromkeys(_house_rules(variant), Sums.empty(1)))
                for variant in plan.variants
            ),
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
            counted=_counted(plan),
        )

    def _ruleset(self, index: int) -> RulesetResults:
        plan, seen = self.plan, self.seen[index]
        risk, cards_risk = self._risks()
        is_judged = plan.seats_are_alike and seen.winners
        shares = FrozenDict({measure.name: _estimate(measure, sums, index) for measure, sums in self.shares})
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
            acted=_acted(plan.variants[index], seen.acted),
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


def _counted(plan: Plan) -> tuple[Counted, ...]:
    def lacking(condition: str) -> Iterator[tuple[str, str]]:
        for variant, counter in zip(plan.variants, plan.counters, strict=True):
            yield from ((variant.name, name) for name in counter.queries[condition].strangers)

    return tuple(
        Counted(condition, first.times[condition], tuple(lacking(condition)), query.is_loose)
        for first in plan.counters[:1]
        for condition, query in first.queries.items()
    )


def _house_rules(variant: Variant) -> dict[str, tuple[bool, tuple[str, ...]]]:
    """Those in play, each with its `ways_to_act`."""
    rules = {rule.id: ways_to_act(rule) for rule in variant.house}
    return {REFILL: (True, ()), **rules} if variant.options.roam_refill else rules


def _acted(variant: Variant, sums: Mapping[str, Sums]) -> Mapping[str, Acts]:
    """No change is judged: that a rule acts more often where it is in play would be no finding."""
    return FrozenDict(
        {
            rule: Acts(rule, "mean", *(intervals.times(sums[rule], 0) if counted else Interval()), uncounted)
            for rule, (counted, uncounted) in _house_rules(variant).items()
        }
    )


def _plus(measured: Measured, trial: Trial) -> Measured:
    return tuple(
        (measure, sums.plus([number for game in trial for number in measure.of(game)]))
        for measure, sums in measured
    )


def _estimate(measure: Measure, sums: Sums, ruleset: int) -> Estimate:
    methods = {"mean": intervals.mean, "times": intervals.times, "rate": intervals.rate}
    return Estimate(measure.name, measure.kind, *methods.get(measure.kind, intervals.share)(sums, ruleset))


def _difference(measure: Measure, sums: Sums, ruleset: int, risk: float) -> Difference:
    if ruleset == 0:
        return Difference(measure.name, measure.kind, 0.0, 0.0, 0.0)
    methods = {
        "mean": intervals.ratio_difference,
        "times": intervals.ratio_difference,
        "rate": intervals.rate_difference,
    }
    method = methods.get(measure.kind, intervals.share_difference)
    return Difference(measure.name, measure.kind, *method(sums, ruleset, risk))


def seat_order(seats: Sequence[Seat], winners: Mapping[tuple[Seat, ...], int], risk: float) -> SeatOrder:
    """The clearest gap between two seats' wins, given how many games each set of winners had.

    Only games that one of the two won without the other tell them apart. The risk is each pair's.
    One pair may bear all of it, and without the slack four wins in a row would then be unfair.
    """

    def wins(seat: Seat, without: Seat) -> int:
        return sum(games for won, games in winners.items() if seat in won and without not in won)

    gaps = {
        (best, worst): lead(wins(best, worst), wins(worst, best), sum(winners.values()), risk, slack=1)
        for best, worst in permutations(seats, 2)
    }
    pair = max(gaps, key=lambda pair: (gaps[pair][1] > 0, gaps[pair][0]))
    if gaps[pair][1] > 0:
        return SeatOrder(False, *pair, *gaps[pair], could_miss=None)
    widest = max(high for _, _, high in gaps.values())
    return SeatOrder(True if widest < _WIDE else None, *pair, *gaps[pair], could_miss=widest)


def card_effects(pack: Pack, players: int, cards: Mapping[str, Sums], risk: float) -> tuple[CardEffect, ...]:
    """What drawing each card does to the drawer's share of the win, the strongest first.

    Whoever is winning draws more, and long games have more draws, so any card's drawers win often. But which
    card a draw brings is a lottery among those left in the deck. So a card's drawers are compared with all
    who held a ticket for it, weighted by the chance that they had: the two differ by luck, and by the card.

    Each card's sums are of `CardDraws`, and those that were drawn share the risk.
    No card's figures lean on another's: among a hundred ordinary ones, a broken card would pass for luck.
    """
    drawn = {card: sums for card, sums in sorted(cards.items()) if sums.totals[-1]}
    effects = (
        CardEffect(card, pack.card[card].name, *_effect(sums, players, risk / len(drawn)))
        for card, sums in drawn.items()
    )
    return tuple(sorted(effects, key=lambda effect: -effect.value))


def _effect(sums: Sums, players: int, risk: float) -> tuple[int, float, float, float]:
    """The draws, the effect, and Wilson's interval for so many plain wins and losses as would tell as much.

    Draws in one game share its outcome, so games are the sample. A split win varies less than a plain one.
    """
    found = spread(sums, {0: -1, 1: 1})
    assert found is not None
    effect, squares, games = map(float, found)
    _, _, won, whole = sums.totals
    share, draws = won / whole, whole // WHOLE_WIN
    imagined = _IMAGINED_GAMES * (players - 1) / players**2
    worth = games * (games * share * (1 - share) + imagined) / (games**2 * squares + imagined)
    _, low, high = wilson(share * worth, worth, risk)
    usual = share - effect
    return draws, effect * draws / (draws + _IMAGINED_DRAWS), low - usual, high - usual
