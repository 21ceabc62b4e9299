"""What reducers share: their register, and finding and swapping the parts of a state.

A log that names a part that is not there is bad input.
"""

from bisect import bisect, insort
from collections.abc import Callable, Mapping
from typing import Any, Final, TypeVar

from msgspec.structs import replace

from mqcore.model.dungeon import Room
from mqcore.model.errors import BadInput
from mqcore.model.events import Event
from mqcore.model.state import Fight, Monster, Pile, Piles, Place, Player, State
from mqcore.model.words import ANY_DRAWN, ANY_UNKNOWN, AS_UNKNOWN, DRAWN, UNKNOWN, UNKNOWNS, Deck, Holding

E = TypeVar("E", bound=Event)
Reducer = Callable[[State, E], State]

REDUCERS: Final[dict[type[Event], Reducer[Any]]] = {}


def reduces(*kinds: type[E]) -> Callable[[Reducer[E]], Reducer[E]]:
    def register(reducer: Reducer[E]) -> Reducer[E]:
        REDUCERS.update(dict.fromkeys(kinds, reducer))
        return reducer

    return register


Cards = tuple[str, ...]
"""Sorted."""
UNKNOWN_DECKS: Final[Mapping[str, Deck]] = {
    "?ability": "ability",
    "?treasure": "treasure",
    ANY_UNKNOWN: "ability",
    ANY_DRAWN: "ability",
    DRAWN["ability"]: "ability",
    DRAWN["treasure"]: "treasure",
}


def plus(cards: Cards, card: str) -> Cards:
    more = [*cards]
    insort(more, card)
    return tuple(more)


def minus(cards: Cards, card: str) -> Cards:
    fewer, index = [*cards], bisect(cards, card)
    if not index or fewer.pop(index - 1) != card:
        raise BadInput("impossible.card-not-there", card=card)
    return tuple(fewer)


def player_of(state: State, seat: str | None) -> Player:
    try:
        return state.players[state.seats.index(seat)]
    except ValueError:
        raise BadInput("impossible.not-playing", seat=seat) from None


def with_player(state: State, player: Player) -> State:
    players = [*state.players]
    players[state.seats.index(player.seat)] = player
    return replace(state, players=tuple(players))


def monster_of(state: State, monster_id: str | None) -> Monster:
    for monster in state.monsters:
        if monster.id == monster_id:
            return monster
    raise BadInput("impossible.monster-not-there", monster=monster_id)


def with_monster(state: State, monster: Monster) -> State:
    monsters = [*state.monsters]
    for index, other in enumerate(monsters):
        if other.id == monster.id:
            monsters[index] = monster
    return replace(state, monsters=tuple(monsters))


def room_of(state: State, room_id: str | None) -> Room:
    try:
        return state.dungeon.room[room_id or ""]
    except KeyError:
        raise BadInput("impossible.room-not-there", room=room_id) from None


def with_room(state: State, room: Room) -> State:
    return replace(state, dungeon=state.dungeon.with_room(room))


def with_pile(state: State, deck: Deck, pile: Pile) -> State:
    # Every draw and discard comes through here, and `replace` by a name that varies is slow.
    old = state.piles
    piles = Piles(
        pile if deck == "ability" else old.ability,
        pile if deck == "treasure" else old.treasure,
        pile if deck == "monster" else old.monster,
        pile if deck == "room" else old.room,
    )
    return replace(state, piles=piles)


def deck_of(state: State, card: str) -> Deck:
    try:
        return state.pack.deck_of[card]
    except KeyError:
        if card in UNKNOWN_DECKS:
            return UNKNOWN_DECKS[card]
        raise BadInput("impossible.unknown-card", card=card) from None


def check_cards(state: State, *cards: str) -> None:
    for card in cards:
        if card not in state.pack.card:
            raise BadInput("impossible.unknown-card", card=card)


def check_held(state: State, *cards: str) -> None:
    """As `check_cards`, for places where a card may be unknown."""
    check_cards(state, *[card for card in cards if card not in UNKNOWNS])


def check_defined(state: State, *things: str) -> None:
    for thing in things:
        if thing not in state.pack.definition:
            raise BadInput("impossible.unknown-card", card=thing)


def fight_of(state: State) -> Fight:
    if state.fight is None:
        raise BadInput("impossible.no-fight")
    return state.fight


def drawn(state: State, deck: Deck, card: str) -> State:
    """The state with the card gone from its deck, which has then given one more value."""
    if state.real or card in UNKNOWNS:
        return _counted_out(state, deck, card)
    pile = state.pile(deck)
    if card in pile.reserve:
        return with_pile(state, deck, replace(pile, reserve=minus(pile.reserve, card), ticks=pile.ticks + 1))
    return with_pile(state, deck, replace(pile, left=minus(pile.left, card), ticks=pile.ticks + 1))


def _counted_out(state: State, deck: Deck, card: str) -> State:
    """Rule table.real: the box has whatever is drawn from it, whether or not the pack has a copy left."""
    if deck_of(state, card) != deck:
        raise BadInput("impossible.card-not-there", card=card)
    pile = replace(state.pile(deck), ticks=state.pile(deck).ticks + 1)
    for part in ("reserve", "left", "discards") if deck not in UNKNOWN else ():
        if card in getattr(pile, part):
            return with_pile(state, deck, replace(pile, **{part: minus(getattr(pile, part), card)}))
    if not state.real:
        return with_pile(state, deck, replace(pile, unseen=pile.unseen + (card in AS_UNKNOWN)))
    return with_pile(
        replace(state, uncounted=state.uncounted or not pile.left), deck, replace(pile, left=pile.left[1:])
    )


def discarded(state: State, card: str) -> State:
    deck = deck_of(state, card)
    pile = state.pile(deck)
    if state.pack.keeps_order:
        pile = replace(pile, order=(*pile.order, card))
    return with_pile(state, deck, replace(pile, discards=plus(pile.discards, card)))


def knowing(state: State, *names: str) -> State:
    """With a pack that has definitions for those of these that are twins."""
    pack = state.pack.knowing(*names)
    return state if pack is state.pack else replace(state, pack=pack)


def without_card(state: State, seat: str | None, holding: Holding, card: str) -> State:
    """The state with the card gone from the player's hand, table, spares or belt."""
    player = player_of(state, seat)
    if holding == "hand":
        return with_player(state, replace(player, hand=minus(player.hand, card)))
    return with_player(state, replace(player, **{holding: minus(player.cards_in(holding), card)}))


def taken(state: State, card: str, place: Place) -> State:
    return _changed(state, card, place, minus)


def put(state: State, card: str, place: Place) -> State:
    return discarded(state, card) if place.kind == "discards" else _changed(state, card, place, plus)


def moved(state: State, card: str, origin: Place, destination: Place) -> State:
    if (origin.kind, destination.kind) != ("shown", "discards"):  # A trap goes that way too.
        (check_held if destination.kind in ("hand", "floor", "discards") else check_cards)(state, card)
    return put(_changed(state, card, origin, minus), card, destination)


def _changed(state: State, card: str, place: Place, change: Callable[[Cards, str], Cards]) -> State:
    match place.kind:
        case "hand":
            player = player_of(state, place.of)
            return with_player(state, replace(player, hand=change(player.hand, card)))
        case "table" | "spares" | "belt":
            player = player_of(state, place.of)
            cards = change(player.cards_in(place.kind), card)
            return with_player(state, replace(player, **{place.kind: cards}))
        case "shown":
            return replace(state, shown=change(state.shown, card))
        case "floor":
            room = room_of(state, place.of)
            return with_room(state, replace(room, floor=change(room.floor, card)))
        case "monster":
            monster = monster_of(state, place.of)
            return with_monster(state, replace(monster, cards=change(monster.cards, card)))
        case _:
            deck, part = deck_of(state, card), "left" if place.kind == "deck" else place.kind
            pile = state.pile(deck)
            if part == "left" and card not in pile.left and (state.real or card in UNKNOWNS):
                return state  # A real deck has every card, and any deck an unknown one.
            if part == "discards" and card in pile.order:  # Of two copies, the later is taken.
                at = len(pile.order) - 1 - pile.order[::-1].index(card)
                pile = replace(pile, order=pile.order[:at] + pile.order[at + 1 :])
            return with_pile(state, deck, replace(pile, **{part: change(getattr(pile, part), card)}))
