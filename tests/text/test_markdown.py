import pytest
from markdown_it import MarkdownIt

from mqcore.text.markdown import code, escape, fenced

FORUM = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TRICKS = [
    "**bold** _x_ ~~y~~", "[a](b) ![c](d)", "<script>alert(1)</script>", "`code`", "``` x", "# title",
    "1. one", "2) two", "- item", "+ item", "---", "> quote", "a | b", "&amp;",
    "back\\slash\\", "小白*歷險*記",
]  # fmt: skip


def blocks(markdown):
    return [token for token in FORUM.parse(markdown) if token.nesting == 0]


@pytest.mark.parametrize("text", TRICKS)
def test_escaped_text_is_shown_as_it_was_typed(text):
    assert [token.type for token in FORUM.parse(escape(text))] == [
        "paragraph_open",
        "inline",
        "paragraph_close",
    ]
    (inline,) = blocks(escape(text))
    assert [(token.type, token.content) for token in inline.children] == [("text", text)]


@pytest.mark.parametrize("text", TRICKS)
def test_no_text_can_close_its_code(text):
    (inline,) = blocks("a " + code(text))
    assert [(token.type, token.content) for token in inline.children[1:]] == [("code_inline", text)]
    (fence,) = blocks(fenced([text, "````"]))
    assert fence.content == f"{text}\n````\n"


def test_a_line_break_a_mention_and_an_address_are_disarmed():
    assert escape("a\nb @all http://x www.y") == r"a\\x0ab \@all http\://x www\.y"
