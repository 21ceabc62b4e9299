"""State is a fold of events."""

from collections.abc import Iterable

from msgspec.structs import replace

from mqcore.model.errors import BadInput
from mqcore.model.events import Event, GameStarted
from mqcore.model.state import State
from mqcore.reducers import amendments, cards, dungeon, fights, munchkins, turns  # noqa: F401
from mqcore.reducers.opening import opening_state
from mqcore.reducers.parts import REDUCERS

# Those modules are imported so that they register their reducers.
__all__ = ["REDUCERS", "evolve", "fold"]


def evolve(state: State | None, event: Event) -> State:
    """The state after the event. Before a game's first event, the state is None."""
    if state is not None:
        return replace(REDUCERS[type(event)](state, event), seq=event.seq)
    if not isinstance(event, GameStarted):
        raise BadInput("impossible.no-start")
    return opening_state(event)


def fold(events: Iterable[Event], state: State | None = None) -> State:
    """The state after all the events: those that follow `state`, or else a game's from its first."""
    events = iter(events)
    if state is None:
        first = next(events, None)
        if first is None:
            raise BadInput("impossible.no-start")
        state = evolve(None, first)
    event = None
    # Nobody sees the states in between, so only the last is given its `seq`.
    for event in events:
        state = REDUCERS[type(event)](state, event)
    return state if event is None else replace(state, seq=event.seq)
