"""What `mq rules` finds: rules, a worked example, and questions with each ruleset's answer."""

from collections.abc import Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from mqcli.terminal.console import Line, Styled, wrap
from mqcli.terminal.drawing.dungeon import draw_map
from mqcli.terminal.drawing.pieces import heading, paragraph
from mqcli.terminal.drawing.reference import draw_caveat, draw_rule_list, draw_rule_texts, labelled
from mqcli.terminal.drawing.ruling import draw_report
from mqcli.terminal.drawing.sheets import draw_monsters, draw_sheets
from mqcore.languages import Lang
from mqcore.model.cards import RoomCard
from mqcore.scenario.examples import SIDES, Findings, Question
from mqcore.scenario.report import Report, report, title_of
from mqcore.scenario.verdict import Verdict
from mqcore.text.descriptions import describe
from mqcore.text.names import title, translated
from mqcore.text.phrases import phrase, prose, series
from mqcore.text.rulebook import ruleset_note

RULES_IN_FULL: Final = 5
SMALL_MAP: Final = 2
"""Rooms. The sheets say all that so small a map would."""


def draw_index(everything: Findings, lang: Lang) -> Iterator[Line]:
    """Every question and rule by its ID."""
    yield (Styled(phrase(lang, "reference.questions"), bold=True),)
    for question in everything.questions:
        yield "  ", Styled(question.id, "cyan")
        yield from paragraph(translated(question.scenario.question, lang), "    ")
    yield from ((), *draw_rule_list(lang))


def draw_findings(found: Findings, lang: Lang) -> list[Line]:
    if not found.rules and len(found.questions) == 1:
        return _whole_answer(found.questions[0], lang)
    shown, more = found.rules[:RULES_IN_FULL], found.rules[RULES_IN_FULL:]
    blocks = [[*_answer(question, lang), *_pointer(question, lang)] for question in found.questions]
    blocks.append(draw_rule_texts(shown, lang))
    if more:
        blocks.append(paragraph(phrase(lang, "reference.more-rules", rules=series(more, lang))))
    lines = [line for block in blocks if block for line in ((), *block)][1:]
    if found.questions:
        return [*lines, (), *paragraph(ruleset_note("rulebook", lang), dim=True)]
    return [*lines, *draw_caveat(shown, lang), *(_example(found.example, lang) if found.example else ())]


def _answer(question: Question, lang: Lang) -> Iterator[Line]:
    """Each ruleset's where they part, and otherwise the one answer."""
    yield from paragraph(translated(question.scenario.question, lang), bold=True)
    answers = question.answers(lang)
    if len(set(answers.values())) > 1:
        yield from labelled(list(answers.items()))
    else:
        yield from paragraph(prose((answers[SIDES[0]], phrase(lang, "reference.same")), lang), "  ")


def _pointer(question: Question, lang: Lang) -> list[Line]:
    return paragraph(phrase(lang, "reference.played-out", id=question.id), "  ", dim=True)


def _whole_answer(question: Question, lang: Lang) -> list[Line]:
    ruling = _play(question.verdicts, lang)
    return [*_answer(question, lang), (), *_position(question.verdicts[0], lang), *draw_report(ruling)]


def _example(verdict: Verdict, lang: Lang) -> Iterator[Line]:
    yield from ((), heading(phrase(lang, "reference.example")))
    yield from paragraph(title_of(verdict.scenario, lang), bold=True)
    yield from ((), *_position(verdict, lang))
    yield from draw_report(replace(_play([verdict], lang), rules=(), footnotes=()))


def _play(verdicts: Sequence[Verdict], lang: Lang) -> Report:
    """What `mq judge` says, less what is said here already, and its advice to the file's writer."""
    whole = report(verdicts, lang)
    answers = tuple(replace(answer, caveats=()) for answer in whole.answers)
    return replace(whole, title="", question="", answers=answers)


def _position(verdict: Verdict, lang: Lang) -> Iterator[Line]:
    """Where the scenario starts, and what the cards and rooms that it makes up do."""
    _, state = next(verdict.moments())
    if len(state.dungeon.rooms) > SMALL_MAP:
        yield from (*draw_map(state, lang), ())
    yield from (*draw_sheets(state, lang), *([()] if state.monsters else []), *draw_monsters(state, lang))
    things = (state.pack.definition[key] for key in verdict.scenario.defined)
    notable = [thing for thing in things if thing != RoomCard(id=thing.id)]
    if notable:
        yield ()
    for thing in notable:
        told = phrase(lang, "rule.part", label=title(thing, lang), text=describe(thing, state.pack, lang))
        yield from ((line,) for line in wrap(told, "    ", "      "))
