"""What a munchkin has that bears on winning, as a few numbers. More of each is better."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from mqcore.bots.sensible.equipment import best_outfit
from mqcore.bots.sensible.forecast import demotes, removes, summons
from mqcore.bots.sensible.memo import remembered
from mqcore.bots.sensible.worth import BONUS, punch, spite, standing, use_in_hand
from mqcore.model.pack import Pack
from mqcore.model.state import Player, State
from mqcore.model.words import HIDDEN, TOP_LEVEL
from mqcore.rules.applicable import option
from mqcore.rules.effects.traits import traits

_MOST_GOLD: Final = 1500
_MOST_HEALTH: Final = 6
_MOST_GEAR: Final = 20
_TURNED_DIE: Final = 2.5


class Assets(NamedTuple):
    """Each usually runs from 0 to about 1."""

    level: float
    at_ten: float
    gear: float
    """The best table that their cards allow at level 10."""
    hand: float
    health: float
    gold: float
    boosts: float
    hindrances: float
    stoppers: float
    ways_out: float
    powers: float


class Arms(NamedTuple):
    """What some cards can do to a fight."""

    boosts: float = 0
    hindrances: float = 0
    stoppers: float = 0
    """How many of them can break it up."""
    ways_out: float = 0
    """How many can take someone out of it."""
    powers: float = 0
    """The part of the boosts that is not used up."""


def assets(state: State, player: Player) -> Assets:
    pack, held = state.pack, arms(state, player)
    outfit = best_outfit(state, replace(player, level=TOP_LEVEL))
    table = [*[card for card in player.table if card not in pack.equipment], *outfit.elements()]
    gear = standing(pack, TOP_LEVEL, tuple(sorted(table))) / BONUS
    worths = sorted([_kept(pack, card) for card in player.hand], reverse=True)
    hand = sum(worths[: option(state, player, "turn_charity")]) + sum(
        [_kept(pack, card) for card in player.belt]
    )
    return Assets(
        level=player.level / TOP_LEVEL,
        at_ten=player.level == TOP_LEVEL,
        gear=max(-_MOST_GEAR, min(gear, _MOST_GEAR)) / 10,
        hand=min(hand / 2000, 3),
        health=(min(player.health, _MOST_HEALTH) / 4) ** 0.5,
        gold=min(player.gold, _MOST_GOLD) / 1000,
        boosts=min(held.boosts / 6, 4),
        hindrances=min(held.hindrances / 10, 4),
        stoppers=min(held.stoppers / 2, 3),
        ways_out=min(held.ways_out / 2, 3),
        powers=min(held.powers / 3, 3),
    )


def arms(state: State, player: Player) -> Arms:
    return _arms(state.pack, player.hand + player.belt, player.table)


@remembered
def _kept(pack: Pack, card: str) -> float:
    """A card that cannot be seen counts as a usual one."""
    if card != HIDDEN:
        return use_in_hand(pack.card[card])
    return _mean([use_in_hand(pack.card[each]) for each in pack.decks["ability"] + pack.decks["treasure"]])


@remembered
def _arms(pack: Pack, held: tuple[str, ...], table: tuple[str, ...]) -> Arms:
    cards = [*held, *[card for card in table if card in pack.reusable]]
    each = [*[_card_arms(pack, card) for card in cards], *[_table_arms(pack, card) for card in table]]
    return Arms(*map(sum, zip(*each, strict=True)))


@remembered
def _card_arms(pack: Pack, name: str) -> Arms:
    """A card that cannot be seen counts as a usual one of those that are played."""
    if name == HIDDEN:
        cards = [card for card in pack.decks["ability"] + pack.decks["treasure"] if card in pack.playable]
        return Arms(*map(_mean, zip(*[_card_arms(pack, card) for card in cards], strict=True)))
    card = pack.card[name]
    die = _TURNED_DIE * any(traits(effect).turns_die for effect in card.effects)
    stops = any(
        summons(effect) or demotes(effect) or (removes(effect) and traits(effect).suits != "monsters")
        for effect in card.effects
    )
    lasting = punch(card) + die if name in pack.reusable else 0
    return Arms(punch(card) + die, spite(card) + die, stops, any(map(removes, card.effects)), lasting)


@remembered
def _table_arms(pack: Pack, name: str) -> Arms:
    """A power or a use, which can be aimed at either side."""
    power = pack.ability[name].power if name in pack.ability else ()
    tilt = sum([punch(use) for use in pack.card[name].uses]) + _TURNED_DIE * any(
        traits(each).needs_fight for each in power
    )
    return Arms(tilt, tilt, powers=tilt)


def _mean(values: Sequence[float]) -> float:
    return sum(values) / max(1, len(values))
