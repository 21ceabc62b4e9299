"""A munchkin's place on the map and in the order of play, and their class. None is good or bad in itself."""

from functools import lru_cache
from heapq import heappop, heappush
from typing import Final, NamedTuple

from mqcore.model.dungeon import Dungeon
from mqcore.model.state import Player, State
from mqcore.model.words import ENTRANCE, TOP_LEVEL
from mqcore.rules.effects.traits import traits
from mqcore.rules.modifiers import allowance
from mqcore.rules.moving import MOVE_COST

_CUT_OFF: Final = (3,) * 5
"""Stands for the way from a room that has none."""
_FAR: Final = 6


class Situation(NamedTuple):
    """Each usually runs from 0 to about 1."""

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
    way = _ways_to_entrance(dungeon).get(player.at, _CUT_OFF)
    rivals = [
        (_distance(dungeon, player.at, each.at), each.level) for each in state.players if each is not player
    ]
    classes = [state.pack.ability[each] for each in state.identities(player, "class")]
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
        turns_dice=any(traits(effect).turns_die for each in classes for effect in each.power),
    )


def _distance(dungeon: Dungeon, room: str, other: str) -> int:
    (x, y), (other_x, other_y) = dungeon.room[room].at, dungeon.room[other].at
    return min(abs(x - other_x) + abs(y - other_y), _FAR)


def _turns(way: tuple[int, ...], moves: int) -> int:
    turns, left = 1, moves
    for cost in way:
        if cost > left:
            turns, left = turns + 1, moves
        left -= cost
    return turns


@lru_cache(maxsize=64)
def _ways_to_entrance(dungeon: Dungeon) -> dict[str, tuple[int, ...]]:
    """From each room, what each step of the shortest way costs."""
    ways: dict[str, tuple[int, ...]] = {}
    frontier: list[tuple[int, tuple[int, ...], str]] = [(0, (), ENTRANCE)]
    while frontier:
        walk, way, room = heappop(frontier)
        if room not in ways:
            ways[room] = way
            for each in dungeon.exits(room):
                if each.to and each.to not in ways:
                    heappush(frontier, (walk + MOVE_COST[each.link], (MOVE_COST[each.link], *way), each.to))
    return ways
