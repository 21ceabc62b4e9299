"""A round's dice, as one throw for all that come to the same."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mqcore.model.breakdown import Throw
from mqcore.model.state import Fight, State
from mqcore.reducers.fights import turned
from mqcore.reducers.parts import fight_of
from mqcore.whatif.ways import Fallen, pooled

Faces = Literal["none", "gains", "all", "each"]
"""What matters besides the margin: nothing, the gain by turning each first die, each first face, or all."""
Turning = tuple[int, int]
"""The place of a throw whose first die is turned, and to what."""


class Dice(Struct, eq=False):
    throws: tuple[Throw, ...]
    ours: int
    """How many of the throws, from the first, are the munchkins'."""
    margin: int
    to_turn: tuple[int, int]
    """The throw that the monsters' friends gain most by turning, and that for the munchkins'."""
    after: dict[tuple[tuple[Turning, ...], Faces], "Dice"] = {}


class Cup:
    """Gives the same object for throws that come to the same. `by_side`, each side's sum matters."""

    def __init__(self, by_side: bool) -> None:
        self._by_side = by_side
        self._dice: dict[Hashable, Dice] = {}

    def lying(self, fight: Fight | None, faces: Faces) -> Dice | None:
        if fight is None or fight.throws is None:
            return None
        return self._of(fight.throws, len(fight.munchkins), faces)

    def after(self, dice: Dice, turnings: tuple[Turning, ...], faces: Faces) -> Dice:
        if (found := dice.after.get((turnings, faces))) is None:
            throws = [*dice.throws]
            for at, face in turnings:
                throws[at] = turned(throws[at], face)
            found = dice.after[turnings, faces] = self._of(tuple(throws), dice.ours, faces)
        return found

    def rolls(self, fight: Fight, fallen: Sequence[Fallen], faces: Faces) -> Iterator[tuple[Fraction, Dice]]:
        """Every way that the dice which lie in this fight could have fallen."""
        turnable = fight.munchkins + fight.monsters if faces == "all" else ()
        for chance, values in (
            _by_gains(fallen)
            if faces == "gains"
            else (each[:2] for each in pooled(fallen, turnable, self._by_side))
        ):
            each = iter(values)
            throws = [replace(old, dice=tuple([next(each) for _ in old.dice])) for old in fight.throws or ()]
            yield chance, self._of(tuple(throws), len(fight.munchkins), faces)

    def _of(self, throws: tuple[Throw, ...], ours: int, faces: Faces) -> Dice:
        sums = [sum(throw.dice) for throw in throws]
        margin = sum(sums[:ours]) - sum(sums[ours:])
        gains = {
            at: 6 - each.dice[0] if at < ours else each.dice[0] - 1
            for at, each in enumerate(throws)
            if each.dice
        }
        told: Iterable[object] = (
            () if faces == "none" else sorted(gains.values()) if faces == "gains" else gains.values()
        )
        told = [throw.dice for throw in throws] if faces == "each" else told
        key = margin, ours, len(throws), tuple(gains), faces, tuple(told), sum(sums) if self._by_side else 0
        if key not in self._dice:
            by_gain = sorted(gains, key=gains.__getitem__) or [0]
            self._dice[key] = Dice(throws, ours, margin, (by_gain[0], by_gain[-1]))
        return self._dice[key]


def _by_gains(fallen: Sequence[Fallen]) -> Iterator[tuple[Fraction, Sequence[int]]]:
    """It makes no odds which roller's first die falls short of its best by which amount."""
    is_first = [at == 0 or fallen[at - 1].need.who != die.need.who for at, die in enumerate(fallen)]
    rest = [*pooled([die for die, first in zip(fallen, is_first, strict=True) if not first])]
    count = is_first.count(True)
    for gains in combinations_with_replacement(range(6), count):
        orders = factorial(count) // prod(map(factorial, Counter(gains).values()))
        for throws in rest:
            firsts, others = iter(gains), iter(throws.faces)
            yield (
                throws.chance * Fraction(orders, 6**count),
                [
                    next(others)
                    if not first
                    else 1 + next(firsts)
                    if die.need.kind == "monster-die"
                    else 6 - next(firsts)
                    for die, first in zip(fallen, is_first, strict=True)
                ],
            )


def with_dice(state: State, dice: Dice) -> State:
    fight = fight_of(state)
    rollers = fight.munchkins + fight.monsters
    throws = tuple([Throw(who, throw.dice) for who, throw in zip(rollers, dice.throws, strict=True)])
    return replace(state, fight=replace(fight, throws=throws))
