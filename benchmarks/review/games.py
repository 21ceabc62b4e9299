"""The bots' games that the model is fitted to and measured on."""

from collections.abc import Iterator, Mapping
from typing import Final

from mqcore.analysis.review.course import Course, course_through
from mqcore.bots.bot import Bot
from mqcore.game.game import Game
from mqcore.model.words import Seat
from mqcore.table.table import Table

_SIZES: Final = (3, 2, 3, 4, 3)
_PACKS: Final = ("core", "core", "core", "deep")
_MOST_TURNS: Final = 300


def finished_games(seed: str, count: int) -> Iterator[tuple[str, Course]]:
    """Each with its pack's name. `sensible` has every seat."""
    for number in range(count):
        pack = _PACKS[number % len(_PACKS)]
        game = Game.new(seed=f"{seed}{number}", players=_SIZES[number % len(_SIZES)], pack=pack)
        course = played(game, dict.fromkeys(game.state.seats, "sensible"))
        if course.end.over:
            yield pack, course


def played(game: Game, bots: Mapping[Seat, Bot | str]) -> Course:
    setup = (game.events, game.state)
    return course_through([setup, *((events, game.state) for events in Table(game, bots).play(_MOST_TURNS))])
