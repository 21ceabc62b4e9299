"""Starts a game in a new log."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any

from mqcore.game.game import Game
from mqcore.model.options import DEFAULT_RULESET
from mqcore.model.state import State
from mqcore.storage.files.reading import Source
from mqcore.storage.files.touched import tracking_files
from mqcore.storage.files.writing import check_vacant


def _path_or_log(function: Callable[..., State]) -> Callable[..., State]:
    """Every other function calls its first argument `log`, but this one was released with `path`."""

    @wraps(function)
    def either(*arguments: Any, **keywords: Any) -> State:
        if "log" in keywords and not arguments:
            arguments = (keywords.pop("log"),)
        return function(*arguments, **keywords)

    return either


@_path_or_log
@tracking_files()
def new_game(
    path: Source,
    *,
    players: int | None = None,
    seats: str | Sequence[str] | None = None,
    seed: str | int | None = None,
    rules: str = DEFAULT_RULESET,
    settings: Iterable[str] = (),
    pack: Source | None = None,
    tags: Iterable[str] = (),
    real: bool = False,
    force: bool = False,
) -> State:
    """Write a log that holds the setup of `Game.new`. `path` may also be called `log`."""
    check_vacant(path, force)
    game = Game.new(
        players=players,
        seats=seats,
        seed=seed,
        rules=rules,
        settings=settings,
        pack=pack,
        tags=tags,
        real=real,
    )
    game.save(path, force=force)
    return game.state
