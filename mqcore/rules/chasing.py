"""Rule flee.chase: what it takes to get away from each monster in a fight."""

from fractions import Fraction
from typing import NamedTuple

from mqcore.model.breakdown import Term
from mqcore.model.options import FleeResult
from mqcore.model.state import Player, State
from mqcore.rules.applicable import foes, option_and_source
from mqcore.rules.strength import flee_terms


class Chase(NamedTuple):
    monster: str
    result: FleeResult
    by: str | None
    """The card that sets the result or, where a die decides, the roll that is needed."""
    terms: tuple[Term, ...] = ()
    needs: int = 0

    @property
    def least_die(self) -> int:
        return self.needs - sum([term.n for term in self.terms])

    def catches(self, die: int) -> bool:
        return die < self.least_die if self.result == "roll" else self.result == "never"


def chase(state: State, player: Player, monster: str) -> Chase:
    result, by = option_and_source(state, player, "flee_result", monster)
    if result != "roll":
        return Chase(monster, result, by)
    needs, by = option_and_source(state, player, "flee_roll", monster)
    return Chase(monster, result, by, flee_terms(state, player, monster), needs)


def chases(state: State, player: Player) -> list[Chase]:
    """In joining order."""
    return [chase(state, player, monster) for monster in foes(state, player.seat)]


def escape_chance(state: State, each: list[Chase]) -> Fraction:
    """From all of them, if nobody interferes."""
    sides = state.options.flee_die
    if any(one.result == "never" for one in each):
        return Fraction(0)
    least = max([1, *(one.least_die for one in each if one.result == "roll")])
    return Fraction(max(0, sides + 1 - least), sides)
