"""A scenario's ruling as Markdown, ready to paste into a forum."""

from collections.abc import Iterable

from mqcore.text.blocks import Block
from mqcore.text.markdown import to_markdown


def report_markdown(blocks: Iterable[Block]) -> str:
    return "\n".join(to_markdown(blocks))
