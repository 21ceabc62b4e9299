"""The exact chance of winning a round."""

from fractions import Fraction
from functools import lru_cache

from mqcore.model.state import State
from mqcore.rules.strength import beats, dice_due, side_total, sides


def winning_chance(state: State) -> Fraction:
    """The munchkins' chance if nobody interferes: 0 or 1 once the dice lie rolled, and 0 with no fight on."""
    if state.fight is None:
        return Fraction(0)
    munchkins, monsters = sides(state)
    ours, theirs = (
        0 if state.fight.throws is not None else sum(dice_due(state, each.who) for each in side)
        for side in (munchkins, monsters)
    )
    return chance_to_beat(side_total(munchkins) - side_total(monsters), ours, theirs)


@lru_cache(maxsize=4096)
def chance_to_beat(lead: int, our_dice: int, their_dice: int) -> Fraction:
    """The chance for munchkins who are `lead` ahead before the dice."""
    # A die that is subtracted is distributed like one that is added, less 7.
    least = lead + our_dice - 6 * their_dice
    ways = [1]
    for _ in range(our_dice + their_dice):
        ways = [sum(ways[max(0, total - 5) : total + 1]) for total in range(len(ways) + 5)]
    return Fraction(sum(count for pips, count in enumerate(ways) if beats(least + pips, 0)), sum(ways))
