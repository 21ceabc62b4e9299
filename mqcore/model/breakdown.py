"""The working that events show: the terms of a sum, the dice, a monster's way."""

from typing import Literal

from mqcore.model.rule import Rule
from mqcore.model.value import Value
from mqcore.model.words import D6, Direction, Tally


class Term(Value, frozen=True):
    """One named part of a sum. `minimum` lifts a weakened monster back to level 1."""

    kind: Literal["level", "card", "room", "enhancer", "minimum", "boost", "die"]
    n: int
    source: str | None = None


class Strength(Value, frozen=True):
    who: str
    terms: tuple[Term, ...]

    @property
    def total(self) -> int:
        return sum(term.n for term in self.terms)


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
