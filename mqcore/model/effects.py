"""The effects that cards, powers, deals, rooms and Bad Stuff are built from."""

from typing import Literal

from mqcore.model.value import Value
from mqcore.model.words import Amount, Count, HandDeck, Signed, SignedCount

Losable = Literal["head", "body", "feet", "weapon", "accessory", "item", "race", "class", "curse"]


class BaseEffect(Value, frozen=True, kw_only=True, tag_field="do"):
    who: Literal["target", "self", "all"] = "target"
    """Whom it acts on: the target, the card's own player, or every munchkin."""


class Hurt(BaseEffect, frozen=True, tag="hurt"):
    n: Amount = 1


class Heal(BaseEffect, frozen=True, tag="heal"):
    n: Amount = 1


class Kill(BaseEffect, frozen=True, tag="kill"):
    pass


class Levels(BaseEffect, frozen=True, tag="levels"):
    n: Signed


class Gold(BaseEffect, frozen=True, tag="gold"):
    n: Signed


class Draw(BaseEffect, frozen=True, tag="draw"):
    deck: HandDeck
    n: Count = 1


class Lose(BaseEffect, frozen=True, tag="lose"):
    what: Losable


class Forfeit(BaseEffect, frozen=True, tag="forfeit"):
    n: Amount


class Boost(BaseEffect, frozen=True, tag="boost"):
    n: Signed


class Enhance(BaseEffect, frozen=True, tag="enhance"):
    n: Signed
    treasures: SignedCount = 0


class SetDie(BaseEffect, frozen=True, tag="set-die"):
    pass


class Summon(BaseEffect, frozen=True, tag="summon"):
    pass


class Banish(BaseEffect, frozen=True, tag="banish"):
    pass


class Escape(BaseEffect, frozen=True, tag="escape"):
    pass


class Move(BaseEffect, frozen=True, tag="move"):
    pass


class Slay(BaseEffect, frozen=True, tag="slay"):
    pass


Effect = (
    Hurt | Heal | Kill | Levels | Gold | Draw | Lose | Forfeit
    | Boost | Enhance | SetDie | Summon | Banish | Escape | Move | Slay
)  # fmt: skip
