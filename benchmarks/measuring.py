"""A row of the table, and how its two sides are measured."""

import gc
from collections.abc import Callable
from math import inf
from statistics import median
from time import perf_counter
from typing import NamedTuple

from benchmarks.fixtures import Fixtures

Side = Callable[[], float]
"""Does the work once and returns the figure, in the row's unit."""
Pair = tuple[Side, Side]
"""The work, and what it is set beside."""


class Row(NamedTuple):
    name: str
    work: str
    beside: str
    unit: str
    prepare: Callable[[Fixtures], Pair]
    rounds: int = 9


class Result(NamedTuple):
    """Medians, with the least and the greatest of the rounds' ratios."""

    work: float
    beside: float
    ratio: float
    least: float
    greatest: float


def measure(pair: Pair, rounds: int) -> Result:
    """Each round runs both sides and they take turns to go first, so that a busy moment falls on both."""
    figures: tuple[list[float], list[float]] = ([], [])
    for number in range(rounds):
        for side in (1, 0) if number % 2 else (0, 1):
            gc.collect()
            figures[side].append(pair[side]())
    ratios = [work / beside if beside else inf for work, beside in zip(*figures, strict=True)]
    return Result(median(figures[0]), median(figures[1]), median(ratios), min(ratios), max(ratios))


def milliseconds(work: Callable[[], object]) -> Side:
    """How long the work takes, once a first run has warmed its caches."""
    work()

    def side() -> float:
        start = perf_counter()
        work()
        return (perf_counter() - start) * 1000

    return side


def per_second(work: Callable[[], int]) -> Side:
    """The rate of work that returns how many things it did."""

    def side() -> float:
        start = perf_counter()
        done = work()
        return done / (perf_counter() - start)

    return side
