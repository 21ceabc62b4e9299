"""What the expert costs, beside the default bot."""

from functools import partial
from time import process_time
from typing import Final

from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row, Side
from mqcore import Game

_GAMES: Final = 12


def _games(pack: str, fixtures: Fixtures) -> Pair:
    def side(bot: str) -> Side:
        def play() -> float:
            start = process_time()
            for seed in range(_GAMES):
                Game.new(players=3, seed=seed, pack=pack).auto(bot=bot)
            return 1000 * (process_time() - start) / _GAMES

        return play

    return side("red=expert"), side("sensible")


ROWS: Final = tuple(
    Row(
        f"expert-{pack}",
        f"A game of `expert` against two `sensible`, with `{pack}`",
        "three `sensible`",
        "ms of CPU",
        partial(_games, pack),
        3,
    )
    for pack in ("core", "deep")
)
