"""The state that a search starts from: no seed, and a card that nobody may know is one that does nothing."""

from collections import Counter
from collections.abc import Mapping
from typing import Final

from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.choices import ANSWERING, Pick, Sharing
from mqcore.model.state import Pile, Piles, State, on_the_map, whereabouts
from mqcore.model.steps import OpenSharing
from mqcore.model.words import ANY_DRAWN, AS_UNKNOWN, DECKS, DRAWN, HIDDEN, NONE, Deck
from mqcore.views.state import in_sight

_INERT: Final = {HIDDEN: ANY_DRAWN} | {unknown: drawn for drawn, unknown in AS_UNKNOWN.items()}


def starting_state(state: State) -> State:
    state = with_loot(in_sight(state) if state.viewer else state, _INERT)
    players = tuple([replace(player, hand=_inert(player.hand)) for player in state.players])
    return replace(
        state,
        seed="",
        is_scenario=True,
        real=False,
        viewer=None,
        players=players,
        piles=Piles(*[_pile(state, deck) for deck in DECKS]),
        choice=_with_inert_answers(state.choice) if type(state.choice) is Pick else state.choice,
    )


def with_loot(state: State, names: Mapping[str, str]) -> State:
    """With other names for these cards, wherever they wait to be shared."""
    fight, choice = state.fight, state.choice
    if type(choice) is Sharing:
        choice = replace(choice, loot=_inert(choice.loot, names))
    elif type(choice) is Pick:
        steps = [
            replace(each, loot=_inert(each.loot, names)) if type(each) is OpenSharing else each
            for each in choice.steps
        ]
        choice = replace(choice, steps=tuple(steps))
    return replace(state, fight=fight and replace(fight, loot=_inert(fight.loot, names)), choice=choice)


def has_own_decks(state: State) -> bool:
    return not state.uncounted


def _inert(cards: tuple[str, ...], names: Mapping[str, str] = _INERT) -> tuple[str, ...]:
    return tuple(sorted([names.get(card, card) for card in cards]))


def _pile(state: State, deck: Deck) -> Pile:
    """`?` stands for a monster or room that nobody has described."""
    pile = state.pile(deck)
    pile = replace(
        pile, discards=_inert(pile.discards), order=tuple([_INERT.get(card, card) for card in pile.order])
    )
    if state.real or (state.viewer and state.is_scenario):
        if deck in DRAWN:
            return Pile((DRAWN[deck],) * limits.COUNT, pile.discards, order=pile.order)
        is_described = state.real and pile.left and not state.uncounted
        return pile if is_described or not (state.real or pile.left) else replace(pile, left=(HIDDEN,))
    if not state.viewer:
        return pile
    # To one who sees neither, a card in another's hand is as likely to come as one in the deck.
    unseen = Counter(state.pack.decks[deck])
    unseen.subtract(card for card, _ in whereabouts(state))
    unseen.subtract(state.pack.original(name) for _, name in on_the_map(state))
    return replace(pile, left=tuple(unseen.elements()))


def _with_inert_answers(pick: Pick) -> Pick:
    answers = tuple(dict.fromkeys(_INERT.get(str(answer), answer) for answer in pick.answers))
    is_hidden_answer = HIDDEN in pick.answers and pick.about in ANSWERING
    return replace(pick, answers=(NONE,) if is_hidden_answer else answers)
