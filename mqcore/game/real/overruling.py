"""What the table would have to decide, for a refused action to go ahead as it did in the room."""

from collections.abc import Iterator
from contextlib import suppress

from mqcore.game.entering import Overruling, enter
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.errors import MqError
from mqcore.model.state import State
from mqcore.model.words import UNKNOWN
from mqcore.rules.engine.decide import objection
from mqcore.rules.modifiers import moves_left
from mqcore.rules.moving import MOVE_COST


def allowing(state: State, action: Action) -> Overruling | None:
    """The least `set` that makes the action legal, if one does."""
    for overruling in _candidates(state, action) if action.seat in state.seats else ():
        with suppress(MqError):
            if not objection(enter(state, overruling).state, action):
                return overruling
    return None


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
