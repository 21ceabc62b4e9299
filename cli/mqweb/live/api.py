"""The public HTTP interface, which docs/programmers/http.md describes."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Final

from msgspec import Struct
from starlette.responses import Response
from starlette.routing import Route

from mqcore import format_action
from mqcore.history.story import LAST_FEW, from_an_action
from mqcore.model.words import Seat
from mqcore.output.state import Json, event_entry, snapshot
from mqcore.output.table import asking_json, fate_json
from mqcore.reducers.groups import Moment, Undos
from mqcore.storage.history import Past
from mqcore.table.live_table import LiveTable
from mqcore.views.events import seen_by
from mqcore.views.state import Viewer
from mqweb.live.guard import Call, Gate, json_response
from mqweb.live.runner import Runner
from mqweb.live.streams import Streams, message

_EVENTS_AT_ONCE: Final = 200


class ActBody(Struct):
    action: str
    seq: int
    id: int | None = None


class PassBody(Struct):
    id: int
    whole_fight: bool = False


class HoldBody(Struct):
    id: int | None = None
    seq: int | None = None


class UndoBody(Struct):
    seq: int | None = None


class ConsentBody(Struct):
    agree: bool
    id: int | None = None


class SeatBody(Struct):
    bot: bool
    seat: Seat | None = None


class Api:
    def __init__(self, runner: Runner, streams: Streams) -> None:
        self._runner, self._streams = runner, streams

    def routes(self, gate: Gate) -> list[Route]:
        return [
            gate.route("GET", "/api/table", self.table),
            gate.route("GET", "/api/events", self.events),
            gate.route("POST", "/api/act", self.act),
            gate.route("POST", "/api/pass", self.pass_),
            gate.route("POST", "/api/hold", self.hold),
            gate.route("POST", "/api/undo", self.undo),
            gate.route("POST", "/api/consent", self.consent),
            gate.route("POST", "/api/seat", self.seat),
        ]

    async def table(self, call: Call) -> Json:
        status, viewer = await self._runner.latest(), call.viewer
        moments = from_an_action(status.past.moments(status.state.seq - LAST_FEW))
        undos = Undos().add_earlier([event for event, _ in moments])
        return asking_json(status, viewer) | {
            "seat": None if viewer == "public" else viewer,
            "view": snapshot(seen_by(moment.marked(undos.of(moment.event)), viewer) for moment in moments),
            "moves": [format_action(action) for action in status.moves(viewer)],
        }

    async def events(self, call: Call) -> object:
        viewer, seq = call.viewer, (await self._runner.latest()).state.seq
        match = self._runner.match
        resumed = call.last_event_id(seq)
        told = seq if resumed is None else resumed
        asking, fate = None, self._runner.status.fate(viewer)
        if fate and resumed is not None and fate.seq >= resumed:
            fate = None

        def tell() -> Iterator[bytes]:
            nonlocal told, asking, fate, match
            if match != (match := self._runner.match):
                told = -1
                yield message({"match": match}, event="rematch")
            status = self._runner.status
            while told < status.state.seq:
                after, told = told, min(told + _EVENTS_AT_ONCE, status.state.seq)
                yield _write_events(status.past, after, told, viewer)
            if (latest := status.fate(viewer)) and latest is not fate:
                fate = latest
                yield message(fate_json(fate, call.lang), event="fate")
            # Only what has changed for this viewer, or another's pass would show that they were asked.
            if (now := asking_json(status, viewer)) != asking:
                is_start, asking = asking is None and resumed is None, now
                yield message(now, event="table", seq=told if is_start else None)

        return self._streams.open(call.role, tell)

    async def act(self, call: Call) -> Response:
        body = call.read(ActBody)
        return await self._change(call, lambda table: table.act(call.role, body.action, body.seq, body.id))

    async def pass_(self, call: Call) -> Response:
        body = call.read(PassBody)
        return await self._change(call, lambda table: table.pass_(call.role, body.id, body.whole_fight))

    async def hold(self, call: Call) -> Response:
        body = call.read(HoldBody)
        return await self._change(call, lambda table: table.hold(call.role, body.id, body.seq))

    async def undo(self, call: Call) -> Response:
        body = call.read(UndoBody)
        return await self._change(call, lambda table: table.undo(call.role, body.seq))

    async def consent(self, call: Call) -> Response:
        body = call.read(ConsentBody)
        return await self._change(call, lambda table: table.consent(call.role, body.agree, body.id))

    async def seat(self, call: Call) -> Json:
        body = call.read(SeatBody)
        await self._runner.change(lambda table: table.hand_over(call.role, body.seat, body.bot))
        status = self._runner.status
        return {"bots": [seat for seat in status.state.seats if seat in status.bots]}

    async def _change(self, call: Call, work: Callable[[LiveTable], bool | None]) -> Response:
        """The work gives False if it has to wait for others."""
        is_done = await self._runner.change(work)
        return json_response(asking_json(self._runner.status, call.viewer), 202 if is_done is False else 200)


@lru_cache(maxsize=16)  # Fifty onlookers are sent the same bytes.
def _write_events(past: Past, after: int, to: int, viewer: Viewer) -> bytes:
    """An event is sent the same before and after an undo has taken it back, so none is marked."""
    moments = (seen_by(Moment(*moment), viewer) for moment in past.moments(after, to))
    return b"".join(message(event_entry(moment), seq=moment.event.seq) for moment in moments)
