"""A game in play and its log, kept in step. The lock is held only while an action is saved."""

import os
from collections import deque
from collections.abc import Iterable, Mapping
from typing import Final

from mqcore.bots.bot import Bot
from mqcore.bots.table import Table
from mqcore.history.story import Moment
from mqcore.model.actions import Action
from mqcore.model.events import Acted, Event, GameStarted
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.reducers.evolve import evolve
from mqcore.storage.log.reader import Notify
from mqcore.storage.log.writer import Appender, appending
from mqcore.views.events import view_event
from mqcore.views.state import Viewer, view
from mqcore.views.visible_pack import in_sight

REMEMBERED: Final = 2000
"""Events that can be told again: many rounds of turns."""


class Overtaken(Exception):
    """Another writer has moved the log on. The sitting has caught up, and has saved nothing."""


class Sitting:
    def __init__(self, path: str, notify: Notify) -> None:
        self.path = path
        self.bots: dict[Seat, Bot] = {}
        self._notify = notify
        self._moments: deque[Moment] = deque(maxlen=REMEMBERED)
        with appending(path, notify) as log:
            log.mend()
            self._load(log)
            self._stamp = self._stamp_now()

    @property
    def state(self) -> State:
        return self.table.state

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.state.seats if seat not in self.bots)

    def seat(self, bots: Mapping[Seat, Bot]) -> None:
        self.bots.update(bots)

    def act(self, action: Action) -> None:
        """Take the action. It is on disk when this returns."""
        with appending(self.path, self._notify) as log:
            self._keep_up(log)
            before = self.state
            events = self.table.act(action).events
            log.append(events)
            self._stamp = self._stamp_now()
        self._remember(before, events)

    def check(self) -> None:
        """Raise Overtaken if the game is no longer the one that was shown."""
        if self._stamp != self._stamp_now():
            with appending(self.path, self._notify) as log:
                self._keep_up(log)

    def since(self, seq: int, viewer: Viewer) -> list[Moment]:
        """What the viewer may know of the events after this one."""
        recent = (moment for moment in self._moments if moment.event.seq > seq)
        return [Moment(view_event(event, viewer), view(state, viewer)) for event, state in recent]

    def before_last_action(self, seat: Seat) -> int:
        """The `seq` that the seat's last action followed, or -1."""
        events = (moment.event for moment in reversed(self._moments))
        return (
            next((each.seq for each in events if isinstance(each, Acted) and each.action.seat == seat), 0) - 1
        )

    def known_to(self, viewer: Viewer) -> State:
        """The view that typed names are read against. A scenario's pack would give its hands away."""
        seen = view(self.state, viewer)
        return in_sight(seen) if self._is_scenario else seen

    def _keep_up(self, log: Appender) -> None:
        self._stamp = self._stamp_now()
        if log.state != self.state:
            self._load(log)
            raise Overtaken

    def _load(self, log: Appender) -> None:
        first = next(log.events(0))
        self._is_scenario = isinstance(first, GameStarted) and first.position is not None
        self._moments.clear()
        self._remember(None, log.events())
        self.table = Table(log.state, self.bots, log.events())

    def _remember(self, state: State | None, events: Iterable[Event]) -> None:
        for event in events:
            state = evolve(state, event)
            self._moments.append(Moment(event, state))

    def _stamp_now(self) -> tuple[int, ...]:
        status = os.stat(self.path)
        return status.st_ino, status.st_size, status.st_mtime_ns
