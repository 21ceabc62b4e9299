"""All that commands print goes through here, so that nobody's text can drive the terminal."""

import os
import sys
from typing import NamedTuple, TextIO

import click
import msgspec

from mqcore.text.safety import printable


class Styled(NamedTuple):
    """Text in a colour, where there is colour. It must read as well without."""

    text: str
    colour: str | None = None
    bold: bool = False
    dim: bool = False


def echo(*parts: str | Styled) -> None:
    """Print a line, or several, on standard output."""
    _write(sys.stdout, parts)


def warn(*parts: str | Styled) -> None:
    """Print a message on standard error."""
    _write(sys.stderr, parts)


def echo_json(value: object) -> None:
    """Print one JSON document: the same data whatever the language or the terminal's encoding."""
    import json

    # ASCII escapes keep it intact in any encoding, and leave no control character for a terminal to obey.
    sys.stdout.write(json.dumps(msgspec.to_builtins(value), indent=2).replace("\x7f", "\\u007f") + "\n")


def _write(stream: TextIO, parts: tuple[str | Styled, ...]) -> None:
    coloured = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    line = "".join(_render(part, coloured) for part in parts) + "\n"
    encoding = stream.encoding or "utf-8"
    stream.write(line.encode(encoding, "backslashreplace").decode(encoding))


def _render(part: str | Styled, coloured: bool) -> str:
    if isinstance(part, str):
        return printable(part)
    text = printable(part.text)
    if not coloured:
        return text
    return click.style(text, fg=part.colour, bold=part.bold or None, dim=part.dim or None)
