"""Reads a TOML file as people type and save it, and says where and why when it cannot."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Final
from unicodedata import normalize

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.value import Value
from mqcore.storage.files.pasting import CONFLICT_MARKER, FORUM_TAG, FULL_WIDTH, INVISIBLE
from mqcore.storage.files.reading import Source, read_text, source_name
from mqcore.storage.files.toml_keys import dotted, keys, tokens

_PLACE: Final = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_CURLY_QUOTE: Final = re.compile("[“”‘’„「」『』＂＇]")
_STRING: Final = re.compile(r"""("{3}|'{3}|"(?!"")|'(?!'')).*\1""", re.DOTALL)
_CAUSES: Final = {
    "toml.duplicate": ("Cannot overwrite", "Cannot declare", "Cannot redefine", "Cannot mutate", "Duplicate"),
    "toml.open-array": ("Unclosed array",),
    "toml.open-table": ("Unclosed inline table",),
    "toml.backslash": ("Unescaped", "Invalid hex value"),
    "toml.value": ("Invalid value",),
}
"""How tomllib's complaints begin."""


class Document(Value, frozen=True, gc=True):
    """A TOML file's content, with the text that errors need to name a line."""

    file: str
    text: str
    tables: Mapping[str, object]

    def line_of(self, key: str) -> int | None:
        """The line of a key such as `monsters.troll.bad[0].do`, or else of the nearest table round it."""
        lines: dict[str, int] = {}
        for found, line in keys(self.text):
            lines.setdefault(_folded(dotted(found)), line)
        wanted = _folded(key)
        while wanted and wanted not in lines:
            wanted = wanted[: max(wanted.rfind("."), wanted.rfind("["), 0)]
        return lines[wanted] if wanted else None

    def lines_of(self, key: str) -> list[int]:
        """The line of each spelling of a key."""
        return sorted(
            {found: line for found, line in keys(self.text) if _folded(dotted(found)) == key}.values()
        )

    @contextmanager
    def placing_errors(self) -> Iterator[None]:
        """Give this file, and the line of its key, to any error that does not name a file yet."""
        try:
            yield
        except BadInput as error:
            if error.file is None:
                error.at(self.file, self.line_of(error.key) if error.key else None)
            raise


def read_toml(source: Source) -> Document:
    """Read a file, or standard input for `-`."""
    return parse_toml(read_text(source, limits.TOML_BYTES), source_name(source))


def parse_toml(text: str, file: str) -> Document:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        return Document(file, text, _tables(text))
    except BadInput as error:
        raise error.at(file) from None


def _tables(text: str) -> dict[str, object]:
    if text.lstrip().startswith("{"):
        start = len(text) - len(text.lstrip())
        reason = "toml.is-log" if '"seq"' in text else "toml.is-json"
        raise BadInput(reason).at(line=text.count("\n", 0, start) + 1)
    # Before tomllib, which recurses on brackets and is quadratic in the parts of a key.
    for _ in keys(text):
        pass
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _diagnosis(text, str(error)) from None
    except ValueError:
        # Python refuses to read a number of thousands of digits.
        line = next((line for token, line in tokens(text) if re.fullmatch(r"[-+\d_]{99,}", token)), None)
        raise BadInput("toml.long-number").at(line=line) from None
    if not tables:
        raise BadInput("toml.empty").at(line=1)
    return tables


def _diagnosis(text: str, complaint: str) -> BadInput:
    """tomllib says what it expected. People need to hear what they typed."""
    place = _PLACE.fullmatch(complaint)
    cause = place[1] if place else complaint
    line = int(place[2]) if place and place[2] else text.rstrip().count("\n") + 1
    # tomllib may notice an open string only at the end of the file.
    opened = next(
        (at for token, at in tokens(text) if token[0] in "\"'" and not _STRING.fullmatch(token)), None
    )
    line = min(line, opened or line)
    # Curly quotes and full-width letters are welcome inside a string that is properly closed.
    bare = " ".join(token for token, at in tokens(text) if at == line and not _STRING.fullmatch(token))
    written = text.split("\n")[line - 1]
    if quote := _CURLY_QUOTE.search(bare):
        error = BadInput("toml.curly-quote", quote=quote[0])
    elif line == opened:
        error = BadInput("toml.open-string")
    elif written.startswith("```"):
        error = BadInput("toml.fence")
    elif CONFLICT_MARKER.match(written):
        error = BadInput("toml.conflict")
    elif tag := FORUM_TAG.search(written):
        error = BadInput("file.forum-tag", tag=tag[0])
    elif invisible := INVISIBLE.search(re.split("[\"'#]", written)[0] + bare):
        error = BadInput("toml.invisible", code=ord(invisible[0]))
    elif wide := FULL_WIDTH.search(bare) or re.search("^\u3000|\u3000=|=\u3000", written):
        error = BadInput("toml.full-width", wide=wide[0], plain=normalize("NFKC", wide[0]))
    elif re.search(r"= \d{1,3} , \d{3}\b", bare):
        error = BadInput("toml.thousands")
    elif not bare.partition("=")[0].isascii():
        error = BadInput("toml.bare-key")
    else:
        reason = next(
            (reason for reason, starts in _CAUSES.items() if cause.startswith(starts)), "toml.syntax"
        )
        error = BadInput(reason, cause=cause, written=written.strip()[:60])
    return error.at(line=line)


def _folded(key: str) -> str:
    return normalize("NFKC", key).casefold()
