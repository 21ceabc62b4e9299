"""What a run found."""

from collections.abc import Mapping
from typing import Final, Literal

from mqcore.analysis.sim.games import GameResult
from mqcore.analysis.sim.plan import Comparison, Variant
from mqcore.model.value import Text, Value
from mqcore.model.words import Seat

Kind = Literal["mean", "rate", "share", "times", "ever"]
"""A number; a fraction of things that a game has many of; a fraction of games.

The last two are a condition's: its mean times a game, and the share of games in which it came true at all.
"""
EVER: Final = "ever: "
"""Before a condition, it names that share. The condition alone names the mean."""


class Estimate(Value, frozen=True):
    """A value and its 95% interval. Each is None where there are too few games to say."""

    measure: str
    kind: Kind
    value: float | None
    low: float | None
    high: float | None

    @property
    def is_fraction(self) -> bool:
        return self.kind not in ("mean", "times")

    @property
    def condition(self) -> str | None:
        """That which it counts, if it is a measure of one's own."""
        return self.measure.removeprefix(EVER) if self.kind in ("times", "ever") else None


class Difference(Estimate, frozen=True):
    """A ruleset's value less the first one's, seed by seed. Its interval allows for the whole report."""

    @property
    def within_noise(self) -> bool:
        return self.low is None or self.high is None or self.low <= 0 <= self.high

    @property
    def could_miss(self) -> float | None:
        """The largest true change that the games leave open. None if they show one, or are too few to say."""
        if self.low is None or self.high is None or not self.within_noise:
            return None
        return max(-self.low, self.high)


class Acts(Estimate, frozen=True):
    """How often a house rule acted in a game. It has no value if none of its ways of acting is counted."""

    uncounted: tuple[str, ...]
    """Its modifiers and options that the value leaves out."""


class SeatOrder(Value, frozen=True):
    """By what share of the games the best seat wins more often than the worst, joint wins included."""

    fair: bool | None
    """False if the gap is beyond noise. None if it is not, but a wide one has not been ruled out."""
    best: Seat
    worst: Seat
    value: float
    low: float
    high: float
    could_miss: float | None
    """The widest true gap between any two seats that the games leave open. None if they show one."""


class CardEffect(Value, frozen=True):
    """What a draw that brings this card, and not the average one of its deck, adds to a share of the win."""

    card: str
    name: Text | None
    draws: int
    value: float
    low: float
    high: float

    @property
    def change(self) -> Difference:
        return Difference(self.card, "share", self.value, self.low, self.high)

    @property
    def stands_out(self) -> bool:
        return not self.change.within_noise

    @property
    def could_miss(self) -> float | None:
        return self.change.could_miss


class RulesetResults(Value, frozen=True):
    """One ruleset's statistics. What was not asked for is None."""

    variant: Variant
    estimates: tuple[Estimate, ...]
    lengths: tuple[tuple[int, int], ...]
    """Each length in turns that a finished game had, shortest first, and how many had it."""
    seat_order: SeatOrder | None
    """None where the seats differ in more than their order: by their bots, or by a position."""
    shares: Mapping[str, Estimate] | None
    """Each bot's mean share of a win for each seat that it held."""
    cards: tuple[CardEffect, ...] | None
    """Strongest first."""
    against_first: tuple[Difference, ...] | None
    acted: Mapping[str, Acts]
    """For each house rule in play, by its ID. The refill is `roam.refill`."""

    def __getitem__(self, measure: str) -> Estimate:
        return {estimate.measure: estimate for estimate in self.estimates}[measure]


class Counted(Value, frozen=True):
    """A condition of `count`. Its figures are among each ruleset's estimates."""

    condition: str
    """As mq spells it."""
    before: int
    """The times that it came true before the position that is played on from. Every game's count has them."""
    lacking: tuple[tuple[str, str], ...]
    """Each pack that lacks a name in it, with that name."""
    is_loose: bool
    """Whether it joins several `any` by `and`, which might be taken for one player."""


class Simulation(Value, frozen=True):
    """Games are counted by seed: with several rulesets, one game is played under each."""

    seed: str
    seats: tuple[Seat, ...]
    bots: tuple[str, ...]
    """As they sat in the first game."""
    games: int
    """How many were asked for."""
    played: int
    """The first so many were played, the failed ones included."""
    failed: int
    """So many are in no statistic, because they ended in an error under any ruleset."""
    failures: tuple[GameResult, ...]
    """The first few of those."""
    rulesets: tuple[RulesetResults, ...]
    differences: tuple[Difference, ...]
    """Empty unless two rulesets or two packs are compared."""
    compares: Comparison | None
    unchanged: tuple[str, ...]
    """The later rulesets under which every game had the same counts and winners as under the first."""
    rotated: bool
    origin: tuple[str, int] | None
    """The log and the event from which the games were played on."""
    counted: tuple[Counted, ...] = ()

    @property
    def partial(self) -> bool:
        """Whether the run was interrupted."""
        return self.played < self.games
