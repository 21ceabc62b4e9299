"""Option deal.trade: cards and gold that players hand each other at will."""

from mqcore.model import events
from mqcore.model.actions import Give, Pay
from mqcore.model.errors import Refusal, lacking, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State
from mqcore.rules.engine.play import Play
from mqcore.rules.munchkins import change_gold


def _check_partner(state: State, action: Give | Pay) -> Refusal | None:
    if state.fight:
        return refusal(Rule.DEAL_TRADE, "refusal.fight-on")
    if action.to not in state.seats:
        return refusal(Rule.DEAL_TRADE, "refusal.not-playing", seat=action.to)
    return refusal(Rule.DEAL_TRADE, "refusal.trade-with-self") if action.to == action.seat else None


def check_give(state: State, player: Player, action: Give) -> Refusal | None:
    if (objection := _check_partner(state, action)) or action.card in player.hand:
        return objection
    return lacking(Rule.DEAL_TRADE, "refusal.not-in-hand", seat=player.seat, card=action.card)


def give(play: Play, action: Give) -> None:
    play.emit(events.CardGiven, Rule.DEAL_TRADE, action.seat, action.card, action.to)


def check_pay(state: State, player: Player, action: Pay) -> Refusal | None:
    if action.gold < 1:
        return refusal(Rule.DEAL_TRADE, "refusal.empty-payment")
    if action.gold > player.gold:
        return refusal(Rule.DEAL_TRADE, "refusal.too-poor", price=action.gold, gold=player.gold)
    return _check_partner(state, action)


def pay(play: Play, action: Pay) -> None:
    change_gold(play, action.seat, -action.gold, Rule.DEAL_TRADE)
    change_gold(play, action.to, action.gold, Rule.DEAL_TRADE)
