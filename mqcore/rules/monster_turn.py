"""The monster turn that follows every player's turn: the refill, and where the arrows lead the monsters."""

from collections import deque
from collections.abc import Mapping

from mqcore.model import events
from mqcore.model.breakdown import Hop
from mqcore.model.cards import Speed
from mqcore.model.dungeon import OFFSET, Room
from mqcore.model.events import Halt
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.steps import Appear, Cause, Refill, Roam
from mqcore.model.words import ENTRANCE, Colour, Direction, Seat
from mqcore.rules.engine.dice import can_draw
from mqcore.rules.engine.play import Play
from mqcore.rules.monsters import is_barred, roll_monster_die
from mqcore.rules.turns import start_turn


def begin(play: Play) -> None:
    """The refill comes before the die, so that the new monster moves too."""
    state, options = play.state, play.options
    if options.roam_every == "round" and state.turn.active != state.seats[-1]:
        start_turn(play, state.seats_from(state.turn.active)[1])
        return
    play.then(Roam(Rule.ROAM_FOLLOW, play.cause))
    if options.roam_refill and _is_short_of_monsters(state):
        play.then(*[Refill(Rule.ROAM_REFILL, play.cause)] * options.roam_refill_count)


def _is_short_of_monsters(state: State) -> bool:
    enough = state.options.roam_refill_below
    return len(state.monsters) < (len(state.seats) if enough == "players" else enough)


def refill(play: Play, step: Refill) -> None:
    if not _is_short_of_monsters(play.state):
        return
    # The card may yet be named in the brackets of the answer, so a scenario's reserve counts here.
    if not can_draw(play.state, "monster", play.state.piles.monster.reserve):
        return
    if room := play.choose(_poorest(play.state), "refill", _empty_rooms(play.state)):
        play.then(Appear(step.rule, play.cause, room))


def _poorest(state: State) -> Seat:
    """The player with the fewest cards. A tie goes to the first, counting from the active player."""
    players = map(state.player, state.seats_from(state.turn.active))
    return min(players, key=lambda player: len(player.cards)).seat


def _empty_rooms(state: State) -> list[str]:
    taken = {ENTRANCE, *(each.at for each in state.players), *(each.at for each in state.monsters)}
    return sorted(
        room.id for room in state.dungeon.rooms if room.id not in taken and not is_barred(state, room.id)
    )


def roam(play: Play, step: Roam) -> None:
    colour, rolled = (step.colour, step.cause.seq) if step.colour else roll_monster_die(play, step.rule)
    if play.due:  # The die has brought a card that acts as it is drawn.
        play.then(Roam(step.rule, Cause(rolled), colour))
        return
    with play.because(rolled):
        for monster, (hops, halt, rule) in zip(play.state.monsters, ways(play.state, colour), strict=True):
            play.emit(events.MonsterRoamed, rule, monster.id, monster.at, hops, halt)
    start_turn(play, play.state.seats_from(play.state.turn.active)[1])


Stop = tuple[Halt, Rule]
Way = tuple[tuple[Hop, ...], Halt, Rule]
"""Each step that a monster makes, why it stops, and the rule that says so."""

_WITH_OWNER: Way = ((), "owner", Rule.ROAM_STAY)
_NO_ARROW: Stop = ("no_arrow", Rule.ROAM_FOLLOW)


def ways(state: State, colour: Colour) -> list[Way]:
    """One for each monster. They ignore each other, so all of one speed in one room go the same way."""
    cards, stay_with_owner = state.pack.monster, state.options.roam_stay == "with-owner"
    arrows, found = state.pack.arrows[colour], []
    known: dict[tuple[str, Speed], Way] = {}
    for monster in state.monsters:
        room, speed = start = monster.at, cards[monster.id].speed
        if stay_with_owner and monster.base and state.player(monster.base).at == room:
            way = _WITH_OWNER
        elif start in known:
            way = known[start]
        else:
            hops: list[Hop] = []
            halt, rule = _walk(state, room, speed, arrows, hops)
            way = known[start] = tuple(hops), halt, rule
        found.append(way)
    return found


def _walk(state: State, room: str, speed: Speed, arrows: Mapping[str, Direction], hops: list[Hop]) -> Stop:
    if speed == "still":
        return "still", Rule.ROAM_STILL
    if speed == "hunts":
        return _hunt(state, room, hops), Rule.ROAM_HUNT
    visited, options = {room}, state.options
    strides = (Rule.ROAM_FOLLOW, *[Rule.ROAM_FAST] * (options.roam_fast - 1 if speed == "fast" else 0))
    while arrow := arrows.get(room):
        for stride in strides:
            hop = _hop(state, room, arrow, stride)
            if isinstance(hop, tuple):
                return hop
            if state.pack.room[hop.room].safe:
                return "safe", Rule.ROOM_SAFE
            if hop.room in visited:
                return "loop", Rule.ROAM_LOOP
            room = hop.room
            hops.append(hop)
            visited.add(room)
            for player in state.players if options.roam_stop else ():
                if player.at == room:
                    return "munchkin", Rule.ROAM_STOP
        if speed == "slow" and len(hops) >= options.roam_slow:
            return "slow", Rule.ROAM_SLOW
    return _NO_ARROW


def _hunt(state: State, room: str, hops: list[Hop]) -> Halt:
    """Rule roam.hunt. Searching breadth first, north first, finds the first step of the way that it takes."""
    prey = {player.at for player in state.players}
    if room in prey:
        return "munchkin"
    visited: set[str] = {room}
    queue: deque[tuple[str, Hop | None]] = deque([(room, None)])
    while queue:
        here, first = queue.popleft()
        if first and here in prey:
            hops.append(first)
            return "hunt"
        for side, beyond in state.dungeon.adjacent(here).items():
            if beyond not in visited and not is_barred(state, beyond):
                visited.add(beyond)
                queue.append((beyond, first or Hop(side, beyond, Rule.ROAM_HUNT)))
    return "no_prey"


def _hop(state: State, origin: str, direction: Direction, rule: Rule) -> Hop | Stop:
    """One step. Doors of any kind let a monster through."""
    if (usual := state.dungeon.adjacent(origin).get(direction)) and usual != ENTRANCE:
        return Hop(direction, usual, rule)
    room = state.dungeon.room[origin]
    if room.link(direction) == "wall":
        return "wall", Rule.ROAM_FOLLOW
    ahead = state.dungeon.beyond(room, direction)
    if ahead is None:
        ahead, rule = _other_end(state, room, direction), Rule.ROAM_WRAP
        if ahead is room or not state.options.roam_wrap:
            return "edge", Rule.ROAM_WRAP
    if ahead.id == ENTRANCE and state.options.roam_entrance == "pass":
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
