"""What the public functions are given: a log or a game, `LOG@N`, and seats."""

import os
from typing import TYPE_CHECKING, TypeAlias

from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.notation.words import normalise, parse_number
from mqcore.storage.files.reading import Source
from mqcore.storage.history import History
from mqcore.storage.log.reader import Log

if TYPE_CHECKING:
    from mqcore.game.game import Game

LogOrGame: TypeAlias = "Source | Game | History"


def history_of(log: LogOrGame, viewer: str | None = None) -> History:
    """That of a game, or of the log at this path. For a viewer, a log's errors quote no secret."""
    if isinstance(log, str | os.PathLike):
        return Log(log, discreet=viewer is not None)
    if not isinstance(history := getattr(log, "history", log), History):
        raise TypeError(f"a log's path or a Game is wanted, not {type(log).__name__}")
    return history


def split_moment(word: str) -> tuple[str, int | None]:
    """The file's name in `LOG@N`, and N if there is one. A file that has the whole word for a name wins."""
    if os.path.exists(word):
        return word, None
    marks = [index for index, letter in enumerate(word) if normalise(letter) == "@"]
    at = parse_number(word[marks[-1] + 1 :]) if marks else None
    return word if at is None else word[: marks[-1]], at


def check_playing(state: State, *seats: str | None) -> None:
    """Refuse a seat or viewer that is empty in this game."""
    for seat in seats:
        if seat not in (None, "public", *state.seats):
            raise BadInput("notation.not-playing", seat=seat, seats=state.seats)
