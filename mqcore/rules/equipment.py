"""Putting equipment on and taking it off, and stowing cards in the backpack and the belt."""

from collections import Counter

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.actions import Equip, Stow, Unequip, Unstow
from mqcore.model.cards import Item
from mqcore.model.errors import Refusal, lacking, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Place, Player, State, those_of
from mqcore.model.steps import FreeHand, LayOut, Shed
from mqcore.model.words import Holding
from mqcore.rules import identity
from mqcore.rules.applicable import lifted, option
from mqcore.rules.cards import check_only, identity_kind, is_identity, is_lasting
from mqcore.rules.engine.dice import known
from mqcore.rules.engine.play import Play
from mqcore.rules.modifiers import allowance, free_hands, too_big
from mqcore.rules.timing import check_bans, is_reusable

WORN_SINGLY = ("head", "body", "feet")


def check_equip(state: State, player: Player, action: Equip) -> Refusal | None:
    if objection := check_may_equip(state, player) or _check_is_equipment(state, action.card):
        return objection
    item = state.pack.item[action.card]
    if item.id not in player.hand and item.id not in player.spares:
        return lacking(Rule.CARDS_EQUIP, "refusal.not-in-hand", seat=player.seat, card=item.id)
    return check_wearing(state, player, item)


def check_wearing(state: State, player: Player, item: Item) -> Refusal | None:
    """Whether the player could wear or wield this equipment, with what they have on."""
    if item.only or item.only_if:
        # What is attached to one copy does nothing for another.
        bare = replace(player, attached=tuple([each for each in player.attached if each.to != item.id]))
        if objection := check_only(state, bare if player.attached else player, item):
            return objection
    if state.pack.banning and (objection := check_bans(state, player, item.id, player.seat)):
        return objection
    if item.id in state.pack.grip and state.pack.grip[item.id] > free_hands(state, player):
        return refusal(Rule.CARDS_SLOTS, "refusal.hands-full", card=item.id)
    most = option(state, player, "cards_slots") if item.slot in WORN_SINGLY else 1
    if most > 1 and len(worn_in(state, player, item.slot)) >= most:
        return refusal(Rule.CARDS_SLOTS, "refusal.slot-full", card=item.id, most=most)
    if item.big and player.seat == state.turn.active:
        equipped = _with_item(state, player, item)
        if too_big(state, equipped) and allowance(state, equipped) < state.turn.spent:
            return refusal(Rule.CARDS_BIG, "refusal.too-big", card=item.id)
    return None


def _with_item(state: State, player: Player, item: Item) -> Player:
    replaced = _worn_in_slot(state, player, item)
    return replace(player, table=(*(card for card in player.table if card != replaced), item.id))


def _worn_in_slot(state: State, player: Player, item: Item) -> str | None:
    """What the item would replace. Where several may be worn, none is replaced unasked."""
    worn = worn_in(state, player, item.slot) if item.slot in WORN_SINGLY else ()
    return worn[0] if worn and option(state, player, "cards_slots") == 1 else None


def worn_in(state: State, player: Player, slot: str | None) -> tuple[str, ...]:
    """What takes up room there."""
    worn = those_of(player.table, state.pack.of_kind[slot or ""])
    return (
        tuple((Counter(worn) - Counter(lifted(state, player, "slot"))).elements())
        if player.attached
        else worn
    )


def overfull(state: State, player: Player) -> tuple[str, ...]:
    """Rule cards.slots: the weapons if there are too few hands, or else what is in a slot with too many."""
    if free_hands(state, player) < 0:
        return worn_in(state, player, "weapon")
    for slot in WORN_SINGLY:
        worn = worn_in(state, player, slot)
        if len(worn) > 1 and len(worn) > option(state, player, "cards_slots"):
            return worn
    return ()


def equip(play: Play, action: Equip, origin: Holding | None = None) -> None:
    player, item = play.state.player(action.seat), play.state.pack.item[action.card]
    costs_move = item.big and too_big(play.state, _with_item(play.state, player, item))
    rule = Rule.CARDS_BIG if costs_move else Rule.CARDS_EQUIP
    origin = origin or ("spares" if item.id in player.spares else "hand")
    replaced = _worn_in_slot(play.state, player, item)
    if replaced and len(player.spares) - (origin == "spares") < (play.options.cards_spares or 0):
        _place(play, player, replaced, "table", "spares")
    elif replaced:
        play.emit(events.CardUnequipped, Rule.CARDS_SLOTS, action.seat, replaced)
    play.emit(events.CardEquipped, rule, action.seat, item.id, origin)


def lay_out(play: Play, step: LayOut) -> None:
    """Equipment is put on even in a fight, and a race or class takes the old one's place as usual."""
    state, player = play.state, play.state.player(step.seat)
    if state.viewer:
        known((step.card, *player.hand))
    if step.card not in player.hand or (card := state.pack.card.get(step.card)) is None:
        return
    if type(card) is Item and card.slot:
        if not check_wearing(state, player, card):
            equip(play, Equip(step.seat, card.id), "hand")
    elif is_identity(card) or is_reusable(card) or (is_lasting(card) and card.id not in state.pack.lifts):
        kind = identity_kind(card)
        if kind and identity.make_room(play, player, kind, card.id):
            play.then(Shed(identity.LIMITS[kind], play.cause, step.seat, kind, card.id))
        play.emit(events.CardPlaced, step.rule, card.id, Place("hand", step.seat), Place("table", step.seat))


def check_unequip(state: State, player: Player, action: Unequip) -> Refusal | None:
    if objection := check_may_equip(state, player) or _check_is_equipment(state, action.card):
        return objection
    if action.card not in player.table:
        return refusal(Rule.CARDS_EQUIP, "refusal.not-equipped", seat=player.seat, card=action.card)
    return None


def unequip(play: Play, action: Unequip) -> None:
    play.emit(events.CardUnequipped, Rule.CARDS_EQUIP, action.seat, action.card)


def check_stow(state: State, player: Player, action: Stow) -> Refusal | None:
    """Options cards.spares and cards.belt: equipment goes in the backpack, and other items in the belt."""
    card, room = action.card, state.options.cards_spares
    if card not in state.pack.item:
        return refusal(Rule.CARDS_BELT, "refusal.not-a-treasure", card=card)
    if card not in state.pack.equipment:
        if not state.options.cards_belt:
            return refusal(Rule.CARDS_BELT, "refusal.no-belt")
        if card not in player.hand:
            return lacking(Rule.CARDS_BELT, "refusal.not-in-hand", seat=player.seat, card=card)
        return None
    if not room:
        return refusal(Rule.CARDS_SPARES, "refusal.no-backpack")
    if len(player.spares) >= room:
        return refusal(Rule.CARDS_SPARES, "refusal.backpack-full", most=room)
    if card not in player.hand and card not in player.table:
        return lacking(Rule.CARDS_SPARES, "refusal.not-held", seat=player.seat, card=card)
    return check_may_equip(state, player)


def stow(play: Play, action: Stow) -> None:
    player, card = play.state.player(action.seat), action.card
    origin: Holding = "hand" if card in player.hand else "table"
    _place(play, player, card, origin, "spares" if card in play.state.pack.equipment else "belt")


def check_unstow(state: State, player: Player, action: Unstow) -> Refusal | None:
    if action.card in player.spares:
        return check_may_equip(state, player)
    if action.card in player.belt:
        return None
    rule = Rule.CARDS_SPARES if action.card in state.pack.equipment else Rule.CARDS_BELT
    return refusal(rule, "refusal.not-stowed", seat=player.seat, card=action.card)


def unstow(play: Play, action: Unstow) -> None:
    player = play.state.player(action.seat)
    _place(play, player, action.card, "spares" if action.card in player.spares else "belt", "hand")


def _place(play: Play, player: Player, card: str, origin: Holding, destination: Holding) -> None:
    rule = Rule.CARDS_BELT if "belt" in (origin, destination) else Rule.CARDS_SPARES
    play.emit(events.CardPlaced, rule, card, Place(origin, player.seat), Place(destination, player.seat))


def check_may_equip(state: State, player: Player) -> Refusal | None:
    """Rule cards.equip: it is barred only to those in the fight."""
    if state.fight and player.seat in state.fight.munchkins and option(state, player, "cards_equip") != "any":
        return refusal(Rule.CARDS_EQUIP, "refusal.equip-in-fight")
    return None


def _check_is_equipment(state: State, card: str) -> Refusal | None:
    if card not in state.pack.equipment:
        return refusal(Rule.CARDS_EQUIP, "refusal.not-equipment", card=card)
    return None


def free_hand(play: Play, step: FreeHand) -> None:
    """Rule cards.slots: on losing a hand or room in a slot, the owner chooses what returns to the hand."""
    worn = [*dict.fromkeys(overfull(play.state, play.state.player(step.seat)))]
    if card := play.choose(step.seat, "weapon" if play.state.pack.grip.keys() >= {*worn} else "worn", worn):
        play.emit(events.CardUnequipped, step.rule, step.seat, card)
