"""Keeps room for the players: a connection must ask in good time, and whoever holds the most gives way.

A newcomer is never refused. It cannot be told from a flood until it has asked, least of all behind a proxy.
"""

import asyncio
import re
import socket
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any, Final

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from mqcore import MqError
from mqcore.output.table import error_json
from mqcore.table.roles import Role
from mqweb.live import limits
from mqweb.live.guard import encode
from mqweb.live.tokens import Tokens

_END_OF_HEAD: Final = re.compile(b"\n\r?\n")
_OPEN_FILES: Final = 2 * limits.CONNECTIONS
_AFTER_FAILURE_SECONDS: Final = 0.001


async def admit(listener: socket.socket, new_connection: Callable[[], "Connection"]) -> None:
    """Takes in one at a time, while the rest queue. asyncio would take a whole flood at once."""
    _allow_open_files()
    listener.setblocking(False)
    loop = asyncio.get_running_loop()
    while True:
        try:
            accepted, _ = await loop.sock_accept(listener)
            connection = new_connection()
            while (seconds := connection.wait_for_room()) > 0:
                await asyncio.sleep(seconds)
            await loop.connect_accepted_socket(lambda: connection, accepted)  # noqa: B023 (it is called at once)
        except OSError:
            # A client that has left already, or a system that is short of sockets just now.
            await asyncio.sleep(_AFTER_FAILURE_SECONDS)


class Connection(H11Protocol):
    """uvicorn's own sets no time for a request's head, and its wait between requests ends at any byte."""

    def __init__(self, tokens: Tokens, **settings: Any) -> None:
        super().__init__(**settings)
        self.conn = _Parser(self._take_head, self._refuse_head)
        self.role: Role | None = None
        """Whose token its latest request carried. A proxy sends many people's down one connection."""
        self._tokens = tokens
        self._opened_at = self._asked_at = 0.0
        self._head_due: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._opened_at = self._asked_at = self.loop.time()
        self._await_head()
        self._make_room()

    def data_received(self, data: bytes) -> None:
        if not self._is_answering():
            self._await_head()
        super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_awaiting_head()
        super().connection_lost(exc)

    def _is_answering(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _await_head(self) -> None:
        self._head_due = self._head_due or self.loop.call_later(limits.HEAD_SECONDS, self.transport.close)

    def _stop_awaiting_head(self) -> None:
        if self._head_due:
            self._head_due.cancel()
            self._head_due = None

    def _take_head(self, request: h11.Request) -> None:
        self._stop_awaiting_head()
        self._asked_at = self.loop.time()
        role = self._tokens.role_of(dict(request.headers).get(b"authorization", b"").decode("latin-1"))
        if role != self.role:
            self.role = role
            self._make_room()

    def _refuse_head(self) -> None:
        body = encode(error_json(MqError("serve.head-too-large", limit=limits.HEADER_BYTES), "en"))
        self.transport.write(
            b"HTTP/1.1 431 Request Header Fields Too Large\r\nconnection: close\r\n"
            b"content-type: application/json\r\ncontent-length: %d\r\n\r\n%s" % (len(body), body)
        )
        self.transport.close()

    def wait_for_room(self) -> float:
        """The seconds until a newcomer may have its place. Whoever gives way must have had time to ask."""
        loser = self._loser()
        return loser._opened_at + limits.GRACE_SECONDS - self.loop.time() if loser else 0

    def _make_room(self) -> None:
        if loser := self._loser():
            self.connections.discard(loser)
            loser.transport.abort()

    def _loser(self) -> "Connection | None":
        """Those with a token and those without each have their own places, and cannot take the others'."""
        rivals = [
            other
            for other in self.connections
            if isinstance(other, Connection) and other is not self and bool(other.role) == bool(self.role)
        ]
        if len(rivals) < (limits.WITH_TOKEN if self.role else limits.WITHOUT_TOKEN):
            return None
        held = Counter(rival._holder() for rival in rivals)
        # A stream is old, and yet in use. Without a token, only a reply that nobody reads takes long.
        return min(
            rivals,
            key=lambda rival: (-held[rival._holder()], rival.role and rival._is_answering(), rival._asked_at),
        )

    def _holder(self) -> str | None:
        return self.role or (self.client and self.client[0])


class _Parser(h11.Connection):
    """h11 holds a head to its limit only while it is incomplete, so any that arrives at once would pass."""

    def __init__(self, take_head: Callable[[h11.Request], None], refuse_head: Callable[[], None]) -> None:
        super().__init__(h11.SERVER, limits.HEADER_BYTES)
        self._take_head, self._refuse_head = take_head, refuse_head

    def next_event(self) -> h11.Event | type[h11.NEED_DATA] | type[h11.PAUSED]:
        unread = self.trailing_data[0] if self.their_state is h11.IDLE else b""
        if len(unread) > limits.HEADER_BYTES and not _END_OF_HEAD.search(unread, 0, limits.HEADER_BYTES):
            self._refuse_head()
            return h11.NEED_DATA
        if isinstance(event := super().next_event(), h11.Request):
            self._take_head(event)
        return event


def _allow_open_files() -> None:
    """macOS lets a program open only 256 unless it asks, and the connections would leave none for the log."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < _OPEN_FILES:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (most if 0 <= most < _OPEN_FILES else _OPEN_FILES, most)
            )
