"""How many fights `solve` answers exactly and how soon, beside the tests' search that tries everything."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from random import Random
from statistics import median
from time import process_time
from typing import Final

from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row
from mqcore import Game
from mqcore.model.events import FightStarted
from mqcore.model.state import State
from mqcore.whatif.solve.solving import solve_state
from tests.solve.plain import GaveUp, Search

_SECONDS: Final = 2.0
_FIGHTS: Final = 5
"""Taken from each game."""

Solver = Callable[[State], bool]
"""Whether it found the exact chance."""


def openings(pack: str, seeds: range) -> Iterator[State]:
    """Fights from games of 2, 3 and 4 default bots, each where it first waits for a roll."""
    for number in seeds:
        game = Game.new(players=2 + number % 3, seed=f"bench-{number}", pack=pack)
        game.auto()
        fights, is_new = [], False
        for group in game.history.groups():
            is_new = is_new or any(isinstance(event, FightStarted) for event in group.events)
            if is_new and group.after.fight and not group.after.choice:
                fights.append(group.after)
                is_new = False
        yield from Random(number).sample(fights, min(_FIGHTS, len(fights)))


def _solve(state: State) -> bool:
    return solve_state(state).exact


class _Timed(Search):
    def __init__(self, state: State) -> None:
        super().__init__(state, state.waiting, until="round")
        self._deadline = process_time() + _SECONDS

    def count(self) -> None:
        if process_time() > self._deadline:
            raise GaveUp


def _plain(state: State) -> bool:
    try:
        _Timed(state).chance()
    except GaveUp:
        return False
    return True


@cache
def _times(solver: Solver, pack: str, seeds: range) -> list[tuple[float, bool]]:
    """The seconds of CPU for each fight, and whether it was solved. The rows share them."""
    times = []
    for state in openings(pack, seeds):
        start = process_time()
        is_exact = solver(state)
        times.append((process_time() - start, is_exact))
    return times


Figure = Callable[[Sequence[tuple[float, bool]]], float]


def _share(times: Sequence[tuple[float, bool]]) -> float:
    return 100 * sum(is_exact and seconds <= _SECONDS for seconds, is_exact in times) / len(times)


def _median(times: Sequence[tuple[float, bool]]) -> float:
    return 1000 * median(seconds for seconds, _ in times)


def _pair(figure: Figure, pack: str, fixtures: Fixtures) -> Pair:
    def side(solver: Solver) -> float:
        return figure(_times(solver, pack, fixtures.seeds))

    return partial(side, _solve), partial(side, _plain)


_BESIDE: Final = "the plain search of the first round alone, which stops at 2 s"
ROWS: Final = tuple(
    Row(f"solve-{pack}{name}", f"{work}, with `{pack}`", _BESIDE, unit, partial(_pair, figure, pack), 1)
    for pack in ("core", "deep")
    for name, work, unit, figure in (
        ("", "Whole fights solved exactly in 2 s of CPU", "%", _share),
        ("-median", "The median fight", "ms of CPU", _median),
    )
)
