"""Conditions as people type them: `PATH OP VALUE`, joined by `and` and `or`."""

import re
from contextlib import suppress
from typing import Final

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.notation.paths import parse_path, parse_value
from mqcore.notation.translating import dotted, in_plain_words
from mqcore.notation.words import normalise
from mqcore.rules.conditions import OPERATORS, ORDERINGS, Clause, Condition
from mqcore.rules.paths import Reader

_OPERATOR: Final = re.compile(r"[=!<>]+| has | lacks ")
_TAGGED: Final = ("card", "monster", "room")
_SYMBOLS: Final = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!="})


def parse_condition(text: str, state: State, reader: Reader | None = None) -> Condition:
    """With a `reader`, it is a card's."""
    if len(text) > limits.ACTION_LENGTH:
        raise BadInput("notation.too-long", limit=limits.ACTION_LENGTH)
    typed = " ".join(normalise(text).translate(_SYMBOLS).split())
    if typed.isascii():
        with suppress(BadInput):
            return _parse(typed, state, reader)
    try:
        return _parse(in_plain_words(typed, state), state, reader)
    except BadInput:
        # A name typed loosely, or a tag, may hold what looked like an operator.
        with suppress(BadInput):
            return _parse(typed, state, reader)
        raise


def _parse(text: str, state: State, reader: Reader | None) -> Condition:
    alternatives: list[tuple[Clause, ...]] = [()]
    for run in _split(text, "and"):
        first, *others = (_parse_clause(clause, state, reader) for clause in _split(run, "or"))
        alternatives[-1] += (first,)
        alternatives += [(clause,) for clause in others]
    return Condition(tuple(alternatives))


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


def _parse_clause(text: str, state: State, reader: Reader | None) -> Clause:
    found = _operator_in(text)
    left, right = (text[: found.start()].strip(), text[found.end() :].strip()) if found else ("", "")
    if not (found and left and right):
        raise BadInput("notation.not-a-condition", text=text, operators=OPERATORS)
    path, op = parse_path(left, state, reader), found[0].strip()
    if op not in OPERATORS:
        error = BadInput("notation.one-of", word=op, known=OPERATORS)
        raise error.suggest("==" if op == "=" else op, OPERATORS)
    try:
        clause = Clause(path, op, parse_value(right, path, state, reader))
    except BadInput:
        if not re.search(r"(\.\s*[a-z][a-z-]*|tags\.\S+)$", dotted(right)):
            raise
        other = parse_path(right, state, reader)
        # Every card, monster and room is also a tag.
        if other.field.kind != path.field.kind and not (
            path.field.kind == "tag" and other.field.kind in _TAGGED
        ):
            raise BadInput("notation.unlike-paths", path=str(path), other=str(other)) from None
        clause = Clause(path, op, None, other)
    if op in ORDERINGS and (path.field.kind != "number" or (clause.value is None and not clause.other)):
        raise BadInput("notation.not-ordered", operator=op, text=text)
    if op in ("has", "lacks") and not (path.field.is_list and (clause.value or clause.other)):
        raise BadInput("notation.not-a-list", text=text)
    return clause
