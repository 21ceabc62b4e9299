"""What must hold of `solve` wherever the plain search finishes."""

from mqcore.languages import LANGS
from mqcore.text.solution import solution_blocks
from mqcore.whatif.solve.solving import solve_state
from tests.solve.following import Follower

TINY_EFFORTS = (0.0002, 0.003)


def check_against(search, case):
    state, chance = case.state, search.chance()
    firsts = search.first_actions() if state.waiting == case.seat else {}
    solution = solve_state(state, **case.question)
    check_bounds(solution, chance, firsts)
    assert solution.exact
    assert not solution.actions or solution.actions[0].chance == chance
    if not case.rivals:
        assert Follower(search, solution.plan).round(search.start, 0) == chance
    for lang in LANGS:
        assert [*solution_blocks(solution, lang)]
    for effort in TINY_EFFORTS:
        check_bounds(solve_state(state, **case.question, effort=effort), chance, firsts)


def check_bounds(solution, chance, firsts):
    assert solution.low <= chance <= solution.high
    assert solution.chance == (chance if solution.exact else None)
    for first in solution.actions:
        if first.action in firsts:
            assert first.low <= firsts[first.action] <= first.high, first.action
            assert first.chance in (firsts[first.action], None), first.action
