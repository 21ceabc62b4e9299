"""Conditions as people type them: `PATH OP VALUE`, joined by `and` and `or`."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Final, TypeVar

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.notation.paths import parse_path, parse_value
from mqcore.notation.translating import dotted, in_plain_words
from mqcore.notation.words import normalise
from mqcore.rules.conditions import OPERATORS, ORDERINGS, Clause, Condition
from mqcore.rules.paths import Path, Reader

Read = TypeVar("Read")

_OPERATOR: Final = re.compile(r"[=!<>]+| has | lacks ")
_TAGGED: Final = ("card", "monster", "room")
_SYMBOLS: Final = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!="})


def parse_condition(text: str, state: State, reader: Reader | None = None) -> Condition:
    """With a `reader`, it is a card's."""
    return Condition(read_clauses(tidy(text), state, lambda clause: _parse_clause(clause, state, reader)))


def tidy(text: str) -> str:
    if len(text) > limits.ACTION_LENGTH:
        raise BadInput("notation.too-long", limit=limits.ACTION_LENGTH)
    return " ".join(normalise(text).translate(_SYMBOLS).split())


def read_clauses(typed: str, state: State, read: Callable[[str], Read]) -> tuple[tuple[Read, ...], ...]:
    """What `read` makes of each clause of tidy text: the alternatives of `or`, each with those of `and`."""
    if typed.isascii():
        with suppress(BadInput):
            return _read(typed, read)
    try:
        return _read(in_plain_words(typed, state), read)
    except BadInput:
        # A name typed loosely, or a tag, may hold what looked like an operator.
        with suppress(BadInput):
            return _read(typed, read)
        raise


def _read(text: str, read: Callable[[str], Read]) -> tuple[tuple[Read, ...], ...]:
    alternatives: list[tuple[Read, ...]] = [()]
    for run in _split(text, "and"):
        first, *others = map(read, _split(run, "or"))
        alternatives[-1] += (first,)
        alternatives += [(clause,) for clause in others]
    return tuple(alternatives)


def _split(text: str, joint: str) -> list[str]:
    """The word may also stand inside a name, and then it has no clause on one side."""
    clauses: list[str] = []
    # Straight after an operator or a comma it can only be an ID.
    for part in re.split(rf"(?<! has)(?<! lacks)(?<![=,]) {joint} ", text):
        if joint == "and":
            parts_clauses = "." in part or bool(_operator_in(part))
        else:
            parts_clauses = "." in part and bool(_operator_in(part) and clauses and _operator_in(clauses[-1]))
        if parts_clauses or not clauses:
            clauses.append(part)
        else:
            clauses[-1] += f" {joint} {part}"
    return clauses


def _operator_in(text: str) -> re.Match[str] | None:
    """Before a path's dot, `lacks` is part of a name."""
    found = _OPERATOR.finditer(text)
    return next((each for each in found if each[0] != " lacks " or "." in text[: each.start()]), None)


def sides_of(clause: str) -> tuple[str, str, str]:
    """Its left side, its operator and its right side."""
    found = _operator_in(clause)
    left, right = (clause[: found.start()].strip(), clause[found.end() :].strip()) if found else ("", "")
    if not (found and left and right):
        raise BadInput("notation.not-a-condition", text=clause, operators=OPERATORS)
    if (op := found[0].strip()) not in OPERATORS:
        error = BadInput("notation.one-of", word=op, known=OPERATORS)
        raise error.suggest("==" if op == "=" else op, OPERATORS)
    return left, op, right


def looks_like_path(text: str) -> bool:
    return bool(re.search(r"(\.\s*[a-z][a-z_-]*|tags\.\S+)$", dotted(text)))


def check_operator(clause: str, op: str, has_numbers: bool, has_list: bool) -> None:
    if op in ORDERINGS and not has_numbers:
        raise BadInput("notation.not-ordered", operator=op, text=clause)
    if op in ("has", "lacks") and not has_list:
        raise BadInput("notation.not-a-list", text=clause)


def _parse_clause(text: str, state: State, reader: Reader | None) -> Clause:
    left, op, right = sides_of(text)
    path = parse_path(left, state, reader)
    try:
        clause = Clause(path, op, parse_value(right, path, state, reader))
    except BadInput:
        if not looks_like_path(right):
            raise
        other = parse_path(right, state, reader)
        check_alike(path, other)
        clause = Clause(path, op, None, other)
    has_numbers = path.field.kind == "number" and (clause.value is not None or clause.other is not None)
    check_operator(text, op, has_numbers, path.field.is_list and bool(clause.value or clause.other))
    return clause


def check_alike(path: Path, other: Path) -> None:
    """Every card, monster and room is also a tag."""
    if other.field.kind != path.field.kind and not (path.field.kind == "tag" and other.field.kind in _TAGGED):
        raise BadInput("notation.unlike-paths", path=str(path), other=str(other)) from None
