"""A game that is kept in a log, and the functions that add to one."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress

from mqcore.bots.lookup import DEFAULT_BOT
from mqcore.game.game import Game, tally
from mqcore.game.lineup import Lineup, seat_bots
from mqcore.game.table import Stop, Table
from mqcore.model.actions import Action
from mqcore.model.errors import MqError
from mqcore.model.events import Event
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.rules.engine.play import Decision
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Notify, warn_in_python
from mqcore.storage.log.writer import Appender, appending, stamp


class MovedOn(MqError):
    """The log does not end where the caller thought it did. Commands exit with status 1."""


class LoggedGame(Game):
    """For a sitting that lasts. Each action is on disk when it returns, and others may write in between."""

    def __init__(self, path: Source, notify: Notify = warn_in_python) -> None:
        self.path = os.fspath(path)
        self._notify = notify
        with appending(path, notify) as log:
            self._read(log)

    def refresh(self) -> bool:
        """Take up what another writer has done, and say if there was anything. If not, it costs a `stat`."""
        with suppress(OSError):
            if stamp(self.path) == self._stamp:
                return False
        with self._locked() as log:
            return self._catch_up(log)

    def record(self, decision: Decision) -> tuple[Event, ...]:
        """If another writer got there first, this catches up, saves nothing and raises MovedOn."""
        seq = self.state.seq
        with self._locked() as log:
            if self._catch_up(log):
                raise MovedOn("playing.moved-on", wanted=seq, last=self.state.seq).at(self.path)
            log.append(decision.events)
            log.sync()
            self._stamp = log.stamp()
        return super().record(decision)

    def _locked(self) -> AbstractContextManager[Appender]:
        return appending(self.path, self._notify, (self._stamp, self.state))

    def _catch_up(self, log: Appender) -> bool:
        if has_moved := log.state is not self.state and log.state != self.state:
            self._read(log)
        else:
            self._mend(log)
        return has_moved

    def _read(self, log: Appender) -> None:
        super().__init__(log.state, log.events())
        self._mend(log)

    def _mend(self, log: Appender) -> None:
        log.mend()
        self._stamp = log.stamp()


class LockedGame(Game):
    """For one command, which holds the lock. The log is its past, so that memory stays flat."""

    def __init__(self, log: Appender, *, for_bots: bool = False) -> None:
        super().__init__(log.state)
        self._log = log
        if for_bots:
            self._actions = tally({}, log.events())

    def since(self, seq: int) -> tuple[Event, ...]:
        return tuple(event for event in self._log.events() if event.seq > seq)

    def record(self, decision: Decision) -> tuple[Event, ...]:
        self._log.append(decision.events)
        self._past = None
        return super().record(decision)


@contextmanager
def editing(log: Source, if_seq: int | None = None, notify: Notify = warn_in_python) -> Iterator[Game]:
    """The log's game, under its lock. What is done to it is on disk when the block ends."""
    with appending(log, notify) as end:
        if if_seq not in (None, end.state.seq):
            raise MovedOn("playing.moved-on", wanted=if_seq, last=end.state.seq).at(end.name)
        yield LockedGame(end)


def do(
    log: Source, *actions: str | Action, if_seq: int | None = None, strict: bool = False
) -> tuple[Event, ...]:
    """Append the actions and their consequences, and return those events. If any fails, none is appended."""
    with editing(log, if_seq) as game:
        return game.do(*actions, strict=strict)


def undo(
    log: Source, *, to: int | None = None, reroll: bool = False, if_seq: int | None = None
) -> tuple[Event, ...]:
    """Append an event that takes back the last action, or all after event `to`, and return it."""
    with editing(log, if_seq) as game:
        return game.undo(to=to, reroll=reroll)


def define(log: Source, file: Source, *, if_seq: int | None = None) -> tuple[Event, ...]:
    """Append the definitions that a pack file adds or corrects, and return those events."""
    with editing(log, if_seq) as game:
        return game.define(file)


class Run(Value, frozen=True):
    """How far the bots got."""

    state: State
    actions: int
    stop: Stop | None


def auto(
    log: Source,
    *,
    bot: Lineup = DEFAULT_BOT,
    turns: int | None = None,
    seats: str | Sequence[str] | None = None,
) -> State:
    """Let bots play on, and return the state where they stop. If they gave up, it is not `over`."""
    return run_bots(log, bot, turns, seats, warn_in_python).state


def run_bots(
    log: Source, bot: Lineup, turns: int | None, seats: str | Sequence[str] | None, notify: Notify
) -> Run:
    """Each action is written as it is made, and all are synced together, also if the run is interrupted."""
    with appending(log, notify) as end:
        bots = seat_bots(bot, end.state.seats, seats)
        table = Table(LockedGame(end, for_bots=True), bots, asking="never")
        # Even with nothing left to play, a log that was cut ends as the unbroken one does.
        end.mend()
        actions = sum(1 for _ in table.play(turns))
    return Run(table.game.state, actions, table.stop)
