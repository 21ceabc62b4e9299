"""The ruling on a scenario, as a document: the answer first, and then its working."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from mqcore.languages import Lang
from mqcore.model.errors import BadInput, Doubt
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.notation.quoting import one_line
from mqcore.scenario.comparison import causes, options_asked_about
from mqcore.scenario.judge import run_under
from mqcore.scenario.schema import Scenario
from mqcore.scenario.verdict import Verdict
from mqcore.storage.packs.texts import example_rule
from mqcore.text.answer import Answer
from mqcore.text.blocks import Article, Block, Code, Entries, Gap, Heading, Items, Panel, Paragraph, WithCode
from mqcore.text.descriptions import describe
from mqcore.text.errors import explain
from mqcore.text.first_screen import first_screen, shortened
from mqcore.text.in_force import article_in_force, cite
from mqcore.text.names import title, translated
from mqcore.text.outcomes import outcome_blocks
from mqcore.text.phrases import listing, phrase, prose, series
from mqcore.text.rulebook import rules_of, ruleset_note
from mqcore.text.side_by_side import by_other_rules, cause_sentence, difference_table, what_differs
from mqcore.text.verdict import VerdictWords, card_texts, not_applied


class Ruling:
    """The sections of the ruling on one scenario, from its verdict under each ruleset.

    The first ruleset gives the answer. Another is told only if it differs from that.
    """

    def __init__(self, verdicts: Sequence[Verdict], lang: Lang = "en") -> None:
        self._verdicts, self._lang = verdicts, lang
        self._scenario, self._doubts = verdicts[0].scenario, verdicts[0].undecided
        self.title = title_of(self._scenario, lang)
        self._question = " ".join(translated(self._scenario.question, lang).split())
        self._causes = [] if self._doubts else causes(verdicts)
        words = [] if self._doubts else [VerdictWords(verdict, lang) for verdict in verdicts]
        differing = {cause.theirs.ruleset for cause in self._causes}
        self._told = words[:1] + [
            other
            for other in words[1:]
            if other.verdict.ruleset in differing or other.failures() != words[0].failures()
        ]
        self._answers = [Answer(told) for told in self._told]
        alike: dict[object, list[VerdictWords]] = {}
        for told in self._told:
            alike.setdefault(
                (*told.play, *told.outcome, *told.unmet, *(o.chance for o in told.verdict.outcomes)), []
            ).append(told)
        # Rulesets under which not a word differs are told once.
        self._alike = list(alike.values())

    def answer(self, *, with_title: bool = True) -> Iterator[Block]:
        """The first screen, and then what came of the script."""
        lang = self._lang
        # A file's name is no title, and stands in for one only where nothing else says what this is about.
        heading = self.title if with_title and (self._scenario.title or not self._question) else ""
        if self._doubts:
            yield from first_screen(heading, self._question, self._no_ruling(), [], [], lang)
            yield Heading(phrase(lang, "judge.no-ruling-heading"))
            for doubt in self._doubts:
                yield from (doubt_article(doubt, self._scenario.pack, lang), Gap())
            return
        answer, *others = self._answers
        rules = self.deciding_rules()
        differing = by_other_rules(((other.ruleset, what_differs(answer, other)) for other in others), lang)
        yield from first_screen(heading, self._question, self._said(answer), differing, rules, lang)
        if len(self._verdicts) > 1 and not others:
            yield from (Gap(), Paragraph(self._agreement(by_name=with_title), "aside"))
        for room in self._scenario.blanked:
            yield from (Gap(), Paragraph(phrase(lang, "judge.blanked", room=room), "caveat"))
        if shortened(self._question, lang) != self._question:
            yield from (Heading(phrase(lang, "answering.asked")), Paragraph(self._question))

    def deciding_rules(self) -> list[Article]:
        """Those of the answer, as they stand under the first ruleset."""
        answer = self._answers[0]
        return [article_in_force([answer.citation(rule)], self._lang) for rule in self._deciding(answer)]

    def outcomes(self, *, with_caveats: bool = True) -> Iterator[Block]:
        lang = self._lang
        for alike in self._alike:
            words = alike[0]
            notes = [Paragraph(caveat, "caveat") for caveat in words.caveats() if with_caveats]
            summary = Paragraph(words.summary(), "aside" if words.verdict.passed else "failed")
            rules = listing((rules_of(told.state, lang) for told in alike), lang)
            yield from outcome_blocks(words, rules, [*notes, summary])
        if self._causes:
            yield Heading(phrase(lang, "judge.side-by-side"))
            yield from difference_table(self._told, lang)
            yield Panel([Paragraph(cause_sentence(cause, lang)) for cause in self._causes])
        yield from self._texts()

    def working(self) -> Iterator[Block]:
        lang = self._lang
        for alike in self._alike:
            words, names = alike[0], listing((told.verdict.ruleset for told in alike), lang)
            yield Heading(
                phrase(lang, "answering.one-way" if words.is_example else "judge.play", rulesets=names)
            )
            if words.is_example:
                key = "answering.one-way-likeliest" if words.verdict.several else "answering.one-way-only"
                yield Paragraph(phrase(lang, key), "aside")
            yield Entries(words.play, lang)
            if words.unmet:
                yield from (Heading(phrase(lang, "judge.unmet")), Panel([Items(words.unmet)]))

    def rules(self) -> Iterator[Block]:
        """Those that decided something under any ruleset, and the IDs of the rest that were applied."""
        lang, first = self._lang, [option for cause in self._causes for option in cause.options]
        applied = [cited for words in self._told for way in words.ways for cited in way.rules.items()]
        deciding = dict.fromkeys([*first, *(rule for rule, decided in applied if decided)])
        routine = dict.fromkeys(rule for rule, _ in applied if rule not in deciding)
        notes = (
            [phrase(lang, "judge.also-applied", rules=series(routine, lang))] if deciding and routine else []
        )
        if any(words.verdict.ruleset == "rulebook" for words in self._told):
            notes.append(ruleset_note("rulebook", lang))
        if deciding or routine or notes:
            yield Heading(phrase(lang, "judge.rules"))
        for rule in deciding or routine:
            cited = (
                [citation for _, citation in words.citations if citation.rule is rule]
                or [cite(rule, words.state)]
                for words in self._told
            )
            yield article_in_force((citation for own in cited for citation in own), lang)
        for note in notes:
            yield from (Gap(), Paragraph(note, "aside"))

    def _no_ruling(self) -> list[Paragraph]:
        return [Paragraph(phrase(self._lang, "judge.no-ruling"), "failed")]

    def _said(self, answer: Answer) -> list[Paragraph]:
        """The answer, and whatever it must not be read without."""
        verdict, lang = self._verdicts[0], self._lang
        notes = [phrase(lang, f"answering.hangs-on-{deck}") for deck in verdict.hangs_on]
        notes += [phrase(lang, "answering.untold")] if verdict.untold else []
        said = [Paragraph(answer.text, "upshot"), *(Paragraph(note, "caveat") for note in notes)]
        if not verdict.stop and any(not check.chance for check in verdict.checks):
            said.append(Paragraph(self._told[0].summary(), "failed"))
        return said

    def _deciding(self, answer: Answer) -> list[Rule]:
        """Where the script expects rulesets to differ, the option that parts them is what it asks about."""
        if answer.refusal:
            return answer.rules[:1]
        first = self._verdicts[0]
        judged, parting = {verdict.ruleset: verdict for verdict in self._verdicts}, list[Rule]()
        named = dict.fromkeys(name for line in self._scenario.script for name in line.rulesets)
        for name in (name for name in named if name != first.ruleset):
            with suppress(BadInput):
                other = judged.get(name) or run_under(self._scenario, name)
                parting += () if other.undecided else options_asked_about(first, other)
        return list(dict.fromkeys([*parting[:1], *answer.rules]))[:2]

    def _agreement(self, by_name: bool) -> str:
        names = listing((verdict.ruleset for verdict in self._verdicts), self._lang)
        return phrase(self._lang, "judge.same" if by_name else "answering.agreed", rulesets=names)

    def _texts(self) -> Iterator[Block]:
        lang = self._lang
        if not self._doubts and (cards := card_texts(self._scenario, lang)):
            yield Heading(phrase(lang, "judge.texts"))
            text, applied = phrase(lang, "judge.text"), phrase(lang, "judge.applied")
            yield from (Article(card.name, ((text, card.text), (applied, card.applied))) for card in cards)
            yield Paragraph(WithCode(phrase(lang, "judge.texts-advice")), "caveat")


def report(verdicts: Sequence[Verdict], lang: Lang = "en") -> list[Block]:
    """All that `mq judge` says of one scenario."""
    ruling = Ruling(verdicts, lang)
    return [*ruling.answer(), *ruling.outcomes(), *ruling.working(), *ruling.rules()]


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
    details += [cause_sentence(cause, lang) for cause in causes(verdicts)]
    return details + not_applied(verdicts[0].scenario, lang)


def title_of(scenario: Scenario, lang: Lang) -> str:
    return " ".join(translated(scenario.title, lang).split()) or scenario.file


def doubt_article(doubt: Doubt, pack: Pack, lang: Lang) -> Article:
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
