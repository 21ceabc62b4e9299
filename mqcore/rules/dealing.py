"""Spending gold and treasures: a room's deals, selling, and buying a level."""

from mqcore.model import events
from mqcore.model.actions import BuyLevel, MakeDeal, Sell
from mqcore.model.cards import Deal
from mqcore.model.effects import Levels
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State
from mqcore.model.words import ENTRANCE, TOP_LEVEL, Holding, Seat
from mqcore.rules.engine.play import Play
from mqcore.rules.munchkins import change_gold, check_move_left, gain_levels, spend_move
from mqcore.rules.presence import effect_steps, then_check_deaths


def check_deal(state: State, player: Player, action: MakeDeal) -> Refusal | None:
    if player.at == ENTRANCE:
        return refusal(Rule.SETUP_START, "refusal.entrance")
    deals = [deal for deal in state.pack.room[player.at].deals if deal.id == action.deal]
    if not deals:
        return refusal(Rule.DEAL_ROOM, "refusal.no-such-deal", room=player.at, deal=action.deal)
    if _buys_level_ten(player, deals[0]):
        return refusal(Rule.LEVEL_TEN, "refusal.level-ten")
    if player.gold < deals[0].price:
        return refusal(Rule.DEAL_ROOM, "refusal.too-poor", price=deals[0].price, gold=player.gold)
    return check_move_left(state, player)


def _buys_level_ten(player: Player, deal: Deal) -> bool:
    levels = sum(effect.n for effect in deal.effects if isinstance(effect, Levels))
    return levels > 0 and player.level + levels >= TOP_LEVEL


def make_deal(play: Play, action: MakeDeal) -> None:
    seat, room = action.seat, play.state.pack.room[play.active.at]
    deal = next(deal for deal in room.deals if deal.id == action.deal)
    spend_move(play, Rule.DEAL_ROOM)
    with play.because(
        play.emit(events.DealMade, Rule.DEAL_ROOM, seat, room.id, deal.id, deal.price), room.id
    ):
        change_gold(play, seat, -deal.price, Rule.DEAL_ROOM)
        then_check_deaths(play, effect_steps(play, deal.effects, Rule.DEAL_ROOM, seat, seat))


def check_sell(state: State, player: Player, action: Sell) -> Refusal | None:
    if player.at == ENTRANCE:
        return refusal(Rule.SETUP_START, "refusal.entrance")
    if not state.pack.room[player.at].buys_items:
        return refusal(Rule.DEAL_ROOM, "refusal.no-buyer", room=player.at)
    return _check_treasures(state, player, (action.card,), Rule.DEAL_ROOM) or check_move_left(state, player)


def sell(play: Play, action: Sell) -> None:
    spend_move(play, Rule.DEAL_ROOM)
    _give_up(play, action.seat, (action.card,), Rule.DEAL_ROOM)
    change_gold(play, action.seat, play.state.pack.item[action.card].value, Rule.DEAL_ROOM)


def check_buy_level(state: State, player: Player, action: BuyLevel) -> Refusal | None:
    if player.level + 1 >= TOP_LEVEL:
        return refusal(Rule.LEVEL_TEN, "refusal.level-ten")
    if state.turn.bought_level:
        return refusal(Rule.LEVEL_BUY, "refusal.bought")
    if objection := _check_treasures(state, player, action.cards, Rule.LEVEL_BUY):
        return objection
    if (means := _worth(state, action.cards) + player.gold) < state.options.level_buy:
        return refusal(Rule.LEVEL_BUY, "refusal.too-poor", price=state.options.level_buy, gold=means)
    return None


def buy_level(play: Play, action: BuyLevel) -> None:
    """The named treasures count first, gold pays the rest, and there is no change."""
    worth = _worth(play.state, action.cards)
    gold = max(0, play.options.level_buy - worth)
    with play.because(play.emit(events.LevelBought, Rule.LEVEL_BUY, action.seat, worth, gold)):
        _give_up(play, action.seat, action.cards, Rule.LEVEL_BUY)
        change_gold(play, action.seat, -gold, Rule.LEVEL_BUY)
        gain_levels(play, action.seat, 1, Rule.LEVEL_BUY)


def _worth(state: State, cards: tuple[str, ...]) -> int:
    return sum([state.pack.item[card].value for card in cards])


def _check_treasures(state: State, player: Player, cards: tuple[str, ...], rule: Rule) -> Refusal | None:
    for card in cards:
        if card not in state.pack.item:
            return refusal(rule, "refusal.not-a-treasure", card=card)
        if cards.count(card) > player.hand.count(card) + player.table.count(card):
            return refusal(rule, "refusal.not-held", seat=player.seat, card=card)
    return None


def _give_up(play: Play, seat: Seat, cards: tuple[str, ...], rule: Rule) -> None:
    """Of two copies, the one in the hand goes first."""
    for card in cards:
        origin: Holding = "hand" if card in play.state.player(seat).hand else "table"
        play.emit(events.CardsDiscarded, rule, seat, origin, (card,))
