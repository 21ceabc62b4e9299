"""Each seat's chance from levels alone, to set the review's beside."""

from typing import Final

import numpy as np

from benchmarks.review.positions import Positions
from mqcore.analysis.review.signs import SIGNS

_STEPS: Final = 15


def by_levels_alone(known: Positions) -> np.ndarray:
    """A logistic regression on a seat's level and its rivals', for each number of players.

    It is fitted to the very games that it is measured on, which can only flatter it.
    """
    chances = np.zeros(known.won.shape)
    for size in np.unique(sizes := known.seated.sum(axis=1)):
        levels = known.signs[sizes == size, :size, SIGNS.index("level")].astype(float)
        rivals = np.stack([np.roll(levels, shift, axis=1) for shift in range(1, size)])
        best = rivals.max(axis=0)
        terms = (np.ones_like(levels), levels, levels == 1, best, best == 1, rivals.mean(axis=0))
        rows = np.stack(terms, axis=-1).reshape(-1, len(terms))
        fitted = _logistic(rows, known.won[sizes == size, :size].ravel())
        chances[sizes == size, :size] = fitted.reshape(-1, size)
    return chances


def _logistic(rows: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
    """Each row's fitted chance, by Newton's method, with a slight pull towards 0."""
    weights = np.zeros(rows.shape[1])
    for _ in range(_STEPS):
        chance = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * (chance * (1 - chance))) @ rows + np.eye(len(weights))
        weights += np.linalg.solve(curvature, rows.T @ (outcomes - chance) - weights)
    return 1 / (1 + np.exp(-rows @ weights))
