"""Each seat's chance of being among the winners, by a small neural network fitted to bots' games.

The first layer sums up each munchkin's signs. The second sets that beside the mean of their rivals'. It is
fitted so that more of an asset or a threat never lowers the owner's chance, nor raises a rival's.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import exp, tanh
from operator import mul
from typing import Final, NamedTuple

import msgspec

from mqcore.analysis.review.signs import signs
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat

WEIGHTS_FILE: Final = files(__package__) / "weights.json"

Chances = Mapping[Seat, float]
Unit = tuple[float, ...]
"""A weight for each input, and then the bias."""


class Weights(Value, frozen=True):
    plain: Unit
    """What is plainly good counts for something, however little the games show of it."""
    first: tuple[Unit, ...]
    second: tuple[Unit, ...]
    last: Unit


class Prediction(NamedTuple):
    chance: float
    plain: float
    """A second opinion, by what is plainly good and nothing else. It is even between equals."""


def chances(state: State) -> Chances:
    """It works on a view too, where an unseen card counts as a usual one. A joint win counts in full."""
    return {seat: prediction.chance for seat, prediction in predictions(state).items()}


def predictions(state: State, placed: State | None = None) -> dict[Seat, Prediction]:
    if state.winners is not None:
        return {seat: Prediction(won := float(seat in state.winners), won) for seat in state.seats}
    found = predict([signs(state, player, placed) for player in state.players])
    return dict(zip(state.seats, found, strict=True))


def predict(seats: Sequence[Sequence[float]]) -> list[Prediction]:
    """From each seat's signs."""
    weights = _weights()
    summaries = [[_sum(weights.plain, own), *_layer(weights.first, own)] for own in seats]
    totals, found = [*map(sum, zip(*summaries, strict=True))], []
    for own in summaries:
        theirs = [(total - part) / (len(seats) - 1) for total, part in zip(totals, own, strict=True)]
        plain = own[0] - theirs[0]
        learnt = _sum(weights.last, _layer(weights.second, own[1:] + theirs[1:]))
        found.append(Prediction(1 / (1 + exp(-plain - learnt)), 1 / (1 + exp(-plain))))
    return found


def _layer(units: Sequence[Unit], inputs: Sequence[float]) -> list[float]:
    return [tanh(_sum(unit, inputs)) for unit in units]


def _sum(unit: Unit, inputs: Sequence[float]) -> float:
    total: float = sum(map(mul, unit, inputs))
    return total + unit[-1]


@cache
def _weights() -> Weights:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Weights)
