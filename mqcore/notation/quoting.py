"""Keeps users' text from being taken for anything but text: by a terminal, a TOML file or a shell."""

import re
import sys
from typing import Final

_BIDI_CONTROLS: Final = (*range(0x202A, 0x202F), *range(0x2066, 0x206A))
_CONTROLS: Final = (*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029, *_BIDI_CONTROLS)
_IN_A_LINE: Final = {code: f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}" for code in _CONTROLS}
_IN_LINES: Final = _IN_A_LINE | {ord("\n"): "\n"}


def one_line(text: str) -> str:
    """The text with every control character, line breaks too, spelt out."""
    return text.translate(_IN_A_LINE)


def printable(text: str) -> str:
    """The text with every control character but the line break spelt out."""
    return text.translate(_IN_LINES)


def escaped_for_toml(text: str) -> str:
    """TOML lets some control characters stand raw in a string. Spelt out, they read the same."""
    return text.translate({code: f"\\u{code:04x}" for code in _CONTROLS if code != ord("\n")})


def shell_word(word: str) -> str:
    if sys.platform == "win32":
        return _windows_word(word)
    import shlex

    return shlex.quote(word)


def _windows_word(word: str) -> str:
    """cmd.exe knows only double quotes. PowerShell needs them round a comma as well."""
    if re.fullmatch(r"[\w.:/\\+=-]+", word):
        return word
    # A program halves the backslashes before a quote. A doubled quote keeps cmd.exe inside the string.
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
