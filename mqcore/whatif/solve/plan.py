"""The best play as a person could follow it: a stage for each round, which forks where the dice fall."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Final, NamedTuple

from msgspec.structs import replace

from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.rules.strength import ties_win
from mqcore.whatif.solve.dice import Dice
from mqcore.whatif.solve.moves import FAR_FETCHED, Move, Result, Rolled
from mqcore.whatif.solve.positions import OutOfWork, Position, Positions
from mqcore.whatif.solve.search import Limits, Moment, Search

_STAGES: Final = 5
_STEPS: Final = 8
"""On one line of a stage."""
_SURE_STEPS: Final = 5
_FORKS: Final = 7
"""Of one roll. The rarest are left out."""


class Step(NamedTuple):
    action: Action
    turns_best: bool = False
    """Whether it turns whichever die gains most, so that its target and face are left out."""


class Short(NamedTuple):
    """By how much a roll falls short of winning. None is no limit."""

    least: int | None
    most: int | None
    turned: tuple[int | None, int | None] = (None, None)
    """Likewise, if one die were turned as well as it can be."""


class Fork(NamedTuple):
    cue: Short | Rolled | None
    """The first that fits is taken, and None fits all."""
    chance: Fraction
    line: "Line"


class Line(NamedTuple):
    steps: tuple[Step, ...] = ()
    forks: tuple[Fork, ...] = ()
    end: Position | bool | None = None
    """Where the next stage starts, or whether the goal is reached. With no forks, None is for the rest untold."""


class Stage(NamedTuple):
    start: Position
    line: Line


class _Throw(NamedTuple):
    short: int
    turned: int
    chance: Fraction
    line: Line


class Planner:
    """It follows what a search has found. Rivals are taken to pass, though each choice allows for them."""

    def __init__(self, positions: Positions, search: Search, root: Moment) -> None:
        self._positions, self._search, self._root = positions, search, root
        self._question = positions.question

    def stages(self) -> tuple[Stage, ...]:
        """After the first, the likeliest to be needed."""
        stages: dict[Position, Line] = {}
        due: Counter[Position] = Counter([self._root[0]])
        with suppress(OutOfWork):
            while due and len(stages) < _STAGES:
                start, chance = due.most_common(1)[0]
                stages[start] = line = self._line((start, None if stages else self._root[1]), ())
                for end, share in _ends(line):
                    due[end] += chance * share  # type: ignore[assignment]
                due = Counter({end: chance for end, chance in due.items() if end not in stages})
        return tuple([Stage(start, line) for start, line in stages.items() if line.steps])

    def _line(self, moment: Moment, past: tuple[Moment, ...]) -> Line:
        known = self._search.known(moment)
        if not known.low or len(past) >= _STEPS:
            return Line(end=None if known.high else False)
        for steps in range(1, _SURE_STEPS + 1) if known.low == 1 else ():
            if sure := self._sure(moment, steps):
                return Line(sure, end=True)
        for move in self._best(moment, known.low):
            results = self._positions.results(moment[0], move, moment[1])
            if len(results) == 1 and self._after(moment, results[0]) in past:
                continue
            step, past = self._step(moment, move), (*past, moment)
            lines = [self._going_on(moment, move, result, past) for result in results]
            if len(set(lines)) == 1:
                return lines[0]._replace(steps=(step, *lines[0].steps))
            return Line((step,), self._forks(results, lines))
        return Line()

    def _best(self, moment: Moment, low: Fraction) -> Iterator[Move]:
        """The moves that keep the chance. Another side's come where it is best to wait for them."""
        position, search = moment[0], self._search
        moves, is_for = self._positions.moves(position), self._question.is_for
        waiting = next(iter(moves))
        if not is_for(waiting) and search.after(moment, None, Limits(0, FAR_FETCHED)).low >= low:
            yield from (
                moves[waiting]
                if len(moves[waiting]) == 1
                else [m for m in moves[waiting] if m.is_decisive][:1]
            )
        ours = [move for seat in moves if is_for(seat) for move in moves[seat]]
        for move in sorted(
            ours, key=lambda each: not (each.is_decisive or self._step(moment, each).turns_best)
        ):
            is_wasted = (
                move.turns is not None and not self._step(moment, move).turns_best and moment != self._root
            )
            if (
                not is_wasted
                and search.after(moment, move, Limits(not move.is_decisive, FAR_FETCHED)).low >= low
            ):
                yield move

    def _sure(self, moment: Moment, steps: int) -> tuple[Step, ...]:
        """So many that reach the goal with no chance on the way, if any do."""
        for move in self._best(moment, Fraction(1)):
            result, *others = self._positions.results(moment[0], move, moment[1])
            if others or move.tier == FAR_FETCHED:
                continue
            if result.to is True:
                return (self._step(moment, move),)
            after = None if type(move.action) is act.Resolve else self._after(moment, result)
            if after and steps > 1 and (rest := self._sure(after, steps - 1)):
                return (self._step(moment, move), *rest)
        return ()

    def _step(self, moment: Moment, move: Move) -> Step:
        (position, dice), action = moment, move.action
        fight = position.state.fight
        if not (
            dice
            and fight
            and moment != self._root
            and isinstance(action, act.PlayCard | act.UsePower | act.UseCard)
        ):
            return Step(action)
        best = (fight.munchkins + fight.monsters)[dice.to_turn[True]]
        if (action.target or action.seat, action.to) != (best, 6 if best in fight.munchkins else 1):
            return Step(action)
        return Step(replace(action, target=None, to=None), turns_best=True)

    def _after(self, moment: Moment, result: Result) -> Moment | None:
        """None also if the position is told with another monster, which stands for the one that is there."""
        if type(result.to) is not Position:
            return None
        return (result.to, self._positions.dice_after(moment[1], result)) if result.is_true else None

    def _going_on(self, moment: Moment, move: Move, result: Result, past: tuple[Moment, ...]) -> Line:
        if not (after := self._after(moment, result)):
            return Line(end=result.to if type(result.to) is bool else None)
        if not (result.rolled or result.dice or result.chance == 1):
            return Line()
        if type(move.action) in (act.Resolve, act.Flee) and not after[1]:
            return Line(end=after[0] if self._search.known(after).high else False)
        return self._line(after, past)

    def _forks(self, results: Sequence[Result], lines: Sequence[Line]) -> tuple[Fork, ...]:
        if all(result.rolled for result in results):
            forks: dict[Line, Fork] = {}
            for result, line in zip(results, lines, strict=True):
                assert result.rolled
                cue, chance, _ = forks.get(line, (None, 0, None))
                faces = (*(cue.faces if type(cue) is Rolled else ()), *result.rolled.faces)
                forks[line] = Fork(result.rolled._replace(faces=faces), chance + result.chance, line)
            return tuple(forks.values())
        throws = [
            self._throw(result.to, result.dice, result.chance, line)
            for result, line in zip(results, lines, strict=True)
            if result.dice and type(result.to) is Position
        ]
        return _by_shortfall(throws) if len(throws) == len(results) else ()

    def _throw(self, position: Position, dice: Dice, chance: Fraction, line: Line) -> _Throw:
        short = 1 - ties_win(position.state)[0] - self._positions.lead(position) - dice.margin
        at = dice.to_turn[True]
        gain = sum([6 - die if at < dice.ours else die - 1 for die in dice.throws[at].dice[:1]])
        return _Throw(short, short - (gain if position.faces != "none" else 0), chance, line)


def _ends(line: Line) -> Iterator[tuple[Position, Fraction]]:
    if type(line.end) is Position:
        yield line.end, Fraction(1)
    for fork in line.forks:
        yield from ((end, fork.chance * chance) for end, chance in _ends(fork.line))


def _by_shortfall(throws: list[_Throw]) -> tuple[Fork, ...]:
    """Each fork takes as many throws as it can of those that are left, from the best roll down."""
    forks: list[Fork] = []
    left = sorted(throws, key=lambda each: each[:2])
    untold: list[_Throw] = []
    while left and len(forks) < _FORKS:
        line = left[0].line
        own = [each for each in left if each.line == line]
        others = [each for each in left if each.line != line] + untold
        if not others:
            forks.append(Fork(None, sum([each.chance for each in own], Fraction(0)), line))
            break
        cues = (cue for count in range(len(own), 0, -1) for cue in _cues(own[:count], throws))
        if not (cue := next((cue for cue in cues if not any(_fits(each, cue) for each in others)), None)):
            untold.append(left.pop(0))
            continue
        forks.append(Fork(cue, sum([each.chance for each in own if _fits(each, cue)], Fraction(0)), line))
        left = [each for each in left if not _fits(each, cue)]
    return tuple(forks)


def _cues(own: list[_Throw], throws: list[_Throw]) -> Iterator[Short]:
    """The simplest first. A limit that no throw passes is left off."""
    shorts, turned = [each.short for each in own], [each.turned for each in own]
    least = None if min(shorts) == min(each.short for each in throws) and min(shorts) <= 0 else min(shorts)
    most = (
        None
        if max(shorts) == max(each.short for each in throws) and least != max(shorts) and least
        else max(shorts)
    )
    yield Short(least, most)
    yield Short(least, most, (None, max(0, *turned)))
    yield Short(least, most, (min(turned), max(turned)))


def _fits(throw: _Throw, cue: Short) -> bool:
    return all(
        (least is None or least <= n) and (most is None or n <= most)
        for n, (least, most) in ((throw.short, cue[:2]), (throw.turned, cue.turned))
    )
