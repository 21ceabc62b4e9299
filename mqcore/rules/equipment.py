"""Putting equipment on and taking it off."""

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.actions import Equip, Unequip
from mqcore.model.cards import Item
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State
from mqcore.model.steps import FreeHand
from mqcore.rules.engine.play import Play
from mqcore.rules.modifiers import allowance, big_items, free_hands, may_use

WORN_SINGLY = ("head", "body", "feet")


def check_equip(state: State, player: Player, action: Equip) -> Refusal | None:
    if objection := _check_not_fighting(state, player) or _check_is_equipment(state, action.card):
        return objection
    item = state.pack.item[action.card]
    if item.id not in player.hand:
        return refusal(Rule.CARDS_EQUIP, "refusal.not-in-hand", seat=player.seat, card=item.id)
    if not may_use(player, item):
        return refusal(Rule.CARDS_ONLY, "refusal.only", card=item.id, only=item.only)
    if item.id in state.pack.grip and state.pack.grip[item.id] > free_hands(state, player):
        return refusal(Rule.CARDS_SLOTS, "refusal.hands-full", card=item.id)
    if item.big and player.seat == state.turn.active:
        equipped = _with_item(state, player, item)
        if big_items(state, equipped) > 1 and allowance(state, equipped) < state.turn.spent:
            return refusal(Rule.CARDS_BIG, "refusal.too-big", card=item.id)
    return None


def _with_item(state: State, player: Player, item: Item) -> Player:
    replaced = _worn_in_slot(state, player, item)
    return replace(player, table=(*(card for card in player.table if card != replaced), item.id))


def _worn_in_slot(state: State, player: Player, item: Item) -> str | None:
    items = state.pack.item
    worn = [card for card in player.table if card in items and items[card].slot == item.slot]
    return worn[0] if worn and item.slot in WORN_SINGLY else None


def equip(play: Play, action: Equip) -> None:
    player, item = play.state.player(action.seat), play.state.pack.item[action.card]
    costs_move = item.big and big_items(play.state, _with_item(play.state, player, item)) > 1
    rule = Rule.CARDS_BIG if costs_move else Rule.CARDS_EQUIP
    if replaced := _worn_in_slot(play.state, player, item):
        play.emit(events.CardUnequipped, Rule.CARDS_SLOTS, action.seat, replaced)
    play.emit(events.CardEquipped, rule, action.seat, item.id)


def check_unequip(state: State, player: Player, action: Unequip) -> Refusal | None:
    if objection := _check_not_fighting(state, player) or _check_is_equipment(state, action.card):
        return objection
    if action.card not in player.table:
        return refusal(Rule.CARDS_EQUIP, "refusal.not-equipped", seat=player.seat, card=action.card)
    return None


def unequip(play: Play, action: Unequip) -> None:
    play.emit(events.CardUnequipped, Rule.CARDS_EQUIP, action.seat, action.card)


def _check_not_fighting(state: State, player: Player) -> Refusal | None:
    """Rule cards.equip: it is barred only to those in the fight."""
    if state.fight and player.seat in state.fight.munchkins:
        return refusal(Rule.CARDS_EQUIP, "refusal.equip-in-fight")
    return None


def _check_is_equipment(state: State, card: str) -> Refusal | None:
    if card not in state.pack.equipment:
        return refusal(Rule.CARDS_EQUIP, "refusal.not-equipment", card=card)
    return None


def free_hand(play: Play, step: FreeHand) -> None:
    """Rule cards.slots: on losing a hand, the owner chooses which weapons return to the hand."""
    weapons = [
        card for card in dict.fromkeys(play.state.player(step.seat).table) if card in play.state.pack.grip
    ]
    if weapon := play.choose(step.seat, "weapon", weapons):
        play.emit(events.CardUnequipped, step.rule, step.seat, weapon)
