"""Writes `any`, `every` and `same` out, seat by seat."""

from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.model.words import SEATS
from mqcore.query.operands import OfState, Operand
from mqcore.query.query import And, Comparison, Node, Not, Or, operands


def seat_by_seat(node: Node, state: State) -> Node:
    expanded = _Seating(state).expand(node)
    if "same" in map(which_players, operands(expanded)):
        raise BadInput("query.same-without-any")
    return expanded


def which_players(operand: Operand) -> str | None:
    """`any`, `every` or `same`, if the path begins so."""
    if isinstance(operand, OfState) and operand.path.owner == "seat" and operand.path.subject not in SEATS:
        return operand.path.subject
    return None


class _Seating:
    def __init__(self, state: State) -> None:
        self._seats = state.seats
        self._made = 0

    def expand(self, node: Node, same: str | None = None) -> Node:
        self._made += 1
        if self._made > limits.COMPARISONS:
            raise BadInput("query.too-large", limit=limits.COMPARISONS)
        if isinstance(node, Not):
            return Not(self.expand(node.part, same))
        if isinstance(node, Or):
            return Or(tuple([self.expand(part, same) for part in node.parts]))
        if isinstance(node, And):
            return self._chain(node.parts, same)
        for side in ("left", "right"):
            subject = which_players(getattr(node, side))
            if subject == "same" and same:
                return self.expand(_seated(node, side, same), same)
            if subject in ("any", "every"):
                each_seat = tuple([self.expand(_seated(node, side, seat), same) for seat in self._seats])
                return Or(each_seat) if subject == "any" else And(each_seat)
        return node

    def _chain(self, parts: tuple[Node, ...], same: str | None) -> Node:
        """`same` is the player of the last `any` before it, among the clauses that `and` joins."""
        done: list[Node] = []
        for place, part in enumerate(parts):
            side = _side_with_any(part)
            if isinstance(part, Comparison) and side and _asks_for_same(rest := parts[place + 1 :]):
                ways = [
                    And((self.expand(_seated(part, side, seat), same), self._chain(rest, seat)))
                    for seat in self._seats
                ]
                return And((*done, Or(tuple(ways))))
            done.append(self.expand(part, same))
        return And(tuple(done))


def _side_with_any(node: Node) -> str | None:
    sides = ("left", "right") if isinstance(node, Comparison) else ()
    return next((side for side in sides if which_players(getattr(node, side)) == "any"), None)


def _asks_for_same(parts: tuple[Node, ...]) -> bool:
    for part in parts:
        if "same" in map(which_players, operands(part)):
            return True
        if _side_with_any(part):
            break
    return False


def _seated(comparison: Comparison, side: str, seat: str) -> Comparison:
    operand = getattr(comparison, side)
    return replace(comparison, **{side: replace(operand, path=replace(operand.path, subject=seat))})
