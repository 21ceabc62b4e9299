"""What `mq cover` prints. What needs attention comes last, where it stays on the screen."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from mqcli.terminal.console import Line, wrap
from mqcli.terminal.drawing.pieces import heading, paragraph
from mqcore.languages import Lang
from mqcore.notation.quoting import one_line
from mqcore.text.phrases import count, listing, phrase, prose, series

if TYPE_CHECKING:
    from mqcore.testing.cover.cover import Coverage, CoveredPart


def draw_coverage(found: Coverage, folder: str, lang: Lang, *, with_covered: bool) -> Iterator[Line | str]:
    from mqcore.text.pack_changes import subject_words

    def section(
        key: str, parts: list[CoveredPart], lines: Callable[[Sequence[CoveredPart]], Iterable[str]]
    ) -> Iterator[Line | str]:
        yield from [heading(phrase(lang, key))] if parts else ()
        for subject, own in groupby(parts, attrgetter("subject")):
            yield from paragraph(subject_words(subject, lang, found.pack), bold=True)
            yield from (line for text in lines([*own]) for line in wrap(one_line(text), "  ", "    "))
        yield from [""] if parts else ()

    covered = [part for part in found.parts if not part.why]
    unwritten = [part for part in found.parts if part.why == "unwritten"]
    beyond = [part for part in found.missing if part.why != "unwritten"]
    yield from section("cover.covered", covered * with_covered, lambda own: _covered(own, folder, lang))
    yield from section("cover.unwritten", unwritten, lambda own: [series((_key(part) for part in own), lang)])
    yield from section("cover.beyond", beyond, lambda own: _beyond(own, lang))
    told = [count(lang, "cover.written", len(found.written), folder=folder)] if found.written else []
    told.append(
        count(lang, "cover.total", found.cases, covered=f"{len(covered):,}", parts=f"{len(found.parts):,}")
    )
    counts = {
        "cover.to-write": len(unwritten),
        "cover.not-covered": len(beyond),
        "cover.others": found.others,
    }
    told += [count(lang, key, n) for key, n in counts.items() if n]
    yield from wrap(one_line(prose(told, lang)))
    if found.written:
        yield from wrap(phrase(lang, "cover.next"))


def _key(part: CoveredPart) -> str:
    return part.key or part.subject.partition(".")[2]


def _stated(part: CoveredPart) -> str:
    """A part that holds others is told by those."""
    from mqcore.text.pack_changes import value_words

    return _key(part) if isinstance(part.value, dict) else f"{_key(part)} = {value_words(part.value)}"


def _covered(parts: Sequence[CoveredPart], folder: str, lang: Lang) -> Iterator[str]:
    for part in parts:
        cases = [os.path.relpath(case, folder) for case in part.cases]
        some = series(cases[:2], lang)
        told = phrase(lang, "cover.more", cases=some, n=f"{len(cases) - 2:,}") if cases[2:] else some
        yield phrase(lang, "diff.keyed", key=_stated(part), change=told)


def _beyond(parts: Sequence[CoveredPart], lang: Lang) -> Iterator[str]:
    from mqcore.text.pack_changes import value_words

    if parts[0].why not in ("not-found", "within"):
        yield phrase(lang, f"cover.why-{parts[0].why}")
    for part in (part for part in parts if part.why == "not-found"):
        told = [phrase(lang, f"cover.why-{how}", clause=what) for how, what in part.unnoticed if how != "to"]
        if values := [value_words(what) for how, what in part.unnoticed if how == "to"]:
            told.append(phrase(lang, "cover.why-to", values=listing(values, lang, either=True)))
        yield phrase(lang, "diff.keyed", key=_stated(part), change=prose(told, lang))
