"""What `mq why` prints."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from mqcli.terminal.console import Line, Styled, wrap
from mqcli.terminal.drawing.pieces import heading, paragraph
from mqcli.terminal.drawing.reference import draw_caveat, draw_rule
from mqcli.terminal.drawing.story import draw_event
from mqcore.history.why import Explanation
from mqcore.languages import Lang
from mqcore.model.errors import Refused
from mqcore.model.events import Acted, Head
from mqcore.model.options import Options
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.text.errors import grounds
from mqcore.text.names import title, turn_title
from mqcore.text.narrator import typed
from mqcore.text.phrases import count, phrase, prose
from mqcore.text.rulebook import rule_parts, rule_text

if TYPE_CHECKING:
    from mqcore.history.try_action import Trial


def draw_explanation(explanation: Explanation, lang: Lang) -> Iterator[Line | str]:
    yield heading(turn_title(explanation.chain[0].state, lang))
    for moment in explanation.chain:
        event, state = moment
        yield from draw_event(moment, lang)
    if isinstance(event, Head):
        yield from ("", *wrap(_uncaused(event, lang)))
    if explanation.taken_back is not None:
        yield from ("", *wrap(phrase(lang, "why.taken-back", seq=explanation.taken_back)))
    if stray := explanation.stray:
        yield from ("", *wrap(phrase(lang, "why.stray", seq=stray.seq, cause=stray.cause.seq)))
    if things := [
        state.pack.definition[each] for each in explanation.sources if each in state.pack.definition
    ]:
        from mqcore.text.descriptions import describe

        yield from ("", heading(phrase(lang, "why.cards")))
        for thing in things:
            yield (Styled(title(thing, lang), bold=True),)
            yield from wrap(describe(thing, state.pack, lang), "  ")
    if explanation.rules:
        yield from ("", heading(phrase(lang, "why.rules")))
        yield from _rules(explanation.rules, state, lang)


def draw_trial(trial: "Trial", lang: Lang) -> Iterator[Line | str]:
    from mqcore.notation.actions import format_action

    key = "why.legal" if trial.legal else "why.unknown" if trial.legal is None else "why.illegal"
    verdict = phrase(lang, key, seq=trial.state.seq, action=format_action(trial.action))
    yield from paragraph(verdict, bold=True)
    if trial.refusal:
        yield from (*wrap(grounds(Refused(trial.refusal, trial.state), lang)), "")
        yield from _rules([trial.refusal.rule], trial.state, lang)


def _uncaused(head: Head, lang: Lang) -> str:
    sentences = [phrase(lang, "why.chosen" if isinstance(head, Acted) else "why.from-outside")]
    if n := head.size - 1:
        sentences.append(count(lang, "why.consequences", n, first=head.seq + 1, last=head.seq + n))
    return prose(sentences, lang)


def _rules(rules: Sequence[Rule], state: State, lang: Lang) -> Iterator[Line]:
    """A rule's text is that of the default ruleset, so its option is told only where this game's differs."""
    usual, ours = Options().by_rule(), state.options.by_rule()
    changed = [rule for rule in rules if ours.get(rule) != usual.get(rule)]
    for index, rule in enumerate(rules):
        text, parts = rule_text(rule, lang), rule_parts(rule, lang)
        if rule in changed:
            setting = phrase(lang, "why.setting", rule=rule.value, value=typed(ours[rule]))
            parts += ((phrase(lang, "why.here"), setting),)
        else:
            parts = parts[: bool(text.stated) + bool(text.ruling)]
        if index:
            yield ()
        yield from draw_rule(rule, text.title, parts)
    yield from draw_caveat(changed, lang)
