"""What the table would have to decide, for a refused action to go ahead as it did in the room."""

from collections.abc import Iterator
from contextlib import suppress

from mqcore.game.entering import Overruling, enter, read_entry
from mqcore.languages import Lang
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.errors import BadInput, MqError
from mqcore.model.state import State
from mqcore.model.words import UNKNOWN
from mqcore.notation.keywords import keyword_spellings
from mqcore.rules.engine.decide import objection
from mqcore.rules.modifiers import moves_left
from mqcore.rules.moving import MOVE_COST
from mqcore.text.names import name_of
from mqcore.text.narrator import typed
from mqcore.text.paths import setting_words
from mqcore.text.phrases import word


def allowing(state: State, line: str) -> Overruling | None:
    """The least `set` that makes the line's action legal, if one does."""
    with suppress(BadInput):
        if isinstance(action := read_entry(line, state), Action) and action.seat in state.seats:
            for overruling in _candidates(state, action):
                with suppress(MqError):
                    if not objection(enter(state, overruling).state, action):
                        return overruling
    return None


def as_typed(overruling: Overruling, state: State, lang: Lang) -> str:
    """The line that would set it, in the language's own notation if it has one."""
    keyword, path, value = keyword_spellings("set", lang)[0], overruling.path, typed(overruling.value)
    if keyword != "set":
        path, value = setting_words(path, overruling.value, state, lang)
        if isinstance(overruling.value, tuple):
            value = ",".join(_card_as_typed(card, state, lang) for card in overruling.value)
    return f"{keyword} {path} = {value}"


def _card_as_typed(card: str, state: State, lang: Lang) -> str:
    deck = next((deck for deck, unknown in UNKNOWN.items() if unknown == card), None)
    return f"?{word(deck, lang)}" if deck else name_of(card, state, lang) if card in state.pack.card else card


def _candidates(state: State, action: Action) -> Iterator[Overruling]:
    seat, player = action.seat, state.player(action.seat)
    for moves in range(moves_left(state, player) + 1, max(MOVE_COST.values()) + 1):
        yield Overruling(f"{seat}.moves", moves)
    if isinstance(action, act.Go | act.Flee):
        yield Overruling(f"{player.at}.{action.direction}", "door")
    elif isinstance(action, act.Search):
        yield Overruling(f"{player.at}.marker", "none")
    elif isinstance(action, act.MakeDeal):
        prices = (deal.price for deal in state.pack.room[player.at].deals if deal.id == action.deal)
        yield from (Overruling(f"{seat}.gold", price) for price in prices)
    elif isinstance(action, act.PlayCard | act.Equip | act.Sell) and action.card in state.pack.card:
        yield Overruling(f"{seat}.hand", (*player.hand, UNKNOWN[state.pack.deck_of[action.card]]))
