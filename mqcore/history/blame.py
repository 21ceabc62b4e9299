"""Every event that changed one value."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from mqcore.game.arguments import LogOrGame, history_of
from mqcore.model.events import Event, Undone
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.notation.names import UnknownName
from mqcore.notation.paths import parse_path
from mqcore.query.sieve import Moments, Sieve
from mqcore.reducers.groups import Undos
from mqcore.storage.history import History


class Change(Value, frozen=True):
    event: Event
    turn: int
    old: Any
    """The path decides its type, as with `get`."""
    new: Any
    taken_back: int | None = None
    """The `seq` of the undo that took the event back."""


class Blame(Value, frozen=True):
    path: str
    initial: Any
    """The value after event 0."""
    changes: tuple[Change, ...]
    state: State
    """The game where the reading stopped."""


def blame(log: LogOrGame, path: str, *, at: int | None = None) -> Blame:
    """The changes to the path's value, up to event `at` or to the end."""
    return trace(history_of(log), path, at, lambda *_: None)


def trace(history: History, path: str, at: int | None, on_change: Callable[[Event, State], object]) -> Blame:
    """As `blame`. No change keeps its state, so whoever would word one has to be told as it comes."""
    history.allow_rereading()
    end = history.state(0)
    try:
        parsed = parse_path(path, end)
    except UnknownName:
        # A monster or room may have been defined in mid-game, or be a second copy.
        parsed = parse_path(path, history.state(at))
    changes, undos = [], list[Event]()
    initial = old = parsed.read(end)

    def every_moment() -> Moments:
        nonlocal end
        for event, end in history.states(at):
            if type(event) is Undone:
                undos.append(event)
            yield event, end

    for event, state in Sieve([parsed]).may_change(every_moment()):
        if (new := parsed.read(state)) != old:
            changes.append(Change(event, state.turn.number, old, new))
            on_change(event, state)
            old = new
    undone = Undos().add_earlier(undos)
    marked = tuple([replace(change, taken_back=undone.of(change.event)) for change in changes])
    return Blame(str(parsed), initial, marked, end)
