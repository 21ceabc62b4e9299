"""What games and the tools of history share in passing over a log."""

import os
from collections.abc import Iterator

from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.notation.words import normalise, parse_number
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Group, Log


def as_log(log: Log | Source, viewer: str | None = None) -> Log:
    """The log itself, or the one at this path. For a viewer, its errors quote no secret."""
    return log if isinstance(log, Log) else Log(log, discreet=viewer is not None)


def split_moment(word: str) -> tuple[str, int | None]:
    """The file's name in `LOG@N`, and N if there is one. A file that has the whole word for a name wins."""
    if os.path.exists(word):
        return word, None
    marks = [index for index, each in enumerate(word) if normalise(each) == "@"]
    at = parse_number(word[marks[-1] + 1 :]) if marks else None
    return word if at is None else word[: marks[-1]], at


def whole_groups(log: Log, at: int | None) -> Iterator[tuple[Group, State]]:
    """Each group that ends at or before event `at`, with the state after it. Setup has to be one of them."""
    state = None
    for group in log.groups(at):
        last = group.events[-1].seq
        if at is None or last <= at:
            state = log.fold(state, group)
            yield group, state
        elif state is None:
            raise BadInput("branch.in-setup", n=at, first=last).at(log.name)


def check_playing(state: State, *seats: str | None) -> None:
    """Refuse a seat or viewer that is empty in this game."""
    for seat in seats:
        if seat not in (None, "public", *state.seats):
            raise BadInput("notation.not-playing", seat=seat, seats=state.seats)
