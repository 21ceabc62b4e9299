"""What `mq rules` finds: rules, a worked example, and questions with each ruleset's answer."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Final

from mqcli.terminal.console import Line, Styled, pad, wrap
from mqcli.terminal.drawing.document import draw
from mqcli.terminal.drawing.pieces import paragraph
from mqcore.languages import Lang
from mqcore.model.cards import RoomCard
from mqcore.model.options import RULESETS
from mqcore.model.rule import Rule
from mqcore.search.examples import SIDES, Findings, Question
from mqcore.text.blocks import Article, Block, Gap, Heading, Items, Panel, Paragraph
from mqcore.text.names import title
from mqcore.text.phrases import phrase, prose, series
from mqcore.text.rulebook import chapter_title, rule_article, rule_text, rulebook_caveat, ruleset_note

if TYPE_CHECKING:
    from mqcore.scenario.verdict import Verdict

ID_COLUMNS: Final = max(map(len, Rule))
RULES_IN_FULL: Final = 5
SMALL_MAP: Final = 2
"""Rooms. The sheets say all that so small a map would."""


def draw_index(everything: Findings, lang: Lang) -> Iterator[Line]:
    """Every question and rule by its ID."""
    yield (Styled(phrase(lang, "reference.questions"), bold=True),)
    for question in everything.questions:
        yield "  ", Styled(question.id, "cyan")
        yield from paragraph(question.asked[lang], "    ")
    yield ()
    for chapter, rules in groupby(Rule, lambda rule: chapter_title(rule, lang)):
        yield (Styled(chapter, bold=True),)
        for rule in rules:
            text = rule_text(rule, lang)
            parts = (("rule.stated", text.stated), ("rule.ruling", text.ruling), ("rule.option", text.option))
            tags = " ".join(phrase(lang, label) for label, part in parts if part)
            yield "  ", Styled(pad(rule, ID_COLUMNS + 2), "cyan"), pad(text.title, 38), Styled(tags, dim=True)
    notes = Items([ruleset_note(name, lang) for name in RULESETS])
    rulesets = Article(phrase(lang, "reference.rulesets"), blocks=[notes])
    yield from ((), *draw([rulesets, Gap(), Paragraph(phrase(lang, "reference.key"))]))


def draw_findings(found: Findings, lang: Lang) -> list[Line]:
    is_one_question = not found.rules and len(found.questions) == 1
    return list(draw(_played_out(found.questions[0], lang) if is_one_question else _findings(found, lang)))


def _findings(found: Findings, lang: Lang) -> Iterator[Block | Line]:
    shown, more = found.rules[:RULES_IN_FULL], found.rules[RULES_IN_FULL:]
    for question in found.questions:
        pointer = Paragraph(phrase(lang, "reference.played-out", id=question.id), "aside")
        yield from (Gap(), _answer(question, lang), Panel([pointer]))
    for rule in shown:
        yield from (Gap(), rule_article(rule, lang))
    if more:
        yield from (Gap(), Paragraph(phrase(lang, "reference.more-rules", rules=series(more, lang))))
    if found.questions:
        yield from (Gap(), Paragraph(ruleset_note("rulebook", lang), "aside"))
    else:
        yield from rulebook_caveat(shown, lang)
    if found.example:
        from mqcore.text.ruling import Ruling

        ruling = Ruling([found.example], lang)
        yield from (Heading(phrase(lang, "reference.example")), Paragraph(ruling.title, "title"))
        yield from (*_position(found.example, lang), *ruling.outcomes(with_caveats=False), *ruling.working())


def _answer(question: Question, lang: Lang) -> Article:
    """Each ruleset's where they part, and otherwise the one answer."""
    asked, answers = question.asked[lang], question.answers(lang)
    if len(set(answers.values())) > 1:
        return Article(asked, list(answers.items()))
    return Article(
        asked, blocks=[Paragraph(prose((answers[SIDES[0]], phrase(lang, "reference.same")), lang))]
    )


def _played_out(question: Question, lang: Lang) -> Iterator[Block | Line]:
    """The caveats of a ruling are advice to its file's writer, which the reader is not."""
    from mqcore.text.ruling import Ruling

    ruling = Ruling(question.verdicts, lang)
    yield from (_answer(question, lang), Gap())
    yield from ruling.deciding_rules()[:1]
    yield from (*_position(question.verdicts[0], lang), *ruling.outcomes(with_caveats=False))
    yield from (*ruling.working(), *ruling.rules())


def _position(verdict: "Verdict", lang: Lang) -> Iterator[Block | Line]:
    """Where the scenario starts, and what the cards and rooms that it makes up do."""
    from mqcli.terminal.drawing.board import draw_monsters, draw_sheets
    from mqcli.terminal.drawing.dungeon import draw_map
    from mqcore.text.descriptions import describe

    _, state = next(verdict.moments())
    plan = draw_map(state, lang) if len(state.dungeon.rooms) > SMALL_MAP else []
    for lines in (plan, draw_sheets(state, lang), draw_monsters(state, lang)):
        yield Gap()
        yield from lines
    yield Gap()
    for thing in (state.pack.definition[key] for key in verdict.scenario.defined):
        if thing != RoomCard(id=thing.id):
            told = phrase(lang, "rule.part", label=title(thing, lang), text=describe(thing, state.pack, lang))
            yield from ((line,) for line in wrap(told, "    ", "      "))
