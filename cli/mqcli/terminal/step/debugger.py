"""What `mq step` holds: a log that may grow, a branch of it in memory, a view and the watches."""

import os
from contextlib import suppress

from mqcli.terminal.step.track import Track
from mqcore.game.arguments import check_playing
from mqcore.game.entering import enter
from mqcore.languages import Lang, say
from mqcore.model.errors import BadInput, MqError
from mqcore.model.state import State
from mqcore.notation.paths import parse_path
from mqcore.query.parse import parse_query
from mqcore.query.query import Query
from mqcore.reducers.groups import Moment
from mqcore.rules.engine.amendments import mark_branch
from mqcore.rules.engine.chance import check_chance
from mqcore.rules.paths import Path
from mqcore.storage.files.reading import STDIN
from mqcore.storage.files.writing import encodable
from mqcore.storage.log.reader import Log
from mqcore.storage.log.writer import Stamp, stamp
from mqcore.storage.timeline import Timeline
from mqcore.views.events import seen_by
from mqcore.views.state import Viewer, in_sight, view


class Debugger:
    def __init__(self, source: str, viewer: Viewer | None, lang: Lang) -> None:
        """Given a viewer, it is locked to that view."""
        self.source, self.viewer, self.lang = source, viewer, lang
        self.is_locked = viewer is not None
        self.trouble: MqError | None = None
        """Why the log's end may not be shown."""
        self._stamp = self._stamp_now()
        log = self._log()
        self.track = self.main = Track(Timeline(log.name))
        self._read(log)
        if self.main.timeline.last < 0:
            assert self.trouble is not None
            raise self.trouble
        check_playing(self.main.timeline.state(0), viewer)
        self.branch: Track | None = None
        self.fork = 0
        """The last event that the branch shares with the log."""
        self.is_saved = True
        self.watches: list[Path] = []
        self.mark: int | None = None

    def _log(self) -> Log:
        # A torn tail is shown as `trouble`, and must not be printed over the screen.
        return Log(self.source, discreet=self.is_locked, notify=lambda _: None)

    def _stamp_now(self) -> Stamp | None:
        with suppress(OSError):
            return stamp(self.source) if self.source != STDIN and os.path.isfile(self.source) else None
        return None

    def _read(self, log: Log) -> None:
        try:
            self.main.timeline.catch_up(log)
        except BadInput as error:
            self.trouble = error
        else:
            self.trouble = log.torn

    def follow(self) -> bool:
        """Take up what has been added to the log, and say if it changed. A place at its end stays so."""
        if (now := self._stamp_now()) == self._stamp:
            return False
        self._stamp, last = now, self.main.timeline.last
        self._read(self._log())
        if self.main.at == last < self.main.timeline.last:
            self.main.go(self.main.timeline.last, last)
        return True

    def seen(self, seq: int | None = None) -> Moment:
        return seen_by(self.track.timeline.moment(self.track.at if seq is None else seq), self.viewer)

    def pause(self) -> State:
        """The game after the last whole action up to here, with all its secrets."""
        return self.track.timeline.state(self.track.timeline.pause(self.track.at))

    def read_query(self, text: str) -> Query:
        query = parse_query(text, self._known()).checked()
        self._check_open(*query.paths)
        return query

    def read_path(self, text: str) -> Path:
        path = parse_path(text, self._known())
        self._check_open(path)
        return path

    def _known(self) -> State:
        """By the end, all that was defined on the way has a name."""
        end = self.track.timeline.state()
        return in_sight(view(end, self.viewer)) if self.viewer else end

    def _check_open(self, *paths: Path) -> None:
        if not all(map(self.shows, paths)):
            raise BadInput("step.secret-hand")

    def shows(self, path: Path) -> bool:
        """Every path but a hand reads the same in a view as in the game itself."""
        return not self.viewer or path.name != "hand" or path.subject == self.viewer

    def attempt(self, action: str) -> None:
        """Take the action from here, on the branch. What the branch had after this place is dropped."""
        timeline, seq = self.track.timeline, self.pause().seq
        check_chance(timeline.moment(0).event, self.main.timeline.name)
        is_new = self.track is self.main or seq <= self.fork
        branch = self.track.fork(seq, say(self.lang, "step.branch"))
        if is_new:
            parent = encodable(os.path.basename(self.main.timeline.name))
            branch.timeline.add(mark_branch(timeline.state(seq), parent).events)
        before = branch.timeline.state()
        branch.timeline.add(enter(before, action).events)
        branch.go(branch.timeline.last, before.seq)
        self.track = self.branch = branch
        self.fork, self.is_saved = seq if is_new else self.fork, False
        self.mark = self.mark if self.mark is not None and self.mark <= self.fork else None
        # The log keeps pace, so that the two are compared after as many actions.
        self.main.go(self.fork)
        for _ in range(self.tried()):
            self.main.step("action", 1)

    def tried(self) -> int:
        """How many actions the branch has of its own."""
        return sum(head > self.fork + 1 for head in self.branch.timeline.heads) if self.branch else 0

    def drop(self) -> None:
        self.switch(self.main)
        self.main.go(self.fork)
        self.branch, self.is_saved = None, True

    def switch(self, track: Track) -> None:
        if track is not self.track and self.mark is not None and self.mark > self.fork:
            self.mark = None
        self.track = track
