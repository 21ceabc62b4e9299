"""From a state and a question to the chance with best play, and the chance after each first action."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from itertools import chain, repeat
from typing import Final

from msgspec.structs import replace

from mqcore.model import actions as act
from mqcore.model import effects as fx
from mqcore.model import limits
from mqcore.model.actions import Action
from mqcore.model.cards import only_answers
from mqcore.model.errors import Doubt
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.whatif.solve.moves import PLAIN, WIDE, move_of
from mqcore.whatif.solve.plan import Planner, Stage
from mqcore.whatif.solve.positions import Position, Positions
from mqcore.whatif.solve.question import Goal, Progress, Question, Until, question_of
from mqcore.whatif.solve.reach import within_reach
from mqcore.whatif.solve.search import (
    ALL,
    DEEPEST,
    NEVER,
    ONE,
    SURE,
    UNKNOWN,
    WHOLE,
    ZERO,
    Bounds,
    Limits,
    Search,
    within,
)
from mqcore.whatif.solve.start import has_own_decks, starting_state
from mqcore.whatif.solve.work import DECIDING, Work

_PLAN_WORK: Final = 50_000
_PASSES: Final = (Limits(1, PLAIN), Limits(ALL, PLAIN), Limits(ALL, WIDE), WHOLE)
"""Short plans first: they find a sure way soon, and leave a good bound if the work runs out."""
_LAPS: Final = 60
_SECOND_SEARCH: Final = limits.SOLVE_SECOND_WORK / limits.SOLVE_WORK
"""Its work, as a share of the first's."""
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
    actions: tuple[Rated, ...] = ()
    """The best first."""
    plan: tuple[Stage, ...] = ()
    ran_out: bool = False
    """Whether more effort could narrow the bounds, or those of an action."""
    without: tuple[str, ...] = ()
    """Cards without which `low` is the exact chance, where the search with them did not finish."""
    unnamed: frozenset[str] = frozenset()
    """The decks that were drawn from, though nobody has named them."""
    is_after_fight: bool = False
    """Whether a script has played its fight out, which is most likely the one that its author means."""
    undecided: tuple[Doubt, ...] = ()
    """Why there is no ruling, if there is none. The bounds are then 0 and 1."""

    _in_repr = ("low", "high", "undecided", "actions")


def solve_state(
    state: State,
    seat: str | None = None,
    goal: Goal | str = "win",
    until: Until | None = None,
    allies: Iterable[str] = (),
    rivals: Iterable[str] = (),
    effort: float = 1,
    first: Sequence[Action] | None = None,
    names_decks: bool = True,
    on_progress: Callable[[float], None] | None = None,
) -> Solution:
    """`state` may be a view. With `first`, only those actions are rated, and no plan is made.

    Without `names_decks`, a chance counts as exact only if it is the same whichever monster or room is drawn.
    """
    question = question_of(state, seat, goal, until, allies, rivals)
    summoning = _summoning_cards(state, question) if first is None else ()
    total = (limits.SOLVE_WORK + limits.SOLVE_MORE_WORK) * effort * (1 + _SECOND_SEARCH * bool(summoning))
    work = Work(on_progress and (lambda spent: on_progress(min(1, spent / total))))
    whole = _searched(state, question, work, effort, first, names_decks)
    if whole.exact or not (summoning and whole.ran_out):
        return whole
    # Each monster that could come is a fight of its own. Without them, far less matters.
    question = replace(question, unplayed=summoning)
    return _raised(whole, _searched(state, question, work, effort * _SECOND_SEARCH, None, names_decks))


def _summoning_cards(state: State, question: Question) -> tuple[str, ...]:
    held = {card for seat in (question.seat, *question.allies) for card in state.player(seat).hand}
    cards = map(
        state.pack.card.__getitem__, sorted(held & state.pack.with_effect.get(fx.Summon, frozenset()))
    )
    return tuple(
        card.id
        for card in cards
        if card.when != "no-fight"
        and not only_answers(card)
        and fx.Summon in map(type, fx.within(card.effects))
    )


def _raised(whole: Solution, part: Solution) -> Solution:
    """What can be had without some cards can be had with them."""
    if part.low < whole.low:
        return whole
    lows = {each.action: each.low for each in part.actions}
    rated = [replace(each, low=max(each.low, lows.get(each.action, ZERO))) for each in whole.actions]
    without = part.question.unplayed if part.exact and part.low < whole.high else ()
    return replace(
        whole, low=part.low, actions=_best_first(rated, part.plan), plan=part.plan, without=without
    )


def _searched(
    state: State,
    question: Question,
    work: Work,
    effort: float,
    first: Sequence[Action] | None,
    names_decks: bool,
) -> Solution:
    start = starting_state(state)
    most, more = limits.SOLVE_WORK * effort, limits.SOLVE_MORE_WORK * effort
    positions = Positions(
        question, start, within_reach(start, question), names_decks and has_own_decks(state), work
    )
    root = positions.at(start, Progress())
    if not isinstance(root, Position):
        return Solution(*(UNKNOWN if root is None else SURE if root else NEVER), question, state)
    work.allow(DECIDING + most)
    positions.moves(root)
    search, dice = Search(positions), positions.cup.lying(start.fight, "all")
    passes = _PASSES if root.relevance else (*(Limits(free, PLAIN) for free in range(5)), *_PASSES[1:])
    actions = _first_actions(start, question) if first is None else first

    def rating(action: Action | None) -> Callable[[Limits], Bounds]:
        alone = positions.alone(start, Progress(), action)
        alone.moves, barred = root.moves, (root, dice) if type(action) in _OUTFITS else None
        tried = (move for moves in (root.moves or {}).values() for move in moves if move.action == action)
        move = next(tried, None) or move_of(action) if action else None
        return partial(search.after, (alone, dice), move, barred=barred)

    with _deep_recursion():
        (best,) = _narrowed(search, passes, [partial(search.of, (root, dice))], UNKNOWN)
        work.allow(more)
        bounds = _narrowed(search, passes, [*map(rating, actions)], within(UNKNOWN, Bounds(ZERO, best.high)))
        best = within(best, Bounds(max([each.low for each in bounds], default=ZERO), ONE))
        ran_out = work.has_run_out
        work.allow(_PLAN_WORK)
        plan = Planner(positions, search, (root, dice)).stages() if first is None else ()
    rated = [Rated(*each, action) for each, action in zip(bounds, actions, strict=True)]
    unnamed = frozenset(positions.unnamed)
    return Solution(*best, question, state, _best_first(rated, plan), plan, ran_out, unnamed=unnamed)


def _best_first(rated: Iterable[Rated], plan: tuple[Stage, ...]) -> tuple[Rated, ...]:
    planned = [stage.line.steps[0].action for stage in plan[:1]]
    return tuple(sorted(rated, key=lambda each: (-each.low, -each.high, each.action not in planned)))


def _narrowed(
    search: Search, passes: Sequence[Limits], runs: Sequence[Callable[[Limits], Bounds]], start: Bounds
) -> list[Bounds]:
    """Each pass is made for all of them before the next, so that no one takes all the work."""
    found, cycling = [start] * len(runs), set[int]()
    for lap, most in enumerate(chain(passes, repeat(WHOLE, _LAPS))):
        for at, run in enumerate(runs):
            if found[at].low is not found[at].high and (lap < len(passes) or at in cycling):
                before, found[at] = found[at], within(found[at], run(most))
                # Where chance leads back to an earlier position, each pass starts from the one before.
                goes_on = search.has_met_chance_cycle and (lap < len(passes) or found[at] != before)
                (cycling.add if goes_on else cycling.discard)(at)
    return found


def _first_actions(state: State, question: Question) -> list[Action | None]:
    assert state.waiting
    seats = filter(question.is_for, state.seats_from(state.waiting))
    actions = [action for seat in seats for action in question.actions(state, seat)]
    return [*actions] if question.is_for(state.waiting) else [None, *actions]


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """A fight in which no Health is lost has a hundred rounds. Calls within Python take no C stack."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + 12 * DEEPEST)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
