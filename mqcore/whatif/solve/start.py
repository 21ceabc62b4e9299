"""The state that a search starts from: no seed, and a card that nobody may know is one that does nothing."""

from collections import Counter
from typing import Final

from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.choices import Choice, Pick, Sharing
from mqcore.model.state import Pile, Piles, State, whereabouts
from mqcore.model.steps import OpenSharing
from mqcore.model.words import ANY_DRAWN, AS_UNKNOWN, DECKS, DRAWN, HIDDEN, NONE, Deck
from mqcore.views.state import in_sight

_INERT: Final = {HIDDEN: ANY_DRAWN} | {unknown: drawn for drawn, unknown in AS_UNKNOWN.items()}


def starting_state(state: State) -> State:
    state = in_sight(state) if state.viewer else state
    players = tuple([replace(player, hand=_inert(player.hand)) for player in state.players])
    return replace(
        state,
        seed="",
        is_scenario=True,
        real=False,
        viewer=None,
        players=players,
        piles=Piles(*[_pile(state, deck) for deck in DECKS]),
        fight=state.fight and replace(state.fight, loot=_inert(state.fight.loot)),
        choice=state.choice and _choice(state.choice),
    )


def has_own_decks(state: State) -> bool:
    return not state.uncounted


def _inert(cards: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted([_INERT.get(card, card) for card in cards]))


def _pile(state: State, deck: Deck) -> Pile:
    """`?` stands for a monster or room that nobody has described."""
    pile = replace(state.pile(deck), discards=_inert(state.pile(deck).discards))
    if state.real or (state.viewer and state.is_scenario):
        if deck in DRAWN:
            return Pile((DRAWN[deck],) * limits.COUNT, pile.discards)
        is_described = state.real and pile.left and not state.uncounted
        return pile if is_described or not (state.real or pile.left) else replace(pile, left=(HIDDEN,))
    if not state.viewer:
        return pile
    # To one who sees neither, a card in another's hand is as likely to come as one in the deck.
    unseen = Counter(state.pack.decks[deck])
    unseen.subtract(card for card, _ in whereabouts(state))
    unseen.subtract([*state.dungeon.room, *(monster.id for monster in state.monsters)])
    return replace(pile, left=tuple(unseen.elements()))


def _choice(choice: Choice) -> Choice:
    if type(choice) is Sharing:
        return replace(choice, loot=_inert(choice.loot))
    if type(choice) is not Pick:
        return choice
    steps = [
        replace(step, loot=_inert(step.loot)) if type(step) is OpenSharing else step for step in choice.steps
    ]
    answers = tuple(dict.fromkeys(_INERT.get(str(answer), answer) for answer in choice.answers))
    is_hidden_answer = HIDDEN in choice.answers and choice.about in ("cursed", "caught")
    return replace(choice, answers=(NONE,) if is_hidden_answer else answers, steps=tuple(steps))
