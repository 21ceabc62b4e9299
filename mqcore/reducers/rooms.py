"""Reducers for the dungeon."""

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.dungeon import OPPOSITE, Dungeon, Room
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.reducers.parts import drawn, room_of, with_room
from mqcore.reducers.registry import reduces


@reduces(events.RoomExplored)
def room_explored(state: State, event: events.RoomExplored) -> State:
    if event.at in [room.at for room in state.dungeon.rooms]:
        raise BadInput("impossible.cell-taken", room=event.room)
    return replace(
        drawn(state, "room", event.room),
        dungeon=Dungeon((*state.dungeon.rooms, Room(event.room, event.at, event.links))),
        ticks=replace(state.ticks, link=state.ticks.link + len(event.drawn)),
    )


@reduces(events.LinkChanged)
def link_changed(state: State, event: events.LinkChanged) -> State:
    room = room_of(state, event.room)
    sides = ((room, event.side), (state.dungeon.beyond(room, event.side), OPPOSITE[event.side]))
    for each, side in sides:
        if each:
            state = with_room(state, replace(each, links=replace(each.links, **{side: event.kind})))
    return state


@reduces(events.RoomSearched)
def room_searched(state: State, event: events.RoomSearched) -> State:
    turn = replace(state.turn, searched=(*state.turn.searched, room_of(state, event.room).id))
    return replace(state, turn=turn, ticks=replace(state.ticks, search=state.ticks.search + 1))


@reduces(events.RoomMarked)
def room_marked(state: State, event: events.RoomMarked) -> State:
    room = room_of(state, event.room)
    return with_room(state, replace(room, ransacked=event.ransacked, looted=event.marker == "looted"))


@reduces(events.DealMade)
def deal_made(state: State, event: events.DealMade) -> State:
    room_of(state, event.room)
    return state
