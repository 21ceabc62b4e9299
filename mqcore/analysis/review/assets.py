"""What a munchkin has that bears on winning in the long run, as a few numbers. More of each is better."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from mqcore.bots.sensible.equipment import best_outfit
from mqcore.bots.sensible.memo import remembered
from mqcore.bots.sensible.worth import BONUS, standing, use_in_hand
from mqcore.model.pack import Pack
from mqcore.model.state import Player, State
from mqcore.model.words import HIDDEN, TOP_LEVEL
from mqcore.rules.concern import option

_MOST_GOLD: Final = 1500
_MOST_HEALTH: Final = 6
_MOST_GEAR: Final = 20


class Assets(NamedTuple):
    """Each runs from 0 to about 1."""

    level: float
    gear: float
    """The best table that their cards allow at level 10."""
    hand: float
    health: float
    gold: float


def assets(state: State, player: Player) -> Assets:
    pack = state.pack
    outfit = best_outfit(state, replace(player, level=TOP_LEVEL))
    table = [*[card for card in player.table if card not in pack.equipment], *outfit.elements()]
    gear = standing(pack, TOP_LEVEL, tuple(sorted(table))) / BONUS
    worths = sorted([_kept(pack, card) for card in player.hand], reverse=True)
    hand = sum(worths[: option(state, player, "turn_charity")]) + sum(
        [_kept(pack, card) for card in player.belt]
    )
    return Assets(
        level=player.level / TOP_LEVEL,
        gear=max(-_MOST_GEAR, min(gear, _MOST_GEAR)) / 10,
        hand=min(hand / 2000, 3),
        health=(min(player.health, _MOST_HEALTH) / 4) ** 0.5,
        gold=min(player.gold, _MOST_GOLD) / 1000,
    )


@remembered
def _kept(pack: Pack, card: str) -> float:
    """A card that cannot be seen counts as a usual one."""
    if card != HIDDEN:
        return use_in_hand(pack.card[card])
    return mean([use_in_hand(pack.card[each]) for each in pack.decks["ability"] + pack.decks["treasure"]])


def mean(values: Sequence[float]) -> float:
    return sum(values) / max(1, len(values))
