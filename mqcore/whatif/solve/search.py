"""The chance of the goal with best play, as bounds that meet where the search finishes."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from mqcore.model.words import Seat
from mqcore.whatif.solve.dice import Dice
from mqcore.whatif.solve.moves import FAR_FETCHED, PLAIN, Move
from mqcore.whatif.solve.positions import Position, Positions
from mqcore.whatif.solve.work import OutOfWork

ZERO, ONE = Fraction(0), Fraction(1)
DEEPEST: Final = 1000
"""Positions on one line of play."""
ALL: Final = 1_000_000
"""Free actions on one line of play, for a search that leaves none out."""
_ROUNDING: Final = 1 + 1e-9
"""Floats only tell when a move is not worth more search, and with this they never do so too soon."""


class Limits(NamedTuple):
    """What a pass leaves out counts as unknown."""

    free: int
    """The most actions on any line, not counting answers and decisive ones."""
    tier: int


WHOLE: Final = Limits(ALL, FAR_FETCHED)


class Bounds(NamedTuple):
    """Where they meet they are one object, which saves comparing fractions."""

    low: Fraction
    high: Fraction


NEVER, SURE, UNKNOWN = Bounds(ZERO, ZERO), Bounds(ONE, ONE), Bounds(ZERO, ONE)

Moment = tuple[Position, Dice | None]


def _bounds(low: Fraction, high: Fraction) -> Bounds:
    if low is high or low == high:
        return SURE if low == 1 else Bounds(low, low) if low else NEVER
    return Bounds(low, high)


def _in_order(one: Fraction, other: Fraction) -> tuple[Fraction, Fraction]:
    """To compare two of `Fraction` takes many times as long."""
    if one is other or one is ZERO or other is ONE:
        return one, other
    if other is ZERO or one is ONE or one.numerator * other.denominator > other.numerator * one.denominator:
        return other, one
    return one, other


def within(one: Bounds, other: Bounds) -> Bounds:
    return _bounds(max(one.low, other.low), min(one.high, other.high))


def _better(is_for: bool, one: Bounds | None, other: Bounds | None) -> Bounds | None:
    """None is a move that may not be made."""
    if one is None or other is None or one is other:
        return one or other
    low = _in_order(one.low, other.low)[is_for]
    is_exact = one.low is one.high and other.low is other.high
    high = low if is_exact else _in_order(one.high, other.high)[is_for]
    for each in (one, other):
        if low is each.low and high is each.high:
            return each
    return _bounds(low, high)


class Search:
    """Depth first. Free actions that go round in a circle are found as Tarjan finds strong components."""

    def __init__(self, positions: Positions) -> None:
        self._positions, self._is_for = positions, positions.question.is_for
        self._known: dict[Moment, Bounds] = {}
        self._tried: dict[Moment, int] = {}
        """With how many free actions each has been searched in this pass."""
        self._line: dict[Moment, int] = {}
        """The moments on the way here, each with its number."""
        self._circling: dict[Moment, tuple[Bounds | None, int]] = {}
        """Those that are searched but lead back into the line, each with the number that it leads back to."""
        self._count = self._run = self._back = 0
        """`_run` is the first number since chance or a decisive action, and `_back` the least led back to."""
        self._barred: Moment | None = None
        self._free, self._tier = WHOLE
        self.has_met_chance_cycle = False
        self._of_fights = positions.of_fights and Search(positions.of_fights)

    def known(self, moment: Moment) -> Bounds:
        """With no more search than it takes to roll and resolve."""
        return self.of(moment, Limits(0, PLAIN))

    def at_least(self, other: Position, dice: Dice | None) -> Fraction:
        """With plain plays, from a position of another search."""
        position = self._positions.at(other.state, other.progress)
        if type(position) is not Position:
            return ONE if position else ZERO
        moment = position, dice and self._positions.cup.after(dice, (), position.faces)
        if moment not in self._known:
            self.of(moment, Limits(ALL, PLAIN))
        return self._known.get(moment, SURE if position.wins(moment[1]) else UNKNOWN).low

    def of(self, moment: Moment, limits: Limits) -> Bounds:
        """One pass."""
        self._begin(limits, None)
        return self._visit(moment, is_fresh=True) or UNKNOWN

    def after(
        self, moment: Moment, move: Move | None, limits: Limits, barred: Moment | None = None
    ) -> Bounds:
        """Likewise, if all that the goal's side does here is this move, or nothing. Rivals may still step in.

        Free actions may not lead from it straight back to the `barred` moment.
        """
        self._begin(limits, barred)
        if barred:
            self._line[barred] = self._run = self._count
        position, moves = moment[0], moment[0].moves or {}
        waiting, *_ = seats = [*moves]
        seat = move.action.seat if move else waiting
        rivals = [other for other in self._others(position, seat) if not self._is_for(other)]
        if move is None:
            return self._best(moment, waiting, moves[waiting], None, rivals) or UNKNOWN
        value = self._taking(moment, move, None, rivals)
        for other in seats[: seats.index(seat)] if value else ():
            if not self._is_for(other):
                rest = None if other == waiting else self._others(position, other)
                value = self._best(moment, other, moves[other], value, rest)
        return value or UNKNOWN

    def _begin(self, limits: Limits, barred: Moment | None) -> None:
        (self._free, self._tier), self._barred, self.has_met_chance_cycle = limits, barred, False
        self._count += 1
        self._run = self._back = self._count
        for kept in (self._tried, self._line, self._circling):
            kept.clear()

    def _visit(self, moment: Moment, is_fresh: bool) -> Bounds | None:
        """None if free actions have already been there."""
        position, dice = moment
        if position.wins(dice):
            return SURE
        known = self._known.get(moment, UNKNOWN)
        is_alone = not self._positions.question.rivals
        number = self._line.get(moment)
        value = None
        if number is None and moment in self._circling:
            value, number = self._circling[moment]
        if number is not None:
            if not is_fresh and number >= self._run:
                self._back, position.is_in_cycle = min(self._back, number), True
                return value
            self.has_met_chance_cycle = True
            return known
        # On a circle, what may still be done hangs on the way there, unless all can be had from anywhere.
        is_bound = not is_fresh and (not is_alone or self._line.get(self._barred) == self._run)  # type: ignore[arg-type]
        if is_bound and position.is_in_cycle:
            known = UNKNOWN
        elif known.low is known.high or self._tried.get(moment, -1) >= self._free:
            return known
        if self._of_fights and position.state.fight and not position.state.choice:
            # To win this fight is one way to win in the turn, and much less matters to that.
            known = within(known, Bounds(self._of_fights.at_least(position, dice), ONE))
            if known is SURE or self._tier < FAR_FETCHED:
                return known
        if len(self._line) >= DEEPEST:
            return known
        try:
            self._positions.work.spend(1)
            moves = self._positions.moves(position)
        except OutOfWork:
            return known
        self._count += 1
        number = self._line[moment] = self._count
        run, back, circling = self._run, self._back, len(self._circling)
        self._run, self._back = number if is_fresh else run, number
        value = self._choosing(moment, moves)
        del self._line[moment]
        leads_to = self._back
        self._run, self._back = run, min(back, leads_to)
        if leads_to < number:
            position.is_in_cycle = True
            if is_alone:
                self._circling[moment] = value, leads_to
            return value
        value = value or UNKNOWN
        value = value if known is UNKNOWN else within(value, known)
        while len(self._circling) > circling:
            other, _ = self._circling.popitem()
            self._known[other], self._tried[other] = value, self._free
        self._known[moment], self._tried[moment] = value, self._free
        return value

    def _choosing(self, moment: Moment, moves: dict[Seat, list[Move]]) -> Bounds | None:
        """The seat that is waited on takes a free action, or says what it means to do next."""
        seat, *others = moves
        return self._best(moment, seat, moves[seat], None, others)

    def _best(
        self,
        moment: Moment,
        seat: Seat,
        moves: Iterable[Move],
        best: Bounds | None,
        others: Sequence[Seat] | None,
    ) -> Bounds | None:
        """`others` may step in before a decisive move. If None, no such move may be made."""
        is_for = self._is_for(seat)
        enough = SURE if is_for else NEVER
        for move in moves:
            if best is enough:
                break
            if move.turns is not None and moment[1] and move.turns != moment[1].to_turn[is_for]:
                continue
            if others is not None or not move.is_decisive:
                best = _better(is_for, best, self._taking(moment, move, best, others or ()))
        return best

    def _taking(
        self, moment: Moment, move: Move, rival: Bounds | None, others: Sequence[Seat]
    ) -> Bounds | None:
        """`rival` is what its seat can have without it."""
        if not (move.is_decisive and others):
            return self._outcome(moment, move, rival)
        position, value = moment[0], self._outcome(moment, move, None)
        moves = position.moves or {}
        is_stepping_in = move.action.seat != position.state.waiting
        for seat in reversed(others):
            # A helper's flight is itself a step-in. The rest may step in before it, but not by another.
            rest = None if is_stepping_in else self._others(position, seat)
            value = self._best(moment, seat, moves[seat], value, rest)
        return value

    def _others(self, position: Position, seat: Seat) -> list[Seat]:
        return [other for other in position.state.seats_from(seat)[1:] if other in (position.moves or ())]

    def _outcome(self, moment: Moment, move: Move, rival: Bounds | None) -> Bounds | None:
        position, dice = moment
        action, choice = move.action, position.state.choice
        is_free = not (move.is_decisive or choice)
        if (is_free and not self._free) or move.tier > self._tier:
            return UNKNOWN
        try:
            results = self._positions.results(position, move, dice)
        except OutOfWork:
            return UNKNOWN
        is_for = self._is_for(action.seat)
        # A choice by the other side is no part of one side's circle.
        is_fresh = (
            len(results) > 1 or move.is_decisive or (not is_for and not self._positions.question.rivals)
        )
        costs = is_free and self._free != ALL
        self._free -= costs
        values: list[Bounds] = []
        may_lose = None
        if rival and len(results) > 1 and not move.draws_unnamed:
            may_lose = _ROUNDING * _loss(rival.low if is_for else rival.high, is_for)
        lost = 0.0
        for result in results:
            to = result.to
            value: Bounds | None
            if type(to) is Position:
                value = self._visit((to, self._positions.dice_after(dice, result)), is_fresh)
            else:
                value = UNKNOWN if to is None else SURE if to else NEVER
            if value is None or len(results) == 1:
                self._free += costs
                return value
            values.append(value)
            if may_lose is not None:
                lost += float(result.chance) * _loss(value.high if is_for else value.low, is_for)
                if lost > may_lose:
                    # Whatever the rest come to, it is no better than what its seat already has.
                    values += [UNKNOWN] * (len(results) - len(values))
                    break
        self._free += costs
        if move.draws_unnamed:
            return _bounds(min([value.low for value in values]), max([value.high for value in values]))
        chances = [result.chance for result in results]
        low = _mean(chances, [value.low for value in values])
        is_exact = all(value.low is value.high for value in values)
        return _bounds(low, low if is_exact else _mean(chances, [value.high for value in values]))


def _loss(chance: Fraction, is_for: bool) -> float:
    """How far it falls short of what a side wants."""
    return (chance.denominator - chance.numerator if is_for else chance.numerator) / chance.denominator


def _mean(chances: Sequence[Fraction], values: Sequence[Fraction]) -> Fraction:
    """In whole numbers, since a `Fraction` reduces itself after each step."""
    above, below = 0, 1
    for chance, value in zip(chances, values, strict=True):
        if value is not ZERO:
            top, bottom = chance.numerator * value.numerator, chance.denominator * value.denominator
            if below % bottom:
                above, below = above * bottom + top * below, below * bottom
            else:
                above += top * (below // bottom)
    return ZERO if not above else ONE if above == below else Fraction(above, below)
