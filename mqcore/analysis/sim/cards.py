"""What drawing each card does to the drawer's share of the win.

Whoever is winning draws more, and long games have more draws, so any card's drawers win often. But which
card a draw brings is a lottery among those left in the deck. So a card's drawers are compared with all who
held a ticket for it, each weighted by the chance that they had: the two differ by luck, and by the card.
"""

from collections.abc import Mapping
from math import sqrt
from statistics import NormalDist
from typing import Final

from mqcore.analysis.sim.draws import WHOLE_WIN
from mqcore.analysis.sim.intervals import Sums, spread
from mqcore.analysis.sim.results import CardEffect
from mqcore.analysis.sim.shrinkage import shrunk
from mqcore.model.pack import Pack

_IMAGINED_DRAWS: Final = 5
"""A card's spread counts so many more draws of the widest spread, since a few that agree would show none."""


def card_effects(pack: Pack, players: int, cards: Mapping[str, Sums]) -> tuple[CardEffect, ...]:
    """Strongest first. Each card's sums are of `CardDraws`, and one that was never drawn is left out."""
    draws = {card: sums.totals[-1] // WHOLE_WIN for card, sums in sorted(cards.items()) if sums.totals[-1]}
    raw = [_effect(cards[card], n, players) for card, n in draws.items()]
    # Bonferroni: were all cards alike, any would stand out in only one run of twenty.
    bar = NormalDist().inv_cdf(1 - 0.025 / max(len(draws), 1))
    effects = (
        CardEffect(card, pack.card[card].name, draws[card], *interval, stands_out=abs(value) > bar * error)
        for card, (value, error), interval in zip(draws, raw, shrunk(raw), strict=True)
    )
    return tuple(sorted(effects, key=lambda each: -each.value))


def _effect(sums: Sums, draws: int, players: int) -> tuple[float, float]:
    """The estimate and its standard error. Draws in one game share its outcome, so games are the sample."""
    found = spread(sums, {0: -1, 1: 1})
    assert found is not None
    value, squares, games = map(float, found)
    widest = (players - 1) / players**2
    if games < 2:
        return value, sqrt(widest)
    seen = squares * games / (games - 1)
    return value, sqrt((seen * draws + widest / games * _IMAGINED_DRAWS) / (draws + _IMAGINED_DRAWS))
