"""Every event that changed one value."""

from mqcore.game.reading import as_log
from mqcore.model.events import Event
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import PathValue
from mqcore.notation.paths import parse_path
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Log


class Change(Value, frozen=True):
    event: Event
    turn: int
    old: PathValue
    new: PathValue


class Blame(Value, frozen=True):
    path: str
    initial: PathValue
    """The value after event 0."""
    changes: tuple[Change, ...]
    state: State
    """The game where the reading stopped."""


def blame(log: Log | Source, path: str, *, at: int | None = None) -> Blame:
    """The changes to the path's value, up to event `at` or to the end."""
    moments = as_log(log).states(at)
    _, state = next(moments)
    parsed = parse_path(path, state)
    initial = old = parsed.read(state)
    changes = []
    for event, state in moments:
        if (new := parsed.read(state)) != old:
            changes.append(Change(event, state.turn.number, old, new))
            old = new
    return Blame(str(parsed), initial, tuple(changes), state)
