"""All that `mq judge` says of one scenario, worded and in order, for a terminal or a forum to lay out."""

from collections.abc import Iterable, Sequence

from mqcore.model.options import DEFAULT_RULESET, RULESETS
from mqcore.model.rule import Rule
from mqcore.model.value import Value
from mqcore.scenario import outcome
from mqcore.scenario.comparison import cause_sentence, difference_row
from mqcore.scenario.ruling import Entry, Ruling
from mqcore.scenario.schema import Scenario
from mqcore.scenario.verdict import Verdict
from mqcore.text.catalogue import Lang
from mqcore.text.names import translated
from mqcore.text.phrases import listing, phrase, series
from mqcore.text.rulebook import rule_parts, rule_text, ruleset_note


class Answer(Value, frozen=True):
    """The ruling under one ruleset, or under several if not a word of it differs."""

    rulesets: str
    play: tuple[Entry, ...]
    outcome: tuple[str, ...]
    caveats: tuple[str, ...]
    summary: str
    passed: bool


class Citation(Value, frozen=True):
    rule: Rule
    title: str
    parts: tuple[tuple[str, str], ...]
    """Labels, such as Stated and Ruling, and their text."""


class Report(Value, frozen=True):
    lang: Lang
    title: str
    question: str
    notes: tuple[str, ...]
    answers: tuple[Answer, ...]
    table: tuple[tuple[str, ...], ...]
    """What differs between the rulesets, under a row of their names. Empty if nothing does."""
    comparison: tuple[str, ...]
    """Which options make the difference, or that there is none. Empty for a single ruleset."""
    rules: tuple[Citation, ...]
    footnotes: tuple[str, ...]


def report(verdicts: Sequence[Verdict], lang: Lang = "en") -> Report:
    """From one scenario's verdicts, a ruleset each."""
    scenario, names = verdicts[0].scenario, [verdict.ruleset for verdict in verdicts]
    rulings = [Ruling(verdict, lang) for verdict in verdicts]
    rows = [difference_row(each, verdicts[0].state, lang) for each in outcome.differences(verdicts)]
    causes = outcome.causes(verdicts)
    comparison = [cause_sentence(cause, lang) for cause in causes]
    if len(verdicts) > 1 and not causes:
        comparison.append(phrase(lang, "judge.same", rulesets=listing(names, lang)))
    deciding, routine = _applied(rulings, (option for cause in causes for option in cause.options))
    footnotes = [phrase(lang, "judge.also-applied", rules=series(routine, lang))] if routine else []
    if "rulebook" in names:
        footnotes.append(ruleset_note("rulebook", lang))
    return Report(
        lang,
        title_of(scenario, lang),
        " ".join(translated(scenario.question, lang).split()),
        tuple(phrase(lang, "judge.blanked", room=room) for room in scenario.blanked),
        _answers(rulings, lang),
        (("", *names), *rows) if rows else (),
        tuple(comparison),
        tuple(_citation(rule, verdicts, lang) for rule in deciding),
        tuple(footnotes),
    )


def brief(verdicts: Sequence[Verdict], lang: Lang = "en") -> list[str]:
    """What needs saying of one scenario among many: its failures, and the options that part its rulesets."""
    details = [
        phrase(lang, "judge.of", who=verdict.ruleset, what=failure) if len(verdicts) > 1 else failure
        for verdict in verdicts
        if not verdict.passed
        for failure in Ruling(verdict, lang).failures()
    ]
    return details + [cause_sentence(cause, lang) for cause in outcome.causes(verdicts)]


def title_of(scenario: Scenario, lang: Lang) -> str:
    return " ".join(translated(scenario.title, lang).split()) or scenario.file


def _answers(rulings: Sequence[Ruling], lang: Lang) -> tuple[Answer, ...]:
    alike: dict[tuple[tuple[Entry, ...], tuple[str, ...]], list[Ruling]] = {}
    for ruling in rulings:
        alike.setdefault((tuple(ruling.play()), tuple(ruling.outcome())), []).append(ruling)
    return tuple(
        Answer(
            listing((ruling.verdict.ruleset for ruling in group), lang),
            play,
            result,
            tuple(group[0].caveats()),
            group[0].summary(),
            group[0].verdict.passed,
        )
        for (play, result), group in alike.items()
    )


def _applied(rulings: Sequence[Ruling], first: Iterable[Rule]) -> tuple[list[Rule], list[Rule]]:
    """The rules that decided something under any of the rulesets, and the rest that were applied."""
    deciding = dict.fromkeys([*first, *(rule for each in rulings for rule in each.rules if each.rules[rule])])
    routine = dict.fromkeys(rule for each in rulings for rule in each.rules if rule not in deciding)
    return (list(deciding), list(routine)) if deciding else (list(routine), [])


def _citation(rule: Rule, verdicts: Sequence[Verdict], lang: Lang) -> Citation:
    """What is stated and ruled is `weber`'s text, so an option is described too where it was changed."""
    usual = RULESETS[DEFAULT_RULESET].by_rule().get(rule)
    changed = any(verdict.options.by_rule().get(rule) != usual for verdict in verdicts)
    always = (phrase(lang, "rule.stated"), phrase(lang, "rule.ruling"))
    parts = tuple((label, text) for label, text in rule_parts(rule, lang) if changed or label in always)
    return Citation(rule, rule_text(rule, lang).title, parts)
