"""Whether it matters where a player sits."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Final

from mqcore.analysis.sim.intervals import lead
from mqcore.analysis.sim.results import SeatOrder
from mqcore.model.words import Seat

_WIDE: Final = 0.2
"""Seats are not said to look fair while a gap of this size may hide in the noise."""


def seat_order(seats: Sequence[Seat], winners: Mapping[tuple[Seat, ...], int], risk: float) -> SeatOrder:
    """The clearest gap between two seats' wins, given how many games each set of winners had.

    Only games that one of the two won without the other tell them apart. The risk is each pair's.
    One pair may bear all of it, and without the slack four wins in a row would then be unfair.
    """

    def wins(seat: Seat, without: Seat) -> int:
        return sum(games for won, games in winners.items() if seat in won and without not in won)

    gaps = {
        (best, worst): lead(wins(best, worst), wins(worst, best), sum(winners.values()), risk, slack=1)
        for best, worst in permutations(seats, 2)
    }
    pair = max(gaps, key=lambda pair: (gaps[pair][1] > 0, gaps[pair][0]))
    if gaps[pair][1] > 0:
        return SeatOrder(False, *pair, *gaps[pair], could_miss=None)
    widest = max(high for _, _, high in gaps.values())
    return SeatOrder(True if widest < _WIDE else None, *pair, *gaps[pair], could_miss=widest)
