"""Finds and swaps the parts of a state. A log that names a part that is not there is bad input."""

from bisect import bisect, insort
from collections.abc import Mapping
from typing import Final

from msgspec.structs import replace

from mqcore.model.dungeon import Room
from mqcore.model.errors import BadInput
from mqcore.model.state import Fight, Monster, Pile, Piles, Player, State
from mqcore.model.words import ANY_UNKNOWN, UNKNOWN, UNKNOWNS, Deck, Holding

Cards = tuple[str, ...]
"""Sorted."""
UNKNOWN_DECKS: Final[Mapping[str, Deck]] = {
    "?ability": "ability",
    "?treasure": "treasure",
    ANY_UNKNOWN: "ability",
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
    monsters = [monster if other.id == monster.id else other for other in state.monsters]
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
        return with_pile(state, deck, pile)
    return with_pile(
        replace(state, uncounted=state.uncounted or not pile.left), deck, replace(pile, left=pile.left[1:])
    )


def discarded(state: State, card: str) -> State:
    deck = deck_of(state, card)
    pile = state.pile(deck)
    return with_pile(state, deck, replace(pile, discards=plus(pile.discards, card)))


def without_card(state: State, seat: str | None, holding: Holding, card: str) -> State:
    """The state with the card gone from the player's hand, table, spares or belt."""
    player = player_of(state, seat)
    return with_player(state, replace(player, **{holding: minus(player.cards_in(holding), card)}))
