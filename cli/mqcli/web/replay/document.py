"""Puts a recording and the files in `static/` together as one HTML file."""

import html
import pkgutil
import re
from typing import Final

import msgspec

from mqcli.web.replay.recording import Recording
from mqcore.text.catalogue import Lang, messages
from mqcore.text.names import mentions, name_of
from mqcore.text.phrases import phrase
from mqcore.views.state import Viewer

STYLES: Final = ("theme", "layout", "dungeon", "figures", "sheets", "story", "timeline", "dialogs")
SCRIPTS: Final = (
    "dom", "replay", "pieces", "dialogs", "rooms", "camera", "paths", "overview", "dungeon", "key",
    "sheets", "fight", "story", "timeline", "caption", "cursor", "controls",
)  # fmt: skip
"""They run in this order as one module, and each uses only those before it."""
TOPICS: Final = ("page", "sheet", "word")


def document(recording: Recording, viewer: Viewer | None, lang: Lang) -> bytes:
    state = recording.state
    words = {f"{topic}.{name}": text for topic in TOPICS for name, text in messages(lang, topic).items()}
    if viewer is None or viewer == "public":
        audience = phrase(lang, "page.as-public" if viewer else "page.as-all")
    else:
        audience = phrase(lang, "page.as-seat", seat=name_of(viewer, state, lang))
    texts = words | {
        "lang": lang,
        "title": phrase(lang, "page.title", players=mentions(state.seats, state, lang)),
        "audience": audience,
    }
    fillings = {key: html.escape(text) for key, text in texts.items()} | {
        "art": _source("art.svg"),
        "styles": "\n".join(_source(f"{name}.css") for name in STYLES),
        "scripts": "\n".join(_source(f"{name}.js") for name in SCRIPTS),
        "data": _inert_json(recording.data | {"words": words}),
    }
    # In one pass, so that a name that looks like a placeholder is never taken for one.
    return re.sub(r"\{\{([\w.-]+)\}\}", lambda found: fillings[found[1]], _source("page.html")).encode()


def _inert_json(data: object) -> str:
    """Without a `<`, no text can end the element that holds it."""
    return msgspec.json.encode(data).decode().replace("<", "\\u003c")


def _source(name: str) -> str:
    return (pkgutil.get_data("mqcli.web", f"static/{name}") or b"").decode()
