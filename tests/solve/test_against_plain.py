"""`solve`, with all its shortcuts, beside a search that has none."""

from hypothesis import assume, given, settings

from tests.solve.comparing import check_against
from tests.solve.plain import GaveUp, Search
from tests.solve.positions import cases

LIMIT = 600 if settings().derandomize else 10_000


@given(cases())
def test_solve_agrees_with_the_plain_search(case):
    search = Search(case.state, **case.question, limit=LIMIT)
    try:
        check_against(search, case)
    except GaveUp:
        assume(False)
