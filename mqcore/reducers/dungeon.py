"""Reducers for the rooms and monsters on the map."""

from operator import attrgetter

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.dungeon import OPPOSITE, Dungeon, Room
from mqcore.model.errors import BadInput
from mqcore.model.state import Enhancer, Monster, State
from mqcore.model.words import BOSS, Deck
from mqcore.reducers.fights import without_combatant
from mqcore.reducers.parts import (
    check_defined,
    deck_of,
    discarded,
    drawn,
    knowing,
    monster_of,
    player_of,
    reduces,
    room_of,
    taken,
    with_monster,
    with_room,
)


@reduces(events.RoomExplored)
def room_explored(state: State, event: events.RoomExplored) -> State:
    if event.at in [room.at for room in state.dungeon.rooms]:
        raise BadInput("impossible.cell-taken", room=event.room)
    return replace(
        _drawn_for_map(state, "room", event.room, event.card),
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
    return replace(state, turn=turn, ticks=replace(state.ticks, search=state.ticks.search + (not event.cast)))


@reduces(events.RoomMarked)
def room_marked(state: State, event: events.RoomMarked) -> State:
    room = room_of(state, event.room)
    return with_room(state, replace(room, ransacked=event.ransacked, looted=event.marker == "looted"))


@reduces(events.DealMade)
def deal_made(state: State, event: events.DealMade) -> State:
    room_of(state, event.room)
    return state


@reduces(events.MonsterAppeared)
def monster_appeared(state: State, event: events.MonsterAppeared) -> State:
    if event.monster != BOSS:
        state = _drawn_for_map(state, "monster", event.monster, event.card)
    return _placed(state, Monster(event.monster, event.room, boss=event.boss))


def _drawn_for_map(state: State, deck: Deck, name: str, card: str | None) -> State:
    if card and state.pack.original(name) != card:
        raise BadInput("impossible.unknown-card", card=name)
    return knowing(drawn(state, deck, card), name) if card else drawn(state, deck, name)


@reduces(events.MonsterDoubled)
def monster_doubled(state: State, event: events.MonsterDoubled) -> State:
    model, original = monster_of(state, event.monster), state.pack.original
    if original(event.double) != original(model.id) or state.monster(event.double):
        raise BadInput("impossible.unknown-card", card=event.double)
    return _placed(
        knowing(state, event.double), Monster(event.double, model.at, enhancers=model.enhancers, double=True)
    )


@reduces(events.MonsterPlaced)
def monster_placed(state: State, event: events.MonsterPlaced) -> State:
    if deck_of(state, card := state.pack.original(event.monster)) != "monster":
        raise BadInput("impossible.unknown-card", card=event.monster)
    return _placed(
        knowing(taken(state, card, event.origin), event.monster), Monster(event.monster, event.room)
    )


def _placed(state: State, monster: Monster) -> State:
    room_of(state, monster.at)
    return replace(state, monsters=tuple(sorted((*state.monsters, monster), key=attrgetter("id"))))


@reduces(events.MonsterDieRolled)
def monster_die_rolled(state: State, event: events.MonsterDieRolled) -> State:
    return replace(state, ticks=replace(state.ticks, colour=state.ticks.colour + 1))


@reduces(events.BaseTaken)
def base_taken(state: State, event: events.BaseTaken) -> State:
    base = player_of(state, event.base).seat
    return with_monster(state, replace(monster_of(state, event.monster), base=base))


@reduces(events.MonsterRoamed)
def monster_roamed(state: State, event: events.MonsterRoamed) -> State:
    monster = monster_of(state, event.monster)
    if not event.hops:
        return state
    return with_monster(state, replace(monster, at=room_of(state, event.hops[-1].room).id))


@reduces(events.MonsterMoved)
def monster_moved(state: State, event: events.MonsterMoved) -> State:
    return with_monster(state, replace(monster_of(state, event.monster), at=room_of(state, event.room).id))


@reduces(events.MonsterEnhanced)
def monster_enhanced(state: State, event: events.MonsterEnhanced) -> State:
    monster = monster_of(state, event.monster)
    check_defined(state, event.card)
    enhancer = Enhancer(
        event.card, event.n, event.treasures, event.min_treasures, event.tags, event.dice, event.levels
    )
    return with_monster(state, replace(monster, enhancers=(*monster.enhancers, enhancer)))


@reduces(events.MonsterKilled)
def monster_killed(state: State, event: events.MonsterKilled) -> State:
    monster = monster_of(state, event.monster)
    fight = state.fight and replace(state.fight, killed=(*state.fight.killed, monster))
    return _removed(replace(state, fight=fight), event.monster)


@reduces(events.MonsterDiscarded)
def monster_discarded(state: State, event: events.MonsterDiscarded) -> State:
    return _removed(state, event.monster)


def _removed(state: State, monster_id: str) -> State:
    monster = monster_of(state, monster_id)
    has_card = monster_id != BOSS and not monster.double
    for card in (state.pack.original(monster_id), *monster.cards) if has_card else monster.cards:
        state = discarded(state, card)
    return replace(
        state,
        monsters=tuple([each for each in state.monsters if each is not monster]),
        fight=state.fight and without_combatant(state.fight, monster_id),
    )
