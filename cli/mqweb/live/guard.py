"""What every request must pass: a known Host, its own Origin, a token, a rate and a size."""

import asyncio
import time
from collections.abc import Hashable
from typing import Final
from urllib.parse import urlsplit

import msgspec
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mqcore.model.errors import MqError
from mqcore.text.errors import explain
from mqweb.live import limits
from mqweb.live.tokens import Role, Tokens

_OWN_NAMES: Final = ("localhost", "127.0.0.1", "::1")
_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS: Final = (
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
)


class TurnedAway(MqError):
    """A request that is not taken, for a reason that has nothing to do with the game."""

    def __init__(self, status: int, reason: str, /, **details: object) -> None:
        super().__init__(reason, **details)
        self.status = status


encode: Final = msgspec.json.Encoder(enc_hook=str).encode
"""The hook is for the IDs in frames, which are of a subclass of str."""


def json_response(value: object, status: int = 200) -> Response:
    advice = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}
    return Response(encode(value), status, advice.get(status), "application/json")


class SameSite:
    """Refuses a page of another site, whether it calls across or has pointed its own name at this address."""

    def __init__(self, app: ASGIApp, url: str) -> None:
        """`url` is the one in the links."""
        parts = urlsplit(url)
        self._app = app
        self._names = {*_OWN_NAMES, parts.hostname}
        self._origin = f"{parts.scheme}://{parts.netloc}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [*message["headers"], *_HEADERS]}
            await send(message)

        reason = self._objection(scope) if scope["type"] == "http" else None
        app = json_response({"error": explain(MqError(reason))}, 403) if reason else self._app
        await app(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name, colon, port = host.rpartition(":")
        name = name if colon and port.isdigit() else host
        # A laptop has several addresses, and the one that this connection came to is as good as any.
        reached = scope["server"][0].removeprefix("::ffff:")  # As a listener on `::` spells an IPv4 one.
        if name.removeprefix("[").removesuffix("]") not in (*self._names, reached):
            return "serve.wrong-host"
        if not {*headers.getlist("origin")} <= {f"http://{host}", self._origin}:
            return "serve.wrong-origin"
        return None


def role_of(request: Request, tokens: Tokens) -> Role:
    role = tokens.role_of(request.headers.get("authorization", ""))
    if role is None:
        raise TurnedAway(401, "serve.no-token")
    return role


class Allowance:
    """A token bucket for each caller."""

    def __init__(self, rate: limits.Rate) -> None:
        self._rate = rate
        self._full_at: dict[Hashable, float] = {}

    def spend(self, caller: Hashable) -> None:
        now, each = time.monotonic(), 1 / self._rate.per_second
        if len(self._full_at) > limits.CONNECTIONS:
            self._full_at = {who: time for who, time in self._full_at.items() if time > now}
        full_at = max(self._full_at.get(caller, now), now) + each
        if full_at - now > self._rate.burst * each:
            raise TurnedAway(429, "serve.too-fast")
        self._full_at[caller] = full_at


async def read_body(request: Request, limit: int) -> bytes:
    too_large = TurnedAway(413, "serve.too-large", limit=limit)
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = b""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise TurnedAway(408, "serve.too-slow", seconds=limits.BODY_SECONDS) from None
    return body
