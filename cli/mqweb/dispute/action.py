"""The ruling on one action of the game, under each ruleset."""

from collections.abc import Iterable, Iterator

from mqcore.languages import Lang
from mqcore.model import events as ev
from mqcore.model.errors import Refused
from mqcore.model.rule import Rule
from mqcore.notation.safety import one_line
from mqcore.reducers.groups import Moment
from mqcore.scenario.disputed_action import Hearing, Retrial, retry
from mqcore.scenario.report import Citation, Entry
from mqcore.storage.history import History
from mqcore.text.breakdown import changes_to_rules, working
from mqcore.text.errors import grounds
from mqcore.text.narrator import sentence, typed
from mqcore.text.phrases import listing, phrase, series
from mqcore.text.rulebook import rule_parts, rule_text, ruleset_note
from mqcore.text.waiting import waiting
from mqweb.static_html.markup import Child, element
from mqweb.static_html.ruling import citation, entries


def action_ruling(log: History, seq: int, lang: Lang) -> object:
    retrial = retry(log, seq)
    same, *others = retrial.factions()
    played = same[0].moments
    applied = (event.rule for event, _ in played if isinstance(event, ev.Consequence))
    rules = dict.fromkeys([*retrial.deciding, *applied])
    ruling = element(
        "div.ruling",
        element("blockquote", sentence(*played[0], lang)),
        (element("p.upshot", each) for each in _comparison(retrial, same, lang)),
        element("h3", phrase(lang, "dispute.as-played", rulesets=_names(same, lang))),
        (element("p.aside", change) for change in changes_to_rules(played[0].state, lang)),
        entries([*_told(played, lang), *_standing(played[-1], lang)], lang),
        (_otherwise(faction, lang) for faction in others),
        bool(others) and element("p.aside", phrase(lang, "dispute.hands-left-out")),
        element("h3", phrase(lang, "judge.rules")),
        (citation(_cited(rule, lang)) for rule in rules),
        element("p.aside", ruleset_note("rulebook", lang)),
    )
    return {"ruling": ruling}


def _comparison(retrial: Retrial, same: list[Hearing], lang: Lang) -> Iterator[str]:
    if len(same) == len(retrial.hearings):
        yield phrase(lang, "judge.same", rulesets=_names(same, lang))
    for rule in retrial.deciding:
        values = (
            phrase(
                lang,
                "dispute.value-in",
                value=typed(each.options.by_rule()[rule]),
                ruleset=one_line(each.ruleset),
            )
            for each in retrial.hearings
        )
        yield phrase(lang, "dispute.option-matters", name=rule, values=series(values, lang))


def _otherwise(faction: list[Hearing], lang: Lang) -> Child:
    moments, stop = faction[0].moments, faction[0].stop
    if isinstance(stop, Refused):
        last = [Entry("refusal", phrase(lang, "judge.refused", why=grounds(stop, lang)), rule=stop.rule)]
    elif stop is not None:
        last = [Entry("note", phrase(lang, f"dispute.needs-{stop}"))]
    else:
        last = _standing(moments[-1], lang)
    heading = element("h3", phrase(lang, "judge.play", rulesets=_names(faction, lang)))
    return heading, entries([*_told(moments, lang), *last], lang)


def _told(moments: Iterable[Moment], lang: Lang) -> Iterator[Entry]:
    for event, state in moments:
        if isinstance(event, ev.Consequence):
            yield Entry("event", sentence(event, state, lang), rule=event.rule)
        else:
            yield Entry("action", sentence(event, state, lang))
        yield from (Entry("working", step) for step in working(event, state, lang))


def _standing(last: Moment, lang: Lang) -> list[Entry]:
    return [] if last.state.over else [Entry("comment", waiting(last.state, lang))]


def _names(hearings: Iterable[Hearing], lang: Lang) -> str:
    return listing((one_line(each.ruleset) for each in hearings), lang)


def _cited(rule: Rule, lang: Lang) -> Citation:
    return Citation(rule, rule_text(rule, lang).title, tuple(rule_parts(rule, lang)))
