"""A script's lines, sorted into their kinds. What they say is parsed as the game reaches them."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count, repeat
from typing import Final, Literal

from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.rule import Rule
from mqcore.model.value import Value
from mqcore.notation.keywords import split_keyword
from mqcore.notation.options import ruleset_options
from mqcore.notation.words import normalise
from mqcore.storage.files.toml import Document, tokens

KEY: Final = "play.script"

_COMMENT: Final = re.compile(r"(?:^|\s)[#＃]")
_RULESETS: Final = re.compile(r"\[([^\[\]]*)\]\s*")
_RULE_ID: Final = re.compile(r"[a-z.-]+")
_BREAK_OR_ESCAPE: Final = re.compile(r"\\[ \t]*\n\s*|(\n|\\n|\\(?:x|u00|U000000)0[aA])|\\.")
"""A backslash that joins two lines, a line break however it is spelt (group 1), or any other escape."""


class Line(Value, frozen=True):
    number: int
    """Its line in the file or, where there is no file, in the script."""
    text: str
    """As it was written, less a comment at its end."""
    kind: Literal["comment", "action", "set", "expect", "refused"]
    body: str = ""
    """What follows the keywords: a setting, a condition, or the rule that should refuse."""
    rulesets: tuple[str, ...] = ()
    """The only rulesets under which an expectation holds, if it names any."""
    place: int = 0
    """Among the script's lines. It tells equal ones apart where they share a line of the file."""

    def applies_under(self, ruleset: str) -> bool:
        return not self.rulesets or ruleset in self.rulesets


def read_script(script: str, document: Document, names: Collection[str] = ()) -> tuple[Line, ...]:
    """Every line that is not blank. `names` are the players', which win over keywords."""
    texts = script.removesuffix("\n").split("\n")
    if len(texts) > limits.SCRIPT_LINES:
        raise BadInput("scenario.long-script", limit=limits.SCRIPT_LINES).at(key=KEY)
    lines: list[Line] = []
    acted = False
    for number, text in zip(_line_numbers(document), map(str.strip, texts), strict=False):
        if not text:
            continue
        try:
            line = _line(number, text, names)
            if line.kind == "refused" and not acted:
                raise BadInput("scenario.nothing-to-refuse")
        except BadInput as error:
            raise error.at(document.file, number, KEY) from None
        acted = acted or line.kind in ("action", "set")
        lines.append(replace(line, place=len(lines)))
    return tuple(lines)


def expects_refusal(script: Sequence[Line], index: int, ruleset: str) -> bool:
    """Whether the line after this one does, leaving aside comments and the expectations of other rulesets."""
    for following in range(index + 1, len(script)):
        line = script[following]
        if line.kind != "comment" and line.applies_under(ruleset):
            return line.kind == "refused"
    return False


def _line(number: int, written: str, names: Collection[str]) -> Line:
    text = _COMMENT.split(written, maxsplit=1)[0].strip()
    if not text:
        return Line(number, written, "comment", written.lstrip("#＃").strip())
    keyword, body = split_keyword(text, ("set", "expect"))
    if keyword is None or _opens_with_name(normalise(text), names):
        return Line(number, text, "action", text)
    if keyword == "set":
        return Line(number, text, "set", body)
    rulesets: tuple[str, ...] = ()
    if named := _RULESETS.match(body):
        rulesets = tuple(ruleset_options(name.strip())[0] for name in named[1].split(","))
        body = body[named.end() :]
    keyword, rule = split_keyword(body, ("refused",))
    if keyword is None or (rule and not body.startswith("refused ") and not _RULE_ID.fullmatch(rule)):
        return Line(number, text, "expect", body, rulesets)
    if rule and rule not in tuple(Rule):
        raise BadInput("scenario.no-such-rule", word=rule).suggest(rule, map(str, Rule))
    return Line(number, text, "refused", rule, rulesets)


def _opens_with_name(line: str, names: Collection[str]) -> bool:
    return any(re.match(rf"{re.escape(normalise(name))}\s*:", line) for name in names)


def _line_numbers(document: Document) -> Iterator[int]:
    """Where in the file each line of the script begins, however its string is quoted and escaped."""
    start = document.line_of(KEY)
    if start is None:
        return count(1)
    strings = (token for token, line in tokens(document.text) if line == start and token[0] in "\"'")
    written = max(strings, key=len, default="")
    numbers, line = [start], start
    for found in re.finditer("(\n)" if written.startswith("'") else _BREAK_OR_ESCAPE, written):
        line += found[0].count("\n")
        if found.start() == 3 and written[0] == written[1] and "\n" in found[0]:
            numbers[0] = line  # TOML drops a line break that follows the opening quotes.
        elif found[1]:
            numbers.append(line)
    return chain(numbers, repeat(line))
