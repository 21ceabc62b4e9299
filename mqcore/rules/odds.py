"""The exact chance of winning a round."""

from bisect import bisect_left
from fractions import Fraction
from functools import lru_cache
from math import comb

from mqcore.model.state import State
from mqcore.rules.strength import beats, dice_due, side_total, sides, ties_win


def winning_chance(state: State) -> Fraction:
    """The munchkins' chance if nobody interferes: 0 or 1 once the dice lie rolled, and 0 with no fight on."""
    if state.fight is None:
        return Fraction(0)
    munchkins, monsters = sides(state)
    ours, theirs = (
        0 if state.fight.throws is not None else sum(dice_due(state, each.who) for each in side)
        for side in (munchkins, monsters)
    )
    # To win ties is as good as being one further ahead.
    return chance_to_beat(side_total(munchkins) - side_total(monsters) + ties_win(state)[0], ours, theirs)


@lru_cache(maxsize=4096)
def chance_to_beat(lead: int, our_dice: int, their_dice: int) -> Fraction:
    """The chance for munchkins who are `lead` ahead before the dice."""
    # A die that is subtracted is distributed like one that is added, less 7.
    least = lead + our_dice - 6 * their_dice
    dice = our_dice + their_dice
    losing = bisect_left(range(5 * dice + 1), True, key=lambda pips: beats(least + pips, 0))
    return 1 - Fraction(_throws_below(losing, dice), 6**dice)


def _throws_below(pips: int, dice: int) -> int:
    """How many throws come to less than `pips`, with faces counted from 0 to 5.

    By inclusion and exclusion over the dice that would show more than 5: a pack can put hundreds in a fight.
    """
    if 2 * pips > 5 * dice + 1:  # The other tail has fewer terms, and mirrors this one.
        return int(6**dice) - _throws_below(5 * dice + 1 - pips, dice)
    return sum(
        (-1 if over % 2 else 1) * comb(dice, over) * comb(left + dice, dice)
        for over, left in enumerate(range(pips - 1, -1, -6))
    )
