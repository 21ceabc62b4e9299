"""Fits the network of `mqcore.analysis.review.chances` to positions whose outcome is known."""

from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np

from benchmarks.review.positions import Positions
from mqcore.analysis.review.chances import Weights
from mqcore.analysis.review.signs import SIGNS, Assets, Threat

PASSES: Final = 16
_FIRST_UNITS: Final = 32
_SECOND_UNITS: Final = 16
_BATCH: Final = 1024
_RATE: Final = 0.02
_TRUST_IN_OUTCOME: Final = 0.85
"""The λ of temporal-difference learning. An outcome is mostly luck, so later forecasts stand in for it."""
_GOOD: Final = len(Assets._fields) + len(Threat._fields)
_LEAST: Final = {"level": 0.4, "gear": 0.2, "hand": 0.07, "health": 0.1, "gold": 0.04, "powers": 0.04}
_PLAIN: Final = np.array([_LEAST.get(name, 0) for name in SIGNS], np.float32)


class Network(NamedTuple):
    """Each layer has a column for each unit, and its last row holds the biases."""

    first: np.ndarray
    second: np.ndarray
    last: np.ndarray

    def keep_signs(self) -> None:
        for rising in (self.first[:_GOOD], self.second[:_FIRST_UNITS], self.last[:-1]):
            np.maximum(rising, 0, out=rising)
        np.minimum(self.second[_FIRST_UNITS:-1], 0, out=self.second[_FIRST_UNITS:-1])

    def weights(self) -> Weights:
        first, second, (last,) = (
            tuple(map(tuple, layer.T.astype(float).round(3).tolist())) for layer in self
        )
        return Weights((*[_LEAST.get(name, 0) for name in SIGNS], 0), first, second, last)


class Pass:
    """Some positions put through the network, as `forecast` does it."""

    def __init__(self, network: Network, signs: np.ndarray, seated: np.ndarray) -> None:
        self._network, self._signs, self._seated = network, signs, seated[..., None].astype(np.float32)
        self._own = np.tanh(_through(network.first, signs))
        self._both = np.concatenate([self._own, self._rivals(self._own)], axis=-1)
        self._mixed = np.tanh(_through(network.second, self._both))
        plain = (signs @ _PLAIN)[..., None]
        self.chances = (
            1 / (1 + np.exp(self._rivals(plain) - plain - _through(network.last, self._mixed)))[..., 0]
        )

    def slopes(self, targets: np.ndarray) -> Network:
        """Of the log loss, by back-propagation."""
        at_last = (self.chances - targets)[..., None] * self._seated / len(targets)
        at_second = at_last * self._network.last[:-1, 0] * (1 - self._mixed**2)
        own, theirs = np.split(_product(at_second, self._network.second[:-1].T), 2, axis=-1)
        at_first = (own + self._rivals(theirs)) * self._seated * (1 - self._own**2)
        return Network(
            _slope(self._signs, at_first), _slope(self._both, at_second), _slope(self._mixed, at_last)
        )

    def _rivals(self, values: np.ndarray) -> np.ndarray:
        values = values * self._seated
        return (values.sum(axis=1, keepdims=True) - values) / (self._seated.sum(axis=1, keepdims=True) - 1)


def _product(values: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """As one multiplication, and not one for each position."""
    return (values.reshape(-1, len(matrix)) @ matrix).reshape(*values.shape[:-1], -1)


def _through(layer: np.ndarray, inputs: np.ndarray) -> np.ndarray:
    return _product(inputs, layer[:-1]) + layer[-1]


def _slope(inputs: np.ndarray, errors: np.ndarray) -> np.ndarray:
    inputs, errors = inputs.reshape(-1, inputs.shape[-1]), errors.reshape(-1, errors.shape[-1])
    return np.vstack([inputs.T @ errors, errors.sum(axis=0)])


def fit(known: Positions, on_pass: Callable[[], None]) -> Weights:
    """By Adam, at a rate that falls to nothing."""
    rng = np.random.default_rng(0)
    shapes = ((len(SIGNS), _FIRST_UNITS), (2 * _FIRST_UNITS, _SECOND_UNITS), (_SECOND_UNITS, 1))
    network = Network(*[rng.normal(0, n**-0.5 / 2, (n + 1, units)).astype(np.float32) for n, units in shapes])
    means, squares = ([np.zeros_like(layer) for layer in network] for _ in range(2))
    batches, targets = -(-len(known.won) // _BATCH), known.won.astype(np.float32)
    rates = iter(np.interp(np.linspace(0, 1, PASSES * batches), (0, 0.05, 1), (0, _RATE, 0)))
    for _ in range(PASSES):
        for rows, rate in zip(np.array_split(rng.permutation(len(targets)), batches), rates, strict=False):
            slopes = Pass(network, known.signs[rows], known.seated[rows]).slopes(targets[rows])
            for layer, slope, mean, square in zip(network, slopes, means, squares, strict=True):
                mean += (slope - mean) / 10
                square += (slope**2 - square) / 200
                layer -= rate * mean / (np.sqrt(square) + 1e-8)
            network.keep_signs()
        targets = _targets(known, _chances(network, known))
        on_pass()
    return network.weights()


def _chances(network: Network, known: Positions) -> np.ndarray:
    parts = np.array_split(np.arange(len(known.won)), -(-len(known.won) // _BATCH))
    return np.concatenate([Pass(network, known.signs[rows], known.seated[rows]).chances for rows in parts])


def _targets(known: Positions, chances: np.ndarray) -> np.ndarray:
    targets = known.won.astype(np.float32)
    for left in range(2, known.turns_left.max() + 1):
        after = np.flatnonzero(known.turns_left == left) + 1
        targets[after - 1] = _TRUST_IN_OUTCOME * targets[after] + (1 - _TRUST_IN_OUTCOME) * chances[after]
    return targets
