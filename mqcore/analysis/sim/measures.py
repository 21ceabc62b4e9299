"""What is measured, as the part and the whole that each game gives."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from mqcore.analysis.sim.draws import WHOLE_WIN
from mqcore.analysis.sim.games import GameResult
from mqcore.model.words import Seat

Kind = Literal["mean", "rate", "share"]
"""A number; a fraction of things that a game has many of; a fraction of games."""


class Measure(NamedTuple):
    name: str
    kind: Kind
    of: Callable[[GameResult], tuple[int, int]]


def measures(seats: Sequence[Seat]) -> tuple[Measure, ...]:
    return (
        # A game that was given up has no length. Counting it as 1,000 turns would measure the cut-off.
        Measure("length", "mean", lambda game: (game.counts.turns, 1) if finished(game) else (0, 0)),
        *map(_wins, seats),
        _share("joint_wins", lambda game: len(game.winners) > 1),
        _share("monster_wins", lambda game: game.outcome == "monsters"),
        _share("unfinished", lambda game: not finished(game)),
        Measure("deaths", "mean", lambda game: (game.counts.deaths, 1)),
        Measure("fights_won", "rate", lambda game: (game.counts.fights_won, game.counts.fights)),
        Measure("fights_helped", "rate", lambda game: (game.counts.fights_helped, game.counts.fights)),
        Measure("monsters_on_map", "mean", lambda game: (game.counts.monster_turns, game.counts.turns)),
    )


def bot_shares(seats: Sequence[Seat], bots: Sequence[str]) -> tuple[Measure, ...]:
    """For each bot, its share of a win for each seat that it held. Joint winners split one win."""

    def measure(bot: str) -> Measure:
        def of(game: GameResult) -> tuple[int, int]:
            won = sum(game.bots[seats.index(seat)] == bot for seat in game.winners)
            return won and won * WHOLE_WIN // len(game.winners), game.bots.count(bot) * WHOLE_WIN

        return Measure(bot, "rate", of)

    return tuple(map(measure, dict.fromkeys(bots)))


def finished(game: GameResult) -> bool:
    return game.outcome in ("won", "monsters")


def _wins(seat: Seat) -> Measure:
    return _share(f"{seat}_wins", lambda game: seat in game.winners)


def _share(name: str, happened: Callable[[GameResult], bool]) -> Measure:
    return Measure(name, "share", lambda game: (int(happened(game)), 1))
