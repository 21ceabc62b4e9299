"""Whether it matters where a player sits."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from math import sqrt
from typing import Final

from mqcore.analysis.sim.results import SeatOrder
from mqcore.model.words import Seat

_TUKEY: Final = {2: 1.960, 3: 2.344, 4: 2.569}
"""In standard errors, what the widest gap among so many equal seats stays under 19 times in 20."""
_WIDE: Final = 0.2
"""Seats are not said to look fair while a gap of this size may hide in the noise."""


def seat_order(seats: Sequence[Seat], winners: Mapping[tuple[Seat, ...], int]) -> SeatOrder:
    """The clearest gap between two seats' wins, given how many games each set of winners had.

    Only games that one of the two won without the other tell them apart. The interval is Agresti and Min's
    for paired proportions, widened because the pair is picked after the fact.
    """
    games = sum(winners.values())

    def gap(best: Seat, worst: Seat) -> SeatOrder:
        ahead = sum(n for each, n in winners.items() if best in each and worst not in each)
        behind = sum(n for each, n in winners.items() if worst in each and best not in each)
        n, value = games + 2, (ahead - behind) / games
        centre = (ahead - behind) / n
        margin = _TUKEY[len(seats)] * sqrt(ahead + behind + 1 - n * centre**2) / n
        low, high = max(centre - margin, -1.0), min(max(centre + margin, value), 1.0)
        fair = False if low > 0 else True if high < _WIDE else None
        return SeatOrder(fair, best, worst, value, low, high)

    gaps = [gap(*pair) for pair in permutations(seats, 2)]
    return max(gaps, key=lambda each: (each.fair is False, each.value))
