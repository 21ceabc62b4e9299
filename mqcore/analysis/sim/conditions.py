"""Measures of one's own: how often each condition of `--count` comes true in a game."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Self

from mqcore.model.events import Event
from mqcore.model.state import State
from mqcore.query.operands import Stranger
from mqcore.query.parse import parse_query
from mqcore.query.query import Query, Watch, operands
from mqcore.reducers.groups import unfold
from mqcore.storage.history import History


class ConditionCounter:
    """Follows one game. Everything in it goes by the condition as mq spells it."""

    def __init__(self, queries: Mapping[str, Query]) -> None:
        self.queries = queries
        self.times = dict.fromkeys(queries, 0)
        self._watches = {text: Watch(query) for text, query in queries.items()}
        self._kinds = frozenset[type]().union(*(query.needs for query in queries.values()))
        self._state: State | None = None

    def fork(self) -> Self:
        """One that goes on from here by itself."""
        other = copy(self)
        other.times = dict(self.times)
        other._watches = {text: copy(watch) for text, watch in self._watches.items()}
        return other

    def see(self, new: Sequence[Event], after: State) -> None:
        before, self._state = self._state, after
        if not self._kinds.isdisjoint(map(type, new)):
            self._count([*unfold(before, new[:-1]), (new[-1], after)], self.queries)

    def catch_up(self, log: History, to: int) -> None:
        """Count what stands of a log as far as this event."""
        undos = log.undos(to)
        of_events = [text for text, query in self.queries.items() if query.names_event]
        for group in log.groups(to):
            if group.taken_back is None:
                # An undo or a definition stays when a later undo goes back past it, but its state does not.
                self._count(group.moments(), of_events if undos.go_back_past(group.first) else self.queries)
        self._state = group.after

    def _count(self, moments: Sequence[tuple[Event, State]], texts: Iterable[str]) -> None:
        for text in texts:
            for _ in self._watches[text].matches(moments):
                self.times[text] += 1


def counters_for(conditions: Iterable[str], states: Sequence[State]) -> tuple[ConditionCounter, ...]:
    """One for each side of a run, given a state of its games."""
    readings = dict(_read(condition, states) for condition in conditions)
    return tuple(
        ConditionCounter(dict(zip(readings, queries, strict=True)))
        for queries in zip(*readings.values(), strict=True)
    )


def _read(condition: str, states: Sequence[State]) -> tuple[str, list[Query]]:
    """Its spelling, and its query on each side. A name is a mistake only if no side has it."""
    queries = [parse_query(condition, state) for state in states]
    for query in queries:
        for name, error in query.strangers.items():
            if all(name in _unconfirmed(other) for other in queries):
                raise error
    text = min(queries, key=lambda query: len(query.strangers)).text
    # A card that was given by its name may have another name in the other pack, and the same ID.
    return text, [
        min(parse_query(text, state), query, key=lambda reading: len(reading.strangers))
        if query.strangers
        else query
        for query, state in zip(queries, states, strict=True)
    ]


def _unconfirmed(query: Query) -> set[str]:
    """What an unknown path is compared with is never looked up."""
    return {*query.strangers, *(side.text for side in operands(query.root) if isinstance(side, Stranger))}
