"""All that `mq judge` says of a scenario, worded and in order, for a terminal, forum or page to lay out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from mqcore.languages import Lang
from mqcore.model.actions import Given, Resolve, Roll
from mqcore.model.errors import Refused
from mqcore.model.events import Acted, Consequence, Event, GameStarted, Overruled
from mqcore.model.options import DEFAULT_RULESET, RULESETS, CardOptions
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.notation.safety import one_line
from mqcore.rules.conditions import format_value
from mqcore.rules.engine.recorded_chance import from_seed
from mqcore.scenario.comparison import (
    cause_sentence,
    causes,
    change_phrases,
    changes,
    difference_row,
    differences,
)
from mqcore.scenario.reasons import Changes, LastChange, cited_rules, last_changes, refilled_unasked
from mqcore.scenario.schema import Scenario
from mqcore.scenario.unmet import Unmet, unmet
from mqcore.scenario.verdict import Checked, CheckedRefusal, Played, Remark, Stopped, Verdict
from mqcore.storage.files.notices import Doubt
from mqcore.storage.packs.origins import Origins
from mqcore.storage.packs.texts import example_rule, unapplied_texts
from mqcore.text.breakdown import working
from mqcore.text.card_events import moment_words
from mqcore.text.conditions import condition_words, finding_words, story_voice
from mqcore.text.descriptions import describe, describe_numbers, describe_options
from mqcore.text.errors import explain, grounds
from mqcore.text.names import mention, name_of, title, translated
from mqcore.text.narrator import sentence
from mqcore.text.phrases import clauses, count, listing, phrase, prose, series
from mqcore.text.rulebook import rule_parts, rule_text, rules_of, ruleset_note
from mqcore.text.waiting import waiting

Kind = Literal["comment", "action", "held", "failed", "event", "refusal", "working", "note", "fault"]


class Entry(Value, frozen=True):
    """A line of the script, which has a `number`, or something said of the line before it."""

    kind: Kind
    text: str
    number: int | None = None
    rule: Rule | None = None


class Ruling:
    """One ruleset's answer, in one language."""

    def __init__(self, verdict: Verdict, lang: Lang = "en") -> None:
        self.verdict = verdict
        self.lang = lang
        self.changes: Changes = last_changes(verdict)
        self.rules = cited_rules(verdict, self.changes)

    def play(self) -> Iterator[Entry]:
        """Each line of the script that was reached, with its consequences and their working."""
        moments = self.verdict.moments()
        yield from self._events(self.verdict.opening.events, moments, "judge.from-seed-at-start")
        for step in self.verdict.steps:
            line = step.line
            match step:
                case Remark():
                    yield Entry("comment", line.text, line.number)
                case Played():
                    yield Entry("action", line.text, line.number)
                    yield from self._events(step.events, moments, "judge.from-seed")
                    if step.spare:
                        yield Entry("note", phrase(self.lang, "judge.spare", values=_brackets(step.spare)))
                case Stopped():
                    yield Entry("action", line.text, line.number)
                    rule = step.error.rule if isinstance(step.error, Refused) else None
                    yield Entry("refusal", self._refusal(step), rule=rule)
                case Checked() | CheckedRefusal():
                    yield Entry("held" if step.held else "failed", line.text, line.number)
                    yield from (Entry("fault", fault) for fault in self._faults(step))

    def outcome(self) -> list[str]:
        """What changed, a line for each munchkin, monster and room, and how the game stands."""
        state, lang = self.verdict.state, self.lang
        told: dict[str, list[str]] = {}
        for changed in changes(self.verdict):
            told.setdefault(changed.path.subject, []).extend(change_phrases(changed, state, lang))
        lines = [
            phrase(lang, "judge.of", who=name_of(subject, state, lang), what=clauses(parts, lang))
            for subject, parts in told.items()
        ]
        return [*lines, waiting(state, lang)]

    def unmet(self) -> list[str]:
        """Each condition that was false, what it therefore kept from counting, and what was found."""
        return [_unmet_words(each, self.verdict.state, self.lang) for each in unmet(self.verdict)]

    def caveats(self) -> list[str]:
        """Text not applied, where the seed had a say, and what a failed script may have overlooked."""
        verdict, lang = self.verdict, self.lang
        caveats = _not_applied(verdict.scenario, lang)
        played = (step for step in verdict.steps if isinstance(step, Played))
        if numbers := [str(step.line.number) for step in played if from_seed(step.events)]:
            caveats.append(count(lang, "judge.hangs-on-seed", len(numbers), lines=listing(numbers, lang)))
        if refilled_unasked(verdict):
            caveats.append(phrase(lang, "judge.refilled"))
        if not verdict.passed and (unplaced := verdict.state.piles.monster.reserve):
            caveats.append(count(lang, "judge.unplaced", len(unplaced), ids=listing(unplaced, lang)))
        return caveats

    def failures(self) -> list[str]:
        """Each failure in a sentence that stands alone."""
        faults = [(check.line, fault) for check in self.verdict.checks for fault in self._faults(check)]
        if stop := self.verdict.stop:
            faults.append((stop.line, explain(stop.error, self.lang)))
        return [phrase(self.lang, "judge.at-line", line=line.number, what=what) for line, what in faults]

    def summary(self) -> str:
        checks, stop = self.verdict.checks, self.verdict.stop
        if stop:
            return phrase(
                self.lang, "judge.stopped", line=stop.line.number, why=explain(stop.error, self.lang)
            )
        if failed := sum(not check.held for check in checks):
            return count(self.lang, "judge.some-fail", failed, total=len(checks))
        return count(self.lang, "judge.all-hold", len(checks)) if checks else phrase(self.lang, "judge.ran")

    def _events(
        self, events: Sequence[Event], moments: Iterator[tuple[Event, State]], key: str
    ) -> Iterator[Entry]:
        for _, (event, state) in zip(events, moments, strict=False):
            yield from event_entries(event, state, self.lang)
        if values := from_seed(events):
            yield Entry("note", phrase(self.lang, key, values=_brackets(values)))

    def _refusal(self, step: Stopped) -> str:
        if not isinstance(step.error, Refused):
            return explain(step.error, self.lang)
        # The rule stands beside the entry, so the sentence goes without it.
        return phrase(self.lang, "judge.refused", why=grounds(step.error, self.lang))

    def _faults(self, check: Checked | CheckedRefusal) -> Iterator[str]:
        lang = self.lang
        if isinstance(check, CheckedRefusal):
            if check.actual is None:
                yield phrase(lang, "judge.not-refused")
            elif not check.held:
                yield phrase(lang, "judge.other-rule", wanted=check.line.body, actual=check.actual)
            return
        for miss in check.misses:
            path = miss.clause.path
            wrong = phrase(
                lang, "judge.miss", wanted=miss.clause, path=path, actual=format_value(miss.actual)
            )
            yield prose((wrong, self._blame(self.changes.get((path, check.seq)))), lang)

    def _blame(self, change: LastChange | None) -> str:
        if change is None:
            return phrase(self.lang, "judge.never-set")
        told = sentence(change.event, change.state, self.lang)
        if isinstance(change.event, Consequence):
            told = phrase(self.lang, "judge.by-rule", sentence=told, rule=change.event.rule)
        key = "judge.set-at-start" if change.line is None else "judge.set-on-line"
        return phrase(self.lang, key, line=change.line, event=told)


def event_entries(event: Event, state: State, lang: Lang) -> Iterator[Entry]:
    """The event and its working. A head that says no more than its consequences will is left out."""
    is_plain = isinstance(event, Acted) and isinstance(event.action, Roll | Resolve)
    if isinstance(event, GameStarted):
        yield from (Entry("event", step) for step in working(event, state, lang))
    elif not (is_plain or isinstance(event, Overruled)):
        yield Entry(
            "event", sentence(event, state, lang), rule=event.rule if isinstance(event, Consequence) else None
        )
        yield from (Entry("working", step) for step in working(event, state, lang))


def _unmet_words(each: Unmet, state: State, lang: Lang) -> str:
    voice, entry = story_voice(state, lang, each.by, each.who, each.card), each.entry
    if isinstance(entry, CardOptions):
        what = describe_options(entry, lang)
    elif entry:
        what = describe_numbers(entry, lang)
    else:
        what = moment_words(each.on, each.who, state, lang) if each.on else ""
    told = phrase(
        lang,
        f"judge.unmet-{each.part}",
        card=mention(each.card, state, lang),
        who=mention(each.who if each.part == "effect" else each.by or each.who, state, lang),
        what=what,
        condition=condition_words(each.condition, voice),
    )
    told = prose((told, phrase(lang, "working.found", found=finding_words(each.found, voice))), lang)
    return phrase(lang, "judge.at-line", line=each.line, what=told) if each.line else told


def _brackets(values: Given) -> str:
    return f"[{' '.join(map(str, values))}]"


class Answer(Value, frozen=True):
    """The ruling under one ruleset, or under several if not a word of it differs."""

    rulesets: str
    rules: str
    """With what the scenario changes in each, for an outcome that comes before the play."""
    play: tuple[Entry, ...]
    outcome: tuple[str, ...]
    unmet: tuple[str, ...]
    caveats: tuple[str, ...]
    summary: str
    passed: bool


class Citation(Value, frozen=True):
    rule: Rule
    title: str
    parts: tuple[tuple[str, str], ...]
    """Labels, such as Stated and Ruling, and their text."""


class CardText(Value, frozen=True):
    """What a scenario's file says of a card in words, which mq does not read, beside what mq applied."""

    card: str
    name: str
    text: str
    applied: str


class Objection(Value, frozen=True):
    """One reason that there is no ruling."""

    why: str
    advice: str
    lines: tuple[str, ...]
    """TOML, to follow the advice."""


class Report(Value, frozen=True):
    lang: Lang
    title: str
    question: str
    undecided: tuple[Objection, ...] = ()
    """If there are any, there is nothing else."""
    notes: tuple[str, ...] = ()
    texts: tuple[CardText, ...] = ()
    answers: tuple[Answer, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    """What differs between the rulesets, under a row of their names. Empty if nothing does."""
    comparison: tuple[str, ...] = ()
    """Which options make the difference, or that there is none. Empty for a single ruleset."""
    rules: tuple[Citation, ...] = ()
    footnotes: tuple[str, ...] = ()


def report(verdicts: Sequence[Verdict], lang: Lang = "en") -> Report:
    """From one scenario's verdicts, a ruleset each."""
    scenario, names = verdicts[0].scenario, [verdict.ruleset for verdict in verdicts]
    heading = lang, title_of(scenario, lang), " ".join(translated(scenario.question, lang).split())
    if doubts := verdicts[0].undecided:
        return Report(*heading, tuple(objection(doubt, scenario.pack, lang) for doubt in doubts))
    rulings = [Ruling(verdict, lang) for verdict in verdicts]
    rows = [difference_row(each, verdicts[0].state, lang) for each in differences(verdicts)]
    parting = causes(verdicts)
    comparison = [cause_sentence(cause, lang) for cause in parting]
    if len(verdicts) > 1 and not parting:
        comparison.append(phrase(lang, "judge.same", rulesets=listing(names, lang)))
    deciding, routine = _applied(rulings, (option for cause in parting for option in cause.options))
    footnotes = [phrase(lang, "judge.also-applied", rules=series(routine, lang))] if routine else []
    if "rulebook" in names:
        footnotes.append(ruleset_note("rulebook", lang))
    return Report(
        *heading,
        (),
        tuple(phrase(lang, "judge.blanked", room=room) for room in scenario.blanked),
        card_texts(scenario, lang),
        _answers(rulings, lang),
        (("", *names), *rows) if rows else (),
        tuple(comparison),
        tuple(_citation(rule, verdicts, lang) for rule in deciding),
        tuple(footnotes),
    )


def brief(verdicts: Sequence[Verdict], lang: Lang = "en") -> list[str]:
    """What needs saying of one scenario among many: its failures, and the options that part its rulesets."""
    if doubts := verdicts[0].undecided:
        return [explain(doubt, lang) for doubt in doubts]
    details = [
        phrase(lang, "judge.of", who=verdict.ruleset, what=failure) if len(verdicts) > 1 else failure
        for verdict in verdicts
        if not verdict.passed
        for failure in Ruling(verdict, lang).failures()
    ]
    details += [cause_sentence(cause, lang) for cause in causes(verdicts)]
    return details + _not_applied(verdicts[0].scenario, lang)


def objection(doubt: Doubt, pack: Pack, lang: Lang) -> Objection:
    """For a text that mq could not turn into data, the lines are an example."""
    card, lines = pack.definition.get(str(doubt.details.get("card"))), doubt.add
    if card is None:
        return Objection(explain(doubt, lang), phrase(lang, "judge.add") if lines else "", lines)
    applied = phrase(lang, "judge.applies-only", card=title(card, lang), applied=describe(card, pack, lang))
    advice = phrase(lang, "judge.as-data" if doubt.details["as_data"] else "judge.as-example")
    if not doubt.details["as_data"]:
        lines = (f"# {phrase(lang, 'judge.for-example')} {example_rule(card)}", *lines)
    return Objection(prose((explain(doubt, lang), applied), lang), advice, tuple(map(one_line, lines)))


def card_texts(scenario: Scenario, lang: Lang) -> tuple[CardText, ...]:
    """The texts of the file's own cards. In a ruling, they are those of cards that took no part."""
    pack, words = scenario.pack, dict[str, list[str]]()
    for card, _, text in unapplied_texts(Origins(scenario.sources), pack):
        if card.id in scenario.defined:
            words.setdefault(card.id, []).extend(translated(text, lang).split())
    return tuple(
        CardText(name, title(card, lang), one_line(" ".join(words[name])), describe(card, pack, lang))
        for name in words
        for card in [pack.definition[name]]
    )


def _not_applied(scenario: Scenario, lang: Lang) -> list[str]:
    names = [each.name for each in card_texts(scenario, lang)]
    return [phrase(lang, "judge.not-applied", cards=listing(names, lang))] if names else []


def title_of(scenario: Scenario, lang: Lang) -> str:
    return " ".join(translated(scenario.title, lang).split()) or scenario.file


def _answers(rulings: Sequence[Ruling], lang: Lang) -> tuple[Answer, ...]:
    alike: dict[tuple[tuple[Entry, ...], tuple[str, ...], tuple[str, ...]], list[Ruling]] = {}
    for ruling in rulings:
        words = tuple(ruling.play()), tuple(ruling.outcome()), tuple(ruling.unmet())
        alike.setdefault(words, []).append(ruling)
    return tuple(
        Answer(
            listing((ruling.verdict.ruleset for ruling in group), lang),
            listing((rules_of(ruling.verdict.state, lang) for ruling in group), lang),
            *words,
            tuple(group[0].caveats()),
            group[0].summary(),
            group[0].verdict.passed,
        )
        for words, group in alike.items()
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
