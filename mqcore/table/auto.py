"""Lets bots play on in a log."""

from collections.abc import Sequence

from mqcore.bots.lineup import DEFAULT_BOT, Lineup, seat_bots
from mqcore.game.game import Game
from mqcore.game.logged import LockedGame
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Notify, warn_in_python
from mqcore.storage.log.writer import appending
from mqcore.table.table import Stop, Table


class Run(Value, frozen=True):
    """How far the bots got."""

    state: State
    actions: int
    stop: Stop | None


def auto(
    log: Source | Game,
    *,
    bot: Lineup = DEFAULT_BOT,
    turns: int | None = None,
    seats: str | Sequence[str] | None = None,
) -> State:
    """Let bots play on, and return the state where they stop. If they gave up, it is not `over`."""
    if isinstance(log, Game):
        return log.auto(bot=bot, turns=turns, seats=seats)
    return run_bots(log, bot, turns, seats, warn_in_python).state


def run_bots(
    log: Source, bot: Lineup, turns: int | None, seats: str | Sequence[str] | None, notify: Notify
) -> Run:
    """Each action is written as it is made, and all are synced together, also if the run is interrupted."""
    with appending(log, notify) as appender:
        bots = seat_bots(bot, appender.past.end.seats, seats)
        table = Table(LockedGame(appender), bots, asking="never")
        # Even with nothing left to play, a log that was cut ends as the unbroken one does.
        appender.mend()
        actions = sum(1 for _ in table.play(turns))
    return Run(table.game.state, actions, table.stop)
