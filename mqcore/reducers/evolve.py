"""State is a fold of events."""

from collections.abc import Iterable

from msgspec.structs import replace

from mqcore.model.errors import BadInput
from mqcore.model.events import Event, GameStarted
from mqcore.model.state import State
from mqcore.reducers import cards, fights, monsters, munchkins, rooms, turns  # noqa: F401 (they register)
from mqcore.reducers.opening import opening_state
from mqcore.reducers.registry import REDUCERS


def evolve(state: State | None, event: Event) -> State:
    """The state after the event. Before a game's first event, the state is None."""
    if state is not None:
        return replace(REDUCERS[type(event)](state, event), seq=event.seq)
    if not isinstance(event, GameStarted):
        raise BadInput("impossible.no-start")
    return opening_state(event)


def fold(events: Iterable[Event]) -> State:
    """The state after all the events, which start with a game's first."""
    state = None
    for event in events:
        state = evolve(state, event)
    if state is None:
        raise BadInput("impossible.no-start")
    return state
