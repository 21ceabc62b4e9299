"""The best play as a person could follow it: a stage for each round, which forks where the dice fall."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from typing import Final, NamedTuple

from msgspec.structs import replace

from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.choices import ANSWERING, About
from mqcore.model.words import NONE
from mqcore.rules.odds import winning_chance
from mqcore.rules.strength import lead, ties_win
from mqcore.whatif.solve.dice import Dice
from mqcore.whatif.solve.moves import FAR_FETCHED, PLAIN, Move, Result, Rolled, move_of
from mqcore.whatif.solve.positions import Position, Positions, foes
from mqcore.whatif.solve.search import Limits, Moment, Search
from mqcore.whatif.solve.work import OutOfWork

_ROUNDS: Final = 12
_STAGES: Final = 3
_STEPS: Final = 12
"""On one line of a round."""
_FORKS: Final = 8
"""Of one roll. The worst throws are left out."""
_LAST_CHOICES: Final = 3
_ENDING: Final = (act.Roll, act.Resolve, act.Flee)
_PLAYS: Final = (act.PlayCard, act.UsePower, act.UseCard)


class Step(NamedTuple):
    action: Action
    turns_best: bool = False
    """Whether it turns whichever die gains most, so that its target and face are left out."""
    about: About | None = None
    """What it answers, if it is a choice."""


class Short(NamedTuple):
    """By how much a roll falls short of winning, from the least to the most. None is no limit."""

    now: tuple[int | None, int | None]
    turned: tuple[int | None, int | None] = (None, None)
    """If one die were turned as well as it can be."""
    whose: str | None = None
    """That die, where no other can be turned."""


class Line(NamedTuple):
    steps: tuple[Step, ...] = ()
    forks: tuple[tuple[Short | Rolled | None, "Line"], ...] = ()
    """The first that fits is taken, and None fits all."""
    is_cut: bool = False
    """Whether the plan says no more, though there is more to do."""
    is_lost: bool = False
    """Of one with no steps, whether the goal is out of reach."""


class Stage(NamedTuple):
    healths: tuple[int, ...]
    """The seat's, in each of the rounds that go alike."""
    line: Line


class _Throw(NamedTuple):
    short: int
    turned: int
    line: Line


_Path = tuple[tuple[Moment, Move], ...]
_UNTOLD: Final = None, Line(is_cut=True)


class Planner:
    """It follows what a search has found. Rivals are taken to pass, though each choice allows for them."""

    def __init__(self, positions: Positions, search: Search, root: Moment) -> None:
        self._positions, self._search, self._root = positions, search, root
        self._question = positions.question
        self._ends: dict[Position, int] = {}
        """Where the next round may start, with the fewest steps that lead there."""
        self._next: Position | None = None

    def stages(self) -> tuple[Stage, ...]:
        """Each round is the one that follows if the least has been spent in the one before."""
        stages, moment, past = list[Stage](), self._root, set[Position]()
        while len(past) < _ROUNDS and moment[0] not in past:
            past.add(moment[0])
            self._ends, self._next = {}, None
            line = self._line(moment, 0)
            if self._ends:
                self._next = min(self._ends, key=self._ends.__getitem__)
                line = self._line(moment, 0)
            if not line.steps:
                break
            before = stages.pop().healths if stages and stages[-1].line == line else ()
            healths = (*before, moment[0].state.player(self._question.seat).health)
            if len(stages) == _STAGES:
                return (*stages, Stage(healths, Line(is_cut=True)))
            stages.append(Stage(healths, line))
            moment = self._next or moment[0], None
        return tuple(stages)

    def _line(self, moment: Moment, depth: int) -> Line:
        low, high = self._search.known(moment)
        try:
            path = self._path(moment, low) if low and depth < _STEPS else ()
        except OutOfWork:
            path = ()
        if not path:
            return Line(is_cut=bool(high), is_lost=not high)
        return self._along(path, low, depth)

    def _along(self, path: _Path, low: Fraction, depth: int) -> Line:
        (moment, move), ends = path[-1], {**self._ends}
        steps, results = tuple([self._step(*each) for each in path]), self._results(moment, move)
        is_cast = any(type(each.to) is Position and each.to.state.die for each in results)
        if type(move.action) is act.Resolve or (type(move.action) is act.Flee and not is_cast):
            return Line(steps, is_cut=self._is_cut(results, depth + len(path)))
        lines = [self._going_on(moment, each, depth + len(path)) for each in results]
        if is_same := len(set(lines)) == 1:
            line = Line(steps + lines[0].steps, *lines[0][1:3])
        else:
            line = Line(steps, forks := self._forks(results, lines), is_cut=not forks)
        if type(move.action) is act.Roll and (is_same or _has_untold_throws(line)):
            # To see the dice first is no help if they change nothing, or if the plan cannot say what they do.
            own_ends = self._ends
            with suppress(OutOfWork):
                for play in self._playable_first(moment, lines, low):
                    self._ends = {**ends}
                    sooner = self._along((*path[:-1], (moment, play)), low, depth)
                    if _has_untold_throws(sooner) <= (is_same and _has_untold_throws(line)):
                        return sooner
            self._ends = own_ends
        return line

    def _playable_first(self, moment: Moment, lines: Sequence[Line], low: Fraction) -> Iterator[Move]:
        """The plays with which these lines after a roll begin, and which do as well before it."""
        for action in dict.fromkeys(step.action for line in lines for step in line.steps[:1]):
            # The position's own moves leave out what can wait for the dice.
            if (
                isinstance(action, _PLAYS)
                and action in self._question.actions(moment[0].state, action.seat)
                and self._keeps(moment, move := move_of(action), low)
            ):
                yield move

    def _path(self, start: Moment, low: Fraction) -> _Path:
        """The fewest plays that keep the chance, up to the next roll or the round's end. A sure end wins."""
        first: _Path = ()
        idle: _Path = ()
        seen, queue = {start}, deque([(start, first)])
        while queue:
            moment, path = queue.popleft()
            for move in self._moves(moment, low):
                if first and not self._may_be_quicker(moment, move, first):
                    continue
                # With nobody to step in, a line that surely ends well needs no other proof.
                if (self._question.rivals or not first) and not self._keeps(moment, move, low):
                    continue
                if self._ends_surely(moment, move):
                    return (*path, (moment, move))
                result, *others = self._results(moment, move)
                if type(move.action) is act.Roll and not (
                    self._question.needs_win or winning_chance(moment[0].state)
                ):
                    # To lose a round may cost the goal nothing, but nobody would choose to.
                    idle = idle or (*path, (moment, move))
                elif others or type(move.action) in _ENDING or not (after := self._after(moment, result)):
                    first = first or (*path, (moment, move))
                    if low < 1:
                        return first
                elif after not in seen and not (idle and move.tier == FAR_FETCHED):
                    seen.add(after)
                    is_free = move.is_decisive or (moment[0].state.choice and not _spends(moment, move))
                    (queue.appendleft if is_free else queue.append)((after, (*path, (moment, move))))
        return first or idle

    def _ends_surely(self, moment: Moment, move: Move) -> bool:
        return all(map(self._is_reached, self._results(moment, move)))

    def _is_reached(self, result: Result, choices: int = _LAST_CHOICES) -> bool:
        """Also where the monsters are gone and any answer will do, as to a card that the kill has drawn."""
        to = result.to
        if type(to) is not Position or not (to.state.choice and choices) or foes(to.state):
            return to is True
        try:
            return all(
                self._is_reached(each, choices - 1)
                for move in chain(*self._positions.moves(to).values())
                for each in self._results((to, None), move)
            )
        except OutOfWork:
            return False

    def _may_be_quicker(self, moment: Moment, move: Move, sure: _Path) -> bool:
        """Beside a way that is sure already, only what is plain is worth the search."""
        is_roll = type(sure[-1][1].action) is act.Roll
        return move.tier == PLAIN and (not is_roll or self._ends_surely(moment, move))

    def _keeps(self, moment: Moment, move: Move, low: Fraction) -> bool:
        limits = Limits(0 if move.is_decisive and not self._question.rivals else 1, FAR_FETCHED)
        return (
            not self._question.is_for(move.action.seat) or self._search.after(moment, move, limits).low >= low
        )

    def _moves(self, moment: Moment, low: Fraction) -> Iterator[Move]:
        """Another side's move comes where it is as good to wait for it, if there is no doubt what it is."""
        moves, is_for = self._positions.moves(moment[0]), self._question.is_for
        waiting = next(iter(moves))
        if not is_for(waiting) and self._search.after(moment, None, Limits(1, FAR_FETCHED)).low >= low:
            theirs = moves[waiting]
            yield from theirs if len(theirs) == 1 else [move for move in theirs if move.is_decisive][:1]
        ours = [
            (move, self._step(moment, move).turns_best)
            for seat in moves
            if is_for(seat)
            for move in moves[seat]
        ]
        # The fewer different plays the throws lead to, the fewer forks there are.
        ours.sort(
            key=lambda each: (_spends(moment, each[0]), getattr(each[0].action, "to", 0) not in (None, 0, 6))
        )
        for move, turns_best in sorted(ours, key=lambda each: not (each[0].is_decisive or each[1])):
            if move.turns is None or turns_best or moment == self._root:
                yield move

    def _results(self, moment: Moment, move: Move) -> list[Result]:
        return self._positions.results(moment[0], move, moment[1])

    def _step(self, moment: Moment, move: Move) -> Step:
        (position, dice), action = moment, move.action
        fight = position.state.fight
        if dice and fight and moment != self._root and isinstance(action, _PLAYS):
            rollers, bare = fight.munchkins + fight.monsters, replace(action, target=None, to=None)
            aims = {(who, 6 if who in fight.munchkins else 1): at for at, who in enumerate(rollers)}
            if aims.get(_aim(action)) == dice.to_turn[True] and (
                position.faces == "gains" or self._serves_on_any_best(moment, dice, bare, aims)
            ):
                return Step(bare, turns_best=True)
        return Step(action, about=getattr(position.state.choice, "about", None))

    def _serves_on_any_best(
        self, moment: Moment, dice: Dice, bare: Action, aims: dict[tuple[str, int], int]
    ) -> bool:
        """A card may be unable to turn some dice, or may do otherwise on another that gains as much."""
        twins = {
            aims[_aim(action)]: move
            for move in self._positions.moves(moment[0])[bare.seat]
            if isinstance(action := move.action, _PLAYS)
            and _aim(action) in aims
            and replace(action, target=None, to=None) == bare
        }
        best, low = dice.to_turn[True], self._search.known(moment).low
        return all(
            at in twins and (_gain(dice, at) < _gain(dice, best) or self._keeps(moment, twins[at], low))
            for at, throw in enumerate(dice.throws)
            if throw.dice and at != best
        )

    def _after(self, moment: Moment, result: Result) -> Moment | None:
        if type(result.to) is not Position or not result.is_true:
            return None
        return result.to, self._positions.dice_after(moment[1], result)

    def _is_cut(self, results: Sequence[Result], depth: int) -> bool:
        """Whether a round or a flight may leave more to do than the next stage tells."""
        going = [
            each
            for each in results
            if type(each.to) is not bool
            and (each.to is None or (self._search.known((each.to, None)).high and not self._is_reached(each)))
        ]
        if len(going) == 1 and type(end := going[0].to) is Position and going[0].is_true:
            self._ends[end] = min(depth, self._ends.get(end, depth))
            return end is not self._next
        return bool(going)

    def _going_on(self, moment: Moment, result: Result, depth: int) -> Line:
        if self._is_reached(result):
            return Line()
        after = self._after(moment, result)
        if after and (result.rolled or result.dice or result.chance == 1):
            line, fight = self._line(after, depth), after[0].state.fight
            # Where nothing can help, the round is still to be resolved.
            return (
                Line((Step(act.Resolve(fight.munchkins[0])),))
                if result.dice and fight and line.is_lost and not after[0].state.choice
                else line
            )
        return Line(is_cut=type(result.to) is not bool, is_lost=result.to is False)

    def _forks(
        self, results: Sequence[Result], lines: Sequence[Line]
    ) -> tuple[tuple[Short | Rolled | None, Line], ...]:
        whose = self._only_turnable(results)
        throws = [
            self._throw(result.to, result.dice, line, whose)
            for result, line in zip(results, lines, strict=True)
            if result.dice and type(result.to) is Position
        ]
        forks = tuple(_by_shortfall(throws, whose)) if len(throws) == len(results) else ()
        rolls = [result.rolled for result in results if result.rolled]
        # A round's die is told by its face only where the shortfall does not tell enough.
        if len(rolls) < len(results) or (rolls[0].purpose == "fight" and forks and forks[-1] != _UNTOLD):
            return forks
        cues: dict[Line, Rolled] = {}
        for rolled, line in zip(rolls, lines, strict=True):
            cues[line] = rolled._replace(faces=rolled.faces + cues.get(line, ("", ()))[1])
        return tuple([(cue, line) for line, cue in cues.items()])

    def _only_turnable(self, results: Sequence[Result]) -> str | None:
        """Who has rolled the one die of several that the goal's side can turn, if it is so."""
        positions = [each.to for each in results if type(each.to) is Position]
        aimed = {
            _aim(move.action)[0]
            for position in positions
            for move in chain(*(position.moves or {}).values())
            if isinstance(move.action, _PLAYS) and move.action.to and self._question.is_for(move.action.seat)
        }
        rollers = {throw.who for each in results if each.dice for throw in each.dice.throws if throw.dice}
        return aimed.pop() if len(aimed) == 1 and aimed < rollers else None

    def _throw(self, position: Position, dice: Dice, line: Line, whose: str | None) -> _Throw:
        # A bonus may hang on a face.
        ahead = (
            lead(position.state) if position.faces == "each" else self._positions.lead(position) + dice.margin
        )
        short = 1 - ties_win(position.state)[0] - ahead
        at = next((at for at, throw in enumerate(dice.throws) if throw.who == whose), dice.to_turn[True])
        return _Throw(short, short - (_gain(dice, at) if position.faces != "none" else 0), line)


def _spends(moment: Moment, move: Move) -> bool:
    """Whether it answers with a card or use, though it could decline to."""
    is_asked = getattr(moment[0].state.choice, "about", None) in ANSWERING
    return is_asked and getattr(move.action, "answer", None) != NONE


def _aim(action: act.PlayCard | act.UsePower | act.UseCard) -> tuple[str, int]:
    return action.target or action.seat, action.to or 0


def _gain(dice: Dice, at: int) -> int:
    """By turning the first die of this throw."""
    return sum([6 - die if at < dice.ours else die - 1 for die in dice.throws[at].dice[:1]])


def _has_untold_throws(line: Line) -> bool:
    if line.forks:
        return line.forks[-1] == _UNTOLD or any(_has_untold_throws(then) for _, then in line.forks)
    return line.is_cut and all(type(step.action) is not act.Resolve for step in line.steps)


def _by_shortfall(throws: list[_Throw], whose: str | None) -> Iterator[tuple[Short | None, Line]]:
    """Each fork takes as many throws as it can, from the best roll down. To play nothing comes last."""
    plain = [each for each in throws if _plays_nothing(each.line)]
    left = sorted([each for each in throws if not _plays_nothing(each.line)], key=lambda each: each[:2])
    worst, untold, forks = max(each.short for each in throws), list[_Throw](), 0
    while left and forks < _FORKS:
        own = [each for each in left if each.line == left[0].line]
        others = [each for each in left if each.line != left[0].line] + plain + untold
        cues = (cue for count in range(len(own), 0, -1) for cue in _cues(own[:count], worst))
        if cue := next((cue for cue in cues if not any(_fits(each, cue) for each in others)), None):
            yield cue._replace(whose=whose), left[0].line
            left, forks = [each for each in left if not _fits(each, cue)], forks + 1
        else:
            untold.append(left.pop(0))
    if plain and not (left or untold):
        yield None, plain[0].line
    elif left or untold:
        yield from (
            [(Short((None, 0)), plain[0].line)]
            if plain and all(each.short > 0 for each in left + untold)
            else ()
        )
        yield _UNTOLD


def _plays_nothing(line: Line) -> bool:
    return [type(step.action) for step in line.steps] == [act.Resolve] and not line.is_cut


def _cues(own: list[_Throw], worst: int) -> Iterator[Short]:
    """The simplest first."""
    shorts, turned = [each.short for each in own], [each.turned for each in own]
    now = min(shorts), None if min(shorts) < max(shorts) == worst else max(shorts)
    yield Short(now)
    yield Short((1, None), (None, max(0, *turned))) if min(shorts) > 0 else Short(now)
    yield Short(now, (None, max(0, *turned)))
    yield Short(now, (min(turned), max(turned)))


def _fits(throw: _Throw, cue: Short) -> bool:
    return all(
        (least is None or least <= n) and (most is None or n <= most)
        for n, (least, most) in zip(throw[:2], cue[:2], strict=True)
    )
