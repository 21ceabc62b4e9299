"""A changed map shares what it knew of its ways only while they stay the same."""

from msgspec.structs import replace

from mqcore.model.dungeon import Dungeon, Exit, Links, Room

HALL = Room("hall", (0, 0), Links(north="wall", south="wall"))
CRYPT = Room("crypt", (1, 0), Links())


def known_map():
    dungeon = Dungeon((HALL, CRYPT))
    assert dungeon.exits("hall") == (Exit("east", "passage", "crypt"), Exit("west", "passage", None))
    assert dungeon.adjacent("hall") == {"east": "crypt"}
    return dungeon


def test_a_marker_changes_the_room_and_no_way():
    before, looted = known_map(), replace(CRYPT, looted=True)
    after = before.with_room(looted)
    assert after == Dungeon((HALL, looted))
    assert after.room["crypt"] == after.beyond(HALL, "east") == looted
    assert after.adjacent("hall") == {"east": "crypt"}
    assert before.room["crypt"] == CRYPT


def test_a_new_link_changes_the_ways():
    after = known_map().with_room(replace(HALL, links=replace(HALL.links, east="wall")))
    assert after.exits("hall") == (Exit("west", "passage", None),)
    assert after.adjacent("hall") == {}


def test_a_moved_room_changes_the_ways():
    assert known_map().with_room(replace(CRYPT, at=(-1, 0))).adjacent("hall") == {"west": "crypt"}
