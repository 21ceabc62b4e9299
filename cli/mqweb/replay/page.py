"""The replay as one HTML file: a recording, the files in `static/`, and what shows without a script."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import msgspec

from mqcore.languages import Lang
from mqcore.text.names import mentions, whose_view
from mqcore.text.phrases import phrase
from mqcore.text.review import MistakeNote, ReviewNotes
from mqcore.text.rulebook import rules_of
from mqcore.views.state import Viewer
from mqweb import assets
from mqweb.replay.recording import Recording
from mqweb.static_html.board import position
from mqweb.static_html.markup import Child, element, rendered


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
        "result": recording.result.headline,
        "how": recording.result.how,
        "plot": "chances" if review else "",
        "tally": recording.tally,
    }
    markup = {
        "art": assets.source("components/art.svg"),
        "still": rendered(_without_script(recording, texts["title"], audience, review, lang)),
        "styles": assets.joined_styles("replay/replay.css"),
        "scripts": assets.joined_modules("replay/controls.js"),
        "data": inert_json(recording.data | {"words": words, "review": review}),
    }
    return assets.filled("replay/page.html", texts, markup).encode()


def inert_json(data: object) -> str:
    """Without a `<`, no text can end the element that holds it."""
    return msgspec.json.encode(data).decode().replace("<", "\\u003c")


def _without_script(
    recording: Recording, title: str, audience: str, review: ReviewNotes | None, lang: Lang
) -> Child:
    """What the page shows until its script takes over. A `noscript` would not show where one is blocked."""
    headline, how = recording.result
    return element(
        "main.still",
        element("h1", title),
        element("p.result", element("b", headline), how and (" ", element("span.how", how))),
        element("p.aside", recording.tally, " · ", audience),
        element("p.aside", phrase(lang, "page.ruleset", name=rules_of(recording.state, lang))),
        element("p.aside", phrase(lang, "page.without-script")),
        element("h2", phrase(lang, "page.final-position")),
        position(recording.state, lang),
        _mistakes(review, lang) if review else None,
        element("h2", phrase(lang, "page.story")),
        _turns(recording, lang),
    )


def _mistakes(review: ReviewNotes, lang: Lang) -> Child:
    found = [_mistake(mistake, lang) for mistake in review["mistakes"]]
    listed = element("ol.told", found) if found else None
    return element("h2", phrase(lang, "page.review")), element("p", review["scope"]), listed


def _mistake(mistake: MistakeNote, lang: Lang) -> Child:
    heads = [element("th", phrase(lang, key), scope="col") for key in ("page.played", "page.better")]
    rows = [
        element("tr", element("th", fact, scope="row"), [element("td", figure) for figure in figures])
        for fact, *figures in mistake["rows"]
    ]
    return element(
        "li",
        element("p", element("b", mistake["played"]), " ", mistake["cost"]),
        element("p.better", phrase(lang, "page.better-is", action=mistake["better"])),
        element("table.compared", element("tr", element("td"), heads), rows),
        element("p.aside", mistake["key"]),
        value=mistake["seq"],
    )


def _turns(recording: Recording, lang: Lang) -> Iterator[Child]:
    story = recording.story
    line_of = cache(_line)  # Most lines come again and again.
    lines = [
        line_of(line["text"], line["head"], seq in recording.taken_back, lang)
        for seq, line in enumerate(story)
    ]
    starts = [seq for seq, line in enumerate(story) if line["heading"]]
    for start, end in pairwise([*starts, len(story)]):
        if heading := story[start]["heading"]:
            yield element(f"h3.{heading['seat'] or 'no-seat'}", heading["title"])
        yield element("ol.told", lines[start:end], start=start)


def _line(words: str, is_head: bool, taken_back: bool, lang: Lang) -> Child:
    text = element("b", words) if is_head else words
    label = taken_back and is_head and (" ", element("span.tag", phrase(lang, "page.undone")))
    return element("li", element("s", text) if taken_back else text, label)
