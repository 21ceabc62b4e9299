"""Among many noisy estimates the extreme ones are mostly luck. Empirical Bayes takes the luck back out.

The true effects are taken to come from a mixture of normal laws about 0, whose weights are fitted to the
estimates. One normal law would not do: it would shrink the one broken card as much as the ordinary rest.
"""

from collections.abc import Sequence
from math import hypot
from statistics import NormalDist
from typing import Final

_SCALES: Final = (0.01, 0.02, 0.04, 0.08, 0.16, 0.32)
"""In shares of a win. None is 0, so that no effect is ever declared to be nothing."""
_IMAGINED: Final = 0.5
"""So many estimates are counted for each scale beforehand, lest a few rule any out."""
_ROUNDS: Final = 100


def shrunk(estimates: Sequence[tuple[float, float]]) -> list[tuple[float, float, float]]:
    """For each value and its standard error, the median of the true effect and its 95% interval."""
    weights = [1.0] * len(_SCALES)
    likelihoods = [[NormalDist(0, hypot(s, error)).pdf(value) for s in _SCALES] for value, error in estimates]
    for _ in range(_ROUNDS):
        parts = [_shared(weights, each) for each in likelihoods]
        weights = [_IMAGINED + sum(each[index] for each in parts) for index in range(len(_SCALES))]
    found = []
    for (value, error), likelihood in zip(estimates, likelihoods, strict=True):
        kept = [scale**2 / (scale**2 + error**2) for scale in _SCALES]
        laws = [NormalDist(value * each, error * each**0.5) for each in kept]
        mixture = list(zip(_shared(weights, likelihood), laws, strict=True))
        found.append((_quantile(mixture, 0.5), _quantile(mixture, 0.025), _quantile(mixture, 0.975)))
    return found


def _shared(weights: Sequence[float], likelihoods: Sequence[float]) -> list[float]:
    joint = [weight * likelihood for weight, likelihood in zip(weights, likelihoods, strict=True)]
    total = sum(joint)
    return [each / total for each in joint]


def _quantile(mixture: Sequence[tuple[float, NormalDist]], p: float) -> float:
    low, high = -1.0, 1.0
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (middle, high) if sum(w * law.cdf(middle) for w, law in mixture) < p else (low, middle)
    return low
