"""The ruling on one action of a game, as a document."""

from collections.abc import Iterator, Sequence

from mqcore.languages import Lang
from mqcore.model.errors import Refused
from mqcore.model.events import Acted
from mqcore.model.rule import Rule
from mqcore.notation.quoting import one_line
from mqcore.scenario.deciding import upshots
from mqcore.scenario.disputed_action import Hearing, Retrial
from mqcore.text.answer import Point, event_point, may_not
from mqcore.text.blocks import Article, Block, Entries, Entry, Heading, Paragraph
from mqcore.text.breakdown import changes_to_rules
from mqcore.text.errors import grounds
from mqcore.text.first_screen import first_screen
from mqcore.text.in_force import article_in_force, cite, cite_events
from mqcore.text.narrator import sentence
from mqcore.text.phrases import listing, phrase, prose
from mqcore.text.rulebook import ruleset_note
from mqcore.text.side_by_side import by_other_rules, flight_differs
from mqcore.text.story import is_idle, story_entry
from mqcore.text.verdict import refusal_entry
from mqcore.text.waiting import waiting


def retrial_report(retrial: Retrial, lang: Lang) -> Iterator[Block]:
    """What came of it and by which rule, what another ruleset would change, and then each in full."""
    (played, *_), *others = retrial.factions()
    told = [played, *(faction[0] for faction in others)]
    cited = [[citation for _, citation in cite_events(hearing.moments)] for hearing in told]

    def article(rule: Rule, hearings: int) -> Article:
        forms = (
            [citation for citation in own if citation.rule is rule] or [cite(rule, hearing.moments[0].state)]
            for hearing, own in zip(told[:hearings], cited, strict=False)
        )
        return article_in_force((citation for own in forms for citation in own), lang)

    head, *consequences = played.moments
    points = [
        event_point(moment, lang)
        for moment in upshots(played.moments)
        if moment is not head and not is_idle(moment)
    ]
    points = points or [event_point(moment, lang) for moment in consequences if not is_idle(moment)][:2]
    answer = prose((point.text for point in points), lang) or waiting(played.moments[-1].state, lang)
    applied = [citation.rule for citation in cited[0]]
    deciding = [rule for point in points for rule in point.rules] or applied
    sentences = (
        (hearing.ruleset, _what_differs(played, hearing, lang)) for faction in others for hearing in faction
    )
    yield from first_screen(
        "",
        sentence(*head, lang),
        [Paragraph(answer, "upshot")],
        by_other_rules(sentences, lang),
        [article(rule, 1) for rule in deciding[:1]],
        lang,
    )
    if not others:
        yield Paragraph(phrase(lang, "answering.agreed"), "aside")
    yield Heading(phrase(lang, "dispute.as-played", rulesets=_names([played], lang)))
    yield from (Paragraph(change, "aside") for change in changes_to_rules(head.state, lang))
    yield _heard(played, lang)
    for faction in others:
        yield from (
            Heading(phrase(lang, "judge.play", rulesets=_names(faction, lang))),
            _heard(faction[0], lang),
        )
    if others:
        yield Paragraph(phrase(lang, "dispute.hands-left-out"), "aside")
    yield Heading(phrase(lang, "judge.rules"))
    yield from (article(rule, len(told)) for rule in dict.fromkeys([*retrial.deciding, *applied]))
    if any(
        hearing.ruleset == "rulebook" for hearing in (played, *(h for faction in others for h in faction))
    ):
        yield Paragraph(ruleset_note("rulebook", lang), "aside")


def _names(hearings: Sequence[Hearing], lang: Lang) -> str:
    return listing((one_line(hearing.ruleset) for hearing in hearings), lang)


def _what_differs(played: Hearing, other: Hearing, lang: Lang) -> str:
    last, state = other.moments[-1]
    if isinstance(other.stop, Refused) and isinstance(last, Acted):
        refused = phrase(lang, "answering.stop", what=may_not(last.action, state, lang))
        return prose((refused, grounds(other.stop, lang)), lang)
    ours, theirs = _points(played, lang), _points(other, lang)
    news = [point for point in theirs if point.key not in {point.key for point in ours}]
    # Who won a round says more than the dice before it.
    told = [point.text for point in sorted(news, key=lambda point: not point.gist)[:1]]
    if isinstance(other.stop, str):
        return prose([*told, phrase(lang, f"dispute.needs-{other.stop}")], lang)
    told += flight_differs(played.moments[-1].state, state, lang)
    missing = [point for point in ours if point.key not in {point.key for point in theirs}]
    told = told or [phrase(lang, "answering.not-so", sentence=point.text) for point in missing[:1]]
    totals = [point.text for point in theirs if point not in ours]
    return prose(told or totals[:1] or [waiting(state, lang)], lang)


def _points(hearing: Hearing, lang: Lang) -> list[Point]:
    return [event_point(moment, lang) for moment in hearing.moments if not is_idle(moment)]


def _heard(hearing: Hearing, lang: Lang) -> Entries:
    """Its events, and then why it stops or how the game stands."""
    entries = [story_entry(moment, lang, numbered=False) for moment in hearing.moments if not is_idle(moment)]
    if isinstance(hearing.stop, Refused):
        entries.append(refusal_entry(hearing.stop, lang))
    elif hearing.stop:
        entries.append(Entry("note", phrase(lang, f"dispute.needs-{hearing.stop}")))
    elif not (state := hearing.moments[-1].state).over:
        entries.append(Entry("comment", waiting(state, lang)))
    return Entries(entries, lang)
