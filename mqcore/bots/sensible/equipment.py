"""What to wear, who to be, and what to spare."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from mqcore.bots.sensible.worth import ABILITY, boon, gold_worth, standing, use_in_hand
from mqcore.model.actions import Action, BuyLevel, Equip, PlayCard, Unequip
from mqcore.model.cards import Ability, Item
from mqcore.model.state import Player, State
from mqcore.rules.cards import is_identity
from mqcore.rules.engine.decide import objection
from mqcore.rules.equipment import WORN_SINGLY
from mqcore.rules.modifiers import free_hands, may_use

_POWER: Final = 400


def dress(view: State, me: Player, legal: Sequence[Action]) -> Action | None:
    """One step towards the best race, class and outfit that the cards allow."""
    for action in legal:
        if type(action) is PlayCard and _identity_gain(view, me, action.card) > 0:
            return action
    equipment = view.pack.equipment
    if not any(card in equipment for card in me.hand):
        return None
    wanted, worn = best_outfit(view, me), Counter([card for card in me.table if card in equipment])
    changes: list[Action] = [Equip(me.seat, card) for card in wanted - worn]
    changes += [Unequip(me.seat, card) for card in worn - wanted]
    return next((change for change in changes if change in legal), None)


def best_outfit(view: State, me: Player) -> Counter[str]:
    """It does not depend on what is worn now, so the bot cannot change back and forth."""
    pack = view.pack
    owned = [card for card in me.hand + me.table if card in pack.equipment]
    worth = {card: boon(view, me, card) for card in owned}
    useful = sorted([card for card in owned if worth[card] > 0], key=lambda card: (-worth[card], card))
    outfit: list[str] = []
    for card in useful:
        slot = pack.item[card].slot
        is_taken = slot in WORN_SINGLY and any(pack.item[each].slot == slot for each in outfit)
        if card not in pack.grip and not is_taken:
            outfit.append(card)
    hands = free_hands(view, me) + sum([pack.grip.get(card, 0) for card in me.table])
    weapons = [card for card in useful if card in pack.grip]
    for_each_hand = sorted(weapons, key=lambda card: -worth[card] // pack.grip[card])
    armouries = [_fill_hands(view, order, hands) for order in (weapons, for_each_hand)]
    return Counter(outfit + max(armouries, key=lambda held: sum([worth[card] for card in held])))


def _fill_hands(view: State, weapons: list[str], hands: int) -> list[str]:
    held: list[str] = []
    for weapon in weapons:
        is_burden = weapon in view.pack.big and not view.pack.big.isdisjoint(held)
        if view.pack.grip[weapon] <= hands and not is_burden:
            held.append(weapon)
            hands -= view.pack.grip[weapon]
    return held


def _identity_gain(view: State, me: Player, card_id: str) -> int:
    card = view.pack.card[card_id]
    if not isinstance(card, Ability) or not is_identity(card):
        return 0
    old = view.identity(me, "race" if card.kind == "race" else "class")
    if old is None:
        return boon(view, me, card_id) + ABILITY
    swapped = (*[each for each in me.table if each != old], card_id)
    powers = bool(card.power) - bool(view.pack.ability[old].power)
    change = standing(view.pack, me.level, swapped) - standing(view.pack, me.level, me.table)
    # The margin keeps it from swapping for a trifle that the next level would undo.
    return change + _POWER * powers - ABILITY


def keeping_worth(view: State, me: Player, card_id: str, outfit: Counter[str]) -> int:
    """What a card in the hand is worth, used or sold."""
    card = view.pack.card[card_id]
    price = gold_worth(me, card.value) // 2 if isinstance(card, Item) else 0
    if outfit[card_id] > me.table.count(card_id):
        return boon(view, me, card_id)
    if is_identity(card):
        return max(0, _identity_gain(view, me, card_id))
    return max(price, use_in_hand(card) + ABILITY * (isinstance(card, Ability) and card.modifies))


def spare_treasures(view: State, me: Player) -> list[Item]:
    """Those that it will neither wear nor play, the dearest first."""
    items = view.pack.item
    unworn = Counter([card for card in me.hand + me.table if card in items]) - best_outfit(view, me)
    spare = [items[card] for card in unworn.elements()]
    return sorted(
        [item for item in spare if item.value and not (item.effects and may_use(me, item))],
        key=lambda item: (-item.value, item.id),
    )


def buy_level(view: State, me: Player) -> Action | None:
    """Spare treasures go before gold, which takes no room in the hand."""
    items, price = view.pack.item, view.options.level_buy
    if objection(view, BuyLevel(me.seat, tuple([card for card in me.hand if card in items]))):
        return None
    payment: list[str] = []
    for item in spare_treasures(view, me):
        if item.value <= price or price > me.gold:
            payment.append(item.id)
            price -= item.value
    action = BuyLevel(me.seat, tuple(payment))
    return None if objection(view, action) else action
