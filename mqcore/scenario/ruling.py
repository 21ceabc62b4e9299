"""A verdict in words, as entries that a terminal, a forum post or a golden file lays out in its own way."""

from collections.abc import Iterator, Sequence
from typing import Literal

from mqcore.model.actions import Given, Resolve, Roll
from mqcore.model.errors import Refused
from mqcore.model.events import Acted, Consequence, Event, GameStarted, Overruled
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.rules.conditions import format_value
from mqcore.rules.engine.recorded_chance import from_seed
from mqcore.scenario import outcome
from mqcore.scenario.comparison import change_phrases
from mqcore.scenario.reasons import Changes, LastChange, cited_rules, last_changes, refilled_unasked
from mqcore.scenario.verdict import Checked, CheckedRefusal, Played, Remark, Stopped, Verdict
from mqcore.text.breakdown import working
from mqcore.text.catalogue import Lang
from mqcore.text.errors import explain, grounds
from mqcore.text.names import name_of
from mqcore.text.narrator import sentence
from mqcore.text.phrases import clauses, count, listing, phrase, prose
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
        for changed in outcome.changes(self.verdict):
            told.setdefault(changed.path.subject, []).extend(change_phrases(changed, state, lang))
        lines = [
            phrase(lang, "judge.of", who=name_of(subject, state, lang), what=clauses(parts, lang))
            for subject, parts in told.items()
        ]
        return [*lines, waiting(state, lang)]

    def caveats(self) -> list[str]:
        """Where the seed had a say, and what a script that went wrong is likely to have overlooked."""
        verdict, lang, caveats = self.verdict, self.lang, []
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


def _brackets(values: Given) -> str:
    return f"[{' '.join(map(str, values))}]"
