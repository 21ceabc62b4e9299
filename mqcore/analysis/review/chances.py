"""Each seat's chance of being among the winners, by a small model fitted to bots' games.

Either somebody beats the Boss in the coming round of turns, which `threats` gives the signs of, or the game
goes on, and each seat's chance follows from its `assets` against its rivals'. No asset's weight is negative,
so the model never takes a loss for a gain.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import exp
from operator import mul
from typing import Final

import msgspec

from mqcore.analysis.review.assets import Assets, assets
from mqcore.analysis.review.threats import Signs, threats
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat

WEIGHTS_FILE: Final = files(__package__) / "weights.json"

Chances = Mapping[Seat, float]


class Weights(Value, frozen=True):
    signs: dict[str, float]
    sharing: tuple[float, float]
    """How often a win is shared with a rival who was not foreseen as a partner, and with one who was."""
    assets: dict[str, float]
    bias: dict[int, float]
    """For each number of players."""


def chances(state: State) -> Chances:
    """It works on a view too, where an unseen card counts as a usual one. A joint win counts in full."""
    if state.winners is not None:
        return {seat: float(seat in state.winners) for seat in state.seats}
    weights, soon, going_on = _weights(), dict.fromkeys(state.seats, 0.0), 1.0
    for threat in threats(state):
        signs = sum(
            [weights.signs[name] * sign for name, sign in zip(Signs._fields, threat.signs, strict=True)]
        )
        ends = going_on / (1 + exp(-signs))
        going_on -= ends
        for seat in state.seats:
            soon[seat] += ends * (1 if seat == threat.seat else weights.sharing[seat in threat.partners])
    return {seat: soon[seat] + going_on * chance for seat, chance in _in_the_long_run(state, weights).items()}


def _in_the_long_run(state: State, weights: Weights) -> Chances:
    worths = [weights.assets[name] for name in Assets._fields]
    standings = [exp(sum(map(mul, worths, assets(state, player)))) for player in state.players]
    handicap, total = exp(-weights.bias[len(state.seats)]), sum(standings)
    return {
        seat: own / (own + handicap * (total - own)) for seat, own in zip(state.seats, standings, strict=True)
    }


@cache
def _weights() -> Weights:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Weights)
