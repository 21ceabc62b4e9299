"""The numbers by which the network judges a munchkin: their assets, their threat, and their situation."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import Final, NamedTuple

from msgspec.structs import replace

from mqcore.bots.sensible.equipment import best_outfit
from mqcore.bots.sensible.fight_odds import percent
from mqcore.bots.sensible.fighting import GOOD_CHANCE
from mqcore.bots.sensible.forecast import demotes, removes, summons
from mqcore.bots.sensible.wandering import cells_apart
from mqcore.bots.sensible.worth import BONUS, punch, remembered, spite, table_worth, use_in_hand
from mqcore.model.dungeon import Dungeon
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.state import Player, State
from mqcore.model.words import ENTRANCE, HIDDEN, TOP_LEVEL
from mqcore.rules.applicable import option
from mqcore.rules.effects.traits import traits
from mqcore.rules.modifiers import allowance, modifier_total
from mqcore.rules.strength import monster_strength

_MOST_GOLD: Final = 1500
_MOST_HEALTH: Final = 6
_MOST_GEAR: Final = 20
_TURNED_DIE: Final = 2.5

_CUT_OFF: Final = (3,) * 5
"""Stands for the way from a room that has none."""
_FAR: Final = 6


class Assets(NamedTuple):
    """What a munchkin has that bears on winning. More of each is better, and usually runs from 0 to 1."""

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
    gear = table_worth(pack, TOP_LEVEL, tuple(sorted(table))) / BONUS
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
    return _mean([use_in_hand(pack.card[name]) for name in pack.decks["ability"] + pack.decks["treasure"]])


@remembered
def _arms(pack: Pack, held: tuple[str, ...], table: tuple[str, ...]) -> Arms:
    cards = [*held, *[card for card in table if card in pack.reusable]]
    parts = [*[_card_arms(pack, card) for card in cards], *[_table_arms(pack, card) for card in table]]
    return Arms(*map(sum, zip(*parts, strict=True)))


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
        traits(effect).needs_fight for effect in power
    )
    return Arms(tilt, tilt, powers=tilt)


def _mean(values: Sequence[float]) -> float:
    return sum(values) / max(1, len(values))


class Threat(NamedTuple):
    """How a munchkin would fare against the Boss, were they in the Entrance at level 10.

    More of each is better. The last three count only for one who could be there in a turn.
    """

    lead: float
    """In tens of strength."""
    alone: float
    """Their chance of a round, with no help and no hindrance."""
    opposed: float = 0
    """Their chance with any partners, if the rivals use all that they hold."""
    unstoppable: float = 0
    """It falls with each card that a rival could break the fight up with."""
    partners: float = 0
    """Those at level 10 who stand near enough to help, if help is needed."""


def threat(state: State, player: Player) -> Threat:
    room = ENTRANCE if state.options.boss_room == "entrance" else player.at
    monsters = state.monsters_in(room) if state.options.fight_together else []
    against = 1 + len(monsters)
    lead, dice = _strength(state, player)
    lead -= state.options.boss_level
    tens = max(-2, min(lead / 10, 2))
    lead -= sum([monster_strength(state, monster).total for monster in monsters])
    alone = percent(lead + round(arms(state, player).boosts), dice, against) / 100
    if player.level + 1 < TOP_LEVEL:
        return Threat(tens, alone)
    side = [player]
    for other in state.players:
        reach = option(state, other, "help_range")
        is_near = other.level == TOP_LEVEL and state.dungeon.within_reach(room, other.at, reach)
        if other is not player and is_near and percent(lead, dice, against) < GOOD_CHANCE:
            more, more_dice = _strength(state, other)
            lead, dice = lead + more, dice + more_dice
            side.append(other)
    rivals = [arms(state, other) for other in state.players if other not in side]
    tilt = sum([arms(state, ally).boosts for ally in side]) - sum([rival.hindrances for rival in rivals])
    opposed = percent(lead + round(tilt), dice, against) / 100
    return Threat(tens, alone, opposed, 0.4 ** sum([rival.stoppers for rival in rivals]), len(side) - 1)


def _strength(state: State, player: Player) -> tuple[int, int]:
    """The strength and the number of dice that the munchkin would have against the Boss."""
    there = replace(player, level=TOP_LEVEL, at=ENTRANCE)
    return TOP_LEVEL + modifier_total(state, there, "bonus"), max(0, 1 + modifier_total(state, there, "dice"))


class Situation(NamedTuple):
    """A munchkin's place on the map and in the order of play, and their class.

    None is good or bad in itself. Each usually runs from 0 to about 1.
    """

    walk: float
    """The way to the Entrance in Move, and below in rooms, in turns, and as the crow flies."""
    rooms: float
    turns: float
    distance: float
    at_the_door: float
    """Near enough to help against the Boss."""
    to_rival: float
    to_contender: float
    """To the nearest rival at level 9 or 10."""
    is_next: float
    is_last: float
    turn: float
    explored: float
    unlooted: float
    monsters: float
    of_two: float
    of_four: float
    has_class: float
    turns_dice: float
    """By their class's power."""


def situation(state: State, player: Player) -> Situation:
    dungeon, seats = state.dungeon, state.seats_from(state.turn.active)
    if state.turn.ended or state.turn.spent:
        seats = seats[1:] + seats[:1]
    way = _ways_to_entrance(dungeon, state.options).get(player.at, _CUT_OFF)
    rivals = [
        (_distance(dungeon, player.at, rival.at), rival.level)
        for rival in state.players
        if rival is not player
    ]
    classes = [state.pack.ability[card] for card in state.identities(player, "class")]
    return Situation(
        walk=min(sum(way), 12) / 5,
        rooms=min(len(way), 8) / 4,
        turns=min(_turns(way, allowance(state, player)), 5) / 2,
        distance=_distance(dungeon, player.at, ENTRANCE) / 4,
        at_the_door=len(way) <= 1 or dungeon.within_reach(ENTRANCE, player.at),
        to_rival=min(rivals)[0] / 3,
        to_contender=min([far for far, level in rivals if level + 1 >= TOP_LEVEL], default=_FAR) / 3,
        is_next=player.seat == seats[0],
        is_last=player.seat == seats[-1],
        turn=min(state.turn.number, 100) / 40,
        explored=min(len(dungeon.rooms), 30) / 25,
        unlooted=min(len([room for room in dungeon.rooms if not room.looted]), 30) / 15,
        monsters=min(len(state.monsters) / len(seats) / 3, 1),
        of_two=len(seats) == 2,
        of_four=len(seats) == 4,
        has_class=bool(classes),
        turns_dice=any(traits(effect).turns_die for card in classes for effect in card.power),
    )


def rooms_from_entrance(state: State, room: str) -> int:
    """By the way that costs least Move, or as the crow flies if there is none."""
    way = _ways_to_entrance(state.dungeon, state.options).get(room)
    return cells_apart(state.dungeon, room, ENTRANCE) if way is None else len(way)


def _distance(dungeon: Dungeon, room: str, other: str) -> int:
    return min(cells_apart(dungeon, room, other), _FAR)


def _turns(way: tuple[int, ...], moves: int) -> int:
    turns, left = 1, moves
    for cost in way:
        if cost > left:
            turns, left = turns + 1, moves
        left -= cost
    return turns


@lru_cache(maxsize=64)
def _ways_to_entrance(dungeon: Dungeon, options: Options) -> dict[str, tuple[int, ...]]:
    """From each room, what each step of the shortest way costs."""
    ways: dict[str, tuple[int, ...]] = {}
    frontier: list[tuple[int, tuple[int, ...], str]] = [(0, (), ENTRANCE)]
    while frontier:
        walk, way, room = heappop(frontier)
        if room not in ways:
            ways[room] = way
            for way_out in dungeon.exits(room):
                if way_out.to and way_out.to not in ways:
                    cost = getattr(options, f"move_{way_out.link}")
                    heappush(frontier, (walk + cost, (cost, *way), way_out.to))
    return ways


SIGNS: Final = (*Assets._fields, *Threat._fields, *Situation._fields)


def signs(state: State, player: Player, placed: State | None = None) -> tuple[float, ...]:
    """With `placed`, all stand where they do in that state, and at that point in the order of play."""
    placed = placed or state
    return (*assets(state, player), *threat(state, player), *situation(placed, placed.player(player.seat)))
