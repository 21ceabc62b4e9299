"""A place in a game's timeline, and the ways to move it: by a unit, or to what is sought."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from sys import intern
from typing import Final, Literal

from mqcore.languages import Lang
from mqcore.model.events import Event, FightStarted, TurnStarted
from mqcore.model.state import State
from mqcore.notation.words import normalise
from mqcore.query.query import Query, Watch
from mqcore.query.sieve import Moments, Sieve
from mqcore.reducers.groups import Moment
from mqcore.rules.paths import Path
from mqcore.storage.timeline import Timeline
from mqcore.text.narrator import sentence
from mqcore.views.events import seen_by, view_event
from mqcore.views.state import Viewer

Unit = Literal["event", "action", "turn", "fight"]
Finder = Callable[[int, int], Iterable[int]]
"""Gives what it finds from one event to another, in order."""

STRIDE: Final = 256
"""Events that are searched at a time, so that what is near is found at once in either direction."""


class Track:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.at = 0
        self.since = 0
        """What differs from the state after this event is marked as just changed."""
        self._told: dict[Viewer | None, list[str]] = {}

    def go(self, seq: int, since: int | None = None) -> None:
        self.at, self.since = seq, max(seq - 1 if since is None else since, 0)

    def step(self, unit: Unit, way: int) -> bool:
        """To the next or previous event, end of an action, or start of a turn or fight, if there is one."""
        if (stop := self._stop(unit, self.at, way)) is not None:
            self.go(stop, self._stop(unit, stop, -1) if unit in ("action", "turn") else None)
        return stop is not None

    def _stop(self, unit: Unit, seq: int, way: int) -> int | None:
        timeline = self.timeline
        if unit in ("turn", "fight"):
            starts = self.seek(
                partial(self._of_kind, TurnStarted if unit == "turn" else FightStarted), way, seq
            )
            return next((start for start in starts if start is not None), None)
        if not 0 <= seq + way <= timeline.last:
            return None
        if unit == "event":
            return seq + way
        heads = timeline.heads
        if way < 0:
            return max(heads[bisect_right(heads, seq) - 1] - 1, 0)
        following = bisect_left(heads, seq + 2)
        return heads[following] - 1 if following < len(heads) else timeline.last

    def seek(self, finder: Finder, way: int, seq: int) -> Iterator[int | None]:
        """For each stride away from this event, the nearest thing found in it, if any."""
        if way > 0:
            for first in range(seq + 1, self.timeline.last + 1, STRIDE):
                yield next(iter(finder(first, first + STRIDE - 1)), None)
        else:
            for last in range(seq - 1, -1, -STRIDE):
                yield max(finder(max(last - STRIDE + 1, 0), last), default=None)

    def _of_kind(self, kind: type[Event], first: int, last: int) -> Iterator[int]:
        return (event.seq for event, _ in self.timeline.between(first, last) if type(event) is kind)

    def coming_true(self, query: Query, viewer: Viewer | None) -> Finder:
        """A viewer's query may read no secret path, so only the events need hiding."""

        def finder(first: int, last: int) -> Iterator[int]:
            moments: Moments = self.timeline.between(max(first - 1, 0), last)
            if viewer and query.names_event:
                moments = (
                    (view_event(event, viewer), state)
                    for event, state in moments
                    if type(event) in query.needs
                )
            return (event.seq for event, _ in Watch(query).matches(moments) if event.seq >= first)

        return finder

    def changing(self, paths: Sequence[Path]) -> Finder:
        def finder(first: int, last: int) -> Iterator[int]:
            moments = Sieve(paths).may_change(self.timeline.between(max(first - 1, 0), last))
            values = ((event.seq, [path.read(state) for path in paths]) for event, state in moments)
            return (seq for (_, old), (seq, new) in pairwise(values) if old != new)

        return finder

    def telling(self, words: str, viewer: Viewer | None, lang: Lang) -> Finder:
        """The events whose sentence, or rule, has these words in a row."""
        wanted = " ".join(normalise(words).split())

        def finder(first: int, last: int) -> Iterator[int]:
            told = self.tell(last, viewer, lang)
            return (seq for seq, line in enumerate(told[first : last + 1], first) if wanted in line)

        return finder

    def tell(self, last: int, viewer: Viewer | None, lang: Lang) -> list[str]:
        """The story as it is searched, at least this far."""
        told = self._told.setdefault(viewer, [])
        moments = self.timeline.between(len(told), last)
        told += [intern(_searched(*seen_by(Moment(*moment), viewer), lang)) for moment in moments]
        return told

    def tell_more(self, viewer: Viewer | None, lang: Lang) -> bool:
        """A little at a time, so that a search finds the story ready. It says if more is left."""
        return len(self.tell(len(self._told.get(viewer, ())) + STRIDE, viewer, lang)) <= self.timeline.last

    def fork(self, seq: int, name: str) -> "Track":
        other = Track(self.timeline.fork(seq, name))
        other._told = {viewer: told[: seq + 1] for viewer, told in self._told.items()}
        return other


def _searched(event: Event, state: State, lang: Lang) -> str:
    rule = event.rule.value if event.rule else ""
    return normalise(f"{sentence(event, state, lang)}\n{rule}")
