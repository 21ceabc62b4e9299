"""95% intervals from running sums.

Every measure is a ratio: each game gives a part and a whole, such as its fights won and its fights. Games
are independent and the fights within one are not, so it is always the games that are counted as the sample.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import hypot, sqrt
from statistics import NormalDist
from typing import Final, NamedTuple, Self

from mqcore.model.value import Value

FEW_GAMES: Final = 30
"""With fewer, the intervals are rough."""
Z: Final = NormalDist().inv_cdf(0.975)
_T_FOR_FEW: Final = (12.7062, 4.3027, 3.1824, 2.7764)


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
    """The share of games in which something happened."""
    return Interval(*_wilson(sums.totals[2 * ruleset], sums.n)) if sums.n else Interval()


def share_difference(sums: Sums, ruleset: int = 1) -> Interval:
    """A later share less the first, on the same seeds: Newcombe's join of the two Wilson intervals."""
    n, first, second, both = sums.n, sums.totals[0], sums.totals[2 * ruleset], sums.products[0][2 * ruleset]
    if not n:
        return Interval()
    (a, a_low, a_high), (b, b_low, b_high) = _wilson(first, n), _wilson(second, n)
    agreement: float = n * both - first * second
    if agreement > 0:
        agreement = max(agreement - n / 2, 0)
    scale = sqrt(first * (n - first) * second * (n - second))
    correlation = agreement / scale if scale else 0

    def margin(x: float, y: float) -> float:
        return hypot(x - correlation * y, y * sqrt(1 - correlation**2))

    difference = (second - first) / n
    return Interval(
        difference, difference - margin(b - b_low, a_high - a), difference + margin(b_high - b, a - a_low)
    )


def mean(sums: Sums, ruleset: int) -> Interval:
    """All the parts over all the wholes. Where each whole is 1, the interval is Student's."""
    value, low, high = found = _contrast(sums, {ruleset: 1})
    if low is None:
        return found
    return Interval(value, max(low, 0.0), high if value else _unseen(sums.n))


def rate(sums: Sums, ruleset: int) -> Interval:
    """A mean whose parts cannot exceed their wholes."""
    value, low, high = found = mean(sums, ruleset)
    if high is None:
        return found
    return Interval(value, 1 - _unseen(sums.n) if value == 1 else low, min(high, 1.0))


def ratio_difference(sums: Sums, ruleset: int = 1) -> Interval:
    """A later mean or rate less the first, on the same seeds."""
    return _contrast(sums, {0: -1, ruleset: 1})


def _contrast(sums: Sums, signs: dict[int, int]) -> Interval:
    if (found := spread(sums, signs)) is None:
        return Interval()
    value, squares, games = found
    if games < 2:
        return Interval(float(value))
    margin = student(int(games) - 1) * sqrt(squares * games / (games - 1))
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


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, from its expansion about the normal; good to 0.001."""
    if freedom <= len(_T_FOR_FEW):
        return _T_FOR_FEW[freedom - 1]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def _unseen(games: int) -> float:
    """How common a thing may be that no game showed. The sample has no spread then, and would say never."""
    return _wilson(0, games)[2]


def _wilson(hits: int, n: int) -> tuple[float, float, float]:
    centre = (hits + Z**2 / 2) / (n + Z**2)
    margin = Z * sqrt(hits * (n - hits) / n + Z**2 / 4) / (n + Z**2)
    return hits / n, centre - margin if hits else 0.0, centre + margin if hits < n else 1.0
