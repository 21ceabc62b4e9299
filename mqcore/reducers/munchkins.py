"""Reducers for a munchkin's numbers, whereabouts and death."""

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.state import State
from mqcore.reducers.parts import player_of, reduces, room_of, with_player


@reduces(events.LevelChanged)
def level_changed(state: State, event: events.LevelChanged) -> State:
    return with_player(state, replace(player_of(state, event.seat), level=event.level))


@reduces(events.HealthChanged)
def health_changed(state: State, event: events.HealthChanged) -> State:
    return with_player(state, replace(player_of(state, event.seat), health=event.health, doomed=False))


@reduces(events.GoldChanged)
def gold_changed(state: State, event: events.GoldChanged) -> State:
    return with_player(state, replace(player_of(state, event.seat), gold=event.gold))


@reduces(events.LevelBought)
def level_bought(state: State, event: events.LevelBought) -> State:
    return replace(state, turn=replace(state.turn, bought_level=True, more_levels=state.turn.levels_bought))


@reduces(events.MunchkinMoved)
def munchkin_moved(state: State, event: events.MunchkinMoved) -> State:
    return with_player(state, replace(player_of(state, event.seat), at=room_of(state, event.room).id))


@reduces(events.MunchkinDoomed)
def munchkin_doomed(state: State, event: events.MunchkinDoomed) -> State:
    return with_player(state, replace(player_of(state, event.seat), health=0, doomed=True))


@reduces(events.MunchkinDied)
def munchkin_died(state: State, event: events.MunchkinDied) -> State:
    return with_player(state, replace(player_of(state, event.seat), doomed=False))


@reduces(events.MunchkinReturned)
def munchkin_returned(state: State, event: events.MunchkinReturned) -> State:
    room = room_of(state, event.room).id
    return with_player(
        state, replace(player_of(state, event.seat), at=room, health=event.health, doomed=False)
    )


@reduces(events.TagsChanged)
def tags_changed(state: State, event: events.TagsChanged) -> State:
    return with_player(state, replace(player_of(state, event.seat), tags=event.tags))
