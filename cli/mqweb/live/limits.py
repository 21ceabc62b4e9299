"""What the server will take on. docs/programmers/http.md and docs/players/hosting.md state each of these."""

from typing import Final, NamedTuple


class Rate(NamedTuple):
    burst: int
    per_second: float


BODY_BYTES: Final = 4096
FORM_BYTES: Final = 262_144
"""For the forms that describe cards."""
BODY_SECONDS: Final = 5
HEAD_SECONDS: Final = 10
"""For a request's line and headers: from the connection's opening, or for a later one from its first byte."""
IDLE_SECONDS: Final = 30
HEADER_BYTES: Final = 16_384

REQUESTS: Final = Rate(400, 100)
"""For each token from each address."""
LOOK_UPS: Final = Rate(20, 2)
"""The same, for requests that go through the whole game, search or judge."""
LOOK_UPS_WAITING: Final = 8

SEAT_STREAMS: Final = 16
ONLOOKER_STREAMS: Final = 200
WITH_TOKEN: Final = 360
WITHOUT_TOKEN: Final = 128
"""Connections, by their latest request. One that has yet to ask is without."""
GRACE_SECONDS: Final = 0.25
"""How long a new one is safe from giving way. A proxy may open hundreds before it asks on any."""
CONNECTIONS: Final = 500
"""More than both kinds together, and fewer than the 512 sockets that `select` takes on Windows."""
