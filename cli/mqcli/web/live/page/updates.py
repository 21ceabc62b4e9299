"""The page's stream. Each update holds the actions since the last, and what the table now wants."""

import time
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from msgspec import Raw

from mqcli.web.live.calls import Call
from mqcli.web.live.guard import encode
from mqcli.web.live.page.beats import beat
from mqcli.web.live.page.book import Books
from mqcli.web.live.page.offers import offer
from mqcli.web.live.page.prompts import prompt, tip, undo_prompt, warning
from mqcli.web.live.page.scoring import reminder, ways_to_name
from mqcli.web.live.reading import viewer_of
from mqcli.web.live.runner import Runner
from mqcli.web.live.status import Status
from mqcli.web.live.streams import Streams, message
from mqcli.web.live.tokens import Role
from mqcli.web.live.undoing import CONSENT_SECONDS
from mqcore.game.foresight import imagine
from mqcore.output.table import fate_json
from mqcore.rules.engine.legal import legal_actions
from mqcore.text.catalogue import Lang
from mqcore.views.state import Viewer, view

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
            self._standings[role, lang] = encode(self._describe(status, role, lang))
        return self._standings[role, lang]

    def _describe(self, status: Status, role: Role, lang: Lang) -> object:
        viewer, house, pending = viewer_of(role), self._runner.table.house, status.pending
        seen, moves, fate = view(status.state, viewer), status.moves(viewer), status.fate(viewer)
        asked: str | None = None if viewer in status.bots else status.asked(viewer)
        keeps_score = seen.real and role != "watch"
        if keeps_score and seen.waiting and seen.waiting != viewer:
            moves = legal_actions(seen, seen.waiting)
        words = prompt(status, seen, viewer, lang)
        deadline, countdown = status.deadline, house.countdown
        if undo := status.undo:
            words = undo_prompt(undo, self._chronicle, seen, viewer, lang)
            asked = "consent" if viewer in undo.awaited else None
            moves, deadline, countdown = (), undo.deadline, CONSENT_SECONDS
        imagined = imagine(seen, moves[0].seat) if moves and not seen.real else seen
        if keeps_score:
            caution = reminder(self._chronicle.passage_at(seen.seq), lang)
        else:
            caution = warning(moves, imagined, lang) if asked == "act" else ""
        return {
            "seq": seen.seq,
            "role": role,
            "seat": None if viewer == "public" else viewer,
            "edition": self._books.book(status.state, viewer, lang).edition,
            "asked": asked,
            "prompt": words,
            "tip": tip(moves, seen, lang) if asked == "act" and not seen.real else "",
            "warning": caution,
            "offers": [offer(action, imagined, lang) for action in moves],
            "naming": ways_to_name(seen, lang) if keeps_score else None,
            "pending": pending and pending.id,
            "deadline": deadline,
            "countdown": countdown,
            "undo": undo and {"id": undo.id, "seat": undo.seat},
            "fate": fate and fate_json(fate.id, fate.action, fate.seq, fate.why_not, lang),
            "bots": [seat for seat in seen.seats if seat in status.bots],
            "asking": None if viewer == "public" else status.asking[viewer],
            "noTells": house.no_tells,
            "hints": house.hints and not seen.real,
        }
