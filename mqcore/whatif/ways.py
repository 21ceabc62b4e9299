"""Every way that an action's chance could fall, each with its exact chance."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from math import prod
from typing import NamedTuple, TypeVar

from mqcore.model.actions import Given
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.model.words import DECKS, DRAWN, OPEN
from mqcore.rules.engine.brackets import Brackets, UnusedChance
from mqcore.rules.engine.chance import Chance, Need

Result = TypeVar("Result")
Odds = Callable[[Need, State], Mapping[int | str, int]]
"""The values to try for a need, each with its weight. With none, the seed gives it."""


def open_odds(need: Need, state: State) -> Mapping[int | str, int]:
    """All cards that are drawn face down and do nothing as they come are one value."""
    if need.kind not in DRAWN or need.kind not in DECKS:
        if not (odds := need.odds()):
            raise BadInput("impossible.no-links")
        return odds
    pile, acting = state.pile(need.kind), state.pack.triggered.get("drawn", ())
    own_ways = Counter[int | str]([card for card in need.among if card in acting] if acting else ())
    plain = len(need.among) - own_ways.total() - (pile.unseen if pile.drawable else 0)
    return {DRAWN[need.kind]: plain, **own_ways} if plain > 0 else own_ways


class Fallen(NamedTuple):
    need: Need
    value: int | str
    among: tuple[int | str, ...] = ()
    """What else was tried. Empty if the brackets gave it."""


class Throws(NamedTuple):
    """Faces for the open dice of a round, which stand for all that come to the same."""

    chance: Fraction
    faces: tuple[int, ...]
    margins: tuple[int, ...] = ()
    """By how much the munchkins' open dice beat the monsters', in the throws that it stands for."""


Pool = Callable[[Sequence[Fallen]], Sequence[Throws]]
"""Given a round's dice, of which some are open."""


class Way(Chance):
    """One way for chance to fall. `turns` says which value to take at each fork, and after them the first."""

    def __init__(
        self, odds: Odds, brackets: Brackets | None, throws: Throws | None, turns: Sequence[int]
    ) -> None:
        self._odds, self._brackets, self._turns, self.throws = odds, brackets, turns, throws
        self.begin()

    def begin(self) -> None:
        self.fallen: list[Fallen] = []
        self.unused: Given = ()
        self.forks: list[tuple[int, int]] = []
        """The turn taken at each, and how many there were to take."""
        self._weight = self._total = 1
        self._faces = iter(self.throws.faces) if self.throws else None
        if self._brackets:
            self._brackets.begin()

    def give(self, need: Need, state: State) -> int | str | None:
        value = self._brackets.take(need, state) if self._brackets else None
        if value is not None and value != OPEN:
            self.fallen.append(Fallen(need, value))
            return value
        if self._faces and need.stream == "fight":
            self.fallen.append(Fallen(need, face := next(self._faces), tuple(need.among)))
            return face
        if not (odds := self._odds(need, state)):
            return None
        turn = self._turns[len(self.forks)] if len(self.forks) < len(self._turns) else 0
        self.forks.append((turn, len(odds)))
        value = (among := tuple(odds))[turn]
        self._weight, self._total = self._weight * odds[value], self._total * sum(odds.values())
        self.fallen.append(Fallen(need, value, among))
        return value

    def peek(self, need: Need) -> int | str | None:
        return self._brackets.peek(need) if self._brackets else None

    def names_any(self, cards: Collection[str]) -> bool:
        return bool(self._brackets and self._brackets.names_any(cards))

    def check_used(self) -> None:
        """Another way may have a use for what is left over."""
        try:
            if self._brackets:
                self._brackets.check_used()
        except UnusedChance as error:
            self.unused = error.values

    @property
    def chance(self) -> Fraction:
        chance = Fraction(self._weight, self._total)
        return chance * self.throws.chance if self.throws else chance

    @property
    def breadth(self) -> int:
        """How many ways there are, if the others fork as this one does."""
        return prod([count for _, count in self.forks])

    def next_turns(self) -> list[int] | None:
        """The next way takes the next turn at the last fork that has one."""
        for at in reversed(range(len(self.forks))):
            if (turn := self.forks[at][0] + 1) < self.forks[at][1]:
                return [*(taken for taken, _ in self.forks[:at]), turn]
        return None


def every_way(
    decide: Callable[[Way], Result],
    odds: Odds = open_odds,
    brackets: Brackets | None = None,
    pool: Pool | None = None,
) -> Iterator[tuple[Way, Result]]:
    """What `decide` makes of each way. With a `pool`, a round's dice fork once, and not die by die."""
    all_throws: Sequence[Throws | None] = [None]
    if pool:
        decide(first := Way(odds, brackets, None, ()))
        dice = [fallen for fallen in first.fallen if fallen.need.stream == "fight"]
        all_throws = pool(dice) if any(die.among for die in dice) else all_throws
    for throws in all_throws:
        turns: list[int] | None = []
        while turns is not None:
            result = decide(way := Way(odds, brackets, throws, turns))
            yield way, result
            turns = way.next_turns()


def margin_of(dice: Sequence[Fallen]) -> int:
    return sum([int(die.value) * (-1 if die.need.kind == "monster-die" else 1) for die in dice])


def pooled(
    dice: Sequence[Fallen], turnable: Collection[str] = (), by_side: bool = False, by_face: bool = False
) -> Iterator[Throws]:
    """The open dice by their margin, by both sums, or not at all. A first die that may be turned is apart."""
    groups: dict[Hashable, list[int]] = {}
    signs: list[int] = []
    for at, die in enumerate(dice):
        if die.among:
            is_apart = die.need.who in turnable and (at == 0 or dice[at - 1].need.who != die.need.who)
            groups.setdefault(at if is_apart or by_face else die.need.kind if by_side else None, []).append(
                len(signs)
            )
            signs.append(-1 if die.need.kind == "monster-die" else 1)
    total = 6 ** len(signs)
    for sums in product(*[enumerate(_counts_by_pips(len(group))) for group in groups.values()]):
        faces = [0] * len(signs)
        for group, (pips, _) in zip(groups.values(), sums, strict=True):
            each, more = divmod(pips, len(group))
            for order, at in enumerate(group):
                # A die that is subtracted is distributed like one that is added, turned over.
                faces[at] = 1 + each + (order < more) if signs[at] > 0 else 6 - each - (order < more)
        margin = sum([face * sign for face, sign in zip(faces, signs, strict=True)])
        yield Throws(Fraction(prod([count for _, count in sums]), total), tuple(faces), (margin,))


@lru_cache(maxsize=64)
def _counts_by_pips(dice: int) -> list[int]:
    """How many throws come to each sum, with faces counted from 0 to 5."""
    counts = [1]
    for _ in range(dice):
        running = [0] * 6 + [*accumulate([*counts, *[0] * 5])]
        counts = [high - low for high, low in zip(running[6:], running, strict=False)]
    return counts
