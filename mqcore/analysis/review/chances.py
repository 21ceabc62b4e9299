"""Each seat's chance of being among the winners, by a small neural network fitted to bots' games.

The first layer sums up each munchkin's signs. The second sets that beside the mean of their rivals'. It is
fitted so that more of an asset or a threat never lowers the owner's chance, nor raises a rival's.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import dist, exp, hypot, tanh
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
    if state.winners is not None:
        return {seat: float(seat in state.winners) for seat in state.seats}
    found = predict([signs(state, player) for player in state.players])
    return {seat: own.chance for seat, own in zip(state.seats, found, strict=True)}


def prediction(state: State, seat: Seat, placed: State | None = None) -> Prediction:
    if state.winners is not None:
        return Prediction(won := float(seat in state.winners), won)
    summaries = [_summary(signs(state, player, placed)) for player in state.players]
    return _among(summaries, summaries[state.seats.index(seat)])


def predict(seats: Sequence[Sequence[float]]) -> list[Prediction]:
    """From each seat's signs."""
    summaries = [_summary(own) for own in seats]
    return [_among(summaries, own) for own in summaries]


def _summary(signs: Sequence[float]) -> list[float]:
    plain, *others = _layers()[0].sums(signs)
    return [plain, *map(tanh, others)]


def _among(summaries: Sequence[list[float]], own: list[float]) -> Prediction:
    _, second, last = _layers()
    totals, rivals = map(sum, zip(*summaries, strict=True)), len(summaries) - 1
    theirs = [(total - part) / rivals for total, part in zip(totals, own, strict=True)]
    plain = own[0] - theirs[0]
    (learnt,) = last.sums([*map(tanh, second.sums(own[1:] + theirs[1:]))])
    return Prediction(1 / (1 + exp(-plain - learnt)), 1 / (1 + exp(-plain)))


class _Layer:
    def __init__(self, *units: Unit) -> None:
        self._units = [(unit, hypot(*unit) ** 2) for unit in units]

    def sums(self, inputs: Sequence[float]) -> list[float]:
        """Each unit's weighted sum, by the law of cosines: `dist` is thrice as quick as multiplying out."""
        point = (*map(float, inputs), 1.0)
        square = hypot(*point) ** 2
        return [(own + square - dist(unit, point) ** 2) / 2 for unit, own in self._units]


@cache
def _layers() -> tuple[_Layer, _Layer, _Layer]:
    weights = _weights()
    return _Layer(weights.plain, *weights.first), _Layer(*weights.second), _Layer(weights.last)


def _weights() -> Weights:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Weights)
