"""What a replay shows where scripts do not run, as in a phone's preview."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from mqcore.languages import Lang
from mqcore.text.phrases import phrase
from mqcore.text.review import ReviewNotes
from mqcore.text.rulebook import rules_of
from mqweb.replay.lines import StoryLine
from mqweb.replay.recording import Recording
from mqweb.static_html.markup import Child, element
from mqweb.static_html.position import position


def still_game(
    recording: Recording, title: str, audience: str, review: ReviewNotes | None, lang: Lang
) -> Child:
    return element(
        "main.still",
        element("h1", title),
        element("p.result", recording.result),
        element("p.aside", recording.tally, " · ", audience),
        element("p.aside", phrase(lang, "page.ruleset", name=rules_of(recording.state, lang))),
        element("p.aside", phrase(lang, "page.without-script")),
        element("h2", phrase(lang, "page.final-position")),
        position(recording.state, lang),
        _mistakes(review, lang) if review else None,
        element("h2", phrase(lang, "page.story")),
        _turns(recording.story, lang),
    )


def _mistakes(review: ReviewNotes, lang: Lang) -> Child:
    found = [
        element(
            "li",
            element("b", mistake["played"]),
            " ",
            mistake["cost"],
            " ",
            mistake["better"],
            value=mistake["seq"],
        )
        for mistake in review["mistakes"]
    ]
    listed = element("ol.told", found) if found else None
    return element("h2", phrase(lang, "page.review")), element("p", review["scope"]), listed


def _turns(story: Sequence[StoryLine], lang: Lang) -> Iterator[Child]:
    lines = list(_lines(story, lang))
    starts = [seq for seq, line in enumerate(story) if line["heading"]]
    for start, end in pairwise([*starts, len(story)]):
        if heading := story[start]["heading"]:
            yield element(f"h3.{heading['seat'] or 'no-seat'}", heading["title"])
        yield element("ol.told", lines[start:end], start=start)


def _lines(story: Sequence[StoryLine], lang: Lang) -> Iterator[Child]:
    undone = {head for line in story for head in line["undoes"]}
    head = 0
    for seq, line in enumerate(story):
        head = seq if line["head"] else head
        text = element("b", line["text"]) if line["head"] else line["text"]
        label = seq in undone and (" ", element("span.tag", phrase(lang, "page.undone")))
        yield element("li", element("s", text) if head in undone else text, label)
