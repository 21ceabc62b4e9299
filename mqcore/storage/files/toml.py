"""Reads a TOML file as people type and save it, and finds the line of any fault or key in it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from itertools import takewhile
from typing import IO, Final
from unicodedata import normalize

import tomli

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.value import Value
from mqcore.notation.words import normalise
from mqcore.storage.files.reading import CONFLICT_MARKER, Source, quote_at, read_text, source_name

Key = tuple[str | int, ...]

_TOKEN: Final = re.compile(
    r'''
      \#[^\n]*
    | """(?:[^"\\]++|\\.|"(?!""))*+"{0,5}
    | \'\'\'(?:[^']++|'(?!''))*+'{0,5}
    | "(?:[^"\\\n]++|\\.)*+"?
    | '[^'\n]*+'?
    | [^\s\[\]{}=,.\#"']++
    | [\[\]{}=,\n]
    ''',
    re.VERBOSE | re.DOTALL,
)
"""A comment, a string, a word or a sign. tomli keeps no positions, so lines are found by these."""
_STRING: Final = re.compile(r"""("{3}|'{3}|"(?!"")|'(?!'')).*\1""", re.DOTALL)
_THOUSANDS: Final = re.compile(r"= *\d{1,3},\d{3}\b")
_CAUSES: Final = {
    "toml.duplicate": ("Cannot overwrite", "Cannot declare", "Cannot redefine", "Cannot mutate", "Duplicate"),
    "toml.open-array": ("Unclosed array",),
    "toml.open-table": ("Unclosed inline table",),
    "toml.backslash": ("Unescaped", "Invalid hex value"),
    "toml.value": ("Invalid value",),
}
"""How tomli's complaints begin."""


class Document(Value, frozen=True, gc=True, dict=True):
    """A TOML file's content, with the text that errors need to name a line."""

    file: str
    text: str
    tables: Mapping[str, object]

    @cached_property
    def _lines(self) -> Mapping[str, int]:
        lines: dict[str, int] = {}
        for found, line in keys(self.text):
            lines.setdefault(_folded(dotted(found)), line)
        return lines

    @cached_property
    def members(self) -> Mapping[str, Mapping[str, object]]:
        """Each table in a table, under a key such as `monsters.troll`. All their keys are normalised."""
        return {
            f"{normalise(section)}.{normalise(name)}": {normalise(key): value for key, value in table.items()}
            for section, tables in self.tables.items()
            if isinstance(tables, Mapping)
            for name, table in tables.items()
            if isinstance(table, Mapping)
        }

    def line_of(self, key: str) -> int | None:
        """The line of a key such as `monsters.troll.bad[0].do`, or else of the nearest table round it."""
        lines, wanted = self._lines, _folded(key)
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


def read_toml(source: Source, opened: IO[bytes] | None = None) -> Document:
    """Read a file, or standard input for `-`."""
    return parse_toml(read_text(source, limits.TOML_BYTES, opened), source_name(source))


def parse_toml(text: str, file: str) -> Document:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        return Document(file, text, _tables(text))
    except BadInput as error:
        raise error.at(file) from None


def _tables(text: str) -> dict[str, object]:
    if text.lstrip().startswith("{"):
        reason = "toml.is-log" if '"seq"' in text else "toml.is-json"
        raise BadInput(reason).at(line=_line_at(text, text.index("{")))
    # Before tomli, which recurses on brackets and is quadratic in the parts of a key.
    for _ in keys(text):
        pass
    try:
        tables = tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise _diagnosis(text, error.pos, error.msg) from None
    except ValueError:
        # Python refuses to read a number of thousands of digits.
        line = next((line for token, line in tokens(text) if re.fullmatch(r"[-+\d_]{99,}", token)), None)
        raise BadInput("toml.long-number").at(line=line) from None
    if not tables:
        raise BadInput("toml.empty").at(line=1)
    return tables


def _diagnosis(text: str, place: int, complaint: str) -> BadInput:
    """tomli says where it stopped, and what it expected. People need to see what they typed, and where."""
    last_read = 0
    for token in takewhile(lambda token: token.start() < place, _TOKEN.finditer(text)):
        # tomli may notice an open string only at the end of the file.
        if token[0][0] in "\"'" and not _STRING.fullmatch(token[0]):
            return _fault("toml.open-string", text, token.start())
        if token[0][0] not in "#\n":
            last_read = token.end()
    line_start = text.rfind("\n", 0, place) + 1
    if CONFLICT_MARKER.match(text, line_start):
        return BadInput("toml.conflict").at(line=_line_at(text, place))
    reason = next((key for key, starts in _CAUSES.items() if complaint.startswith(starts)), "toml.syntax")
    if not text[place : place + 1].isascii() and reason != "toml.backslash":
        reason = "toml.not-ascii"
    elif _THOUSANDS.search(text, line_start, place + len(",000 ")):
        reason = "toml.thousands"
    elif complaint.startswith("Unclosed") or place == len(text):
        # What is missing belongs after the last thing that was read, which may be many lines up.
        place = last_read
    return _fault(reason, text, place, cause=complaint)


def _fault(reason: str, text: str, place: int, **details: str) -> BadInput:
    return BadInput(reason, quote=quote_at(text, place), **details).at(line=_line_at(text, place))


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def _folded(key: str) -> str:
    return normalize("NFKC", key).casefold()


def tokens(text: str) -> Iterator[tuple[str, int]]:
    """Each word, string and bracket with its line. Any text will do, valid TOML or not."""
    line = 1
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token[0] != "#":
            yield token, line
            line += token.count("\n")


def keys(text: str) -> Iterator[tuple[Key, int]]:
    """Every table, key and array element, with the line on which it starts. Refuses too deep a nesting."""
    table: Key = ()
    key: Key = ()
    within: list[tuple[Key, int | None]] = []  # Open arrays, with the present index, and inline tables.
    repeats: Counter[Key] = Counter()
    reading = "key"
    for token, line in tokens(text):
        if token == "\n":
            if not within:
                key, reading = table, "key"
        elif token == "[" and not within and reading != "value":
            key, reading = (), "repeated header" if reading == "header" else "header"
        elif token == "]" and reading.endswith("header"):
            if reading == "repeated header":
                repeats[key] += 1
                key = (*key, repeats[key] - 1)
                yield key, line
            table, reading = key, "value"
        elif token in ("]", "}"):
            del within[-1:]
            reading = "value"
        elif token == "=":
            reading = "value"
        elif token == ",":
            if within:
                key, reading = _next_in(within)
        elif reading != "value":
            key = (*key, token.strip("\"'"))
            yield key, line
        else:
            yield key, line
            if token == "[":
                within.append((key, 0))
                key = (*key, 0)
            elif token == "{":
                within.append((key, None))
                reading = "key"
        if max(len(key), len(within)) > limits.NESTING:
            raise BadInput("toml.too-deep", limit=limits.NESTING).at(line=line)


def _next_in(within: list[tuple[Key, int | None]]) -> tuple[Key, str]:
    """What follows a comma."""
    holder, index = within[-1]
    if index is None:
        return holder, "key"
    within[-1] = holder, index + 1
    return (*holder, index + 1), "value"


def dotted(key: Key) -> str:
    """The key as errors spell it: `monsters.troll.bad[0].do`."""
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in key).removeprefix(".")
