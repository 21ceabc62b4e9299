"""Which reducer applies which event."""

from collections.abc import Callable
from typing import Any, Final, TypeVar

from mqcore.model.events import Event
from mqcore.model.state import State

E = TypeVar("E", bound=Event)
Reducer = Callable[[State, E], State]

REDUCERS: Final[dict[type[Event], Reducer[Any]]] = {}


def reduces(*kinds: type[E]) -> Callable[[Reducer[E]], Reducer[E]]:
    def register(reducer: Reducer[E]) -> Reducer[E]:
        REDUCERS.update(dict.fromkeys(kinds, reducer))
        return reducer

    return register
