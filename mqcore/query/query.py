"""A query: comparisons joined by `and`, `or` and `not`, and the events at which it comes true."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Final

from mqcore.model.errors import BadInput
from mqcore.model.events import Event
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import BOSS, PathValue
from mqcore.query.event_fields import SHAPES, Shape, event_class, fixed_value
from mqcore.query.operands import Absent, Constant, OfEvent, OfState, Operand, Through, WithBoss
from mqcore.query.sieve import Moments, Sieve
from mqcore.rules.conditions import compare
from mqcore.rules.paths import Path


class Comparison(Value, frozen=True, gc=True):
    left: Operand
    operator: str
    right: Operand
    is_list: bool

    def holds(self, event: Event, state: State, before: State | None) -> bool:
        actual, wanted = self.left.read(event, state, before), self.right.read(event, state, before)
        if isinstance(actual, Absent) or isinstance(wanted, Absent):
            return False
        return compare(actual, self.operator, wanted, self.is_list)

    def __str__(self) -> str:
        return f"{self.left} {self.operator} {self.right}"


class Not(Value, frozen=True, gc=True):
    part: "Node"

    def holds(self, event: Event, state: State, before: State | None) -> bool:
        return not self.part.holds(event, state, before)

    def __str__(self) -> str:
        return f"not ({self.part})" if isinstance(self.part, And | Or) else f"not {self.part}"


class And(Value, frozen=True, gc=True):
    parts: tuple["Node", ...]

    def holds(self, event: Event, state: State, before: State | None) -> bool:
        for part in self.parts:  # noqa: SIM110 (a generator would cost more than the comparison)
            if not part.holds(event, state, before):
                return False
        return True

    def __str__(self) -> str:
        return " and ".join(f"({part})" if isinstance(part, Or) else str(part) for part in self.parts)


class Or(Value, frozen=True, gc=True):
    parts: tuple["Node", ...]

    def holds(self, event: Event, state: State, before: State | None) -> bool:
        for part in self.parts:  # noqa: SIM110
            if part.holds(event, state, before):
                return True
        return False

    def __str__(self) -> str:
        return " or ".join(map(str, self.parts))


Node = Comparison | Not | And | Or


def comparisons(node: Node) -> Iterator[Comparison]:
    if isinstance(node, Comparison):
        yield node
    else:
        for part in (node.part,) if isinstance(node, Not) else node.parts:
            yield from comparisons(part)


def operands(node: Node) -> list[Operand]:
    return [side for comparison in comparisons(node) for side in (comparison.left, comparison.right)]


def possible_shapes(node: Node) -> frozenset[Shape]:
    """It cannot hold at an event of any other shape."""
    if isinstance(node, And):
        return SHAPES.intersection(*map(possible_shapes, node.parts))
    if isinstance(node, Or):
        return frozenset().union(*map(possible_shapes, node.parts))
    if isinstance(node, Not):
        return SHAPES
    shapes = SHAPES
    for side in (node.left, node.right):
        if isinstance(named := side.subject if isinstance(side, Through) else side, OfEvent):
            shapes = shapes.intersection(named.field.readers)
    match node:
        case Comparison(OfEvent("type" | "verb" as name), operator, Constant(wanted)):
            return _shapes_where(name, operator, wanted)
    return shapes


@lru_cache(maxsize=256)
def _shapes_where(name: str, operator: str, wanted: PathValue) -> frozenset[Shape]:
    shapes = SHAPES if name == "type" else (shape for shape in SHAPES if event_class(shape) is not shape)
    return frozenset(shape for shape in shapes if compare(fixed_value(shape, name), operator, wanted, False))


_WHERE_THE_BOSS_IS: Final = (Path("game", "game", "monsters"), Path("fight", "fight", "kills"))


class Query:
    """As read for one game, whose seats stand in for `any` and `every`."""

    def __init__(self, text: str, root: Node, strangers: Mapping[str, BadInput], is_loose: bool) -> None:
        self.text = text
        """As mq spells it."""
        self.root = root
        self.strangers = strangers
        """An error for each name that the game lacks. No comparison of such a seat holds."""
        self.is_loose = is_loose
        """Whether it joins several `any` by `and`, which might be taken for one player."""
        sides = operands(root)
        sides += [side.subject for side in sides if isinstance(side, Through)]
        placed = [side for side in sides if isinstance(side, OfState | Through)]
        has_boss = any(isinstance(side, WithBoss) for side in sides)
        self.names_event = any(side.when for side in placed) or any(
            isinstance(side, OfEvent) for side in sides
        )
        self.paths = [side.path for side in placed]
        if has_boss or any(path.subject == BOSS for path in self.paths):
            self.paths += _WHERE_THE_BOSS_IS
        looks_back = has_boss or any(side.when == "before" for side in placed)
        self.kinds = frozenset(map(event_class, possible_shapes(root)))
        """The classes of event at which it can come true."""
        self.needs = frozenset(map(event_class, SHAPES)) if looks_back else self.kinds
        """Those that a `Watch` has to be shown."""

    def checked(self) -> "Query":
        """For a question about one game, where a name that it lacks is a mistake."""
        if self.strangers:
            raise next(iter(self.strangers.values()))
        return self


class Watch:
    """Follows a game's moments in order, and says at which the query comes true.

    One that names the event does so at each event where it holds, and any other only where it did not before.
    """

    def __init__(self, query: Query) -> None:
        self._query, self._changes, self._held = query, Sieve(query.paths), False
        self._before: State | None = None

    def __copy__(self) -> "Watch":
        other = Watch(self._query)
        other._held, other._before = self._held, self._before
        return other

    def matches(self, moments: Moments) -> Iterator[tuple[Event, State]]:
        """The moments follow those of the last call. Any that the query does not need may be left out."""
        holds, kinds = self._query.root.holds, self._query.kinds
        if self._query.names_event:
            for event, state in moments:
                before, self._before = self._before, state
                if type(event) in kinds and holds(event, state, before):
                    yield event, state
            return
        for event, state in self._changes.may_change(moments):
            held, self._held = self._held, holds(event, state, None)
            if self._held and not held:
                yield event, state
