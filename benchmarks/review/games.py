"""The bots' games that the model is fitted to and measured on."""

from collections.abc import Iterator, Mapping
from typing import Final

from mqcore.bots.bot import Bot
from mqcore.game.game import Game
from mqcore.model.words import Seat
from mqcore.reducers.groups import Group
from mqcore.table.table import Table

_SIZES: Final = (3, 2, 3, 4, 3)
_PACKS: Final = ("core", "core", "core", "deep")
_MOST_TURNS: Final = 300


def finished_games(seed: str, count: int) -> Iterator[tuple[str, list[Group]]]:
    """Each with its pack's name. `sensible` has every seat."""
    for number in range(count):
        pack = _PACKS[number % len(_PACKS)]
        game = Game.new(seed=f"{seed}{number}", players=_SIZES[number % len(_SIZES)], pack=pack)
        groups = played(game, dict.fromkeys(game.state.seats, "sensible"))
        if game.state.over:
            yield pack, groups


def played(game: Game, bots: Mapping[Seat, Bot | str]) -> list[Group]:
    for _ in Table(game, bots).play(_MOST_TURNS):
        pass
    return list(game.history.groups())
