"""The page's scripts and styles, which need no token.

They are answered from memory, at once. A proxy may ask for several pages' worth together, each file on a
connection of its own, and those that waited for a thread and a disk would give way to the next.
"""

from pathlib import Path
from typing import Final

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from mqweb import assets

_TYPES: Final = {".js": "text/javascript", ".css": "text/css"}


def static_files() -> Route:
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
