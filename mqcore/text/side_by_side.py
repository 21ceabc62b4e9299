"""How other rulesets differ from the first: in a sentence, and in a table."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.model.words import PathValue
from mqcore.notation.quoting import one_line
from mqcore.rules.paths import Path
from mqcore.scenario.comparison import DecidingOptions, Disagreement, Uncertain, differences
from mqcore.scenario.verdict import ACCEPTED, IMPOSSIBLE, SKIPPED, UNREACHED, Played, Stopped
from mqcore.text.answer import Answer, run_on
from mqcore.text.blocks import Block, Gap, Table
from mqcore.text.chances import times
from mqcore.text.names import mentions
from mqcore.text.narrator import typed
from mqcore.text.paths import path_label, value_words
from mqcore.text.phrases import if_any, listing, phrase, prose, series
from mqcore.text.verdict import VerdictWords

_MOST_SENTENCES: Final = 2


def by_other_rules(sentences: Iterable[tuple[str, str]], lang: Lang) -> list[str]:
    """Such as `By the published rulebook, Green must now flee.` Rulesets that agree share one."""
    rulesets: dict[str, list[str]] = {}
    for ruleset, sentence in sentences:
        rulesets.setdefault(sentence, []).append(
            if_any(lang, f"answering.ruleset-{ruleset}") or one_line(ruleset)
        )
    return [
        phrase(lang, "answering.by", rulesets=listing(names, lang), sentence=run_on(sentence, lang))
        for sentence, names in rulesets.items()
    ]


def flight_differs(ours: State, theirs: State, lang: Lang) -> list[str]:
    """That a flight is forced in their game and not in ours, or the reverse."""
    is_forced = bool(ours.fight and ours.fight.must_flee)
    if not theirs.fight or theirs.fight.must_flee == is_forced:
        return []
    side = mentions(theirs.fight.munchkins, theirs, lang)
    return [phrase(lang, "answering.must-flee-false" if is_forced else "answering.must-flee", side=side)]


def what_differs(ours: Answer, theirs: Answer) -> str:
    """What is so under their rules and not under ours."""
    verdict, lang = theirs.words.verdict, theirs.words.lang
    rows = differences((ours.words.verdict, verdict))
    if not rows:
        return prose(theirs.words.failures()[:1] or [theirs.words.summary()], lang)
    known = ours.keys
    news = [point for point in theirs.points if point.key not in known and not theirs.refusal]
    steps = {step.line: step for step in verdict.steps}
    for row in rows:
        step = steps.get(row.line) if row.line and not row.path else None
        if SKIPPED in row.values or any(isinstance(value, Uncertain) for value in row.values):
            continue
        if row.values[1] == UNREACHED and verdict.stop:
            return phrase(lang, "answering.stops", line=verdict.stop.line.number)
        if isinstance(step, Stopped):
            # A round that went another way says more than the later line that it leaves no place for.
            before = [point.text for point in theirs.tries(step) if point.key not in known]
            flight = flight_differs(ours.words.state, theirs.words.state_at(step), lang)
            return prose([before[-1], *flight], lang) if before else theirs.refused(step).text
        if isinstance(step, Played):
            return theirs.allowed(step) if row.values[0] != UNREACHED else phrase(lang, "answering.goes-on")
    flight = [] if verdict.several else flight_differs(ours.words.state, theirs.words.state, lang)
    told = [*(point.text for point in news[: _MOST_SENTENCES - len(flight)]), *flight]
    return prose(told or [_row_sentence(row, theirs) for row in rows[:_MOST_SENTENCES]], lang)


def _row_sentence(row: Disagreement, theirs: Answer) -> str:
    value, state, lang = row.values[1], theirs.words.state, theirs.words.lang
    if row.path and not isinstance(value, Uncertain):
        return theirs.value(row.path, value, state)
    if row.path and isinstance(value, Uncertain):
        ours = dict(row.values[0].spread) if isinstance(row.values[0], Uncertain) else {row.values[0]: 1}
        likelier, chance = max(value.spread, key=lambda pair: pair[1] - ours.get(pair[0], 0))
        what = theirs.value(row.path, likelier, state).rstrip(".。")
        return phrase(lang, "answering.sometimes", what=what, times=times(chance, lang))
    return phrase(
        lang, "answering.value-of", what=_label(row, state, lang), value=_cell(row.path, value, state, lang)
    )


def difference_table(told: Sequence[VerdictWords], lang: Lang) -> Iterator[Block]:
    verdicts, state = [words.verdict for words in told], told[0].state
    rows = [
        (_label(row, state, lang), *(_cell(row.path, value, state, lang) for value in row.values))
        for row in differences(verdicts)
    ]
    if rows:
        yield from (Table([("", *(verdict.ruleset for verdict in verdicts)), *rows]), Gap())


def _label(row: Disagreement, state: State, lang: Lang) -> str:
    label = path_label(row.path, state, lang) if row.path else row.line.text if row.line else ""
    return phrase(lang, "judge.row-at-line", line=row.line.number, what=label) if row.line else label


def _cell(path: Path | None, value: PathValue | Uncertain, state: State, lang: Lang) -> str:
    """Without a path, the value is an action's fate."""
    if isinstance(value, Uncertain):
        return series((f"{_cell(path, one, state, lang)} ({chance})" for one, chance in value.spread), lang)
    return value_words(path, value, state, lang) if path else _fate(str(value), lang)


def cause_sentence(cause: DecidingOptions, lang: Lang) -> str:
    ours, theirs = cause.ours, cause.theirs
    if not cause.options:
        return phrase(lang, "judge.no-option", ours=ours.ruleset, theirs=theirs.ruleset)
    options = [
        phrase(
            lang,
            "judge.option",
            name=name,
            ours=ours.ruleset,
            theirs=theirs.ruleset,
            old=typed(ours.options.by_rule()[name]),
            new=typed(theirs.options.by_rule()[name]),
        )
        for name in cause.options
    ]
    key = (
        "judge.one-option"
        if len(options) == 1
        else "judge.all-options"
        if cause.together
        else "judge.any-option"
    )
    return phrase(lang, key, options=listing(options, lang, either=not cause.together))


def _fate(fate: str, lang: Lang) -> str:
    if fate in (ACCEPTED, IMPOSSIBLE, SKIPPED, UNREACHED):
        return phrase(lang, f"judge.fate-{fate}")
    return phrase(lang, "judge.fate-refused", rule=fate)
