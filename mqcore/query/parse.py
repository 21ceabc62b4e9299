"""Queries as people type them: a condition, with parentheses, `not`, `any`, `every`, `same` and `event`."""

import re
from functools import cached_property, partial
from typing import Final

from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.notation.conditions import read_clauses, tidy
from mqcore.notation.names import NotPlaying, UnknownName, ids_by_name, seats_of
from mqcore.notation.translating import with_event_fields
from mqcore.notation.words import foreign_spellings
from mqcore.query.event_fields import field_names
from mqcore.query.parse_comparison import ComparisonParser
from mqcore.query.query import And, Comparison, Node, Not, Or, Query, possible_shapes
from mqcore.query.seating import seat_by_seat, which_players
from mqcore.query.timing import check_timing

_GROUP: Final = "\0"
"""Opens the stand-in for what a pair of parentheses held. It reads as a clause, so that `and` can join it."""


def parse_query(text: str, state: State) -> Query:
    """A name that the game lacks is no error until the query is `checked`, since another game may have it."""
    typed = with_event_fields(tidy(text))
    if twins := re.findall(r"[\w-]+-\d+\b", typed):
        state = replace(state, pack=state.pack.knowing(*twins))
    parser = _Parser(state)
    written = parser.parse(typed)
    check_timing(written)
    return Query(str(written), seat_by_seat(written, state), parser.strangers, parser.is_loose)


class _Parser:
    def __init__(self, state: State) -> None:
        self._state = state
        self._groups: list[Node] = []
        self._text = ""
        self.strangers: dict[str, BadInput] = {}
        self.is_loose = False

    @cached_property
    def _ids(self) -> dict[str, str]:
        return ids_by_name({**seats_of(self._state), **self._state.pack.definition})

    def parse(self, text: str) -> Node:
        self._text = text = text.replace(_GROUP, " ")
        if "(" in text or ")" in text:
            for name in sorted(self._ids, key=len, reverse=True):
                text = text.replace(name, self._ids[name]) if {"(", ")"} & {*name} else text
        opened = [""]
        for piece in re.split("([()])", text):
            if piece == "(":
                opened.append("")
            elif piece != ")":
                opened[-1] += piece
            elif len(opened) > 1:
                self._groups.append(self._joined(opened.pop()))
                opened[-1] += f" {_GROUP}.{len(self._groups) - 1} == 0 "
            else:
                raise BadInput("query.unbalanced", text=self._text)
            if len(opened) > limits.NESTING:
                raise BadInput("query.too-deep", limit=limits.NESTING)
        if len(opened) > 1:
            raise BadInput("query.unbalanced", text=self._text)
        return self._joined(opened[0])

    def _joined(self, text: str) -> Node:
        read = partial(read_clauses, tidy(text), self._state)
        try:
            clauses = read(partial(self._clause, ComparisonParser(self._state)))
        except (UnknownName, NotPlaying):
            # Only now, since another way to cut the text into clauses might have known every name.
            clauses = read(partial(self._clause, ComparisonParser(self._state, self.strangers)))
        alternatives = [self._all(parts) for parts in clauses]
        return Or(tuple(alternatives)) if len(alternatives) > 1 else alternatives[0]

    def _all(self, parts: tuple[Node, ...]) -> Node:
        narrowest = min(parts, key=lambda part: len(possible_shapes(part)))
        for part in parts:
            if (shapes := possible_shapes(narrowest)).isdisjoint(possible_shapes(part)):
                raise BadInput("query.never-both", first=narrowest, second=part, known=field_names(shapes))
        self.is_loose |= (
            sum(isinstance(part, Comparison) and which_players(part.left) == "any" for part in parts) > 1
        )
        return And(parts) if len(parts) > 1 else parts[0]

    def _clause(self, comparisons: ComparisonParser, text: str) -> Node:
        negation = "|".join([r"not(?:\s|$)", *foreign_spellings(["not"])])
        is_negated = False
        while (found := re.match(negation, text)) and not self._opens_with_name(text, found.end()):
            text, is_negated = text[found.end() :].lstrip(), not is_negated
        if group := re.fullmatch(rf"{_GROUP}\.(\d+) == 0", text):
            node = self._groups[int(group[1])]
        elif _GROUP in text:
            raise BadInput("query.astray", text=self._text)
        else:
            node = comparisons.parse(text)
        return Not(node) if is_negated else node

    def _opens_with_name(self, text: str, at_least: int) -> bool:
        return any(len(name) >= at_least and text.startswith(name) and name != "not" for name in self._ids)
