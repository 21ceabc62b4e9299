"""Conditions: `PATH OP VALUE`, joined by `and`."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Final

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.events import PathValue
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.notation.paths import Path, format_value, parse_path, parse_value
from mqcore.notation.words import normalise

_ORDERINGS: Final[Mapping[str, Callable[[int, int], bool]]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATORS: Final = ("==", "!=", *_ORDERINGS, "has")
_OPERATOR: Final = re.compile(r"([=!<>]+| has )")
_SYMBOLS: Final = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!="})


class Clause(Value, frozen=True):
    path: Path
    operator: str
    value: PathValue

    def holds(self, state: State) -> bool:
        actual, wanted = self.path.read(state), self.value
        if isinstance(actual, tuple) and isinstance(wanted, tuple):
            if self.operator == "has":
                return Counter(wanted) <= Counter(actual)
            actual = tuple(sorted(actual))
        if self.operator in _ORDERINGS:
            return (
                isinstance(actual, int)
                and isinstance(wanted, int)
                and _ORDERINGS[self.operator](actual, wanted)
            )
        return (actual == wanted) == (self.operator == "==")

    def __str__(self) -> str:
        return f"{self.path} {self.operator} {format_value(self.value)}"


class Condition(Value, frozen=True):
    clauses: tuple[Clause, ...]

    def holds(self, state: State) -> bool:
        return all(clause.holds(state) for clause in self.clauses)

    def __str__(self) -> str:
        return " and ".join(map(str, self.clauses))


def parse_condition(text: str, state: State) -> Condition:
    if len(text) > limits.ACTION_LENGTH:
        raise BadInput("notation.too-long", limit=limits.ACTION_LENGTH)
    clauses: list[str] = []
    for part in " ".join(normalise(text).translate(_SYMBOLS).split()).split(" and "):
        # An "and" may also stand inside a name, and then no clause follows it.
        if clauses and "." not in part and not _OPERATOR.search(part):
            clauses[-1] += f" and {part}"
        else:
            clauses.append(part)
    return Condition(tuple(_parse_clause(clause, state) for clause in clauses))


def _parse_clause(text: str, state: State) -> Clause:
    parts = [part.strip() for part in _OPERATOR.split(text, maxsplit=1)]
    if len(parts) != 3 or not all(parts):
        raise BadInput("notation.not-a-condition", text=text, operators=OPERATORS)
    path, op = parse_path(parts[0], state), parts[1]
    if op not in OPERATORS:
        error = BadInput("notation.one-of", word=op, known=OPERATORS)
        raise error.suggest("==" if op == "=" else op, OPERATORS)
    value = parse_value(parts[2], path, state)
    if op in _ORDERINGS and (path.field.kind != "number" or value is None):
        raise BadInput("notation.not-ordered", operator=op, text=text)
    if op == "has" and not (path.field.is_list and value):
        raise BadInput("notation.not-a-list", text=text)
    return Clause(path, op, value)
