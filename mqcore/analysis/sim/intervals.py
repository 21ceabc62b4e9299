"""Intervals from running sums. An interval's `risk` is its chance of missing the truth.

Every measure is a ratio: each game gives a part and a whole, such as its fights won and its fights. Games
are independent and the fights within one are not, so it is always the games that are counted as the sample.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import cos, pi, sin, sqrt, tan
from statistics import NormalDist
from typing import Final, NamedTuple, Self

from mqcore.model.value import Value

FEW_GAMES: Final = 30
"""With fewer, the intervals are rough."""
RISK: Final = 0.05


class Interval(NamedTuple):
    """None where there are too few games to say."""

    value: float | None = None
    low: float | None = None
    high: float | None = None


class Sums(Value, frozen=True):
    """Of each column of a sample, and of each two columns' product. They are whole numbers, and so exact.

    Ruleset `i` has its parts in column `2i` and its wholes in column `2i + 1`.
    """

    n: int
    totals: tuple[int, ...]
    products: tuple[tuple[int, ...], ...]

    @classmethod
    def empty(cls, rulesets: int) -> Self:
        zeros = (0,) * 2 * rulesets
        return cls(0, zeros, (zeros,) * len(zeros))

    def plus(self, row: Sequence[int]) -> "Sums":
        totals = tuple(total + x for total, x in zip(self.totals, row, strict=True))
        products = tuple(
            tuple(product + x * y for product, y in zip(line, row, strict=True))
            for line, x in zip(self.products, row, strict=True)
        )
        return Sums(self.n + 1, totals, products)


def share(sums: Sums, ruleset: int) -> Interval:
    """The share of games in which something happened, among those whose whole is 1."""
    hits, games = sums.totals[2 * ruleset :][:2]
    return Interval(*wilson(hits, games, RISK)) if games else Interval()


def share_difference(sums: Sums, ruleset: int, risk: float) -> Interval:
    """A later share less the first, on the same seeds."""
    if not sums.n:
        return Interval()
    if min(sums.totals[1], sums.totals[2 * ruleset + 1]) < sums.n:
        # Tango's needs whole pairs, and to drop the broken ones would compare other shares than are shown.
        return rate_difference(sums, ruleset, risk)
    both = sums.products[0][2 * ruleset]
    return Interval(*lead(sums.totals[2 * ruleset] - both, sums.totals[0] - both, sums.n, risk))


def lead(ahead: int, behind: int, games: int, risk: float, slack: int = 0) -> tuple[float, float, float]:
    """One share less another of the same games, given how many had only the one, and only the other.

    This is Tango's score interval. A `slack` of one game is its correction for continuity.
    """
    z = _normal(risk)

    def highest(ahead: int, behind: int) -> float:
        def is_plausible(gap: float) -> bool:
            # The likeliest share of games that are `behind`, were this the true gap, solves a quadratic.
            linear = (2 * games - ahead + behind) * gap - ahead - behind
            likeliest = (sqrt(max(linear**2 + 8 * games * behind * gap * (1 - gap), 0)) - linear) / (
                4 * games
            )
            variance = games * (2 * likeliest + gap * (1 - gap))
            return (games * gap - (ahead - behind) - slack) ** 2 <= z**2 * variance

        return _last(is_plausible, min((ahead - behind + slack) / games, 1.0), 1.0)

    return (ahead - behind) / games, -highest(behind, ahead), highest(ahead, behind)


def mean(sums: Sums, ruleset: int) -> Interval:
    """All the parts over all the wholes. Where each whole is 1, the interval is Student's."""
    value, low, high = found = _contrast(sums, {ruleset: 1}, RISK)
    if low is None or high is None:
        return found
    if low == high:
        unseen = _unseen(min(sums.n, sums.totals[2 * ruleset + 1]), RISK)
        low, high = low - unseen, high + unseen
    return Interval(value, max(low, 0.0), high)


def times(sums: Sums, ruleset: int) -> Interval:
    """A mean of one count a game, which may be the same in all games but a few, as that of a rare thing is.

    Student's is too narrow then. So it also takes in Wilson's, as if each count were one of the two whole
    numbers next to the mean, which is the least that they can vary.
    """
    value, low, high = found = mean(sums, ruleset)
    if low is None or high is None:
        return found
    usual, more = divmod(sums.totals[2 * ruleset], sums.n)
    _, fewest, most = wilson(more, sums.n, RISK)
    return Interval(value, max(min(low, usual + (fewest if more else -most)), 0.0), max(high, usual + most))


def rate(sums: Sums, ruleset: int) -> Interval:
    """A mean whose parts cannot exceed their wholes."""
    value, low, high = found = mean(sums, ruleset)
    return found if high is None else Interval(value, low, min(high, 1.0))


def ratio_difference(sums: Sums, ruleset: int, risk: float) -> Interval:
    """A later mean or rate less the first, on the same seeds.

    Pairs of games that happen to agree have no spread, and would pass for a certainty. So the interval also
    allows for a kind of seed that the run has not met, whose games differ as any two might, or the other way.
    """
    value, low, high = found = _contrast(sums, {0: -1, ruleset: 1}, risk)
    if value is None or low is None or high is None:
        return found
    apart = [side for index in (0, ruleset) if (side := spread(sums, {index: 1}))]
    games = float(min(games for _, _, games in apart))
    any_two = sqrt(games * sum(squares for _, squares, _ in apart))
    margin = _unseen(games, risk) * (max(any_two, 2 * abs(value)) or 1)
    return Interval(value, min(low, value - margin), max(high, value + margin))


def rate_difference(sums: Sums, ruleset: int, risk: float) -> Interval:
    """As `ratio_difference`, for two that each lie between 0 and 1."""
    value, low, high = found = ratio_difference(sums, ruleset, risk)
    return found if low is None or high is None else Interval(value, max(low, -1.0), min(high, 1.0))


def _contrast(sums: Sums, signs: dict[int, int], risk: float) -> Interval:
    if (found := spread(sums, signs)) is None:
        return Interval()
    value, squares, games = found
    if games < 2:
        return Interval(float(value))
    margin = student(int(games) - 1, risk) * sqrt(squares * games / (games - 1))
    return Interval(float(value), float(value) - margin, float(value) + margin)


def spread(sums: Sums, signs: dict[int, int]) -> tuple[Fraction, Fraction, Fraction] | None:
    """A signed sum of ratios, the sum of the squares of what each game moves it by, and how many games count.

    The delta method: a game moves a ratio by (its part - ratio * its whole) / all the wholes.
    """
    value, games = Fraction(0), Fraction(sums.n)
    weights: dict[int, Fraction] = {}
    for ruleset, sign in signs.items():
        part, whole = 2 * ruleset, 2 * ruleset + 1
        if not sums.totals[whole]:
            return None
        quotient = Fraction(sums.totals[part], sums.totals[whole])
        value += sign * quotient
        weights[part] = Fraction(sign, sums.totals[whole])
        weights[whole] = -quotient * weights[part]
        # Kish's effective size: a game with no whole tells nothing, and one long game is still one game.
        games = min(games, Fraction(sums.totals[whole] ** 2, sums.products[whole][whole]))
    squares = sum(weights[i] * weights[j] * sums.products[i][j] for i in weights for j in weights)
    return value, Fraction(squares), games


@lru_cache
def student(freedom: int, risk: float) -> float:
    """What Student's t exceeds in size with this chance."""
    # The series has a term for every second degree, and further ones would narrow t by under 0.4%.
    freedom = min(freedom, 1000)

    def is_within(angle: float) -> bool:
        total, term, squared = 0.0, cos(angle) ** (freedom % 2), cos(angle) ** 2
        for power in range(freedom % 2, freedom - 1, 2):
            total += term
            term *= squared * (power + 1) / (power + 2)
        return ((angle + sin(angle) * total) * 2 / pi if freedom % 2 else sin(angle) * total) <= 1 - risk

    return sqrt(freedom) * tan(_last(is_within, 0, pi / 2))


def wilson(hits: float, n: float, risk: float) -> tuple[float, float, float]:
    z = _normal(risk)
    centre = (hits + z**2 / 2) / (n + z**2)
    margin = z * sqrt(hits * (n - hits) / n + z**2 / 4) / (n + z**2)
    return hits / n, centre - margin if hits else 0.0, centre + margin if hits < n else 1.0


def _unseen(games: float, risk: float) -> float:
    """How common a thing may be that no game showed. The sample has no spread then, and would say never."""
    return wilson(0, games, risk)[2]


def _normal(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)


def _last(holds: Callable[[float], bool], low: float, high: float) -> float:
    """The point between the two at which it ceases to hold."""
    while high - low > 1e-12:
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return high
