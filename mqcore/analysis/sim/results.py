"""What a run found."""

from mqcore.analysis.sim.games import GameResult
from mqcore.analysis.sim.measures import Kind
from mqcore.analysis.sim.plan import Variant
from mqcore.model.value import Value
from mqcore.model.words import Seat


class Estimate(Value, frozen=True):
    """A value and its 95% interval. Each is None where there are too few games to say."""

    measure: str
    kind: Kind
    value: float | None
    low: float | None
    high: float | None


class Difference(Estimate, frozen=True):
    """The second ruleset's value less the first's, seed by seed."""

    @property
    def within_noise(self) -> bool:
        return self.low is None or self.high is None or self.low <= 0 <= self.high


class RulesetResults(Value, frozen=True):
    """One ruleset's statistics."""

    variant: Variant
    estimates: tuple[Estimate, ...]
    lengths: tuple[tuple[int, int], ...]
    """Each length in turns that a finished game had, shortest first, and how many had it."""

    def __getitem__(self, measure: str) -> Estimate:
        return {estimate.measure: estimate for estimate in self.estimates}[measure]


class Simulation(Value, frozen=True):
    """Games are counted by seed: with two rulesets, one game is played under each."""

    seed: str
    seats: tuple[Seat, ...]
    bots: tuple[str, ...]
    games: int
    """How many were asked for."""
    played: int
    """The first so many were played, the failed ones included."""
    failed: int
    """So many are in no statistic, because they ended in an error under either ruleset."""
    failures: tuple[GameResult, ...]
    """The first few of those."""
    rulesets: tuple[RulesetResults, ...]
    differences: tuple[Difference, ...]
    """Empty if there is one ruleset."""

    @property
    def partial(self) -> bool:
        """Whether the run was interrupted."""
        return self.played < self.games
