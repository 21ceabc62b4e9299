"""A query: comparisons joined by `and`, `or` and `not`, and the events at which it comes true."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from mqcore.model.errors import BadInput
from mqcore.model.events import Event
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import PathValue
from mqcore.query.event_fields import SHAPES, Shape, event_class, fixed_value
from mqcore.query.operands import Absent, Constant, OfEvent, OfState, Operand, ThroughEvent
from mqcore.query.sieve import Moments, Sieve
from mqcore.rules.conditions import compare


class Comparison(Value, frozen=True, gc=True):
    left: Operand
    operator: str
    right: Operand
    is_list: bool

    def holds(self, event: Event, state: State) -> bool:
        actual, wanted = self.left.read(event, state), self.right.read(event, state)
        if isinstance(actual, Absent) or isinstance(wanted, Absent):
            return False
        return compare(actual, self.operator, wanted, self.is_list)

    def __str__(self) -> str:
        return f"{self.left} {self.operator} {self.right}"


class Not(Value, frozen=True, gc=True):
    part: "Node"

    def holds(self, event: Event, state: State) -> bool:
        return not self.part.holds(event, state)

    def __str__(self) -> str:
        return f"not ({self.part})" if isinstance(self.part, And | Or) else f"not {self.part}"


class And(Value, frozen=True, gc=True):
    parts: tuple["Node", ...]

    def holds(self, event: Event, state: State) -> bool:
        for part in self.parts:  # noqa: SIM110 (a generator would cost more than the comparison)
            if not part.holds(event, state):
                return False
        return True

    def __str__(self) -> str:
        return " and ".join(f"({part})" if isinstance(part, Or) else str(part) for part in self.parts)


class Or(Value, frozen=True, gc=True):
    parts: tuple["Node", ...]

    def holds(self, event: Event, state: State) -> bool:
        for part in self.parts:  # noqa: SIM110
            if part.holds(event, state):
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
        if isinstance(side, OfEvent | ThroughEvent):
            shapes = shapes.intersection((side if isinstance(side, OfEvent) else side.subject).field.readers)
    match node:
        case Comparison(OfEvent("type" | "verb" as name), operator, Constant(wanted)):
            return _shapes_where(name, operator, wanted)
    return shapes


@lru_cache(maxsize=256)
def _shapes_where(name: str, operator: str, wanted: PathValue) -> frozenset[Shape]:
    shapes = SHAPES if name == "type" else (shape for shape in SHAPES if event_class(shape) is not shape)
    return frozenset(shape for shape in shapes if compare(fixed_value(shape, name), operator, wanted, False))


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
        self.names_event = any(isinstance(side, OfEvent | ThroughEvent) for side in sides)
        self.kinds = frozenset(map(event_class, possible_shapes(root)))
        """The classes of event at which it can come true."""
        self.paths = [side.path for side in sides if isinstance(side, OfState | ThroughEvent)]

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

    def __copy__(self) -> "Watch":
        other = Watch(self._query)
        other._held = self._held
        return other

    def matches(self, moments: Moments) -> Iterator[tuple[Event, State]]:
        """The moments follow those of the last call. Any that `query.kinds` rules out may be left out."""
        holds, kinds = self._query.root.holds, self._query.kinds
        if self._query.names_event:
            yield from (
                (event, state) for event, state in moments if type(event) in kinds and holds(event, state)
            )
            return
        for event, state in self._changes.may_change(moments):
            held, self._held = self._held, holds(event, state)
            if self._held and not held:
                yield event, state
