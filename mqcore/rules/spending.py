"""Spending gold and treasures: a room's deals, selling, and buying a level."""

from mqcore.model import events
from mqcore.model.actions import BuyLevel, MakeDeal, Sell
from mqcore.model.cards import Deal
from mqcore.model.effects import Levels
from mqcore.model.errors import Refusal, lacking, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State
from mqcore.model.words import ENTRANCE, TOP_LEVEL, Holding, Seat
from mqcore.rules.applicable import option, option_and_source
from mqcore.rules.effects.chains import effect_steps, then_check_deaths
from mqcore.rules.engine.play import Play
from mqcore.rules.munchkins import change_gold, check_move_left, gain_levels, spend_move
from mqcore.rules.presence import check_no_monster
from mqcore.rules.triggers import happen

_SPAREST_FIRST: tuple[Holding, ...] = ("spares", "belt", "hand", "table")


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
    return _check_open(state, player)


def _check_open(state: State, player: Player) -> Refusal | None:
    return check_no_monster(state, player, Rule.DEAL_ROOM) or check_move_left(state, player)


def _buys_level_ten(player: Player, deal: Deal) -> bool:
    """Only a sure gain is refused. Any other stops at level 9, as a card's does."""
    sure = [each for each in deal.effects if each.if_ is None and each.who in ("target", "self", "all")]
    levels = sum(each.n for each in sure if isinstance(each, Levels) and isinstance(each.n, int))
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
    return _check_treasures(state, player, (action.card,), Rule.DEAL_ROOM) or _check_open(state, player)


def sell(play: Play, action: Sell) -> None:
    spend_move(play, Rule.DEAL_ROOM)
    share, by = option_and_source(play.state, play.active, "deal_sale")
    _give_up(play, action.seat, (action.card,), Rule.DEAL_ROOM)
    gold = play.state.pack.item[action.card].value * share // 100
    with play.because(play.head, by):
        change_gold(play, action.seat, gold, Rule.DEAL_ROOM if share == 100 else Rule.DEAL_SALE)
    happen(play, "sell", (action.seat,), play.head)


def check_new_level(state: State, player: Player) -> Refusal | None:
    """Whether the player may buy one now, if they can pay."""
    if player.level + 1 >= TOP_LEVEL:
        return refusal(Rule.LEVEL_TEN, "refusal.level-ten")
    if state.turn.levels_bought < (times := option(state, player, "level_times")):
        return None
    if times == 1:
        return refusal(Rule.LEVEL_BUY, "refusal.bought")
    return refusal(Rule.LEVEL_TIMES, "refusal.levels-bought", most=times)


def check_buy_level(state: State, player: Player, action: BuyLevel) -> Refusal | None:
    if objection := check_new_level(state, player) or _check_treasures(
        state, player, action.cards, Rule.LEVEL_BUY
    ):
        return objection
    if (means := _worth(state, action.cards) + player.gold) < (price := option(state, player, "level_buy")):
        return refusal(Rule.LEVEL_BUY, "refusal.too-poor", price=price, gold=means)
    return None


def buy_level(play: Play, action: BuyLevel) -> None:
    """The named treasures count first, gold pays the rest, and there is no change."""
    worth = _worth(play.state, action.cards)
    gold = max(0, option(play.state, play.active, "level_buy") - worth)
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
        if cards.count(card) > player.cards.count(card):
            return lacking(rule, "refusal.not-held", seat=player.seat, card=card)
    return None


def _give_up(play: Play, seat: Seat, cards: tuple[str, ...], rule: Rule) -> None:
    """Of two copies, the one in use goes last."""
    for card in cards:
        origin = next(each for each in _SPAREST_FIRST if card in play.state.player(seat).cards_in(each))
        play.emit(events.CardsDiscarded, rule, seat, origin, (card,))
