"""Lets bots play a log on."""

from collections.abc import Sequence

from mqcore.bots.lookup import DEFAULT_BOT, find_bot
from mqcore.bots.table import Stop, Table
from mqcore.game.lineup import lineup
from mqcore.game.reading import check_playing
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Notify, warn_in_python
from mqcore.storage.log.writer import appending


class Run(Value, frozen=True):
    """How far the bots got."""

    state: State
    actions: int
    stop: Stop


def auto(
    path: Source,
    *,
    bot: str = DEFAULT_BOT,
    turns: int | None = None,
    seats: Sequence[Seat] | None = None,
    notify: Notify = warn_in_python,
) -> Run:
    """Play so many more turns, or to the end, or until the game waits on a seat that is not listed.

    `bot` is one for all seats or one for each, as `lineup` reads it.
    Each action is written as it is made, and all are synced together, also if the run is interrupted.
    """
    with appending(path, notify) as log:
        check_playing(log.state, *seats or ())
        names = lineup(bot, log.state.seats)
        bots = {seat: find_bot(name) for seat, name in names.items() if seats is None or seat in seats}
        table = Table(log.state, bots, log.events())
        # Even with nothing left to play, a log that was cut ends as the unbroken one does.
        log.mend()
        actions = 0
        for decision in table.play(turns):
            log.append(decision.events)
            actions += 1
    assert table.stop is not None
    return Run(table.state, actions, table.stop)
