"""Takes cards from the places where they can lie, and puts them in others."""

from collections.abc import Callable

from msgspec.structs import replace

from mqcore.model.state import Place, State
from mqcore.model.words import UNKNOWNS
from mqcore.reducers.parts import (
    Cards,
    check_cards,
    check_held,
    deck_of,
    discarded,
    minus,
    monster_of,
    player_of,
    plus,
    room_of,
    with_monster,
    with_pile,
    with_player,
    with_room,
)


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
            return with_pile(state, deck, replace(pile, **{part: change(getattr(pile, part), card)}))
