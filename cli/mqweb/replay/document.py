"""Puts a recording and the files in `static/` together as one HTML file."""

import msgspec

from mqcore.languages import Lang
from mqcore.text.names import mentions, whose_view
from mqcore.text.phrases import phrase
from mqcore.text.review import ReviewNotes
from mqcore.views.state import Viewer
from mqweb import assets
from mqweb.replay.recording import Recording
from mqweb.static_html.game import still_game
from mqweb.static_html.markup import rendered


def document(
    recording: Recording, viewer: Viewer | None, lang: Lang, review: ReviewNotes | None = None
) -> bytes:
    state = recording.state
    words = assets.words(lang, *assets.COMPONENT_TOPICS)
    audience = whose_view(viewer, state, lang)
    texts = words | {
        "lang": lang,
        "title": phrase(lang, "page.title", players=mentions(state.seats, state, lang)),
        "audience": audience,
        "result": recording.result,
        "plot": "chances" if review else "",
        "tally": recording.tally,
    }
    markup = {
        "art": assets.source("components/art.svg"),
        "still": rendered(still_game(recording, texts["title"], audience, review, lang)),
        "styles": assets.joined_styles("replay/replay.css"),
        "scripts": assets.joined_modules("replay/controls.js"),
        "data": _inert_json(recording.data | {"words": words, "review": review}),
    }
    return assets.filled("replay/page.html", texts, markup).encode()


def _inert_json(data: object) -> str:
    """Without a `<`, no text can end the element that holds it."""
    return msgspec.json.encode(data).decode().replace("<", "\\u003c")
