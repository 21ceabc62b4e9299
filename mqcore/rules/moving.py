"""Going from room to room, and exploring."""

from mqcore.model import events, limits
from mqcore.model.actions import Go
from mqcore.model.dungeon import OPPOSITE, Links, Room, cell_beyond
from mqcore.model.errors import BadInput, Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State
from mqcore.model.steps import Appear
from mqcore.model.words import DIRECTIONS, LINK_KINDS, Cell, Direction, LinkKind
from mqcore.rules.applicable import option
from mqcore.rules.engine.dice import can_draw, draw_from, draw_link
from mqcore.rules.engine.play import Play
from mqcore.rules.modifiers import moves_left
from mqcore.rules.monsters import name_on_map
from mqcore.rules.munchkins import draw, spend_move
from mqcore.rules.presence import move_munchkin

_COSTS = {link: f"move_{link}" for link in LINK_KINDS}
_WALL = refusal(Rule.MOVE_WALL, "refusal.wall")
_NO_ROOM = refusal(Rule.EXPLORE_ROOM, "refusal.no-room")


def move_cost(state: State, player: Player, link: LinkKind) -> int:
    """For a wall it is 0, unless walls can be crossed."""
    cost: int = option(state, player, _COSTS[link])
    return cost


def check_go(state: State, player: Player, action: Go) -> Refusal | None:
    room = state.dungeon.room[player.at]
    link = getattr(room.links, action.direction)
    if link == "wall" and not move_cost(state, player, link):
        return _WALL
    if not state.dungeon.beyond(room, action.direction) and not can_explore(state, room, action):
        return _NO_ROOM
    if (left := moves_left(state, player)) < (cost := move_cost(state, player, link)):
        return refusal(Rule.MOVE_COST, "refusal.too-little-move", cost=cost, left=left)
    return None


def can_explore(state: State, room: Room, action: Go) -> bool:
    if not can_draw(state, "room", action.given):
        return False
    x, y = cell_beyond(room.at, action.direction)
    return abs(x) <= limits.COORDINATE and abs(y) <= limits.COORDINATE


def go(play: Play, action: Go) -> None:
    room = play.state.dungeon.room[play.active.at]
    spend_move(play, Rule.MOVE_COST, move_cost(play.state, play.active, room.link(action.direction)))
    if beyond := play.state.dungeon.beyond(room, action.direction):
        move_munchkin(play, action.seat, beyond.id, Rule.MOVE_COST)
    else:
        _explore(play, cell_beyond(room.at, action.direction))


def _explore(play: Play, cell: Cell) -> None:
    """Rule explore.reward: an ability card, then the room's rule, then a monster."""
    seat = play.state.turn.active
    if not (drawn_room := draw_from(play, "room", Rule.EXPLORE_ROOM)):
        raise BadInput("chance.missing-room")
    card, given = drawn_room
    room, copy_of = name_on_map(play.state, card)
    links, drawn, given_links = _links_around(play, cell)
    explored = play.emit(
        events.RoomExplored, Rule.EXPLORE_ROOM, seat, room, cell, links, drawn, given, given_links, copy_of
    )
    with play.because(explored):
        play.then(*[Appear(Rule.MONSTER_APPEAR, play.cause, room)] * play.options.explore_monsters)
        move_munchkin(play, seat, room, Rule.EXPLORE_ROOM)
        draw(play, seat, "ability", Rule.EXPLORE_REWARD, option(play.state, play.active, "explore_reward"))


def _links_around(play: Play, cell: Cell) -> tuple[Links, tuple[Direction, ...], int]:
    """Links already there stay. The rest are drawn north, east, south, west."""
    links: list[LinkKind] = []
    drawn: list[Direction] = []
    given_links = 0
    for side in DIRECTIONS:
        if neighbour := play.state.dungeon.cell.get(cell_beyond(cell, side)):
            links.append(neighbour.link(OPPOSITE[side]))
        else:
            link, given = draw_link(play, play.state.ticks.link + len(drawn), side)
            links.append(link)
            drawn.append(side)
            given_links += given
    return Links(*links), tuple(drawn), given_links
