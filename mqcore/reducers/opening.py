"""The state that a log's first line describes."""

from collections import Counter
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.dungeon import Dungeon, Links, Room
from mqcore.model.errors import BadInput
from mqcore.model.events import GameStarted
from mqcore.model.pack import Pack
from mqcore.model.state import Monster, Pile, Piles, Player, Position, State, Ticks, Turn
from mqcore.model.words import BOSS, DECKS, ENTRANCE, HOLDINGS, UNKNOWN, UNKNOWNS, Deck
from mqcore.reducers.parts import UNKNOWN_DECKS, check_cards, player_of, room_of

Part = TypeVar("Part", Player, Room, Monster)


def opening_state(event: GameStarted) -> State:
    seats = tuple(seated.seat for seated in event.seats)
    if len(set(seats)) != len(seats) or len(seats) < 2:
        raise BadInput("impossible.seats")
    check_pack(event.pack)
    position = event.position or _usual_position(event)
    if seats != tuple(player.seat for player in position.players):
        raise BadInput("impossible.seats")
    on_map = [each.id for part in (position.rooms, position.monsters) for each in part]
    sources = [enhancer.source for monster in position.monsters for enhancer in monster.enhancers]
    state = State(
        seq=event.seq,
        seed=event.seed,
        ruleset=event.ruleset,
        options=event.options,
        pack=event.pack.knowing(*on_map, *sources),
        is_scenario=event.position is not None,
        seats=seats,
        names=tuple(seated.name for seated in event.seats),
        players=tuple(_in_order(player, *HOLDINGS, "tags") for player in position.players),
        dungeon=Dungeon(tuple(_in_order(room, "floor") for room in position.rooms)),
        monsters=tuple(_in_order(each, "cards") for each in sorted(position.monsters, key=attrgetter("id"))),
        piles=_piles(event.pack, position, event.real),
        ticks=Ticks(),
        turn=position.turn,
        fight=None,
        choice=None,
        winners=None,
        real=event.real,
    )
    check_whereabouts(state)
    return state


def _in_order(part: Part, *fields: str) -> Part:
    return replace(part, **{field: tuple(sorted(getattr(part, field))) for field in fields})


def check_pack(pack: Pack) -> None:
    if pack.size > limits.CARDS:
        raise BadInput("impossible.too-many-cards", limit=limits.CARDS)
    if pack.bad_id is not None:
        raise BadInput("impossible.bad-id", word=pack.bad_id)


def _usual_position(event: GameStarted) -> Position:
    options = event.options
    players = tuple(
        Player(
            seated.seat,
            options.setup_level,
            options.setup_health,
            options.setup_gold,
            ENTRANCE,
            tags=seated.tags,
        )
        for seated in event.seats
    )
    return Position(players, (Room(ENTRANCE, (0, 0), Links()),), Turn(0, players[0].seat))


def _piles(pack: Pack, position: Position, real: bool) -> Piles:
    """Whatever the position does not account for is in its deck."""
    decks = {**pack.deck_of, **UNKNOWN_DECKS} if position.discards else pack.deck_of
    held = [card for player in position.players for card in player.cards]
    held += [card for room in position.rooms for card in room.floor]
    held += [card for monster in position.monsters for card in monster.cards]
    rooms = [pack.original(room.id) for room in position.rooms if room.id != ENTRANCE]
    monsters = [pack.original(monster.id) for monster in position.monsters if monster.id != BOSS]
    doubles = [pack.original(monster.id) for monster in position.monsters if monster.double]
    enhancers = [
        pack.original(enhancer.source) for monster in position.monsters for enhancer in monster.enhancers
    ]
    unknown = [card for card in held if card not in pack.card and card not in UNKNOWNS]
    unknown += [
        card for player in position.players for card in player.cards[len(player.hand) :] if card in UNKNOWNS
    ]
    unknown += [card for monster in position.monsters for card in monster.cards if card in UNKNOWNS]
    unknown += [source for source in enhancers if source not in pack.definition]
    unknown += [room for room in rooms if pack.deck_of.get(room) != "room"]
    unknown += [monster for monster in monsters if pack.deck_of.get(monster) != "monster"]
    unknown += [card for card in position.discards + position.reserve if card not in decks]
    if unknown:
        raise BadInput("impossible.unknown-card", card=unknown[0])
    out = Counter([*held, *rooms, *monsters, *position.discards, *position.reserve]) - Counter(doubles)

    def pile(deck: Deck) -> Pile:
        left = pack.decks[deck]
        left = tuple((Counter(left) - out).elements()) if out else left
        if real and deck in UNKNOWN:
            left = (UNKNOWN[deck],) * (len(left) - out[UNKNOWN[deck]])
        discards = tuple([card for card in position.discards if decks[card] == deck])
        return Pile(
            left=left,
            discards=tuple(sorted(discards)),
            order=discards if pack.keeps_order else (),
            reserve=tuple(sorted(card for card in position.reserve if decks[card] == deck)),
        )

    return Piles(*map(pile, DECKS))


def check_whereabouts(state: State) -> None:
    for room in (ENTRANCE, *(each.at for each in state.players), *(each.at for each in state.monsters)):
        room_of(state, room)
    check_cards(
        state,
        *(card for player in state.players for each in player.attached for card in (each.card, each.to)),
    )
    for seat in (state.turn.active, *(monster.base for monster in state.monsters if monster.base)):
        player_of(state, seat)
