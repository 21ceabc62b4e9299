"""The page's stream. Each update holds the actions since the last, and what the table now wants."""

import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import islice, takewhile
from typing import Final, NamedTuple

import msgspec
from msgspec import Raw

from mqcore import State
from mqcore.languages import Lang
from mqcore.model.events import Head
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.reducers.groups import Group, Moment, unfold
from mqcore.storage.history import Past
from mqcore.table.roles import Role, viewer_of
from mqcore.table.status import Status
from mqcore.table.timing import is_told, seconds_for
from mqcore.text.names import name_of, turn_title
from mqcore.views.events import seen_by
from mqcore.views.state import Viewer, in_sight, view
from mqweb.live.controls import controls
from mqweb.live.guard import Call, encode
from mqweb.live.runner import Runner
from mqweb.live.streams import Streams, message
from mqweb.replay import glossary
from mqweb.replay.frames import Traces, state_changes
from mqweb.replay.lines import lines
from mqweb.replay.pool import Change

_MOST_BEATS: Final = 40
"""A page that is further behind is sent the present instead."""


class Book(NamedTuple):
    """The names, cards and rules that a page can look up. It is fetched again when its edition changes."""

    pack: Pack
    data: bytes
    edition: str


class Books:
    def __init__(self) -> None:
        self._latest: dict[tuple[Viewer, Lang], Book] = {}

    def book(self, state: State, viewer: Viewer, lang: Lang) -> Book:
        """Only a scenario's differs from seat to seat."""
        viewer = viewer if state.is_scenario else "public"
        pack, book = in_sight(view(state, viewer)).pack, self._latest.get((viewer, lang))
        if book is None or (book.pack is not pack and book.pack != pack):
            entries = {
                "seats": [(seat, name_of(seat, state, lang)) for seat in state.seats],
                "cards": glossary.cards(pack, pack.definition, lang),
                "rules": glossary.rules(list(Rule), lang),
            }
            data = msgspec.json.encode(entries)
            book = self._latest[viewer, lang] = Book(pack, data, blake2b(data, digest_size=8).hexdigest())
        return book


class Updates:
    def __init__(self, runner: Runner, streams: Streams, books: Books) -> None:
        self._runner, self._streams, self._books = runner, streams, books
        # Fifty onlookers are sent the same bytes.
        self._beat = lru_cache(maxsize=256)(self._write_beat)
        self._status = runner.status
        self._controls: dict[tuple[Role, Lang], bytes] = {}

    async def stream(self, call: Call) -> object:
        told = call.last_event_id((await self._runner.latest()).state.seq)
        last: object = None

        def tell() -> Iterator[bytes]:
            nonlocal told, last
            status = self._runner.status
            seq, present = status.state.seq, self._streams.present
            here = [seat for seat in status.state.seats if present[seat]]
            table = self._write_controls(status, call.role, call.lang)
            # Only if something has changed for this page, or another's pass would show that they were asked.
            if last != (last := (table, here, present["watch"])):
                beats, told = self._beats(status.past, told, call.viewer, call.lang), seq
                company = {"here": here, "onlookers": present["watch"]}
                yield message(
                    {"beats": beats, "table": Raw(table), "company": company, "now": time.time()}, seq=seq
                )

        return self._streams.open(call.role, tell, for_page=True)

    def _beats(self, past: Past, after: int | None, viewer: Viewer, lang: Lang) -> list[Raw]:
        if after is not None:
            untold = takewhile(lambda event: event.seq > after, past.events_backwards())
            heads = list(islice((event.seq for event in untold if isinstance(event, Head)), _MOST_BEATS + 1))
            if len(heads) <= _MOST_BEATS:
                return [self._beat(seq, viewer, lang, False) for seq in reversed(heads)]
        return [self._beat(past.end.seq, viewer, lang, True)]

    def _write_beat(self, seq: int, viewer: Viewer, lang: Lang, whole: bool) -> Raw:
        group = next(self._runner.status.past.backwards(seq))
        return Raw(encode(beat(group, viewer, lang, whole=whole)))

    def _write_controls(self, status: Status, role: Role, lang: Lang) -> bytes:
        if status is not self._status:
            self._status, self._controls = status, {}
        if (role, lang) not in self._controls:
            edition = self._books.book(status.state, viewer_of(role), lang).edition
            table = controls(status, self._runner.table.house, role, lang)
            self._controls[role, lang] = encode(table | {"edition": edition})
        return self._controls[role, lang]


def beat(group: Group, viewer: Viewer, lang: Lang, *, whole: bool, to: int | None = None) -> object:
    """An action as the page shows it: its lines of the story, and how the frame changes up to event `to`.

    A `whole` one needs no frame before it.
    """
    before, moments = _seen(group, viewer)
    shown = [moment for moment in moments if to is None or moment.event.seq <= to]
    state = shown[-1].state
    # In one table, since the page applies them all at once and only the last of each matters.
    changes = {(kind, which): value for kind, which, value in _traces(before, shown, lang)}
    changes |= {
        (kind, which): value for kind, which, value in state_changes(None if whole else before, state, lang)
    }
    return {
        "seq": state.seq,
        "whole": whole,
        "changes": [(*thing, value) for thing, value in changes.items()],
        "title": turn_title(state, lang),
        "first": group.first,
        "lines": list(lines(moments, before, lang)),
        "told": [event.seq for event, _ in (shown if before else shown[:1]) if is_told(event)],
        "seconds": seconds_for(group.events),
    }


def story(groups: Sequence[Group], viewer: Viewer, lang: Lang) -> object:
    seen = (_seen(group, viewer) for group in groups)
    told = [line for before, moments in seen for line in lines(moments, before, lang)]
    return {"first": groups[0].first, "lines": told}


def _seen(group: Group, viewer: Viewer) -> tuple[State | None, list[Moment]]:
    moments = [seen_by(moment, viewer) for moment in unfold(group.before, group.events)]
    return group.before and view(group.before, viewer), moments


def _traces(before: State | None, moments: Sequence[Moment], lang: Lang) -> Iterator[Change]:
    traces = Traces(lang)
    for event, state in moments:
        if before:
            yield from traces.changes(before, event, state)
        before = state
