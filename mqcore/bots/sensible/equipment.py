"""What to wear, who to be, and what to spare."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from mqcore.bots.sensible.worth import (
    ABILITY,
    TREASURE,
    boon,
    gold_worth,
    lends,
    remembered,
    table_worth,
    use_in_hand,
)
from mqcore.model.actions import Action, BuyLevel, Equip, PlayCard, Stow, Unequip, Unstow
from mqcore.model.cards import Ability, Item
from mqcore.model.pack import Pack
from mqcore.model.state import Player, State
from mqcore.model.words import HIDDEN, Identity
from mqcore.rules.applicable import may_use, option
from mqcore.rules.cards import is_identity
from mqcore.rules.engine.decide import objection
from mqcore.rules.equipment import WORN_SINGLY
from mqcore.rules.modifiers import free_hands, modifier_total

POWER: Final = 400


def dress(view: State, me: Player, legal: Sequence[Action]) -> Action | None:
    """One step towards the best race, class and outfit that the cards allow."""
    pack = view.pack
    identities = _identities(pack)
    for card in me.hand:
        is_gain = card in identities and _identity_gain(view, me, pack.ability[card]) > 0
        if is_gain and (action := PlayCard(me.seat, card)) in legal:
            return action
    if pack.equipment.isdisjoint(me.hand) and not me.spares:
        return None
    wanted, worn = best_outfit(view, me), [card for card in me.table if card in pack.equipment]
    missing = [card for card, n in wanted.items() if n > worn.count(card)]
    changes: list[Action] = [Equip(me.seat, card) for card in missing if _stays_on(view, me, card)]
    changes += [Unequip(me.seat, card) for card in worn if worn.count(card) > wanted.get(card, 0)]
    return next((change for change in changes if change in legal), None)


def _stays_on(view: State, me: Player, card: str) -> bool:
    """A weapon that takes away the hand that holds it would fall straight back."""
    return card not in view.pack.grip or free_hands(view, replace(me, table=(*me.table, card))) >= 0


def best_outfit(view: State, me: Player) -> Counter[str]:
    """It does not depend on what is worn now, so the bot cannot change back and forth."""
    pack = view.pack
    owned = [card for card in me.cards if card in pack.equipment]
    if not pack.is_steady:
        owned = [
            card for card in owned if may_use(view, replace(me, table=(*me.table, card)), pack.item[card])
        ]
    others = tuple([card for card in me.table if card not in pack.equipment])
    hands = view.options.cards_hands + modifier_total(view, me, "extra_hands")
    big = option(view, me, "cards_big") if view.options.cards_big_cost else hands
    return _outfit(pack, me.level, tuple(sorted(owned)), others, hands, big, option(view, me, "cards_slots"))


@remembered
def _outfit(
    pack: Pack, level: int, owned: tuple[str, ...], others: tuple[str, ...], hands: int, big: int, slots: int
) -> Counter[str]:
    worth = {card: lends(pack.card[card], level, others) for card in owned}
    useful = sorted([card for card in owned if worth[card] > 0], key=lambda card: (-worth[card], card))
    outfit: list[str] = []
    for card in useful:
        slot = pack.item[card].slot
        is_taken = slot in WORN_SINGLY and [pack.item[worn].slot for worn in outfit].count(slot) >= slots
        if card not in pack.grip and not is_taken:
            outfit.append(card)
    weapons = [card for card in useful if card in pack.grip]
    for_each_hand = sorted(weapons, key=lambda card: -worth[card] // pack.grip[card])
    armouries = [_fill_hands(pack, order, hands, big) for order in (weapons, for_each_hand)]
    return Counter(outfit + max(armouries, key=lambda held: sum([worth[card] for card in held])))


def _fill_hands(pack: Pack, weapons: list[str], hands: int, big: int) -> list[str]:
    held: list[str] = []
    for weapon in weapons:
        if pack.grip[weapon] <= hands and (big > 0 or weapon not in pack.big):
            held.append(weapon)
            hands, big = hands - pack.grip[weapon], big - (weapon in pack.big)
    return held


@remembered
def _identities(pack: Pack) -> frozenset[str]:
    return frozenset([card.id for card in pack.abilities if is_identity(card)])


def _identity_gain(view: State, me: Player, card: Ability) -> int:
    if card.id in me.table:
        return -ABILITY
    kind: Identity = "race" if card.kind == "race" else "class"
    held = view.identities(me, kind)
    if not held or len(held) < option(view, me, "cards_races" if kind == "race" else "cards_classes"):
        return boon(view, me, card.id) + ABILITY
    old = min(held, key=lambda identity: identity_worth(view, me, identity))
    swapped = (*[other for other in me.table if other != old], card.id)
    powers = bool(card.power) - bool(view.pack.ability[old].power)
    change = table_worth(view.pack, me.level, swapped) - table_worth(view.pack, me.level, me.table)
    # The margin keeps it from swapping for a trifle that the next level would undo.
    return change + POWER * powers - ABILITY


def identity_worth(view: State, me: Player, card: str) -> int:
    """Of a race or class on its table, with the items that go with it."""
    without = tuple([other for other in me.table if other != card])
    lent = table_worth(view.pack, me.level, me.table) - table_worth(view.pack, me.level, without)
    return lent + POWER * (card in view.pack.powered)


def holding_worth(view: State, player: Player, card_id: str) -> int:
    """Roughly what a card would be worth in a hand, whatever else is there."""
    if card_id == HIDDEN:
        return (ABILITY + TREASURE) // 2
    card = view.pack.card[card_id]
    price = gold_worth(player, card.value) // 2 if isinstance(card, Item) else 0
    return max(price, use_in_hand(card), abs(boon(view, player, card_id)) // 2)


def keeping_worth(view: State, me: Player, card_id: str, outfit: Counter[str]) -> int:
    """What a card in the hand is worth, used or sold."""
    card = view.pack.card[card_id]
    if outfit[card_id] > me.table.count(card_id):
        return boon(view, me, card_id)
    if isinstance(card, Item):
        return max(gold_worth(me, card.value) // 2, use_in_hand(card))
    if is_identity(card):
        return max(0, _identity_gain(view, me, card))
    return use_in_hand(card) + ABILITY * card.works_on_table


def is_overloaded(view: State, me: Player) -> bool:
    return bool(len(me.hand) > option(view, me, "turn_charity"))


def pack_away(view: State, me: Player, legal: Sequence[Action]) -> Action | None:
    """Saves treasures from charity in the belt and the backpack. Otherwise they stay secret, in the hand."""
    if not (view.options.cards_spares or view.options.cards_belt) or not is_overloaded(view, me):
        return None
    items = sorted(view.pack.item.keys() & me.hand, key=lambda card: (-holding_worth(view, me, card), card))
    for card in items:
        if Stow(me.seat, card) in legal:
            return Stow(me.seat, card)
    spare = min(me.spares, key=lambda card: holding_worth(view, me, card), default=None)
    better = [card for card in items if card in view.pack.equipment]
    if spare and better and holding_worth(view, me, better[0]) > holding_worth(view, me, spare):
        return Unstow(me.seat, spare)
    return None


def spare_treasures(view: State, me: Player) -> list[Item]:
    """Those that it will neither wear nor play, the dearest first."""
    items = view.pack.item
    unworn = [card for card in me.cards if card in items]
    for card in best_outfit(view, me).elements():
        unworn.remove(card)
    spare = [items[card] for card in unworn if items[card].value and not _is_of_use(view, me, items[card])]
    return sorted(spare, key=lambda item: (-item.value, item.id))


def _is_of_use(view: State, me: Player, item: Item) -> bool:
    is_played = item.effects or (item.id in view.pack.reusable and item.works_on_table)
    return bool(is_played) and (item.only is None or item.only in me.table)


def buy_level(view: State, me: Player, legal: Sequence[Action]) -> Action | None:
    """Spare treasures go before gold, which takes no room in the hand."""
    if BuyLevel not in map(type, legal):
        return None
    price, payment = option(view, me, "level_buy"), []
    for item in spare_treasures(view, me):
        if item.value <= price or price > me.gold:
            payment.append(item.id)
            price -= item.value
    action = BuyLevel(me.seat, tuple(payment))
    return None if price > me.gold or objection(view, action) else action
