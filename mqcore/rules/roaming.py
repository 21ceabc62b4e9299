"""Where the arrows of one colour lead one monster."""

from mqcore.model.dungeon import OFFSET, Room
from mqcore.model.events import Halt
from mqcore.model.rule import Rule
from mqcore.model.state import Monster, State
from mqcore.model.words import Colour, Direction
from mqcore.model.working import Hop
from mqcore.rules.monsters import is_barred

Stop = tuple[Halt, Rule]

ONE_STEP = (Rule.ROAM_FOLLOW,)
TWO_STEPS = (Rule.ROAM_FOLLOW, Rule.ROAM_FAST)


def way_of(state: State, monster: Monster, colour: Colour) -> tuple[tuple[Hop, ...], Halt, Rule]:
    """Each step that it makes, why it stops, and the rule that says so."""
    hops: list[Hop] = []
    halt, rule = _walk(state, monster, colour, hops)
    return tuple(hops), halt, rule


def _walk(state: State, monster: Monster, colour: Colour, hops: list[Hop]) -> Stop:
    if (
        state.options.roam_stay == "with-owner"
        and monster.base
        and state.player(monster.base).at == monster.at
    ):
        return "owner", Rule.ROAM_STAY
    speed = state.pack.monster[monster.id].speed
    room, visited = monster.at, {monster.at}
    while arrow := getattr(state.pack.room[room].arrows, colour, None):
        for stride in TWO_STEPS if speed == "fast" else ONE_STEP:
            hop = _hop(state, state.dungeon.room[room], arrow, stride)
            if isinstance(hop, tuple):
                return hop
            if hop.room in visited:
                return "loop", Rule.ROAM_LOOP
            room = hop.room
            hops.append(hop)
            visited.add(room)
            for player in state.players:
                if player.at == room:
                    return "munchkin", Rule.ROAM_STOP
        if speed == "slow":
            return "slow", Rule.ROAM_SLOW
    return "no_arrow", Rule.ROAM_FOLLOW


def _hop(state: State, room: Room, direction: Direction, rule: Rule) -> Hop | Stop:
    """One step. Doors of any kind let a monster through."""
    if room.link(direction) == "wall":
        return "wall", Rule.ROAM_FOLLOW
    ahead = state.dungeon.beyond(room, direction)
    if ahead is None:
        ahead, rule = _other_end(state, room, direction), Rule.ROAM_WRAP
        if ahead is room or not state.options.roam_wrap:
            return "edge", Rule.ROAM_WRAP
    if is_barred(state, ahead.id):
        behind = state.dungeon.beyond(ahead, direction)
        if behind is None or ahead.link(direction) == "wall":
            return "entrance", Rule.ROAM_ENTRANCE
        ahead, rule = behind, Rule.ROAM_ENTRANCE
    return Hop(direction, ahead.id, rule)


def _other_end(state: State, room: Room, direction: Direction) -> Room:
    """Rule roam.wrap: the farthest room the opposite way in this row or column, which may be this one."""
    east, north = OFFSET[direction]
    fixed = 1 if east else 0
    line = [each for each in state.dungeon.rooms if each.at[fixed] == room.at[fixed]]
    return min(line, key=lambda each: each.at[0] * east + each.at[1] * north)
