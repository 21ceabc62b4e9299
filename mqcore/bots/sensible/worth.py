"""What cards and effects are worth to a munchkin, in gold."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from mqcore.bots.sensible.memo import remembered
from mqcore.model import effects as fx
from mqcore.model.actions import Action, PlayCard, UsePower
from mqcore.model.cards import Card, Item, Modifier, Modifiers
from mqcore.model.pack import Pack
from mqcore.model.state import Player, State
from mqcore.model.words import TOP_LEVEL
from mqcore.rules.effects.applying import is_of_kind
from mqcore.rules.modifiers import full_health

LEVEL: Final = 1300
HEALTH: Final = 250
TREASURE: Final = 350
ABILITY: Final = 150
_MODIFIERS: Final[dict[Modifier, int]] = {
    "bonus": 500,
    "dice": 1600,
    "moves": 700,
    "health": 200,
    "search": 150,
    "flee": 300,
    "extra_hands": 600,
}

Aimed = PlayCard | UsePower


@remembered
def standing(pack: Pack, level: int, table: tuple[str, ...]) -> int:
    """What the modifiers of this table are worth."""
    return sum([_lends(pack.card[card], level, table) for card in table])


def boon(view: State, player: Player, card: str) -> int:
    """What one copy of the card adds while it lies on the player's table."""
    return _lends(view.pack.card[card], player.level, player.table)


def _lends(card: Card, level: int, table: tuple[str, ...]) -> int:
    if type(card) is Item and card.only and card.only not in table:
        return 0
    worth = _modifiers_worth(card)
    for each in card.conditional:
        is_of_kind = all(kind in (None, card.id, *table) for kind in (each.race, each.class_))
        if is_of_kind and each.min_level <= level <= each.max_level:
            worth += _modifiers_worth(each)
    return worth


@lru_cache(maxsize=1024)
def _modifiers_worth(modifiers: Modifiers) -> int:
    return sum([worth * getattr(modifiers, modifier) for modifier, worth in _MODIFIERS.items()])


def is_chief_rival(view: State, me: Player, player: Player) -> bool:
    """Whether the player leads all of the bot's other rivals. A sole rival always does."""
    return all(
        player.level > other.level for other in view.players if other.seat not in (me.seat, player.seat)
    )


def gold_worth(player: Player, gold: int) -> int:
    """Gold is for levels, and the last level cannot be bought."""
    return gold if player.level + 1 < TOP_LEVEL else gold // 4


def death_cost(view: State, player: Player) -> int:
    """A level and everything carried, less what a fresh start brings."""
    worn = gear(view.pack, player.level, player.table)
    return LEVEL * (player.level > 1) + worn // 2 + gold_worth(player, player.gold) + HEALTH


@remembered
def gear(pack: Pack, level: int, table: tuple[str, ...]) -> int:
    """What the useful items on this table are worth."""
    return sum([max(0, _lends(pack.item[card], level, table)) for card in table if card in pack.item])


def gain(view: State, player: Player, effects: Iterable[fx.Effect]) -> int:
    """What the effects would do for the player. Those that matter only to a fight count for nothing here."""
    return sum([_gain(view, player, effect) for effect in effects])


def _gain(view: State, player: Player, effect: fx.Effect) -> int:
    match effect:
        case fx.Heal(n=n):
            healed = max(0, min(n, full_health(view, player) - player.health))
            return healed * HEALTH * (2 if player.health <= 2 else 1)
        case fx.Hurt(n=n):
            return -wound_cost(view, player, n)
        case fx.Kill():
            return -death_cost(view, player)
        case fx.Levels(n=n) if n > 0:
            return LEVEL * max(0, min(n, TOP_LEVEL - 1 - player.level))
        case fx.Levels(n=n):
            return -LEVEL * min(-n, player.level - 1)
        case fx.Gold(n=n):
            return gold_worth(player, max(n, -player.gold))
        case fx.Draw(deck=deck, n=n):
            return n * (TREASURE if deck == "treasure" else ABILITY)
        case fx.Lose(what=what):
            losable = [card for card in player.table if is_of_kind(view.pack.card[card], what)]
            return -min([boon(view, player, card) for card in losable], default=0)
        case fx.Forfeit(n=n):
            return -min(forfeit_cost(view, player, n, levels) for levels in range(min(n + 1, player.level)))
    return 0


def wound_cost(view: State, player: Player, n: int) -> int:
    if n >= player.health:
        return death_cost(view, player)
    return n * HEALTH * (2 if player.health - n == 1 else 1)


def forfeit_cost(view: State, player: Player, n: int, levels: int) -> int:
    return LEVEL * levels + wound_cost(view, player, n - levels)


@lru_cache(maxsize=1024)
def punch(card: Card) -> int:
    """How far the card can tilt a fight the munchkins' way, aimed at whichever side suits."""
    boosts = [abs(effect.n) for effect in card.effects if isinstance(effect, fx.Boost)]
    return sum(boosts) + sum([max(0, -effect.n) for effect in card.effects if isinstance(effect, fx.Enhance)])


@lru_cache(maxsize=1024)
def use_in_hand(card: Card) -> int:
    """What a card that is played, not worn, is worth keeping for."""
    return sum([_use(effect) for effect in card.effects]) * (
        3 if isinstance(card, Item) and not card.once else 1
    )


def _use(effect: fx.Effect) -> int:
    match effect:
        case fx.Boost(n=n):
            return 120 * abs(n)
        case fx.Enhance(n=n):
            return 120 * -n if n < 0 else 50 * n
        case fx.Heal(n=n):
            return HEALTH * min(n, 2) * 3 // 4
        case fx.Slay() | fx.Kill():
            return LEVEL
        case fx.Escape() | fx.Banish() | fx.SetDie() | fx.Move() | fx.Levels():
            return 2 * HEALTH
    return ABILITY


def effects_of(view: State, me: Player, action: Aimed) -> tuple[fx.Effect, ...]:
    if isinstance(action, PlayCard):
        return view.pack.card[action.card].effects
    return view.pack.ability[view.identity(me, "class") or ""].power


def price_of(view: State, action: Aimed) -> int:
    """What playing it uses up. A power or a reusable item costs nothing."""
    if isinstance(action, UsePower):
        return 0
    card = view.pack.card[action.card]
    return 0 if isinstance(card, Item) and not card.once else max(1, use_in_hand(card))


def aimed(me: Player, legal: Iterable[Action]) -> list[Aimed]:
    """The cards and powers among the actions. At level 1 a power is not worth the try."""
    return [each for each in legal if type(each) is PlayCard or (type(each) is UsePower and me.level > 1)]
