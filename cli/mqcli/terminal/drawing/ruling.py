"""A scenario's ruling for the terminal."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Final

from mqcli.terminal.console import COLUMNS, Line, Styled, clip, pad, width, wrap
from mqcli.terminal.drawing.pieces import hanging, heading, paragraph
from mqcli.terminal.drawing.reference import draw_rule, labelled
from mqcore.languages import Lang
from mqcore.scenario.report import Answer, Entry, Report
from mqcore.text.phrases import phrase

MARGIN: Final = 6
"""The columns of a script line's number."""
_COLOURS: Final = {
    "held": "green",
    "failed": "red",
    "error": "red",
    "doubted": "yellow",
    "fault": "red",
    "note": "yellow",
}


def draw_report(report: Report) -> Iterator[Line]:
    yield from paragraph(report.title, bold=True)
    yield from paragraph(report.question)
    if report.undecided:
        yield from ((), heading(phrase(report.lang, "judge.no-ruling-heading")))
        yield from paragraph(phrase(report.lang, "judge.no-ruling"), colour="red", bold=True)
    for objection in report.undecided:
        yield from ((), *paragraph(objection.why), *paragraph(objection.advice, "  "))
        # Unwrapped, so that they can be pasted.
        yield from ((f"    {line}",) for line in objection.lines)
    for note in report.notes:
        yield from paragraph(note, colour="yellow")
    if report.texts:
        yield from ((), heading(phrase(report.lang, "judge.texts")))
        labels = phrase(report.lang, "judge.text"), phrase(report.lang, "judge.applied")
        for card in report.texts:
            yield from paragraph(card.name, bold=True)
            yield from labelled([*zip(labels, (card.text, card.applied), strict=True)])
        yield from paragraph(phrase(report.lang, "judge.texts-advice"), colour="yellow")
    for answer in report.answers:
        yield from _answer(answer, report.lang)
    if report.comparison:
        yield from ((), heading(phrase(report.lang, "judge.side-by-side")))
        if report.table:
            yield from (*_table(report.table), ())
        for sentence in report.comparison:
            yield from paragraph(sentence, "  ", bold=True)
    if report.rules or report.footnotes:
        yield from ((), heading(phrase(report.lang, "judge.rules")))
    for rule in report.rules:
        yield from draw_rule(rule.rule, rule.title, rule.parts)
    for footnote in report.footnotes:
        yield from ((), *paragraph(footnote, dim=True))


def draw_result(mark: str, file: str, title: str, details: Sequence[str], lang: Lang) -> list[Line]:
    """One scenario of many, on a line, with anything that needs saying beneath it."""
    label = Styled(pad(phrase(lang, f"judge.{mark}"), MARGIN), _COLOURS[mark], bold=mark != "held")
    room = COLUMNS - MARGIN - width(file) - 2
    line = (label, file, Styled(f"  {clip(title, room)}" if title != file and room >= 16 else "", dim=True))
    return [line, *((each,) for detail in details for each in wrap(detail, " " * (MARGIN + 2)))]


def _answer(answer: Answer, lang: Lang) -> Iterator[Line]:
    yield from ((), heading(phrase(lang, "judge.play", rulesets=answer.rulesets)))
    for entry in answer.play:
        yield from _entry(entry, lang)
    if answer.unmet:
        yield from ((), heading(phrase(lang, "judge.unmet")))
        yield from ((line,) for each in answer.unmet for line in wrap(each, "  ", "    "))
    yield from ((), heading(phrase(lang, "judge.outcome", rulesets=answer.rulesets)))
    for line in answer.outcome:
        yield from ((each,) for each in wrap(line, "  ", "    "))
    for caveat in answer.caveats:
        yield from paragraph(caveat, "  ", colour="yellow")
    yield from paragraph(answer.summary, "  ", colour="green" if answer.passed else "red", bold=True)


def _entry(entry: Entry, lang: Lang) -> list[Line]:
    colour = _COLOURS.get(entry.kind)
    if entry.number is not None:
        number = Styled(f"{entry.number:>{MARGIN - 2}}  ", dim=True)
        mark = Styled(phrase(lang, f"judge.{entry.kind}") + "  " if colour else "", colour, bold=True)
        lines = hanging((number, mark), entry.text, dim=entry.kind == "comment")
        return [(*line[:-1], _bold(line[-1])) for line in lines] if entry.kind == "action" else lines
    indent = " " * (MARGIN + (4 if entry.kind == "working" else 2))
    columns = COLUMNS - (width(entry.rule) + 2 if entry.rule else 0)
    first, *rest = (
        Styled(line, colour, bold=entry.kind == "refusal", dim=entry.kind == "working")
        for line in wrap(entry.text, indent, indent + "  ", columns)
    )
    cited = (
        (pad("", columns + 2 - width(first.text)), Styled(entry.rule.value, dim=True)) if entry.rule else ()
    )
    return [(first, *cited), *((line,) for line in rest)]


def _table(rows: Sequence[Sequence[str]]) -> Iterator[Line]:
    """The first row heads the columns. The widest give way until all fit, and their cells wrap."""
    widths = [min(COLUMNS, max(map(width, column))) for column in zip(*rows, strict=True)]
    while sum(widths) + 3 * len(widths) - 1 > COLUMNS:
        widths[widths.index(max(widths))] -= 1
    for index, row in enumerate(rows):
        cells = [wrap(cell, hang=" ", columns=columns) for cell, columns in zip(row, widths, strict=True)]
        for parts in zip_longest(*cells, fillvalue=""):
            yield (Styled(("  " + "   ".join(map(pad, parts, widths))).rstrip(), bold=index == 0),)


def _bold(part: str | Styled) -> Styled:
    return Styled(part if isinstance(part, str) else part.text, bold=True)
