"""Who could beat the Boss in the coming round of turns."""

from functools import lru_cache
from math import inf
from typing import Final, NamedTuple

from msgspec.structs import replace

from mqcore.analysis.review.assets import mean
from mqcore.bots.sensible.fight_odds import percent
from mqcore.bots.sensible.fighting import GOOD_CHANCE
from mqcore.bots.sensible.forecast import demotes, removes, summons
from mqcore.bots.sensible.memo import remembered
from mqcore.bots.sensible.worth import punch, spite
from mqcore.model.dungeon import Dungeon
from mqcore.model.pack import Pack
from mqcore.model.state import Player, State
from mqcore.model.words import ENTRANCE, HIDDEN, TOP_LEVEL, Seat
from mqcore.rules.effects.traits import traits
from mqcore.rules.modifiers import allowance, modifier_total
from mqcore.rules.moving import MOVE_COST
from mqcore.rules.strength import monster_strength

_TURNED_DIE: Final = 2.5


class Arms(NamedTuple):
    """What some cards can do to a fight."""

    boosts: float = 0
    hindrances: float = 0
    stoppers: float = 0
    """How many of them can break it up."""


class Signs(NamedTuple):
    """That a munchkin will win in their next turn. Each runs from 0 to 1."""

    at_ten: float
    at_nine: float
    alone: float
    """From their chance of a round with the Boss, with no help and no hindrance."""
    opposed: float
    """Their chance with any partners, if the rivals use all that they hold."""
    unstoppable: float
    """It falls with each card that a rival could break the fight up with."""
    in_reach: float
    at_the_door: float
    is_next: float
    next_and_opposed: float
    next_and_unstoppable: float


class Threat(NamedTuple):
    seat: Seat
    wait: int
    """How many turns come before theirs."""
    partners: tuple[Seat, ...]
    """Those at level 10 who stand near enough to help, if help is needed."""
    signs: Signs


def threats(state: State) -> list[Threat]:
    """In the order in which they will come."""
    seats = state.seats_from(state.turn.active)
    if state.turn.ended or state.turn.spent:
        seats = seats[1:] + seats[:1]
    players = enumerate(map(state.player, seats))
    return [_threat(state, player, wait) for wait, player in players if player.level + 1 >= TOP_LEVEL]


def _threat(state: State, player: Player, wait: int) -> Threat:
    arms = {each.seat: _arms(state.pack, each.hand + each.belt, each.table) for each in state.players}
    monsters = state.monsters_in(ENTRANCE)
    against = 1 + len(monsters)
    lead, dice = _strength(state, player)
    lead -= state.options.boss_level + sum([monster_strength(state, each).total for each in monsters])
    alone = percent(lead + round(arms[player.seat].boosts), dice, against) / 100
    side = [player.seat]
    for other in state.players:
        is_near = other.level == TOP_LEVEL and state.dungeon.within_reach(ENTRANCE, other.at)
        if other is not player and is_near and percent(lead, dice, against) < GOOD_CHANCE:
            more, more_dice = _strength(state, other)
            lead, dice = lead + more, dice + more_dice
            side.append(other.seat)
    tilt = sum([each.boosts if seat in side else -each.hindrances for seat, each in arms.items()])
    opposed = percent(lead + round(tilt), dice, against) / 100
    unstoppable = 0.4 ** sum([each.stoppers for seat, each in arms.items() if seat not in side])
    walk, is_next = _walks_to_entrance(state.dungeon).get(player.at, inf), wait == 0
    signs = Signs(
        at_ten=player.level == TOP_LEVEL,
        at_nine=player.level < TOP_LEVEL,
        alone=alone**0.3,
        opposed=opposed,
        unstoppable=unstoppable,
        in_reach=walk <= allowance(state, player),
        at_the_door=walk <= 1,
        is_next=is_next,
        next_and_opposed=is_next * opposed,
        next_and_unstoppable=is_next * unstoppable,
    )
    return Threat(player.seat, wait, tuple(side[1:]), signs)


def _strength(state: State, player: Player) -> tuple[int, int]:
    """And dice, at level 10 in the Entrance."""
    there = replace(player, level=TOP_LEVEL, at=ENTRANCE)
    return TOP_LEVEL + modifier_total(state, there, "bonus"), max(0, 1 + modifier_total(state, there, "dice"))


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
        return Arms(*map(mean, zip(*[_card_arms(pack, card) for card in cards], strict=True)))
    card = pack.card[name]
    die = _TURNED_DIE * any(traits(effect).turns_die for effect in card.effects)
    stops = any(
        summons(effect) or demotes(effect) or (removes(effect) and traits(effect).suits != "monsters")
        for effect in card.effects
    )
    return Arms(punch(card) + die, spite(card) + die, stops)


@remembered
def _table_arms(pack: Pack, name: str) -> Arms:
    """A power or a use, which can be aimed at either side."""
    power = pack.ability[name].power if name in pack.ability else ()
    tilt = sum([punch(use) for use in pack.card[name].uses]) + _TURNED_DIE * any(
        traits(each).needs_fight for each in power
    )
    return Arms(tilt, tilt)


@lru_cache(maxsize=64)
def _walks_to_entrance(dungeon: Dungeon) -> dict[str, int]:
    walks, changed = {ENTRANCE: 0}, [ENTRANCE]
    for name in changed:
        for side, beyond in dungeon.adjacent(name).items():
            walk = walks[name] + MOVE_COST[dungeon.room[name].link(side)]
            if walk < walks.get(beyond, walk + 1):
                walks[beyond] = walk
                changed.append(beyond)
    return walks
