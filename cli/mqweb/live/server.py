"""Puts the routes together, and serves them until the host stops it."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Final

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from mqcore import MqError
from mqcore.output.table import error_json
from mqcore.storage.files.endings import handling_endings
from mqweb import assets
from mqweb.live import limits
from mqweb.live.api import Api
from mqweb.live.connections import Connection, admit
from mqweb.live.guard import Gate, SameSite, json_response
from mqweb.live.page_routes import Page
from mqweb.live.runner import Runner
from mqweb.live.streams import Streams
from mqweb.live.tokens import Tokens

_TYPES: Final = {".js": "text/javascript", ".css": "text/css"}


def application(runner: Runner, tokens: Tokens, url: str) -> ASGIApp:
    gate, streams = Gate(tokens), Streams(runner)
    routes = [*Api(runner, streams).routes(gate), *Page(runner, streams, tokens.links(url)).routes(gate)]
    app = Starlette(routes=[_static_files(), *routes], exception_handlers={HTTPException: _no_route})
    app.router.redirect_slashes = False
    return SameSite(app, url)


class Server(uvicorn.Server):
    def __init__(self, runner: Runner, tokens: Tokens, url: str, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            application(runner, tokens, url),
            http="h11",
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            limit_concurrency=limits.CONNECTIONS,
            timeout_keep_alive=limits.IDLE_SECONDS,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._runner, self._on_ready = runner, on_ready
        self._connection = partial(
            Connection, tokens, config=config, server_state=self.server_state, app_state={}
        )
        self._failure: BaseException | None = None

    async def main_loop(self) -> None:
        admitting = asyncio.create_task(admit(self._listener, self._connection))
        self._on_ready()
        playing = asyncio.create_task(self._runner.run())
        serving = asyncio.create_task(super().main_loop())
        await asyncio.wait((playing, serving, admitting), return_when=asyncio.FIRST_COMPLETED)
        admitting.cancel()
        # Streams never end by themselves, and uvicorn would wait for them.
        self.should_exit = True
        self._runner.stop()
        await asyncio.wait((playing, serving))
        self._failure = playing.exception()
        with suppress(asyncio.CancelledError):
            await admitting

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn still holds the signals here, so a second Ctrl-C cannot cut the saving of a copy short."""
        await super().shutdown(sockets)
        await self._runner.finish()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Being stopped is how a server ends well, so the signal is not raised again."""
        self.force_exit, self.should_exit = self.should_exit, True

    def serve_on(self, listener: socket.socket) -> None:
        self._listener = listener
        # Windows' default loop mishandles a client that leaves as it is accepted (CPython issue 93821).
        with (
            handling_endings(self.handle_exit),
            asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as loop,
        ):
            loop.run(self.serve(sockets=[]))
        if self._failure:
            raise self._failure


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    response = json_response(error_json(MqError("serve.no-route"), "en"), error.status_code)
    response.headers.update(error.headers or {})
    return response


def _static_files() -> Route:
    """The page's scripts and styles, which need no token.

    They are answered from memory, at once. A proxy may ask for several pages' worth together, each file on a
    connection of its own, and those that waited for a thread and a disk would give way to the next.
    """
    folder = Path(assets.__file__).with_name("static")
    files = {
        file.relative_to(folder).as_posix(): (file.read_bytes(), _TYPES[file.suffix])
        for file in folder.rglob("*")
        if file.suffix in _TYPES
    }

    async def answer(request: Request) -> Response:
        if (name := request.path_params["name"]) not in files:
            raise HTTPException(404)
        content, media_type = files[name]
        return Response(content, media_type=media_type)

    return Route("/static/{name:path}", answer)
