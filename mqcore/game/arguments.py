"""What the public functions are given: a log or a game, `LOG@N`, a turn, and seats."""

import os
from typing import TYPE_CHECKING, Final, TypeAlias

from mqcore.model.errors import BadInput
from mqcore.model.events import TurnStarted
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.notation.words import normalise, parse_number
from mqcore.storage.files.reading import Source
from mqcore.storage.history import History
from mqcore.storage.log.reader import Log

if TYPE_CHECKING:
    from mqcore.game.game import Game

LogOrGame: TypeAlias = "Source | Game | History"

IN_MEMORY: Final = "Game"
"""What a game is called where a log would go by its file's name."""


def history_of(log: LogOrGame, viewer: str | None = None) -> History:
    """That of a game, or of the log at this path. For a viewer, a log's errors quote no secret."""
    if isinstance(log, str | os.PathLike):
        return Log(log, discreet=viewer is not None)
    if not isinstance(history := getattr(log, "history", log), History):
        raise TypeError(f"a log's path or a Game is wanted, not {type(log).__name__}")
    return history


def pack_of(source: "Pack | LogOrGame", *, for_new_game: bool = False) -> Pack:
    """A pack by its name or file, or that of a log or a game as it stands at the end."""
    from mqcore.storage.packs.load import pack_in

    if isinstance(source, str | os.PathLike):
        return pack_in(source, for_new_game=for_new_game)
    return source if isinstance(source, Pack) else history_of(source).state().pack


def split_moment(word: str) -> tuple[str, int | None]:
    """The file's name in `LOG@N`, and N if there is one. A file that has the whole word for a name wins."""
    if os.path.exists(word):
        return word, None
    marks = [index for index, letter in enumerate(word) if normalise(letter) == "@"]
    at = parse_number(word[marks[-1] + 1 :]) if marks else None
    return word if at is None else word[: marks[-1]], at


def span_of_turn(log: History, turn: int) -> tuple[int, int]:
    """Its first event, and the last of its monster turn, or the latest so far. Setup is turn 0.

    Of a turn that was taken back and played again, it is the later.
    """
    log.freeze()
    first = last = 0
    for event, state in log.states():
        if state.turn.number == turn:
            first, last = event.seq if type(event) is TurnStarted else first, event.seq
    if not (earliest := log.state(0).turn.number) <= turn <= state.turn.number:
        raise BadInput("story.no-turn", turn=turn, first=earliest, last=state.turn.number).at(log.name)
    return first, last


def event_meant(log: History, at: int | None, turn: int | None) -> int | None:
    if turn is not None and at is not None:
        raise BadInput("story.turn-or-event")
    return at if turn is None else span_of_turn(log, turn)[1]


def check_playing(state: State, *seats: str | None) -> None:
    """Refuse a seat or viewer that is empty in this game."""
    for seat in seats:
        if seat not in (None, "public", *state.seats):
            raise BadInput("notation.not-playing", seat=seat, seats=state.seats)
