"""What drawing each card does to the drawer's share of the win.

Whoever is winning draws more, and long games have more draws, so any card's drawers win often. But which
card a draw brings is a lottery among those left in the deck. So a card's drawers are compared with all who
held a ticket for it, each weighted by the chance that they had: the two differ by luck, and by the card.
"""

from collections.abc import Mapping
from typing import Final

from mqcore.analysis.sim.draws import WHOLE_WIN
from mqcore.analysis.sim.intervals import Sums, spread, wilson
from mqcore.analysis.sim.results import CardEffect
from mqcore.model.pack import Pack

_IMAGINED_GAMES: Final = 10
"""A card's spread counts so many more games of the widest spread, since a few that agree would show none."""
_IMAGINED_DRAWS: Final = 2
"""Its value counts so many more draws that did nothing, lest one lucky draw put it first."""


def card_effects(pack: Pack, players: int, cards: Mapping[str, Sums], risk: float) -> tuple[CardEffect, ...]:
    """Strongest first. Each card's sums are of `CardDraws`, and those that were drawn share the risk.

    No card's figures lean on another's: among a hundred ordinary ones, a broken card would pass for luck.
    """
    drawn = {card: sums for card, sums in sorted(cards.items()) if sums.totals[-1]}
    effects = (
        CardEffect(card, pack.card[card].name, *_effect(sums, players, risk / len(drawn)))
        for card, sums in drawn.items()
    )
    return tuple(sorted(effects, key=lambda effect: -effect.value))


def _effect(sums: Sums, players: int, risk: float) -> tuple[int, float, float, float]:
    """The draws, the effect, and Wilson's interval for so many plain wins and losses as would tell as much.

    Draws in one game share its outcome, so games are the sample. A split win varies less than a plain one.
    """
    found = spread(sums, {0: -1, 1: 1})
    assert found is not None
    effect, squares, games = map(float, found)
    _, _, won, whole = sums.totals
    share, draws = won / whole, whole // WHOLE_WIN
    imagined = _IMAGINED_GAMES * (players - 1) / players**2
    worth = games * (games * share * (1 - share) + imagined) / (games**2 * squares + imagined)
    _, low, high = wilson(share * worth, worth, risk)
    usual = share - effect
    return draws, effect * draws / (draws + _IMAGINED_DRAWS), low - usual, high - usual
