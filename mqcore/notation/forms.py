"""The forms that a verb takes in a language, and the ways in which a line fits them.

The catalogue writes them as a usage line does: `(this|that)`, `[optional]` and `{slot}`.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Final, NamedTuple

from mqcore.languages import Lang, messages
from mqcore.notation.words import normalise, pieces

_MOST_ENDS: Final = 8
"""How many places are tried for the end of a slot, so that a long line of keywords is refused quickly."""

Parts = tuple[str, ...]


class Form(NamedTuple):
    verb: str
    parts: Parts
    """Pieces of words, and slots in their braces. The first is never a slot."""

    @property
    def words(self) -> Parts:
        return tuple(part for part in self.parts if not _is_slot(part))

    def __str__(self) -> str:
        text = "".join(f" {part[1:-1].upper()} " if _is_slot(part) else part for part in self.parts)
        return " ".join(text.split())


def forms_begun(line: str, lang: Lang) -> list[Form]:
    """The forms whose words, up to the first slot, the line begins with."""
    typed = tuple(piece[0] for piece in pieces(line))
    forms = _forms(lang).get(typed[0], []) if typed else []
    return [form for form in forms if typed[: len(opening := _opening(form))] == opening]


def fillings(form: Form, line: str) -> Iterator[dict[str, str]]:
    """Each way to share the line among the slots. There may be several, if a name holds a keyword."""
    found = pieces(line)

    def fill(parts: Parts, at: int) -> Iterator[dict[str, str]]:
        if not parts or at == len(found):
            if not parts and at == len(found):
                yield {}
        elif not _is_slot(parts[0]):
            if found[at][0] == parts[0]:
                yield from fill(parts[1:], at + 1)
        else:
            ends = [len(found)]
            if rest := parts[1:]:
                later = range(len(found) - 1, at, -1)
                ends = [end for end in later if _is_slot(rest[0]) or found[end][0] == rest[0]]
            for end in ends[:_MOST_ENDS]:
                text = line[found[at].start() : found[end - 1].end()]
                yield from ({parts[0][1:-1]: text, **others} for others in fill(rest, end))

    return fill(form.parts, 0)


@cache
def _forms(lang: Lang) -> dict[str, list[Form]]:
    """By their first piece."""
    forms: dict[str, list[Form]] = {}
    for verb, usage in messages(lang, "verb").items():
        marks = re.findall(r"\{\w+\}|[][()|]|[^][()|{]+", normalise(usage))
        for parts in _expand(iter(marks)):
            forms.setdefault(parts[0], []).append(Form(verb, parts))
    return forms


def _expand(marks: Iterator[str]) -> list[Parts]:
    """Everything that a usage allows, up to the bracket that closes it."""
    done: list[Parts] = []
    begun: list[Parts] = [()]
    for mark in marks:
        if mark in ")]":
            break
        if mark == "|":
            done, begun = done + begun, [()]
            continue
        if mark in "([":
            choices = [()] * (mark == "[") + _expand(marks)
        else:
            choices = [(mark,) if _is_slot(mark) else tuple(piece[0] for piece in pieces(mark))]
        begun = [parts + choice for parts in begun for choice in choices]
    return done + begun


def _opening(form: Form) -> Parts:
    return form.parts[: next((at for at, part in enumerate(form.parts) if _is_slot(part)), None)]


def _is_slot(part: str) -> bool:
    return part.startswith("{")
