"""A request that has passed the guard, and the routes that take one."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Final, Literal, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from mqcore.languages import LANGS, Lang
from mqcore.model.errors import BadInput, MqError, Refused
from mqcore.output.table import error_json
from mqcore.views.state import Viewer
from mqweb.live import limits
from mqweb.live.errors import Forbidden, Stale
from mqweb.live.guard import Allowance, TurnedAway, json_response, read_body, role_of
from mqweb.live.reading import viewer_of
from mqweb.live.tokens import Role, Tokens

Body = TypeVar("Body")
Method = Literal["GET", "POST"]

_STATUSES: Final = {Stale: 409, Forbidden: 403, Refused: 422}


@dataclass(frozen=True)
class Call:
    request: Request
    role: Role
    lang: Lang
    body: bytes

    @property
    def viewer(self) -> Viewer:
        return viewer_of(self.role)

    def read(self, shape: type[Body]) -> Body:
        try:
            return msgspec.json.decode(self.body or b"{}", type=shape)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise BadInput("serve.bad-body", cause=error) from None

    def seq(self, last: int) -> int:
        """The event that the query asks about."""
        return _event_number("seq", self.request.query_params.get("seq", ""), last)

    def last_event_id(self, last: int) -> int | None:
        text = self.request.headers.get("last-event-id")
        return _event_number("Last-Event-ID", text, last) if text else None


class Gate:
    """Makes routes that only a token opens."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._requests, self._look_ups = Allowance(limits.REQUESTS), Allowance(limits.LOOK_UPS)
        self._desk = asyncio.Lock()
        self._queueing = 0

    def route(
        self,
        method: Method,
        path: str,
        answer: Callable[[Call], Awaitable[object]],
        limit: int = limits.BODY_BYTES,
    ) -> Route:
        """`answer` gives a response, or something to send as JSON."""

        async def endpoint(request: Request) -> Response:
            lang = next((each for each in LANGS if each == request.query_params.get("lang")), LANGS[0])
            try:
                role = role_of(request, self._tokens)
                self._requests.spend(_caller(request, role))
                reply = await answer(Call(request, role, lang, await read_body(request, limit)))
            except MqError as error:
                status = error.status if isinstance(error, TurnedAway) else _STATUSES.get(type(error), 400)
                return json_response(error_json(error, lang), status)
            return reply if isinstance(reply, Response) else json_response(reply)

        return Route(path, endpoint, methods=[method])

    def look_up(
        self, method: Method, path: str, work: Callable[[Call], object], limit: int = limits.BODY_BYTES
    ) -> Route:
        """For slow work. It is done one piece at a time in a thread, so that the game goes on meanwhile."""

        async def answer(call: Call) -> object:
            self._look_ups.spend(_caller(call.request, call.role))
            if self._queueing >= limits.LOOK_UPS_WAITING:
                raise TurnedAway(429, "serve.too-fast")
            self._queueing += 1
            try:
                async with self._desk:
                    return await asyncio.to_thread(work, call)
            finally:
                self._queueing -= 1

        return self.route(method, path, answer, limit)


def _caller(request: Request, role: Role) -> object:
    """Onlookers share a token, and one of them must not use up the others' requests."""
    return role, request.client and request.client.host


def _event_number(name: str, text: str, last: int) -> int:
    if text.isascii() and text.isdigit() and len(text) < 12 and int(text) <= last:
        return int(text)
    raise BadInput("serve.bad-number", name=name, last=last)
