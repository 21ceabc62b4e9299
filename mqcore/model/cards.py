"""What is printed on cards and rooms. The field names, in kebab case, are the keys of a pack."""

from operator import attrgetter
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, field

from mqcore.model import limits
from mqcore.model.effects import Effect
from mqcore.model.value import Value
from mqcore.model.words import TOP_LEVEL, Amount, Count, Direction, Level, Signed, SignedCount

Slot = Literal["hand", "two-hands", "head", "body", "feet", "accessory"]
Speed = Literal["normal", "fast", "slow"]
When = Literal["any", "own-turn", "fight", "no-fight", "before-roll", "after-roll"]
Modifier = Literal["bonus", "dice", "moves", "health", "search", "flee", "extra_hands"]
MODIFIERS: Final[tuple[Modifier, ...]] = get_args(Modifier)
_all_modifiers: Final = attrgetter(*MODIFIERS)


class Translated(Value, frozen=True):
    en: str | None = None
    zh_tw: str | None = field(default=None, name="zh-TW")


Text = str | Translated


class Modifiers(Value, frozen=True, kw_only=True, rename="kebab"):
    bonus: Signed = 0
    dice: SignedCount = 0
    moves: SignedCount = 0
    health: SignedCount = 0
    search: SignedCount = 0
    flee: SignedCount = 0
    extra_hands: SignedCount = 0


class Conditional(Modifiers, frozen=True, kw_only=True):
    """Modifiers that count only for a munchkin who meets every condition named."""

    race: str | None = None
    class_: str | None = field(default=None, name="class")
    min_level: Level = 1
    max_level: Level = TOP_LEVEL


class Modifying(Modifiers, frozen=True, kw_only=True, cache_hash=True):
    """A card or room that can modify a munchkin."""

    id: str
    name: Text | None = None
    text: Text | None = None
    conditional: tuple[Conditional, ...] = ()

    @property
    def modifies(self) -> bool:
        return bool(self.conditional) or any(_all_modifiers(self))


class Item(Modifying, frozen=True, kw_only=True):
    """A treasure: equipment if it has a slot, and otherwise something to play."""

    copies: Count = 1
    value: Amount = 0
    slot: Slot | None = None
    big: bool = False
    only: str | None = None
    effects: tuple[Effect, ...] = ()
    once: bool = True
    when: When = "any"


class Ability(Modifying, frozen=True, kw_only=True):
    kind: Literal["race", "class", "curse", "special"]
    copies: Count = 1
    effects: tuple[Effect, ...] = ()
    when: When = "any"
    power: tuple[Effect, ...] = ()
    power_uses: Count = 1


Card = Item | Ability
"""What a player can hold."""


class MonsterCard(Value, frozen=True, kw_only=True):
    id: str
    name: Text | None = None
    text: Text | None = None
    level: Annotated[int, Meta(ge=1, le=limits.NUMBER)]
    levels: Count = 1
    treasures: Count = 1
    dice: Count = 1
    speed: Speed = "normal"
    bad: tuple[Effect, ...] = ()


class Arrows(Value, frozen=True):
    red: Direction | None = None
    blue: Direction | None = None
    green: Direction | None = None
    yellow: Direction | None = None
    orange: Direction | None = None
    purple: Direction | None = None


class Deal(Value, frozen=True, kw_only=True):
    id: str
    name: Text | None = None
    text: Text | None = None
    price: Amount = 0
    effects: tuple[Effect, ...] = ()


class RoomCard(Modifying, frozen=True, kw_only=True):
    arrows: Arrows | None = None
    monster_dice: SignedCount = 0
    buys_items: bool = False
    deals: tuple[Deal, ...] = ()
    enter: tuple[Effect, ...] = ()


Definition = Item | Ability | MonsterCard | RoomCard
