"""What the server will take on. docs/http.md states each of these."""

from typing import Final, NamedTuple


class Rate(NamedTuple):
    burst: int
    per_second: float


BODY_BYTES: Final = 4096
FORM_BYTES: Final = 32_768
"""For the forms that describe cards."""
BODY_SECONDS: Final = 5
IDLE_SECONDS: Final = 30
HEADER_BYTES: Final = 16_384

REQUESTS: Final = Rate(400, 100)
"""For each token from each address."""
LOOK_UPS: Final = Rate(20, 2)
"""The same, for requests that read the log, search or judge."""
LOOK_UPS_WAITING: Final = 8

SEAT_STREAMS: Final = 16
ONLOOKER_STREAMS: Final = 200
CONNECTIONS: Final = 500
