"""The log and the replay page of a game that is over, and plain links to them that last a few minutes.

A chat app's browser saves only what an address gives without a token. A link works more than once, since on
Android the browser asks for it and then hands it to a download manager, which asks again.
"""

import secrets
import time
from typing import Final, NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from mqcore.storage.history import Past
from mqcore.storage.log import codec
from mqcore.table.roles import Forbidden
from mqweb.live.guard import Call, Gate
from mqweb.live.runner import Runner
from mqweb.replay.page import document
from mqweb.replay.recording import record

_LINK_SECONDS: Final = 300
"""`page.save-link-hint` and docs/players/hosting.md state this."""


class _File(NamedTuple):
    name: str
    media_type: str
    content: bytes


class Downloads:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._links: dict[_File, tuple[str, float]] = {}
        """Each file's key, and when it lapses. All who ask for a file share them, so that few are kept."""

    def routes(self, gate: Gate) -> list[BaseRoute]:
        return [
            gate.look_up("GET", "/page/log", self.log),
            gate.look_up("GET", "/page/replay", self.replay),
            Route("/page/download/{key}/{name}", self.by_link),
        ]

    def log(self, call: Call) -> Response:
        return self._with_link(
            _File("game.jsonl", "application/jsonl", codec.encode(self._reveal().events()))
        )

    def replay(self, call: Call) -> Response:
        page = document(record(self._reveal(), None, call.lang), None, call.lang)
        return self._with_link(_File("game.html", "text/html", page))

    async def by_link(self, request: Request) -> Response:
        for file, (key, _) in self._unlapsed().items():
            if secrets.compare_digest(key.encode(), request.path_params["key"].encode()):
                headers = {"Content-Disposition": f'attachment; filename="{file.name}"'}
                return Response(file.content, headers=headers, media_type=file.media_type)
        raise HTTPException(404)

    def _unlapsed(self) -> dict[_File, tuple[str, float]]:
        return {file: (key, until) for file, (key, until) in self._links.items() if until > time.monotonic()}

    def _with_link(self, file: _File) -> Response:
        links = self._unlapsed()
        key = links[file][0] if file in links else secrets.token_urlsafe(16)
        self._links = links | {file: (key, time.monotonic() + _LINK_SECONDS)}
        headers = {"Content-Location": f"download/{key}/{file.name}"}
        return Response(file.content, headers=headers, media_type=file.media_type)

    def _reveal(self) -> Past:
        if not (past := self._runner.status.past).end.over:
            raise Forbidden("serve.not-over")
        self._runner.table.revealed = True
        return past
