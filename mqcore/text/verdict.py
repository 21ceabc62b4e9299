"""What came of a scenario under one ruleset, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from mqcore.languages import Lang
from mqcore.model.actions import Given, Resolve, Roll
from mqcore.model.errors import MqError, Refused
from mqcore.model.events import Acted, Consequence, Event, GameStarted, Overruled
from mqcore.model.options import CardOptions
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.notation.quoting import one_line
from mqcore.reducers.groups import Moment
from mqcore.rules.conditions import format_value
from mqcore.rules.engine.recorded_chance import from_seed
from mqcore.scenario.comparison import (
    Changed,
    changes,
)
from mqcore.scenario.reasons import (
    Changes,
    LastChange,
    Unmet,
    cited_rules,
    last_changes,
    refilled_unasked,
    unmet,
)
from mqcore.scenario.schema import Scenario
from mqcore.scenario.verdict import Checked, CheckedRefusal, Played, Remark, Stopped, Verdict
from mqcore.storage.packs.origins import Origins
from mqcore.storage.packs.texts import unapplied_texts
from mqcore.text.blocks import Entry
from mqcore.text.breakdown import working
from mqcore.text.card_events import moment_words
from mqcore.text.conditions import condition_words, finding_words, story_voice
from mqcore.text.descriptions import describe, describe_numbers, describe_options
from mqcore.text.errors import explain, grounds
from mqcore.text.names import mention, name_of, title, translated
from mqcore.text.narrator import sentence
from mqcore.text.paths import value_words
from mqcore.text.phrases import clauses, count, listing, phrase, prose
from mqcore.text.story import story_entry
from mqcore.text.waiting import waiting


class VerdictWords:
    """One ruleset's answer, in one language."""

    def __init__(self, verdict: Verdict, lang: Lang = "en") -> None:
        self.verdict = verdict
        self.lang = lang
        self.changes: Changes = last_changes(verdict)
        self.rules = cited_rules(verdict, self.changes)

    @cached_property
    def play(self) -> list[Entry]:
        """Each line of the script that was reached, with its consequences and their working."""
        return list(self._play())

    def _play(self) -> Iterator[Entry]:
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
                    yield refusal_entry(step.error, self.lang)
                case Checked() | CheckedRefusal():
                    yield Entry("held" if step.held else "failed", line.text, line.number)
                    yield from (Entry("fault", fault) for fault in self._faults(step))

    @cached_property
    def outcome(self) -> list[str]:
        """What changed, a line for each munchkin, monster and room, and how the game stands."""
        state, lang = self.verdict.state, self.lang
        told: dict[str, list[str]] = {}
        for changed in changes(self.verdict):
            told.setdefault(changed.path.subject, []).extend(_change_phrases(changed, state, lang))
        lines = [
            phrase(lang, "judge.of", who=name_of(subject, state, lang), what=clauses(parts, lang))
            for subject, parts in told.items()
        ]
        return [*lines, waiting(state, lang)]

    @cached_property
    def unmet(self) -> list[str]:
        """Each condition that was false, what it therefore kept from counting, and what was found."""
        return [_unmet_words(found, self.verdict.state, self.lang) for found in unmet(self.verdict)]

    def caveats(self) -> list[str]:
        """Text not applied, where the seed had a say, and what a failed script may have overlooked."""
        verdict, lang = self.verdict, self.lang
        caveats = not_applied(verdict.scenario, lang)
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

    def _events(self, events: Sequence[Event], moments: Iterator[Moment], key: str) -> Iterator[Entry]:
        for _, moment in zip(events, moments, strict=False):
            yield from _event_entries(moment, self.lang)
        if values := from_seed(events):
            yield Entry("note", phrase(self.lang, key, values=_brackets(values)))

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


def refusal_entry(error: MqError, lang: Lang) -> Entry:
    if not isinstance(error, Refused):
        return Entry("refusal", explain(error, lang))
    # The rule stands beside the entry, so the sentence goes without it.
    return Entry("refusal", phrase(lang, "judge.refused", why=grounds(error, lang)), rule=error.rule)


def _event_entries(moment: Moment, lang: Lang) -> Iterator[Entry]:
    """A head that says no more than its line of the script and its consequences do is left out."""
    event = moment.event
    is_plain = isinstance(event, Acted) and isinstance(event.action, Roll | Resolve)
    if isinstance(event, GameStarted):
        yield from (Entry("event", step) for step in working(*moment, lang))
    elif not (is_plain or isinstance(event, Overruled)):
        # The line of the script is the head here, so the action's sentence stands among its consequences.
        yield replace(story_entry(moment, lang, numbered=False), kind="event")


def _unmet_words(unheld: Unmet, state: State, lang: Lang) -> str:
    voice, entry = story_voice(state, lang, unheld.by, unheld.who, unheld.card), unheld.entry
    if isinstance(entry, CardOptions):
        what = describe_options(entry, lang)
    elif entry:
        what = describe_numbers(entry, lang)
    else:
        what = moment_words(unheld.on, unheld.who, state, lang) if unheld.on else ""
    told = phrase(
        lang,
        f"judge.unmet-{unheld.part}",
        card=mention(unheld.card, state, lang),
        who=mention(unheld.who if unheld.part == "effect" else unheld.by or unheld.who, state, lang),
        what=what,
        condition=condition_words(unheld.condition, voice),
    )
    told = prose((told, phrase(lang, "working.found", found=finding_words(unheld.found, voice))), lang)
    return phrase(lang, "judge.at-line", line=unheld.line, what=told) if unheld.line else told


def _brackets(values: Given) -> str:
    return f"[{' '.join(map(str, values))}]"


def _change_phrases(changed: Changed, state: State, lang: Lang) -> Iterator[str]:
    path, old, new = changed.path, changed.old, changed.new
    field = phrase(lang, f"judge.field-{path.name}")
    if isinstance(old, tuple) and isinstance(new, tuple):
        for key, more, less in (("judge.gains", new, old), ("judge.loses", old, new)):
            if cards := tuple((Counter(more) - Counter(less)).elements()):
                yield phrase(lang, key, field=field, cards=value_words(path, cards, state, lang))
    elif path.name == "at" and isinstance(new, str):
        yield phrase(lang, "judge.now-in", room=mention(new, state, lang))
    elif path.name == "at":
        yield phrase(lang, "judge.off-the-map")
    else:
        old, new = (value_words(path, value, state, lang) for value in (old, new))
        yield phrase(lang, "judge.changed", field=field, old=old, new=new)


class CardText(Value, frozen=True):
    """What a scenario's file says of a card in words, which mq does not read, beside what mq applied."""

    card: str
    name: str
    text: str
    applied: str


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


def not_applied(scenario: Scenario, lang: Lang) -> list[str]:
    names = [card.name for card in card_texts(scenario, lang)]
    return [phrase(lang, "judge.not-applied", cards=listing(names, lang))] if names else []
