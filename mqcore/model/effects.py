"""The effects that cards, powers, deals, rooms, triggers and Bad Stuff are built from."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from msgspec import field
from msgspec.structs import force_setattr

from mqcore.model.value import FrozenDict, Value
from mqcore.model.words import Amount, Count, HandDeck, Signed, SignedCount

CardKind = Literal["card", "head", "body", "feet", "weapon", "accessory", "item", "race", "class", "curse"]
Munchkins = Literal[
    "target", "self", "all", "others", "fighter", "munchkins", "here", "highest", "lowest", "next", "previous"
]
Who = Literal[Munchkins, "monsters", "this"]
Picker = Literal["victim", "self", "random", "best"]

Formula = str
"""In place of a number: `d6`, `all` or a path, each perhaps after a minus."""


class BaseEffect(Value, frozen=True, kw_only=True, tag_field="do", rename="kebab"):
    who: Who = "target"
    if_: str | None = field(default=None, name="if")
    else_: "Effects" = field(default=(), name="else")
    """What happens instead if the condition is false, or the effect changes nothing."""


class Hurt(BaseEffect, frozen=True, tag="hurt"):
    n: Amount | Formula = 1


class Heal(BaseEffect, frozen=True, tag="heal"):
    n: Amount | Formula = 1


class Kill(BaseEffect, frozen=True, tag="kill"):
    pass


class Levels(BaseEffect, frozen=True, tag="levels"):
    n: Signed | Formula | None = None
    to: Amount | Formula | None = None


class Gold(BaseEffect, frozen=True, tag="gold"):
    n: Signed | Formula


class Moves(BaseEffect, frozen=True, tag="moves"):
    n: SignedCount | Formula


class Draw(BaseEffect, frozen=True, tag="draw"):
    deck: HandDeck
    n: Count | Formula = 1


class PickingCards(BaseEffect, frozen=True, kw_only=True):
    """An effect that picks `n` of the cards that qualify."""

    n: Amount | Formula = 1
    with_: str | None = field(default=None, name="with")
    without: str | None = None
    min_value: Amount = 0


class Taking(PickingCards, frozen=True, kw_only=True):
    from_: Literal["table", "hand"] = field(default="table", name="from")
    pick: Picker | None = None
    by: Munchkins | None = None


class Lose(Taking, frozen=True, tag="lose"):
    what: CardKind = "card"


class Steal(Taking, frozen=True, tag="steal"):
    what: Literal[CardKind, "gold"] = "card"


class Recover(PickingCards, frozen=True, tag="recover"):
    what: CardKind = "card"


class Forfeit(BaseEffect, frozen=True, tag="forfeit"):
    n: Amount | Formula


class Boost(BaseEffect, frozen=True, tag="boost"):
    n: Signed | Formula
    tags: tuple[str, ...] = ()


class Enhance(BaseEffect, frozen=True, tag="enhance"):
    n: Signed | Formula
    treasures: SignedCount = 0
    min_treasures: Count = 0
    tags: tuple[str, ...] = ()


class SetDie(BaseEffect, frozen=True, tag="set-die"):
    pass


class Summon(BaseEffect, frozen=True, tag="summon"):
    pass


class Banish(BaseEffect, frozen=True, tag="banish"):
    loot: bool = False


class Escape(BaseEffect, frozen=True, tag="escape"):
    pass


class Move(BaseEffect, frozen=True, tag="move"):
    to: str | None = None


class Slay(BaseEffect, frozen=True, tag="slay"):
    pass


class RollTable(BaseEffect, frozen=True, tag="roll"):
    table: "Rows"
    """A row's name is a face, or a range such as `1-3`."""

    def __post_init__(self) -> None:
        force_setattr(self, "table", FrozenDict(self.table))


class ChooseRow(BaseEffect, frozen=True, tag="choose"):
    between: "Rows"

    def __post_init__(self) -> None:
        force_setattr(self, "between", FrozenDict(self.between))


class Retag(BaseEffect, frozen=True, tag="tag"):
    add: str | None = None
    remove: str | None = None


class DiscardThis(BaseEffect, frozen=True, tag="discard"):
    pass


class Cancel(BaseEffect, frozen=True, tag="cancel"):
    pass


Effect = (
    Hurt | Heal | Kill | Levels | Gold | Moves | Draw | Lose | Steal | Recover | Forfeit
    | Boost | Enhance | SetDie | Summon | Banish | Escape | Move | Slay
    | RollTable | ChooseRow | Retag | DiscardThis | Cancel
)  # fmt: skip
Effects = tuple[Effect, ...]
Rows = Mapping[str, Effects]


def rows_of(effect: Effect) -> Rows:
    """The branches of a roll or a choice."""
    return effect.table if type(effect) is RollTable else effect.between if type(effect) is ChooseRow else {}


def faces(row: str) -> list[int]:
    """The faces of a d6 that a row of a roll's table stands for."""
    first, _, last = row.partition("-")
    return [face for face in range(1, 7) if first <= str(face) <= (last or first)]


def within(effects: Iterable[Effect]) -> Iterator[Effect]:
    """These effects, and all that are nested in them."""
    for effect in effects:
        yield effect
        for inner in (effect.else_, *rows_of(effect).values()):
            yield from within(inner)
