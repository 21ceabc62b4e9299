"""Tells whether a log still holds a game that is in memory, and saves that game if not."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, takewhile
from typing import TYPE_CHECKING

from mqcore.model.errors import BadInput
from mqcore.model.events import Event
from mqcore.storage.files.reading import NoSuchFile
from mqcore.storage.files.writing import state_folder
from mqcore.storage.log.reader import Log
from mqcore.storage.log.writer import create_log

if TYPE_CHECKING:
    from pathlib import Path


class _Unreadable(BadInput):
    """The log is gone, or is no log."""


class LogLost(BadInput):
    """The log no longer holds what was played up to event `last`, which has been saved in `copy`."""

    def __init__(self, cause: BadInput, last: int, copy: "Path") -> None:
        super().__init__("logfile.rescued", cause=cause, last=last, copy=copy)
        self.copy = copy
        self.may_return = isinstance(cause, _Unreadable)
        """Whether no game has taken its place, as while an editor saves it or a drive is unplugged."""


def loss(logged: Iterable[Event], played: Sequence[Event]) -> BadInput | None:
    """What has happened to a log, unless it begins with all that was played. What follows is not read."""
    reading = iter(logged)
    try:
        for event in played:
            if (found := next(reading, None)) != event:
                return BadInput("logfile.replaced" if found else "logfile.shortened")
    except BadInput as error:
        return _Unreadable("logfile.deleted" if isinstance(error, NoSuchFile) else "logfile.spoilt")
    return None


def save_copy(log: "Path", played: Sequence[Event]) -> "Path":
    """Beside the log, or failing that in the state folder. It replaces no file."""
    try:
        return _save_like(log, played)
    except BadInput:
        from pathlib import Path

        return _save_like(Path(state_folder(), log.name), played)


def longer_copy(log: "Path", played: Sequence[Event]) -> "Path | None":
    """The latest copy beside the log that has all of its game, and more."""
    for copy in reversed([*takewhile(os.path.lexists, _names_like(log))]):
        with suppress(BadInput):
            saved = Log(copy, notify=lambda _: None).events()
            if not loss(saved, played) and next(saved, None):
                return copy
    return None


def _names_like(log: "Path") -> "Iterator[Path]":
    return (log.with_stem(f"{log.stem}.saved{number if number > 1 else ''}") for number in count(1))


def _save_like(log: "Path", played: Sequence[Event]) -> "Path":
    copy = next(name for name in _names_like(log) if not os.path.lexists(name))
    create_log(copy, played, private=True)
    return copy
