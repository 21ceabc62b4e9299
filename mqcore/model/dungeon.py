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


class Exit(Value, frozen=True):
    """A side of a room that is no wall."""

    side: Direction
    link: LinkKind
    to: str | None
    """The room beyond it, if that has been explored."""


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

    @cached_property
    def _exits(self) -> dict[str, tuple[Exit, ...]]:
        return {}

    def with_room(self, room: Room) -> "Dungeon":
        """With the room in place of the one that has its ID."""
        rooms, old = {**self.room, room.id: room}, self.room[room.id]
        changed = Dungeon(tuple(rooms.values()))
        if room.links is old.links and room.at is old.at:
            # A marker or a card on the floor leaves the ways as they were.
            vars(changed).update(room=MappingProxyType(rooms), _exits=self._exits, _adjacent=self._adjacent)
        return changed

    def beyond(self, room: Room, side: Direction) -> Room | None:
        """The explored room on that side, whatever the link."""
        (x, y), (east, north) = room.at, OFFSET[side]
        return self.cell.get((x + east, y + north))

    def exits(self, room_id: str) -> tuple[Exit, ...]:
        known = self._exits
        if room_id not in known:
            room, exits = self.room[room_id], []
            for side in DIRECTIONS:
                if (link := room.link(side)) != "wall":
                    beyond = self.beyond(room, side)
                    exits.append(Exit(side, link, beyond.id if beyond else None))
            known[room_id] = tuple(exits)
        return known[room_id]

    def adjacent(self, room_id: str) -> Mapping[Direction, str]:
        """The explored rooms that no wall parts from this one (rule move.wall)."""
        known = self._adjacent
        if room_id not in known:
            known[room_id] = MappingProxyType({way.side: way.to for way in self.exits(room_id) if way.to})
        return known[room_id]

    def within_reach(self, room_id: str, other_id: str, steps: int = 1) -> bool:
        """Whether so many steps, from one adjacent room to the next, lead from the one to the other."""
        if steps == 1:
            return room_id == other_id or other_id in self.adjacent(room_id).values()
        rooms = {room_id}
        for _ in range(min(steps, len(self.rooms))):
            rooms.update([beside for room in rooms for beside in self.adjacent(room).values()])
        return other_id in rooms
