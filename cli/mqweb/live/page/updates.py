"""The page's stream. Each update holds the actions since the last, and what the table now wants."""

import time
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from msgspec import Raw

from mqcore.languages import Lang
from mqcore.views.state import Viewer
from mqweb.live.calls import Call
from mqweb.live.guard import encode
from mqweb.live.page.beats import beat
from mqweb.live.page.book import Books
from mqweb.live.page.standing import standing
from mqweb.live.reading import viewer_of
from mqweb.live.runner import Runner
from mqweb.live.status import Status
from mqweb.live.streams import Streams, message
from mqweb.live.tokens import Role

_MOST_BEATS: Final = 40
"""A page that is further behind is sent the present instead."""


class Updates:
    def __init__(self, runner: Runner, streams: Streams, books: Books) -> None:
        self._runner, self._streams, self._books = runner, streams, books
        self._chronicle = runner.table.chronicle
        # Fifty onlookers are sent the same bytes.
        self._beat = lru_cache(maxsize=256)(self._write_beat)
        self._status = runner.status
        self._standings: dict[tuple[Role, Lang], bytes] = {}

    async def stream(self, call: Call) -> object:
        told = call.last_event_id((await self._runner.latest()).state.seq)
        last: object = None

        def tell() -> Iterator[bytes]:
            nonlocal told, last
            status = self._runner.status
            seq, present = status.state.seq, self._streams.present
            here = [seat for seat in status.state.seats if present[seat]]
            table = self._standing(status, call.role, call.lang)
            # Only if something has changed for this page, or another's pass would show that they were asked.
            if last != (last := (table, here, present["watch"])):
                beats, told = self._beats(told, seq, call.viewer, call.lang), seq
                company = {"here": here, "onlookers": present["watch"]}
                yield message(
                    {"beats": beats, "table": Raw(table), "company": company, "now": time.time()}, seq=seq
                )

        return self._streams.open(call.role, tell, for_page=True)

    def _beats(self, after: int | None, to: int, viewer: Viewer, lang: Lang) -> list[Raw]:
        last = self._chronicle.index_of(to)
        known = None if after is None else self._chronicle.index_of(after)
        if known is None or last - known > _MOST_BEATS:
            return [self._beat(last, viewer, lang, True)]
        return [self._beat(index, viewer, lang, False) for index in range(known + 1, last + 1)]

    def _write_beat(self, index: int, viewer: Viewer, lang: Lang, whole: bool) -> Raw:
        return Raw(encode(beat(self._chronicle.passages[index], viewer, lang, whole=whole)))

    def _standing(self, status: Status, role: Role, lang: Lang) -> bytes:
        if status is not self._status:
            self._status, self._standings = status, {}
        if (role, lang) not in self._standings:
            edition = self._books.book(status.state, viewer_of(role), lang).edition
            table = standing(status, self._runner.table.house, self._chronicle, role, lang)
            self._standings[role, lang] = encode(table | {"edition": edition})
        return self._standings[role, lang]
