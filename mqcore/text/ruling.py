"""A ruling as a document: on a scenario, or on a disputed action of a game."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Final

from mqcore.languages import Lang
from mqcore.model.errors import Doubt, Refused
from mqcore.model.events import Consequence
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.words import PathValue
from mqcore.notation.quoting import one_line
from mqcore.rules.paths import Path
from mqcore.scenario.comparison import (
    DecidingOptions,
    Disagreement,
    Uncertain,
    causes,
    differences,
)
from mqcore.scenario.schema import Scenario
from mqcore.scenario.verdict import ACCEPTED, IMPOSSIBLE, UNREACHED, Verdict
from mqcore.storage.packs.texts import example_rule
from mqcore.text.blocks import (
    Article,
    Block,
    Code,
    Entries,
    Entry,
    Gap,
    Heading,
    Items,
    Panel,
    Paragraph,
    Table,
    WithCode,
)
from mqcore.text.breakdown import changes_to_rules
from mqcore.text.descriptions import describe
from mqcore.text.errors import explain
from mqcore.text.names import name_of, title, translated
from mqcore.text.narrator import sentence, typed
from mqcore.text.paths import value_words
from mqcore.text.phrases import listing, phrase, prose, series
from mqcore.text.rulebook import is_changed, rule_article, rules_of, ruleset_note
from mqcore.text.story import story_entry
from mqcore.text.verdict import VerdictWords, card_texts, not_applied, refusal_entry
from mqcore.text.waiting import waiting

if TYPE_CHECKING:
    from mqcore.scenario.disputed_action import Hearing, Retrial

_UPSHOTS: Final = (Rule.FIGHT_COMPARE, Rule.FLEE_ROLL)
"""What these rules decide is what most disputes ask."""


class Ruling:
    """The sections of the ruling on one scenario, from its verdict under each ruleset."""

    def __init__(self, verdicts: Sequence[Verdict], lang: Lang = "en") -> None:
        self._verdicts, self._lang = verdicts, lang
        self._scenario, self._doubts = verdicts[0].scenario, verdicts[0].undecided
        self.title = title_of(self._scenario, lang)
        self.question = Paragraph(" ".join(translated(self._scenario.question, lang).split()), "question")
        self._words = [] if self._doubts else [VerdictWords(verdict, lang) for verdict in verdicts]
        self._causes = [] if self._doubts else causes(verdicts)
        alike: dict[object, list[VerdictWords]] = {}
        for words in self._words:
            alike.setdefault((*words.play, *words.outcome, *words.unmet), []).append(words)
        # Rulesets under which not a word differs are told once.
        self._alike = list(alike.values())

    def in_order(self, *, with_caveats: bool = True) -> Iterator[Block]:
        """Each ruleset's play and then its outcome, as a terminal or a forum has them."""
        yield from self._warnings()
        yield from self._texts()
        for alike in self._alike:
            yield from self._play(alike)
            yield from self._unmet(alike[0])
            yield Heading(phrase(self._lang, "judge.outcome", rulesets=self._names(alike)))
            yield Panel([*self._outcome(alike[0], with_caveats)])
        if sentences := self._comparison():
            yield from (Heading(phrase(self._lang, "judge.side-by-side")), *self._table(), *sentences)

    def answer(self) -> Iterator[Block]:
        """What a page puts before the `grounds`, since a phone shows one screen at first."""
        yield from self._warnings()
        if sentences := self._comparison():
            yield from (Heading(phrase(self._lang, "judge.side-by-side")), *sentences, *self._table())
        for alike in self._alike:
            # The play is yet to come, so its upshot and what the scenario changes in the rules are said here.
            rules = listing((rules_of(words.verdict.state, self._lang) for words in alike), self._lang)
            decided = (entry for entry in alike[0].play if entry.kind == "event" and entry.rule in _UPSHOTS)
            yield Heading(phrase(self._lang, "judge.outcome", rulesets=rules))
            yield Panel([*(Paragraph(entry.text, "upshot") for entry in decided), *self._outcome(alike[0])])
            yield from self._unmet(alike[0])
        yield from self._texts()

    def grounds(self) -> Iterator[Block]:
        for alike in self._alike:
            yield from self._play(alike)
        yield from self.rules()

    def rules(self) -> Iterator[Block]:
        """Those that decided something under any ruleset, and the IDs of the rest that were applied."""
        lang, first = self._lang, [option for cause in self._causes for option in cause.options]
        applied = [cited for words in self._words for cited in words.rules.items()]
        deciding = dict.fromkeys([*first, *(rule for rule, decided in applied if decided)])
        routine = dict.fromkeys(rule for rule, _ in applied if rule not in deciding)
        notes = (
            [phrase(lang, "judge.also-applied", rules=series(routine, lang))] if deciding and routine else []
        )
        if any(words.verdict.ruleset == "rulebook" for words in self._words):
            notes.append(ruleset_note("rulebook", lang))
        if deciding or routine or notes:
            yield Heading(phrase(lang, "judge.rules"))
        for rule in deciding or routine:
            changed = any(is_changed(rule, verdict.options) for verdict in self._verdicts)
            yield rule_article(rule, lang, with_option=changed)
        for note in notes:
            yield from (Gap(), Paragraph(note, "aside"))

    def _warnings(self) -> Iterator[Block]:
        """Why there is no ruling, or else which of the pack's rooms the file has blanked."""
        lang = self._lang
        if self._doubts:
            yield Heading(phrase(lang, "judge.no-ruling-heading"))
            yield Paragraph(phrase(lang, "judge.no-ruling"), "failed")
            for doubt in self._doubts:
                yield from (Gap(), _objection(doubt, self._scenario.pack, lang))
        else:
            for room in self._scenario.blanked:
                yield Paragraph(phrase(lang, "judge.blanked", room=room), "caveat")

    def _texts(self) -> Iterator[Block]:
        lang = self._lang
        if not self._doubts and (cards := card_texts(self._scenario, lang)):
            yield Heading(phrase(lang, "judge.texts"))
            text, applied = phrase(lang, "judge.text"), phrase(lang, "judge.applied")
            yield from (Article(card.name, ((text, card.text), (applied, card.applied))) for card in cards)
            yield Paragraph(WithCode(phrase(lang, "judge.texts-advice")), "caveat")

    def _play(self, alike: Sequence[VerdictWords]) -> Iterator[Block]:
        yield Heading(phrase(self._lang, "judge.play", rulesets=self._names(alike)))
        yield Entries(alike[0].play, self._lang)

    def _unmet(self, words: VerdictWords) -> Iterator[Block]:
        if sentences := words.unmet:
            yield from (Heading(phrase(self._lang, "judge.unmet")), Panel([Items(sentences)]))

    def _outcome(self, words: VerdictWords, with_caveats: bool = True) -> Iterator[Block]:
        yield Items(words.outcome)
        yield from (Paragraph(caveat, "caveat") for caveat in words.caveats() if with_caveats)
        yield Paragraph(words.summary(), "held" if words.verdict.passed else "failed")

    def _comparison(self) -> list[Block]:
        """Which options make the difference, or that there is none. Nothing for a single ruleset."""
        sentences = [_cause_sentence(cause, self._lang) for cause in self._causes]
        if len(self._words) > 1 and not sentences:
            sentences.append(phrase(self._lang, "judge.same", rulesets=self._names(self._words)))
        return [Paragraph(sentence, "upshot") for sentence in sentences]

    def _table(self) -> list[Block]:
        """What differs between the rulesets."""
        verdicts = self._verdicts
        rows = [_difference_row(found, verdicts[0].state, self._lang) for found in differences(verdicts)]
        return [Table([("", *(verdict.ruleset for verdict in verdicts)), *rows]), Gap()] if rows else []

    def _names(self, several: Iterable[VerdictWords]) -> str:
        return listing((words.verdict.ruleset for words in several), self._lang)


def report(verdicts: Sequence[Verdict], lang: Lang = "en") -> list[Block]:
    """All that `mq judge` says of one scenario."""
    ruling = Ruling(verdicts, lang)
    return [Paragraph(ruling.title, "title"), ruling.question, *ruling.in_order(), *ruling.rules()]


def brief(verdicts: Sequence[Verdict], lang: Lang = "en") -> list[str]:
    """What needs saying of one scenario among many: its failures, and the options that part its rulesets."""
    if doubts := verdicts[0].undecided:
        return [explain(doubt, lang) for doubt in doubts]
    details = [
        phrase(lang, "judge.of", who=verdict.ruleset, what=failure) if len(verdicts) > 1 else failure
        for verdict in verdicts
        if not verdict.passed
        for failure in VerdictWords(verdict, lang).failures()
    ]
    details += [_cause_sentence(cause, lang) for cause in causes(verdicts)]
    return details + not_applied(verdicts[0].scenario, lang)


def title_of(scenario: Scenario, lang: Lang) -> str:
    return " ".join(translated(scenario.title, lang).split()) or scenario.file


def _objection(doubt: Doubt, pack: Pack, lang: Lang) -> Article:
    """One reason that there is no ruling, with the TOML that mends it, or else with an example."""
    why, lines = explain(doubt, lang), doubt.add
    advice = phrase(lang, "judge.add") if lines else ""
    if card := pack.definition.get(str(doubt.details.get("card"))):
        applied = describe(card, pack, lang)
        why = prose((why, phrase(lang, "judge.applies-only", card=title(card, lang), applied=applied)), lang)
        advice = phrase(lang, "judge.as-data" if doubt.details["as_data"] else "judge.as-example")
        if not doubt.details["as_data"]:
            lines = (f"# {phrase(lang, 'judge.for-example')} {example_rule(card)}", *lines)
    return Article(why, blocks=[Paragraph(WithCode(advice)), Code([*map(one_line, lines)], "toml")])


def _difference_row(difference: Disagreement, state: State, lang: Lang) -> tuple[str, ...]:
    """What differs, and then its value under each ruleset."""
    line, path = difference.line, difference.path
    if path is None:
        assert line is not None
        label = phrase(lang, "judge.row-at-line", line=line.number, what=line.text)
        return (label, *(_fate(str(value), lang) for value in difference.values))
    label = phrase(lang, f"judge.field-{path.name}")
    if path.owner not in ("fight", "game"):
        label = phrase(lang, "judge.of", who=name_of(path.subject, state, lang), what=label)
    elif path.name == "monsters" and path.owner == "game":
        label = phrase(lang, "judge.monsters-on-map")
    label = phrase(lang, "judge.row-at-line", line=line.number, what=label) if line else label
    return (label, *(_possible(path, value, state, lang) for value in difference.values))


def _possible(path: Path, value: PathValue | Uncertain, state: State, lang: Lang) -> str:
    if not isinstance(value, Uncertain):
        return value_words(path, value, state, lang)
    return series((f"{value_words(path, one, state, lang)} ({chance})" for one, chance in value.spread), lang)


def _cause_sentence(cause: DecidingOptions, lang: Lang) -> str:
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
    if fate in (ACCEPTED, IMPOSSIBLE, UNREACHED):
        return phrase(lang, f"judge.fate-{fate}")
    return phrase(lang, "judge.fate-refused", rule=fate)


def retrial_report(retrial: "Retrial", lang: Lang) -> Iterator[Block]:
    """The ruling on one action of a game, under each ruleset."""

    def names(hearings: Iterable["Hearing"]) -> str:
        return listing((one_line(hearing.ruleset) for hearing in hearings), lang)

    same, *others = retrial.factions()
    played = same[0].moments
    yield Paragraph(sentence(*played[0], lang), "question")
    if not others:
        yield Paragraph(phrase(lang, "judge.same", rulesets=names(same)), "upshot")
    for rule in retrial.deciding:
        values = (
            phrase(
                lang,
                "dispute.value-in",
                value=typed(hearing.options.by_rule()[rule]),
                ruleset=names([hearing]),
            )
            for hearing in retrial.hearings
        )
        yield Paragraph(
            phrase(lang, "dispute.option-matters", name=rule, values=series(values, lang)), "upshot"
        )
    yield Heading(phrase(lang, "dispute.as-played", rulesets=names(same)))
    yield from (Paragraph(change, "aside") for change in changes_to_rules(played[0].state, lang))
    yield _heard(same[0], lang)
    for faction in others:
        yield from (Heading(phrase(lang, "judge.play", rulesets=names(faction))), _heard(faction[0], lang))
    if others:
        yield Paragraph(phrase(lang, "dispute.hands-left-out"), "aside")
    yield Heading(phrase(lang, "judge.rules"))
    applied = (event.rule for event, _ in played if isinstance(event, Consequence))
    yield from (rule_article(rule, lang) for rule in dict.fromkeys([*retrial.deciding, *applied]))
    yield Paragraph(ruleset_note("rulebook", lang), "aside")


def _heard(hearing: "Hearing", lang: Lang) -> Entries:
    """Its events, and then why it stops or how the game stands."""
    entries = [story_entry(moment, lang, numbered=False) for moment in hearing.moments]
    if isinstance(hearing.stop, Refused):
        entries.append(refusal_entry(hearing.stop, lang))
    elif hearing.stop:
        entries.append(Entry("note", phrase(lang, f"dispute.needs-{hearing.stop}")))
    elif not (state := hearing.moments[-1].state).over:
        entries.append(Entry("comment", waiting(state, lang)))
    return Entries(entries, lang)
