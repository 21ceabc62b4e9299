"""The explored rooms and the links between them. x runs east and y north."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Final

from mqcore.model.value import Value
from mqcore.model.words import DIRECTIONS, Cell, Direction, LinkKind, Marker, Tally

OPPOSITE: Final[Mapping[Direction, Direction]] = {
    "north": "south",
    "east": "west",
    "south": "north",
    "west": "east",
}
OFFSET: Final[Mapping[Direction, tuple[int, int]]] = {
    "north": (0, 1),
    "east": (1, 0),
    "south": (0, -1),
    "west": (-1, 0),
}


def cell_beyond(cell: Cell, side: Direction) -> Cell:
    east, north = OFFSET[side]
    return cell[0] + east, cell[1] + north


class Links(Value, frozen=True, omit_defaults=False):
    north: LinkKind = "passage"
    east: LinkKind = "passage"
    south: LinkKind = "passage"
    west: LinkKind = "passage"


class Room(Value, frozen=True):
    """A room on the map. What is printed on it is the pack's `RoomCard` of the same ID."""

    id: str
    at: Cell
    links: Links
    ransacked: Tally = 0
    """How many searches have ransacked it."""
    looted: bool = False
    floor: tuple[str, ...] = ()

    @property
    def marker(self) -> Marker:
        return "looted" if self.looted else "ransacked" if self.ransacked else "none"

    def link(self, side: Direction) -> LinkKind:
        kind: LinkKind = getattr(self.links, side)
        return kind


class Dungeon(Value, frozen=True, dict=True, gc=True):
    rooms: tuple[Room, ...]

    @cached_property
    def room(self) -> Mapping[str, Room]:
        return MappingProxyType({room.id: room for room in self.rooms})

    @cached_property
    def cell(self) -> Mapping[Cell, Room]:
        return MappingProxyType({room.at: room for room in self.rooms})

    @cached_property
    def _adjacent(self) -> dict[str, Mapping[Direction, str]]:
        return {}

    def beyond(self, room: Room, side: Direction) -> Room | None:
        """The explored room on that side, whatever the link."""
        (x, y), (east, north) = room.at, OFFSET[side]
        return self.cell.get((x + east, y + north))

    def adjacent(self, room_id: str) -> Mapping[Direction, str]:
        """The explored rooms that no wall parts from this one (rule move.wall)."""
        known = self._adjacent
        if room_id not in known:
            room = self.room[room_id]
            known[room_id] = MappingProxyType(
                {
                    side: neighbour.id
                    for side in DIRECTIONS
                    if room.link(side) != "wall" and (neighbour := self.beyond(room, side))
                }
            )
        return known[room_id]

    def within_reach(self, room_id: str, other_id: str) -> bool:
        """Whether the two are the same room or adjacent ones."""
        return room_id == other_id or other_id in self.adjacent(room_id).values()
