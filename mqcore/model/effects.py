"""The effects that cards, powers, deals, rooms, triggers and Bad Stuff are built from."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Final, Literal

from msgspec import field
from msgspec.structs import force_setattr

from mqcore.model.value import FrozenDict, Value
from mqcore.model.words import (
    Amount,
    AtLeastOne,
    Count,
    Direction,
    Face,
    HandDeck,
    LinkKind,
    Signed,
    SignedCount,
)

CardKind = Literal["card", "head", "body", "feet", "weapon", "accessory", "item", "race", "class", "curse"]
Munchkins = Literal[
    "target", "self", "all", "others", "all-but-target", "fighter", "active", "munchkins", "helpers",
    "here", "near", "highest", "lowest", "next", "previous",
]  # fmt: skip
Who = Literal[Munchkins, "monsters", "all-monsters", "this"]
Picker = Literal["victim", "self", "random", "best", "dearest"]
Lift = Literal["only", "slot", "big", "drawbacks"]

ONE: Final = ("target", "self", "fighter", "active", "next", "previous", "this")
"""The values of `who` that never name several."""
MONSTERS: Final = ("monsters", "all-monsters")
HERE: Final = "here"
"""As a room, that of `self`, unless the pack has one of that ID."""
ANYWHERE: Final = "any"
"""Likewise, whichever room on the map the card's player chooses."""
TAKEN: Final = ("taken.count", "taken.value", "taken.bonus")
"""In place of a number, what the first of a card's effects to take cards has taken."""
OWN_DIE: Final = ("self.die", "target.die")
"""In place of a number in a row of a `roll`, its die."""
AGAIN: Final = "roll"
"""As what a die is set to."""

Formula = str
"""In place of a number: `d6`, `all` or a path, each perhaps after a minus."""


class BaseEffect(Value, frozen=True, kw_only=True, tag_field="do", rename="kebab"):
    who: Who = "target"
    if_: str | None = field(default=None, name="if")
    else_: "Effects" = field(default=(), name="else")
    """What happens instead if the condition is false, or the effect changes nothing."""
    targets: AtLeastOne | None = None
    """The card's player picks one or more of those whom `who` names, up to so many."""
    per: str | None = None
    """The path of a number, by which `n` is multiplied."""


class Hurt(BaseEffect, frozen=True, tag="hurt"):
    n: Amount | Formula = 1


class Heal(BaseEffect, frozen=True, tag="heal"):
    n: Amount | Formula = 1


class Kill(BaseEffect, frozen=True, tag="kill"):
    pass


class Levels(BaseEffect, frozen=True, tag="levels"):
    n: Signed | Formula | None = None
    to: Amount | Formula | None = None
    as_kill: bool = False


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
    max_value: Amount | None = None
    total: Amount | Formula = 0
    """In place of `n`, cards are picked until their values come to this."""
    up_to: bool = False
    """Whether the picker may stop short."""


class Taking(PickingCards, frozen=True, kw_only=True):
    from_: Literal["table", "hand", "any"] = field(default="table", name="from")
    pick: Picker | None = None
    by: Munchkins | None = None


class Lose(Taking, frozen=True, tag="lose"):
    what: CardKind = "card"
    into: Literal["discards", "floor"] = "discards"


class Steal(Taking, frozen=True, tag="steal"):
    what: Literal[CardKind, "gold"] = "card"
    into: Literal["hand", "table"] = "hand"


class Recover(PickingCards, frozen=True, tag="recover"):
    what: CardKind = "card"
    pick: Literal["latest"] | None = None
    into: Literal["hand", "table"] = "hand"


class Attach(PickingCards, frozen=True, tag="attach"):
    what: CardKind = "item"
    from_: Literal["table", "any"] = field(default="table", name="from")
    lifts: tuple[Lift, ...] = ()
    pick: Literal["best", "dearest"] | None = None


class Forfeit(BaseEffect, frozen=True, tag="forfeit"):
    n: Amount | Formula


class Boost(BaseEffect, frozen=True, tag="boost"):
    n: Signed | Formula = 0
    tags: tuple[str, ...] = ()
    dice: SignedCount = 0
    flee: SignedCount = 0
    times: AtLeastOne = 1


class Enhance(BaseEffect, frozen=True, tag="enhance"):
    n: Signed | Formula = 0
    treasures: SignedCount = 0
    min_treasures: Count = 0
    tags: tuple[str, ...] = ()
    dice: SignedCount = 0
    levels: SignedCount = 0


class SetDie(BaseEffect, frozen=True, tag="set-die"):
    to: Face | Formula | None = None
    n: SignedCount | Formula | None = None
    which: Literal["first", "any", "all"] = "first"

    @property
    def asks_face(self) -> bool:
        return self.to is None and self.n is None


class Double(BaseEffect, frozen=True, tag="double"):
    pass


class Help(BaseEffect, frozen=True, tag="help"):
    instead: bool = False


class Relink(BaseEffect, frozen=True, tag="link"):
    to: LinkKind
    side: Literal[Direction, "all"] | None = None
    from_: LinkKind | tuple[LinkKind, ...] = field(default=(), name="from")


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
    back: bool = False


Effect = (
    Hurt | Heal | Kill | Levels | Gold | Moves | Draw | Lose | Steal | Recover | Forfeit
    | Boost | Enhance | SetDie | Summon | Banish | Escape | Move | Slay
    | RollTable | ChooseRow | Retag | DiscardThis | Cancel | Attach | Double | Help | Relink
)  # fmt: skip
Picking = Lose | Steal | Recover | Attach
Effects = tuple[Effect, ...]
Rows = Mapping[str, Effects]


def reaches_hand(effect: Effect) -> bool:
    """Whether what it does may hang on the cards in a hand."""
    return isinstance(effect, Taking | Attach) and effect.from_ != "table"


def asks_taken(effect: Effect) -> bool:
    """Whether it hangs on what an earlier effect took."""
    numbers = [str(getattr(effect, key, None)).lstrip("-") for key in ("n", "to", "total", "per")]
    return not {*numbers, *(effect.if_ or "").split(" ")}.isdisjoint(TAKEN)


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
