"""What brings an outcome: the few routes that all the ways to it come down to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Final, NamedTuple

from mqcore.rules.engine.chance import Kind
from mqcore.scenario.verdict import Luck
from mqcore.whatif.ways import Way, margin_of

_KEPT: Final = 200
_TOLD: Final = 4


class Fork(NamedTuple):
    """One open value of a script."""

    line: int | None
    kind: Kind
    purpose: str
    who: str | None
    among: tuple[int | str, ...]
    nth: int = 0


Route = tuple[tuple[Fork, frozenset[int | str]], ...]
Routes = list[Route] | None
"""None once there are too many to keep."""


def route_of(way: Way, line: int | None) -> Route:
    """Which monster or room comes is left out, as a ruling names none."""
    route: list[tuple[Fork, frozenset[int | str]]] = []
    if way.throws:
        dice = [fallen for fallen in way.fallen if fallen.need.stream == "fight"]
        given = margin_of([die for die in dice if not die.among])
        ours, theirs = (
            sum(bool(die.among) and die.need.kind == kind for die in dice)
            for kind in ("munchkin-die", "monster-die")
        )
        among = tuple(range(given + ours - 6 * theirs, given + 6 * ours - theirs + 1))
        margins = frozenset[int | str](given + margin for margin in way.throws.margins)
        route.append((Fork(line, "munchkin-die", "fight", None, among), margins))
    so_far = Counter[object]()
    for need, value, options in way.fallen:
        if len(options) > 1 and need.stream != "fight" and need.kind not in ("monster", "room"):
            so_far[what := (need.kind, need.purpose, need.who)] += 1
            route.append((Fork(line, *what, options, so_far[what]), frozenset([value])))
    return tuple(route)


def simplified(routes: Iterable[Route]) -> Routes:
    """Routes that differ at one fork are joined, and a fork that may go any way is dropped."""
    fewer, count = list(dict.fromkeys(routes)), None
    while count != (count := sum(map(len, fewer))):
        for fork in dict.fromkeys(fork for route in fewer for fork, _ in reversed(route)):
            fewer = list(dict.fromkeys(_joined_at(fork, fewer)))
    return fewer if len(fewer) <= _KEPT else None


def _joined_at(fork: Fork, routes: list[Route]) -> Iterator[Route]:
    joined: dict[tuple[Route, Route], frozenset[int | str]] = {}
    for route in routes:
        if (at := next((at for at, (other, _) in enumerate(route) if other == fork), None)) is None:
            yield route
        else:
            rest = route[:at], route[at + 1 :]
            joined[rest] = joined.get(rest, frozenset()) | route[at][1]
    for (before, after), values in joined.items():
        yield before + after if len(values) == len(fork.among) else (*before, (fork, values), *after)


def telling(of_each: Sequence[Routes]) -> list[tuple[tuple[Luck, ...], ...]]:
    """For each outcome, its routes if they are few. Where some can lead to two outcomes, none is told."""
    kept = [routes or [] for routes in of_each]
    if sum(map(len, kept)) > _KEPT or any(
        _overlap(one, other) for ours, theirs in combinations(kept, 2) for one in ours for other in theirs
    ):
        return [() for _ in kept]
    return [tuple(map(_luck, routes)) if len(routes) <= _TOLD and all(routes) else () for routes in kept]


def _overlap(one: Route, other: Route) -> bool:
    values = dict(other)
    return all(fork not in values or not own.isdisjoint(values[fork]) for fork, own in one)


def _luck(route: Route) -> tuple[Luck, ...]:
    return tuple(
        Luck(*fork[:4], tuple(value for value in fork.among if value in values), fork.among)
        for fork, values in route
    )
