"""A scenario's ruling as a page of its own, or as a part of the live table's."""

from collections.abc import Iterator, Sequence
from typing import Final

from mqcore.languages import Lang
from mqcore.model.rule import Rule
from mqcore.scenario.report import Answer, CardText, Citation, Entry, Objection, Report, report
from mqcore.scenario.verdict import Verdict
from mqcore.text.phrases import phrase
from mqweb import assets
from mqweb.static_html.markup import Child, Element, element, rendered, with_code
from mqweb.static_html.position import position

_UPSHOTS: Final = (Rule.FIGHT_COMPARE, Rule.FLEE_ROLL)
"""What these rules decide is what most disputes ask."""


def ruling_page(verdicts: Sequence[Verdict], lang: Lang) -> bytes:
    told = report(verdicts, lang)
    start = next(verdicts[0].moments()).state
    body = element(
        "main.still.ruling",
        element("h1", told.title),
        told.question and element("blockquote", told.question),
        outcomes(told, "h2"),
        element("h2", phrase(lang, "page.first-position")),
        position(start, lang),
        grounds(told, "h2"),
    )
    markup = {
        "art": assets.source("components/art.svg"),
        "styles": assets.joined_styles("still/ruling-page.css"),
        "body": rendered(body),
    }
    return assets.filled("still/ruling.html", {"lang": lang, "title": told.title}, markup).encode()


def outcomes(told: Report, heading: str) -> Iterator[Child]:
    """The answer, which goes before its grounds: a phone shows one screen at first."""
    if told.undecided:
        yield element(heading, phrase(told.lang, "judge.no-ruling-heading"))
        yield element("p.upshot", phrase(told.lang, "judge.no-ruling"))
        yield map(_objection, told.undecided)
    yield (element("p.caveat", note) for note in told.notes)
    if told.comparison:
        yield element(heading, phrase(told.lang, "judge.side-by-side"))
        yield (element("p.upshot", sentence) for sentence in told.comparison)
        yield told.table and _table(told.table)
    for answer in told.answers:
        yield element(heading, phrase(told.lang, "judge.outcome", rulesets=answer.rules))
        yield _outcome(answer)
        if answer.unmet:
            yield element(heading, phrase(told.lang, "judge.unmet"))
            yield element("div.panel.outcome", element("ul", [element("li", each) for each in answer.unmet]))
    if told.texts:
        yield element(heading, phrase(told.lang, "judge.texts"))
        yield (_card_text(card, told.lang) for card in told.texts)
        yield element("p.caveat", with_code(phrase(told.lang, "judge.texts-advice")))


def grounds(told: Report, heading: str) -> Iterator[Child]:
    for answer in told.answers:
        yield element(heading, phrase(told.lang, "judge.play", rulesets=answer.rulesets))
        yield entries(answer.play, told.lang)
    if told.rules or told.footnotes:
        yield element(heading, phrase(told.lang, "judge.rules"))
    yield map(citation, told.rules)
    yield (element("p.aside", footnote) for footnote in told.footnotes)


def entries(play: Sequence[Entry], lang: Lang) -> Element:
    return element("ul.panel.entries", [_entry(entry, lang) for entry in play])


def citation(cited: Citation) -> Element:
    return element(
        "div.panel.citation",
        element("p.name", cited.title, " ", element("code", cited.rule.value)),
        [element("p", element("b", label), " ", with_code(text)) for label, text in cited.parts],
    )


def _outcome(answer: Answer) -> Element:
    upshots = (each.text for each in answer.play if each.kind == "event" and each.rule in _UPSHOTS)
    return element(
        "div.panel.outcome",
        [element("p.upshot", upshot) for upshot in upshots],
        element("ul", [element("li", line) for line in answer.outcome]),
        [element("p.caveat", caveat) for caveat in answer.caveats],
        element("p.held" if answer.passed else "p.failed", element("b", answer.summary)),
    )


def _objection(objection: Objection) -> Element:
    return element(
        "div.panel.citation",
        element("p", objection.why),
        element("p", with_code(objection.advice)),
        [element("p", element("code", line)) for line in objection.lines],
    )


def _card_text(card: CardText, lang: Lang) -> Element:
    return element(
        "div.panel.citation",
        element("p.name", card.name),
        element("p", element("b", phrase(lang, "judge.text")), " ", card.text),
        element("p", element("b", phrase(lang, "judge.applied")), " ", card.applied),
    )


def _entry(entry: Entry, lang: Lang) -> Element:
    checked = entry.kind in ("held", "failed")
    return element(
        f"li.entry-{entry.kind}",
        entry.number is not None and element("span.number", entry.number),
        checked and element(f"b.{entry.kind}", phrase(lang, f"judge.{entry.kind}"), " "),
        entry.rule and element("code.cited", entry.rule.value),
        element("code", entry.text) if entry.number and entry.kind != "comment" else entry.text,
    )


def _table(rows: Sequence[Sequence[str]]) -> Element:
    (_, *rulesets), *rest = rows
    head = element("tr", element("td"), [element("th", name, scope="col") for name in rulesets])
    body = (
        element("tr", element("th", label, scope="row"), [element("td", cell) for cell in cells])
        for label, *cells in rest
    )
    return element("div.panel", element("table", element("thead", head), element("tbody", body)))
