"""Rule cards.unknown: a card that was drawn face down at a real table is unknown until it is named."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from mqcore.model import actions, events
from mqcore.model.actions import Action
from mqcore.model.choices import About, Sharing
from mqcore.model.errors import BadInput
from mqcore.model.rule import Rule
from mqcore.model.state import Place, State
from mqcore.model.steps import Cause
from mqcore.model.words import ANY_UNKNOWN, AS_UNKNOWN, HIDDEN, NONE, UNKNOWN, UNKNOWNS, Seat
from mqcore.reducers.evolve import REDUCERS
from mqcore.rules.engine.play import Play

Naming = tuple[str, str]
"""A card, and the unknown one that it turns out to be."""


def has_unknown(state: State) -> bool:
    """Whether any card in a hand, on a floor or in the discards is unknown."""
    places = [player.hand for player in state.players] + [room.floor for room in state.dungeon.rooms]
    return any(
        not UNKNOWNS.isdisjoint(cards)
        for cards in (*places, state.piles.ability.discards, state.piles.treasure.discards)
    )


def stand_in(state: State, card: str, among: Collection[str]) -> str | None:
    """The unknown one of these that the card could be, if any."""
    own = card if card in UNKNOWNS else UNKNOWN.get(state.pack.deck_of.get(card, ""))
    deck = state.pack.deck_of.get(card)
    # A card that open chance drew can only be one that its deck held.
    could_be_drawn = deck is None or card in state.pile(deck).left
    drawn = (each for each, unknown in AS_UNKNOWN.items() if unknown == own and could_be_drawn)
    return next((each for each in (own, ANY_UNKNOWN, *drawn) if own and each != card and each in among), None)


def which_unknown(among: Iterable[str]) -> str:
    """What a bare `?` means among these cards. With no unknown one among them, it stays as it is."""
    kinds = UNKNOWNS.intersection(among)
    if len(kinds) > 1:
        raise BadInput("notation.which-unknown")
    return next(iter(kinds), HIDDEN)


def as_meant(state: State, action: Action) -> tuple[Action, list[Naming]]:
    """The action with any `?` spelt out, and the unknown cards that it shows to be those that it names."""
    player = state.player(action.seat)
    hand = Counter(state.choice.loot if type(state.choice) is Sharing else player.hand)
    named: Iterable[str] = ()
    if isinstance(action, actions.Give | actions.Drop):
        if action.card == HIDDEN:
            action = replace(action, card=which_unknown(hand))
        if action.card == ANY_UNKNOWN and type(action) is actions.Drop:
            raise BadInput("notation.which-unknown")
        named = Counter([action.card]) - hand
    elif isinstance(action, actions.Sell | actions.BuyLevel):
        cards = action.cards if isinstance(action, actions.BuyLevel) else (action.card,)
        named = (Counter(cards) - Counter(player.cards)).elements()
    elif type(action) is actions.Stow:
        named = [] if action.card in player.hand + player.table else [action.card]
    elif (
        isinstance(action, actions.PlayCard | actions.Equip)
        and action.card not in player.hand + player.spares + player.belt
    ):
        # A reusable item that is spent is more likely being tried again than drawn again.
        named = [] if action.card in state.pack.reusable and action.card in player.table else [action.card]
    namings = []
    for card in named:
        if was := stand_in(state, card, +hand):
            hand[was] -= 1
            namings.append((card, was))
    return action, namings


def supposing_named(state: State, seat: str, namings: list[Naming]) -> State:
    for card, was in namings:
        event = events.CardIdentified(0, Rule.CARDS_UNKNOWN, Cause(0), card, was, Place("hand", seat))
        state = REDUCERS[type(event)](state, event)
    return state


def identify(play: Play, card: str, was: str, place: Place) -> None:
    play.emit(events.CardIdentified, Rule.CARDS_UNKNOWN, card, was, place)


def ask_the_table(play: Play, seat: Seat, about: About, answers: Sequence[str], place: Place) -> str | None:
    """One of the answers, or a card that an unknown one turns out to be. None for none, or while it waits."""
    card = play.told()
    if card is None:
        play.offer(seat, about, answers, secret=place.kind == "hand")
        return None
    card = which_unknown(answers) if card == HIDDEN else card
    if card not in answers:
        player, piles = play.state.player(seat), play.state.piles
        among = player.hand if place.kind == "hand" else piles.ability.discards + piles.treasure.discards
        identify(play, card, stand_in(play.state, card, among) or ANY_UNKNOWN, place)
    return None if card == NONE else card
