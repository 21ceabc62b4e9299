"""Fits the weights of `mqcore.analysis.review.chances` to positions whose outcome is known."""

from collections.abc import Sequence
from itertools import compress
from statistics import fmean
from typing import Final, NamedTuple

import numpy as np

from mqcore.analysis.review.assets import Assets, assets
from mqcore.analysis.review.chances import Weights
from mqcore.analysis.review.threats import Signs, Threat, threats
from mqcore.model.state import State
from mqcore.model.words import Seat

SIZES: Final = (2, 3, 4)
_STEPS: Final = 200
_LEAST: Final = {"level": 0.6, "gear": 0.3, "hand": 0.1, "health": 0.15, "gold": 0.05}
"""What is plainly good counts for something, however little the games show of it."""


class Sample(NamedTuple):
    """The end of one turn. Its lists have an entry for each seat."""

    assets: list[Assets]
    threats: list[Threat]
    won: dict[Seat, bool]
    turns_left: int


def samples_of(turns: Sequence[State]) -> list[Sample]:
    """Of a finished game, but for its last turn, whose outcome is no forecast."""
    *earlier, last = turns
    won = {seat: seat in (last.winners or ()) for seat in last.seats}
    return [
        Sample(
            [assets(state, player) for player in state.players],
            threats(state),
            won,
            last.turn.number - state.turn.number,
        )
        for state in earlier
    ]


def fit(samples: Sequence[Sample]) -> Weights:
    # A threat's turn counts only if the game lasted until it.
    tried = [(each, threat) for each in samples for threat in each.threats if threat.wait < each.turns_left]
    ends = [threat.wait + 1 == each.turns_left for each, threat in tried]
    signs = _logistic(np.array([threat.signs for _, threat in tried], dtype=float), np.array(ends))
    shared: tuple[list[bool], list[bool]] = ([], [])
    for each, threat in compress(tried, ends):
        for seat in each.won.keys() - {threat.seat}:
            shared[seat in threat.partners].append(each.won[seat])
    worths, biases = _long_run([each for each in samples if each.turns_left > len(each.won)])
    return Weights(
        dict(zip(Signs._fields, signs.round(3).tolist(), strict=True)),
        (round(fmean(shared[0]), 3), round(fmean(shared[1]), 3)),
        dict(zip(Assets._fields, worths, strict=True)),
        dict(zip(SIZES, biases, strict=True)),
    )


def _long_run(samples: Sequence[Sample]) -> tuple[list[float], list[float]]:
    """The assets' weights and the biases, by gradient descent on the log loss."""
    by_size = [[each for each in samples if len(each.won) == size] for size in SIZES]
    tables = [
        (np.array([each.assets for each in some]), np.array([[*each.won.values()] for each in some]))
        for some in by_size
    ]
    floor = np.array([_LEAST[name] for name in Assets._fields])
    weights, biases = floor, np.zeros(len(SIZES))
    for _ in range(_STEPS):
        slope = np.zeros(len(weights))
        for size, (held, won) in enumerate(tables):
            own = np.exp(held @ weights)
            rivals = own.sum(axis=1, keepdims=True) - own
            error = own / (own + np.exp(-biases[size]) * rivals) - won
            as_rival = own * ((error / rivals).sum(axis=1, keepdims=True) - error / rivals)
            slope += np.tensordot(error - as_rival, held)
            biases[size] -= error.mean()
        weights = np.maximum(floor, weights - 2 * slope / len(samples))
    return weights.round(3).tolist(), biases.round(3).tolist()


def by_levels_alone(known: Sequence[Sample], unseen: Sequence[Sample]) -> list[float]:
    """The yardstick: each seat's chance by logistic regression on its own level and its rivals'."""
    weights = _logistic(_level_rows(known), np.array([won for each in known for won in each.won.values()]))
    return (1 / (1 + np.exp(-_level_rows(unseen) @ weights))).tolist()


def _logistic(rows: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
    """By Newton's method, with a slight pull towards 0."""
    weights = np.zeros(rows.shape[1])
    for _ in range(15):
        chance = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * (chance * (1 - chance))) @ rows + np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ (outcomes - chance) - weights)
    return weights


def _level_rows(samples: Sequence[Sample]) -> np.ndarray:
    rows = []
    for sample in samples:
        levels = [each.level for each in sample.assets]
        for seat, own in enumerate(levels):
            rivals = levels[:seat] + levels[seat + 1 :]
            terms = (1, own, own == 1, max(rivals), max(rivals) == 1, sum(rivals) / len(rivals))
            rows.append([term * (len(levels) == size) for size in SIZES for term in terms])
    return np.array(rows, dtype=float)
