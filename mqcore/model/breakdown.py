"""The working that events show: the terms of a sum, the dice, a monster's way."""

from typing import Literal

from mqcore.model.rule import Rule
from mqcore.model.value import Value
from mqcore.model.words import D6, Direction, PathValue, Tally

TermKind = Literal[
    "level", "card", "room", "enhancer", "minimum", "boost", "die", "monster", "house", "ignored", "again"
]


class Term(Value, frozen=True):
    """One named part of a sum. `minimum` lifts a weakened monster back to level 1.

    `ignored` takes back a level or items that an option, and the card in `source`, do not let count.
    `again` is all the rest but the dice, which a boost lets count more than once.
    """

    kind: TermKind
    n: int
    source: str | None = None
    condition: str | None = None
    """What had to hold for it to count. For `ignored`, the option."""


class Finding(Value, frozen=True):
    """What a path of a condition held."""

    path: str
    value: PathValue


class Strength(Value, frozen=True):
    who: str
    terms: tuple[Term, ...]

    @property
    def total(self) -> int:
        return sum([term.n for term in self.terms])


class Throw(Value, frozen=True):
    """One munchkin's or monster's dice for a round."""

    who: str
    dice: tuple[D6, ...]
    given: Tally = 0
    """How many of the dice, from the first, were given in brackets."""


class Hop(Value, frozen=True):
    """One step of a roaming monster, and the rule that carried it."""

    direction: Direction
    room: str
    rule: Rule
