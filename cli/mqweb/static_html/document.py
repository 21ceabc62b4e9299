"""Writes a document as HTML, for a page of its own or for a part of the live table's."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Final, assert_never

from mqcore.languages import Lang
from mqcore.text.blocks import (
    Article,
    Block,
    Code,
    Entries,
    Entry,
    FileResult,
    Gap,
    Heading,
    Items,
    Panel,
    Paragraph,
    Table,
    Tone,
    WithCode,
)
from mqcore.text.phrases import phrase
from mqweb import assets
from mqweb.static_html.markup import Child, Element, element, rendered

if TYPE_CHECKING:
    from mqcore.scenario.verdict import Verdict

_TAGS: Final[dict[Tone, str]] = {"plain": "p", "title": "h1", "question": "blockquote"}


def ruling_page(verdicts: Sequence["Verdict"], lang: Lang) -> bytes:
    from mqcore.text.ruling import title_of

    title, art = title_of(verdicts[0].scenario, lang), assets.source("components/art.svg")
    body = element("main.still.ruling", ruling_parts(verdicts, lang))
    return whole_page(title, body, lang, "static_html/ruling-page.css", art)


def ruling_parts(verdicts: Sequence["Verdict"], lang: Lang) -> tuple[list[Child], list[Child]]:
    """The answer with the position, and then its working."""
    from mqcore.text.ruling import Ruling
    from mqweb.static_html.board import position

    ruling = Ruling(verdicts, lang)
    answer: list[Child] = [
        to_html([*ruling.answer(), *ruling.outcomes()]),
        element("h2", phrase(lang, "page.first-position")),
        position(next(verdicts[0].moments()).state, lang),
    ]
    return answer, to_html([*ruling.working(), *ruling.rules()])


def whole_page(title: str, body: Element, lang: Lang, styles: str, art: str = "") -> bytes:
    """A file that needs no other, and no script. `styles` names a style sheet."""
    markup = {"art": art, "styles": assets.joined_styles(styles), "body": rendered(body)}
    return assets.filled("static_html/ruling.html", {"lang": lang, "title": title}, markup).encode()


def to_html(blocks: Iterable[Block], heading: str = "h2") -> list[Child]:
    """Its elements, which static_html/ruling.css styles. `heading` is the tag of its headings."""
    return [_block(block, heading) for block in blocks]


def _block(block: Block, heading: str) -> Child:
    match block:
        case Heading():
            return element(heading, block.text)
        case Paragraph(text, tone):
            return text and element(_TAGS.get(tone, f"p.{tone}"), _text(text))
        case Items():
            return element("ul", [element("li", _text(text)) for text in block.texts])
        case Entries():
            return element("ul.panel.entries", [_entry(entry, block.lang) for entry in block.entries])
        case Table():
            return _table(block.rows)
        case Code():
            return [element("p", element("code", line)) for line in block.lines]
        case Panel():
            return element("div.panel.outcome", to_html(block.blocks, heading))
        case Article():
            return element(
                "div.panel.citation",
                element("p.name", block.name, block.rule and (" ", element("code", block.rule.value))),
                [element("p", element("b", label), " ", _text(text)) for label, text in block.parts],
                to_html(block.blocks, heading),
            )
        case FileResult():
            line = element("p", _mark(block.mark, block.lang), element("code", block.file), " ", block.title)
            return line, [element("p", detail) for detail in block.details]
        case Gap():
            return None
        case _:
            assert_never(block)


def _text(text: str) -> Child:
    parts = text.split("`") if isinstance(text, WithCode) else [text]
    return [element("code", part) if index % 2 else part for index, part in enumerate(parts)]


def _entry(entry: Entry, lang: Lang) -> Child:
    line = element(
        f"li.entry-{entry.kind}",
        entry.number is not None and element("span.number", entry.number),
        entry.kind in ("held", "failed") and _mark(entry.kind, lang),
        entry.rule and element("code.cited", entry.rule.value),
        element("code", entry.text) if entry.kind in ("action", "held", "failed") else entry.text,
    )
    return line, [element("li.entry-working", step) for step in entry.working]


def _mark(mark: str, lang: Lang) -> Element:
    return element(f"b.{mark}", phrase(lang, f"judge.{mark}"), " ")


def _table(rows: Sequence[Sequence[str]]) -> Element:
    (corner, *names), *rest = rows
    head = element("tr", element("td", corner), [element("th", name, scope="col") for name in names])
    body = (
        element("tr", element("th", label, scope="row"), [element("td", cell) for cell in cells])
        for label, *cells in rest
    )
    return element("div.panel", element("table", element("thead", head), element("tbody", body)))
