"""What cards are worth to a munchkin, in gold, going by what is printed on them."""

from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache, wraps
from typing import Any, Final, NamedTuple, TypeVar, assert_never, cast

from msgspec.structs import replace

from mqcore.model import effects as fx
from mqcore.model.cards import Card, CardUse, Conditional, Item, Modifier, On, Trigger
from mqcore.model.effects import Effect, Effects
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.state import Player, State
from mqcore.model.words import TOP_LEVEL
from mqcore.rules.applicable import option
from mqcore.rules.effects.traits import traits

MOST_REMEMBERED: Final = 4096
MOST_PACKS: Final = 4
"""A worker of `mq sim` gets a new copy of the pack with each batch, and must not keep them all."""

Valuation = TypeVar("Valuation", bound=Callable[..., Any])

LEVEL: Final = 1300
HEALTH: Final = 250
TREASURE: Final = 350
ABILITY: Final = 150
MOVE: Final = 250
BONUS: Final = 500
BOOST: Final = 120
"""A point of strength for one fight, where `BONUS` is one that lasts."""

_MODIFIERS: Final[Mapping[Modifier, int]] = {
    "bonus": BONUS, "dice": 1600, "moves": 700, "health": 200, "search": 150, "flee": 300, "extra_hands": 600,
}  # fmt: skip
_OPTIONS: Final[Mapping[str, Callable[[Any], int]]] = {
    "turn_charity": lambda cards: ABILITY * (min(cards, 9) - 5),
    "flee_roll": lambda needs: _MODIFIERS["flee"] * (5 - min(needs, 7)),
    "flee_result": {"always": 1000, "roll": 0, "never": -600}.__getitem__,
    "help_max": lambda helpers: 0 if helpers else -BONUS,
    "help_give": lambda may: 0 if may else -TREASURE,
    "power_roll": lambda rule: ABILITY * (rule == "at-most"),
    "level_buy": lambda price: 1000 - min(price, 2000),
    "death_gold": lambda gold: (min(gold, 2000) - 200) // 2,
    "fight_compare": lambda rule: BONUS * (rule == "at-least"),
    "fight_loss": lambda wounds: 3 * HEALTH * (1 - min(wounds, 4)),
    "fight_items": lambda counting: 0 if counting is True else -4 * BONUS,
    "fight_levels": lambda counting: 0 if counting else -6 * BONUS,
    "cards_big": lambda free: ABILITY * (min(free, 3) - 1),
    "cards_races": lambda most: TREASURE * (min(most, 3) - 1),
    "cards_classes": lambda most: TREASURE * (min(most, 3) - 1),
    "deal_sale": lambda percent: 2 * (min(percent, 300) - 100),
    "turn_draw": lambda cards: 4 * ABILITY * (min(cards, 4) - 1),
    "explore_reward": lambda cards: 3 * ABILITY * (min(cards, 4) - 1),
    **dict.fromkeys(("move_passage", "move_door"), lambda cost: 3 * MOVE * (1 - min(cost, 4))),
    **dict.fromkeys(("move_locked", "move_hidden"), lambda cost: MOVE * (3 - min(cost, 4))),
    "move_wall": lambda cost: MOVE * (cost > 0),
    "search_cost": lambda cost: 2 * MOVE * (1 - min(cost, 4)),
    "flee_fail": lambda wounds: HEALTH * (1 - min(wounds, 4)),
    "flee_bad_stuff": lambda comes: 0 if comes else LEVEL,
    "help_range": lambda rooms: ABILITY * (min(rooms, 3) - 1),
    "monster_fine": lambda gold: 2 * (200 - min(gold, 1000)),
    "monster_ignores": lambda is_ignored: HEALTH * is_ignored,
    "cards_equip": lambda when: ABILITY * (when == "any"),
    "death_levels": lambda levels: LEVEL * (1 - min(levels, 4)) // 2,
    **dict.fromkeys(("death_table", "death_hand", "death_purse"), lambda fate: TREASURE * (fate == "kept")),
    **dict.fromkeys(
        ("search_times", "help_levels", "cards_slots", "power_times", "level_times"),
        lambda n: TREASURE * (min(n, 3) - 1),
    ),
}
"""What each value of an option is worth, against the usual one."""
_MOMENTS: Final[Mapping[On, int]] = {
    "drawn": 0, "turn-start": 8, "turn-end": 8, "enter": 10, "search": 6, "sell": 1, "discard": 1, "meet": 8,
    "win": 6, "lose": 4, "escape": 1, "cursed": 3, "caught": 2, "fight-end": 8, "death": 1,
    "curse-drawn": 1, "trapped": 1, "rolled": 12, "fight-roll": 8, "flee-roll": 2, "search-roll": 4,
    "power-roll": 2, "card-roll": 1, "dying": 2, "explore": 5, "hurt": 5, "level-up": 5, "ignored": 0,
    "heal": 2, "appear": 6,
}  # fmt: skip
"""How often each comes while a card lies on a table, in halves."""
_USUAL: Final = Options()
_USES: Final = 3
_USUAL_N: Final = 3
"""What it takes a die or a path to come to."""


def remembered(valuation: Valuation) -> Valuation:
    """Caches a pure function whose first argument is a pack, which `lru_cache` would hash at every call."""
    memo: dict[tuple[int, tuple[Hashable, ...]], tuple[Pack, object]] = {}
    packs: set[int] = set()

    @wraps(valuation)
    def recall(pack: Pack, *details: Hashable) -> object:
        key = id(pack), details
        known = memo.get(key)
        if known is None:
            if len(memo) >= MOST_REMEMBERED or len(packs) > MOST_PACKS:
                memo.clear()
                packs.clear()
            packs.add(id(pack))
            # The pack is kept so that no other can be given its `id`.
            known = memo[key] = pack, valuation(pack, *details)
        return known[1]

    return cast(Valuation, recall)


@remembered
def table_worth(pack: Pack, level: int, table: tuple[str, ...]) -> int:
    """What all the cards of this table are worth there."""
    return sum([lends(pack.card[card], level, table) for card in table])


@remembered
def gear(pack: Pack, level: int, table: tuple[str, ...]) -> int:
    """What the useful items on this table are worth."""
    return sum([max(0, lends(pack.item[card], level, table)) for card in table if card in pack.item])


def boon(view: State, player: Player, card: str) -> int:
    """What one copy of the card adds while it lies on the player's table."""
    return lends(view.pack.card[card], player.level, player.table)


def lends(card: Card, level: int, table: tuple[str, ...]) -> int:
    """What hangs on an `if` counts for half, whether or not it holds now: it may change at any moment."""
    if type(card) is Item and card.only and card.only not in table:
        return 0
    worth = _lends_anyone(card)
    for entry in card.conditional:
        is_of_kind = all(kind in (None, card.id, *table) for kind in (entry.race, entry.class_))
        if is_of_kind and entry.min_level <= level <= entry.max_level:
            worth += _iffy(_modifiers_worth(entry), entry.if_)
    return worth


@lru_cache(maxsize=1024)
def _lends_anyone(card: Card) -> int:
    options = [
        _iffy(_OPTIONS[name](entry.applied(name, getattr(_USUAL, name))), entry.if_)
        for entry in card.options
        for name in entry.changes()
    ]
    options += [_iffy(HEALTH if ban.on == "target" else -BONUS, ban.if_) for ban in card.bans]
    return _modifiers_worth(card) + sum(
        [*options, *map(_trigger_worth, card.triggers), *map(_use_worth, card.uses)]
    )


def _modifiers_worth(card: Card | Conditional) -> int:
    return sum([worth * getattr(card, modifier) for modifier, worth in _MODIFIERS.items()])


def _trigger_worth(trigger: Trigger) -> int:
    if trigger.whose == "others":  # What it does to its target, it does to a rival.
        effects = [replace(each, who="others") if each.who == "target" else each for each in trigger.effects]
        trigger = replace(trigger, effects=tuple(effects))
    worth = _iffy(_to_owner(trigger.effects), trigger.if_) * _MOMENTS[trigger.on] // 2
    return worth * 2 // max(2, _MOMENTS[trigger.on]) if _is_last(trigger.effects) else worth


def _use_worth(use: CardUse) -> int:
    """Its owner aims it, and need not use it."""
    net = max(0, _aimed_well(use.effects) + _to_owner(use.cost) // 2)
    return _iffy(net, use.if_) * (1 if _is_last(use.cost + use.effects) else _USES)


def _is_last(effects: Effects) -> bool:
    return any(type(effect) is fx.DiscardThis for effect in effects)


def _iffy(worth: int, condition: str | None) -> int:
    return worth // 2 if condition else worth


def _to_owner(effects: Effects) -> int:
    """What effects that the owner cannot aim are worth to them. A rival's loss is a smaller gain."""
    worth = 0
    for effect in effects:
        rows = [_to_owner(row) for row in fx.rows_of(effect).values()]
        if rows:
            own = max(rows) if type(effect) is fx.ChooseRow else sum(rows) // len(rows)
        else:
            own = {"helps": 1, "neither": 0, "harms": -1}[traits(effect).favour] * _usual(effect).acting
        if effect.who in (*fx.MONSTERS, "this"):
            own = -own
        elif effect.who in ("others", "all-but-target", "next", "previous", "highest", "lowest"):
            own = -own // 2
        worth += _iffy(own, effect.if_) + _to_owner(effect.else_) // 2
    return worth


def _aimed_well(effects: Effects) -> int:
    aimed = [_iffy(_usual(effect).acting, effect.if_) for effect in effects if effect.who == "target"]
    return sum(aimed) + _to_owner(tuple([effect for effect in effects if effect.who != "target"]))


class _Usual(NamedTuple):
    acting: int
    """How much it does, for good or ill."""
    kept: int = ABILITY
    """What it is worth to hold it back for the right moment."""


def _usual(effect: Effect) -> _Usual:
    n = usual_n(effect)
    match effect:
        case fx.Boost():
            worth = BOOST * (abs(n) + abs(effect.flee))
            return _Usual(worth, worth)
        case fx.Double() | fx.Help() | fx.Attach():
            return _Usual(BONUS, HEALTH)
        case fx.Enhance():
            return _Usual(BOOST * abs(n), BOOST * -n if n < 0 else 50 * n)
        case fx.Heal():
            return _Usual(HEALTH * min(n, 2) // 2, HEALTH * min(n, 2) * 3 // 4)
        case fx.Slay() | fx.Kill():
            return _Usual(LEVEL, LEVEL)
        case fx.Escape() | fx.Banish() | fx.SetDie() | fx.Move() | fx.Cancel():
            return _Usual(2 * HEALTH, 2 * HEALTH)
        case fx.Levels():
            return _Usual(LEVEL * min(abs(n), 3), 2 * HEALTH)
        case fx.Hurt() | fx.Forfeit():
            return _Usual(HEALTH * min(n, 6))
        case fx.Gold():
            return _Usual(min(abs(n), 2000) if isinstance(effect.n, int) else TREASURE)
        case fx.Moves():
            return _Usual(MOVE * abs(n))
        case fx.Draw(deck=deck):
            return _Usual(min(n, 4) * (TREASURE if deck == "treasure" else ABILITY))
        case fx.Lose() | fx.Steal() | fx.Recover():
            one = ABILITY if getattr(effect, "from_", None) == "hand" else TREASURE
            return _Usual(one if effect.what == "gold" else one * min(n, 4))
        case fx.RollTable() | fx.ChooseRow():
            rows = [[_usual(inner) for inner in row] for row in fx.rows_of(effect).values()]
            parts = [part for row in rows for part in row]
            return _Usual(sum([part.acting for part in parts]) // max(1, len(rows)))
        case fx.Summon() | fx.Relink():
            return _Usual(ABILITY)
        case fx.Retag() | fx.DiscardThis():
            return _Usual(0)
        case _:
            assert_never(effect)


def usual_n(effect: Effect) -> int:
    """What a boost or an enhancer gives besides counts as strength."""
    more = _USUAL_N * (getattr(effect, "dice", 0) + 3 * (getattr(effect, "times", 1) - 1))
    n = getattr(effect, "n", None) or int(not more)
    return more + (n if isinstance(n, int) else -_USUAL_N if n.startswith("-") else _USUAL_N)


@lru_cache(maxsize=1024)
def use_in_hand(card: Card) -> int:
    """What a card that is played, not worn, is worth keeping for."""
    once = sum([_usual(effect).kept for effect in card.effects])
    return once * _USES if isinstance(card, Item) and not card.once else once


@lru_cache(maxsize=1024)
def punch(source: Card | CardUse) -> int:
    """How far it can usually tilt a fight the munchkins' way, aimed at whichever side suits."""
    return _tilt(source.effects, -1)


@lru_cache(maxsize=1024)
def spite(card: Card) -> int:
    """How far it can usually tilt a fight the monsters' way."""
    return _tilt(card.effects, 1)


def _tilt(effects: Effects, growth: int) -> int:
    """A boost serves either side. An enhancer counts if it makes a monster grow (1), or shrink (-1)."""
    boosts = [_iffy(abs(usual_n(boost)), boost.if_) for boost in effects if type(boost) is fx.Boost]
    changes = [
        _iffy(growth * usual_n(change), change.if_) for change in effects if type(change) is fx.Enhance
    ]
    return sum(boosts) + sum([n for n in changes if n > 0])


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
    worn = gear(view.pack, player.level, player.table) * (option(view, player, "death_table") == "lost")
    gold = gold_worth(player, player.gold) * (option(view, player, "death_purse") == "lost")
    levels: int = min(player.level - 1, option(view, player, "death_levels"))
    return int(LEVEL * levels + worn // 2 + gold + HEALTH)


def wound_cost(view: State, player: Player, n: int) -> int:
    if n >= player.health:
        return death_cost(view, player)
    return n * HEALTH * (2 if player.health - n == 1 else 1)


def forfeit_cost(view: State, player: Player, n: int, levels: int) -> int:
    return LEVEL * levels + wound_cost(view, player, n - levels)
