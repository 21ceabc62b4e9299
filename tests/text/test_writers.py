"""Every block, through each of the three writers."""

from html.parser import HTMLParser
from itertools import count, islice
from typing import get_args

import pytest
from markdown_it import MarkdownIt

from mqcli.terminal.console import plain
from mqcli.terminal.drawing.document import draw
from mqcore.model.rule import Rule
from mqcore.text import blocks as b
from mqcore.text.markdown import to_markdown
from mqweb.static_html.document import to_html
from mqweb.static_html.markup import rendered

FORUM = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def document(text):
    """With the text in each place that can hold any: 34 in all."""
    return [
        b.Heading(text),
        *(b.Paragraph(text, tone) for tone in get_args(b.Tone)),
        b.Panel([b.Items([text, text])]),
        b.Entries([b.Entry(kind, text, 7) for kind in (*get_args(b.LineKind), "head")], "en"),
        b.Gap(),
        b.Entries(
            [b.Entry(kind, text, None, Rule.FLEE_ROLL, (text,)) for kind in ("event", "refusal", "note")],
            "en",
        ),
        b.Table([(text, text), (text, text)]),
        b.Code([text]),
        b.Article(text, [(text, text)], [b.Paragraph(text)], Rule.FLEE_ROLL),
        b.FileResult("failed", "en", text, text, [text]),
    ]


def as_read(html):
    texts, parser = [], HTMLParser()
    parser.handle_data = texts.append
    parser.feed(html)
    return "".join(texts)


WRITERS = {
    "terminal": lambda blocks: "\n".join(map(plain, draw(blocks))),
    "forum": lambda blocks: as_read(FORUM.render("\n".join(to_markdown(blocks)))),
    "page": lambda blocks: as_read(rendered(to_html(blocks))),
}


def test_the_sample_has_every_block():
    assert {type(block) for block in document("x")} | {b.Items} == set(get_args(b.Block))


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("text", ["<i>a</i>&lt;", "*a* `b` [c](d)", "# a | b", "1. {a}", "小白*歷險*記"])
def test_users_text_is_read_as_it_was_typed(writer, text):
    assert WRITERS[writer](document(text)).count(text) == 34


def test_backticks_are_code_only_in_our_own_words():
    blocks = [b.Paragraph(b.WithCode("Type `a*b` <now>"))]
    assert list(to_markdown([b.Paragraph("Type `a*b` <now>")])) == [r"Type \`a\*b\` \<now\>"]
    assert list(to_markdown(blocks)) == [r"Type `a*b` \<now\>"]
    assert rendered(to_html(blocks)) == "<p>Type <code>a*b</code> &lt;now&gt;</p>"


@pytest.mark.parametrize("write", [draw, to_markdown])
def test_a_writer_reads_no_further_than_it_has_written(write):
    numbers = count()
    entries = (b.Entry("event", "Red rolls.", number) for number in islice(numbers, 1000))
    assert len(list(islice(write([b.Entries(entries, "en")]), 5))) == 5 == next(numbers)


def test_the_terminal_has_one_blank_line_between_blocks_and_none_around_them():
    blocks = [b.Gap(), b.Paragraph("a"), b.Gap(), b.Paragraph(""), b.Heading("b"), b.Gap()]
    assert [plain(line)[:4] for line in draw(blocks)] == ["a", "", "── b"]
