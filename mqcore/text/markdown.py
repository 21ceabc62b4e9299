"""Puts users' text into Markdown so that a forum shows it as it was typed."""

import re
from collections.abc import Iterable
from typing import Final

from mqcore.notation.safety import one_line, printable

# `@` would call up a forum's member, `$` open a formula, and `://` or `www.` make a link.
_MARKUP: Final = re.compile(r"[\\`*_\[\]<>|~&#@$]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_BLOCK_OPENING: Final = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")


def escape(text: str) -> str:
    """The text on one line, with nothing in it that Markdown or HTML would act on."""
    return _BLOCK_OPENING.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", one_line(text).strip()))


def code(text: str) -> str:
    """The text as inline code, whatever backticks it holds."""
    ticks = "`" * (_longest_run(text) + 1)
    gap = " " if "`" in text else ""
    return f"{ticks}{gap}{one_line(text)}{gap}{ticks}"


def fenced(lines: Iterable[str], language: str = "text") -> str:
    """The lines as a code block that none of them can close."""
    text = printable("\n".join(lines))
    fence = "`" * max(3, _longest_run(text) + 1)
    return f"{fence}{language}\n{text}\n{fence}"


def _longest_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
