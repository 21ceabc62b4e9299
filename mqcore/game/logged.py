"""A game that is kept in a log, and the functions that start one and add to it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import NoReturn

from mqcore.game.game import Game
from mqcore.model.actions import Action
from mqcore.model.errors import BadInput, MqError, Notice
from mqcore.model.events import Event
from mqcore.model.options import DEFAULT_RULESET
from mqcore.model.state import State
from mqcore.rules.engine.play import Decision
from mqcore.storage.files.overwrite_guard import tracking_files
from mqcore.storage.files.reading import Source
from mqcore.storage.files.writing import check_vacant
from mqcore.storage.history import Past
from mqcore.storage.log.reader import Log, Notify, warn_in_python
from mqcore.storage.log.rescue import LogLost, longer_copy, loss, save_copy
from mqcore.storage.log.writer import Appender, appending, stamp


class MovedOn(MqError):
    """The log does not end where the caller thought it did. Commands exit with status 1."""


class LoggedGame(Game):
    """For a sitting that lasts. Each action is on disk when it returns, and others may write in between.

    They may only add. If the log is replaced, cut or deleted, this is the only copy of what was confirmed:
    it saves itself, leaves the log as it finds it, and raises LogLost until the log is back.
    """

    def __init__(self, path: Source, notify: Notify = warn_in_python) -> None:
        from pathlib import Path

        self.path = os.fspath(path)
        self._notify = notify
        self._copies: dict[int, Path] = {}
        """Where the game has been saved, by the `seq` that it had reached."""
        with appending(path, notify, whole=True) as log:
            self._resume(log.past)
            self._mend(log)
        # The working folder may be deleted along with the log.
        self._place = Path(path).absolute()
        if copy := longer_copy(self._place, self.events):
            notify(Notice("logfile.longer-copy", copy=copy).at(self.path))

    def refresh(self) -> bool:
        """Take up what another writer has done, and say if there was anything. If not, it costs a `stat`."""
        if self._is_untouched():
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
            # Before the sync, which is slow: a cut made meanwhile must not pass for this write.
            written = log.stamp()
        events = super().record(decision)
        self._stamp = written
        return events

    def check_log(self) -> None:
        """Read the log, and raise LogLost unless it holds this game. A sitting ends with this."""
        if cause := self._loss():
            self._rescue(cause)

    def _is_untouched(self) -> bool:
        with suppress(OSError):
            return stamp(self.path) == self._stamp
        return False

    def _loss(self) -> BadInput | None:
        return loss(Log(self.path, notify=lambda _: None).events(), self.events)

    def _rescue(self, cause: BadInput) -> NoReturn:
        seq = self.state.seq
        if not os.path.exists(self._copies.get(seq, "")):
            try:
                self._copies[seq] = save_copy(self._place, self.events)
            except BadInput as error:
                raise BadInput("logfile.not-rescued", cause=cause, why=error).at(self.path) from None
        raise LogLost(cause, seq, self._copies[seq]).at(self.path)

    def _locked(self) -> AbstractContextManager[Appender]:
        if not self._is_untouched():
            self.check_log()
        return appending(self.path, self._notify, (self._stamp, self.history), whole=True)

    def _catch_up(self, log: Appender) -> bool:
        seq = self.state.seq
        if log.past is not self.history:
            # Checked again, since the log may have been replaced during the wait for its lock.
            if cause := loss(log.past.events(), self.events):
                self._rescue(cause)
            if log.past.end.seq > seq:
                self._resume(log.past)
        self._mend(log)
        return self.state.seq > seq

    def _mend(self, log: Appender) -> None:
        log.mend()
        self._stamp = log.stamp()


class LockedGame(Game):
    """For one command, which holds the lock. The log is its past, so that memory stays flat."""

    def __init__(self, log: Appender) -> None:
        self._log = log
        self._resume(log.past)

    def record(self, decision: Decision) -> tuple[Event, ...]:
        self._log.append(decision.events)
        self.history = Past(self.state, (), self._log.history)
        return super().record(decision)


@contextmanager
def editing(log: Source | Game, if_seq: int | None = None, notify: Notify = warn_in_python) -> Iterator[Game]:
    """The game itself, or the log's under its lock. What is done to that is on disk when the block ends."""
    if isinstance(log, Game):
        _check_end(log.state, if_seq, None)
        yield log
        return
    with appending(log, notify) as appender:
        _check_end(appender.past.end, if_seq, appender.name)
        yield LockedGame(appender)


def _check_end(end: State, if_seq: int | None, log: str | None) -> None:
    if if_seq not in (None, end.seq):
        raise MovedOn("playing.moved-on", wanted=if_seq, last=end.seq).at(log)


def do(
    log: Source | Game, *actions: str | Action, if_seq: int | None = None, strict: bool = False
) -> tuple[Event, ...]:
    """Append the actions and their consequences, and return those events. If any fails, none is appended."""
    with editing(log, if_seq) as game:
        return game.do(*actions, strict=strict)


def undo(
    log: Source | Game, *, to: int | None = None, reroll: bool = False, if_seq: int | None = None
) -> tuple[Event, ...]:
    """Append an event that takes back the last action, or all after event `to`, and return it."""
    with editing(log, if_seq) as game:
        return game.undo(to=to, reroll=reroll)


def define(log: Source | Game, file: Source, *, if_seq: int | None = None) -> tuple[Event, ...]:
    """Append the definitions that a pack file adds or corrects, and return those events."""
    with editing(log, if_seq) as game:
        return game.define(file)


@tracking_files()
def new_game(
    log: Source,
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
    """Write a log that holds the setup of `Game.new`."""
    check_vacant(log, force)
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
    game.save(log, force=force)
    return game.state
