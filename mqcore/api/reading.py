"""Reading a log."""

from collections.abc import Collection, Iterator

from mqcore.game import asking
from mqcore.history import story as stories
from mqcore.history.reading import as_log, check_playing
from mqcore.model.events import PathValue
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.notation.actions import format_action
from mqcore.storage.files.reading import Source
from mqcore.views.state import Viewer, view


def replay(log: Source, at: int | None = None, *, viewer: Viewer | None = None) -> State:
    """The state after event `at`, or at the end. For a viewer, each secret is "?"."""
    state = as_log(log, viewer).state(at)
    check_playing(state, viewer)
    return state if viewer is None else view(state, viewer)


def get(game: Source | State, path: str, *, at: int | None = None, viewer: Viewer | None = None) -> PathValue:
    """The value of a path such as `red.level`, in a state or in a log."""
    if isinstance(game, State) and at not in (None, game.seq):
        raise TypeError("a state is one moment: `at` goes with a log")
    state = game if isinstance(game, State) else as_log(game, viewer).state(at)
    return asking.values(state, [path], viewer)[0][1]


def moves(
    log: Source, *, at: int | None = None, seat: Seat | None = None, viewer: Viewer | None = None
) -> tuple[str, ...]:
    """The legal actions after the last whole action at or before event `at`, each ready for `do`."""
    state = asking.last_pause(as_log(log, viewer), at)
    return tuple(map(format_action, asking.moves(state, seat, viewer))) if state else ()


def story(
    log: Source,
    *,
    start: int = 0,
    to: int | None = None,
    turn: int | None = None,
    seat: Seat | None = None,
    types: Collection[str] = (),
    rules: Collection[str] = (),
    viewer: Viewer | None = None,
) -> Iterator[stories.Moment]:
    """Each event that passes every filter, with the state after it, as the log is read."""
    return stories.story(
        as_log(log, viewer), start=start, to=to, turn=turn, seat=seat, types=types, rules=rules, viewer=viewer
    )
