"""Where each key of a TOML text stands. `tomllib` keeps no positions, and an error should name its line."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Final

from mqcore.model import limits
from mqcore.model.errors import BadInput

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

Key = tuple[str | int, ...]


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
