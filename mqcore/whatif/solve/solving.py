"""From a state and a question to the chance with best play, and the chance after each first action."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Final

from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.errors import Doubt
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.notation.conditions import parse_condition
from mqcore.whatif.solve.moves import PLAIN, WIDE, move_of
from mqcore.whatif.solve.positions import DECIDING, Position, Positions
from mqcore.whatif.solve.question import Goal, Progress, Question, Until
from mqcore.whatif.solve.search import (
    ALL,
    DEEPEST,
    NEVER,
    SURE,
    UNKNOWN,
    WHOLE,
    Bounds,
    Limits,
    Search,
    within,
)
from mqcore.whatif.solve.start import has_own_decks, starting_state

WORK: Final = 600_000
"""For the best play. Deciding one way of one action counts 10."""
MORE_WORK: Final = 600_000
"""For the chances after the other first actions."""
_PASSES: Final = (Limits(1, PLAIN), Limits(ALL, PLAIN), Limits(ALL, WIDE), WHOLE)
"""Short plans first: they find a sure way soon, and leave a good bound if the work runs out."""
_LAPS: Final = 60
_OUTFITS: Final = (act.Equip, act.Unequip, act.Stow, act.Unstow)


class Chances(Value, frozen=True):
    low: Fraction
    high: Fraction

    @property
    def exact(self) -> bool:
        return self.low == self.high

    @property
    def chance(self) -> Fraction | None:
        """None unless the bounds meet."""
        return self.low if self.exact else None


class Rated(Chances, frozen=True):
    action: Action | None
    """None is to leave it to the others for now."""


class Solution(Chances, frozen=True, gc=True):
    question: Question
    state: State
    """Where it starts, as the viewer sees it."""
    actions: tuple[Rated, ...]
    """The best first."""
    work: int
    ran_out: bool
    """Whether more effort could narrow the bounds."""
    undecided: tuple[Doubt, ...] = ()


def solve_state(
    state: State,
    seat: Seat | None = None,
    goal: Goal | str = "win",
    until: Until | None = None,
    allies: Iterable[Seat] = (),
    rivals: Iterable[Seat] = (),
    effort: float = 1,
    first: Sequence[Action] | None = None,
    names_decks: bool = True,
    on_progress: Callable[[float], None] | None = None,
) -> Solution:
    """`state` may be a view. `first` limits which first actions are rated.

    Without `names_decks`, a chance counts as exact only if it is the same whichever monster or room is drawn.
    """
    question = _question(state, seat, goal, until, tuple(allies), tuple(rivals))
    start = starting_state(state)
    positions = Positions(question, start, names_decks and has_own_decks(state))
    positions.allowed = int(WORK * effort)
    root = positions.at(start, Progress())
    if not isinstance(root, Position):
        return Solution(
            *(UNKNOWN if root is None else SURE if root else NEVER), question, state, (), 0, False
        )
    positions.allowed += DECIDING
    positions.moves(root)
    search, dice = Search(positions), positions.cup.lying(start.fight, "all")
    with _deep_recursion():
        best = _narrowed(search, lambda free: search.of((root, dice), free))
        ran_out = positions.work + 100 > positions.allowed
        positions.allowed = positions.work + int(MORE_WORK * effort)
        rated = []
        for action in _first_actions(start, question) if first is None else first:
            alone, move = positions.alone(start, Progress(), action), action and move_of(action)
            alone.moves = root.moves
            barred = (root, dice) if type(action) in _OUTFITS else None
            bounds = _narrowed(search, lambda free: search.after((alone, dice), move, free, barred))
            rated.append(Rated(*within(bounds, Bounds(Fraction(0), best.high)), action))
    rated.sort(key=lambda each: (-each.low, -each.high))
    return Solution(*best, question, state, tuple(rated), positions.work, ran_out)


def _narrowed(search: Search, run: Callable[[Limits], Bounds]) -> Bounds:
    bounds = UNKNOWN
    for free in _PASSES:
        if (bounds := within(bounds, run(free))).low is bounds.high:
            return bounds
    # Where chance leads back to an earlier position, each pass starts from the bounds of the one before.
    for _ in range(_LAPS):
        if not search.has_met_chance_cycle or bounds == (bounds := within(bounds, run(WHOLE))):
            break
    return bounds


def _first_actions(state: State, question: Question) -> list[Action | None]:
    assert state.waiting
    seats = filter(question.is_for, state.seats_from(state.waiting))
    actions = [action for seat in seats for action in question.actions(state, seat)]
    return [*actions] if question.is_for(state.waiting) else [None, *actions]


def _question(
    state: State,
    seat: Seat | None,
    goal: Goal | str,
    until: Until | None,
    allies: tuple[Seat, ...],
    rivals: tuple[Seat, ...],
) -> Question:
    seat = seat or state.waiting or state.turn.active
    aim: Goal = (
        "win" if goal == "win" else "survive" if goal == "survive" else parse_condition(str(goal), state)
    )
    return Question(seat, aim, until or ("fight" if state.fight else "turn"), allies, rivals)


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """A fight in which no Health is lost has a hundred rounds. Calls within Python take no C stack."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + 12 * DEEPEST)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
