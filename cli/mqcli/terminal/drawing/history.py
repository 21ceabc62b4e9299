"""What `mq why`, `blame` and `find` print: the answers to questions about one game's past."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Final

from msgspec.structs import replace

from mqcli.terminal.console import COLUMNS, Line, Styled, clip, pad, width, wrap
from mqcli.terminal.drawing.document import NUMBER_COLUMNS, draw
from mqcli.terminal.drawing.pieces import from_to
from mqcore.history.blame import Blame, Change
from mqcore.history.find import Found
from mqcore.history.why import Explanation
from mqcore.languages import Lang
from mqcore.model.errors import Refused
from mqcore.model.events import Acted, Event, Head
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.notation.actions import format_action
from mqcore.notation.quoting import one_line
from mqcore.text.blocks import Article, Block, Entries, Gap, Heading, Paragraph
from mqcore.text.errors import grounds
from mqcore.text.in_force import Citation, article_in_force, cite, cite_events, cite_refusal
from mqcore.text.names import title, turn_title
from mqcore.text.narrator import typed
from mqcore.text.phrases import count, phrase, prose
from mqcore.text.rulebook import is_changed, rulebook_caveat
from mqcore.text.story import story_entry

if TYPE_CHECKING:
    from mqcore.history.try_action import Trial


def draw_explanation(explanation: Explanation, lang: Lang) -> Iterator[Line]:
    return draw(_explanation(explanation, lang))


def draw_trial(trial: "Trial", lang: Lang) -> Iterator[Line]:
    key = "why.legal" if trial.legal else "why.unknown" if trial.legal is None else "why.illegal"
    blocks: list[Block] = [
        Paragraph(phrase(lang, key, seq=trial.state.seq, action=format_action(trial.action)), "title")
    ]
    if trial.refusal:
        refused = Refused(trial.refusal, trial.state, trial.action.seat)
        blocks += Paragraph(grounds(refused, lang)), Gap()
        blocks += _rules([refused.rule], trial.state, [cite_refusal(refused, trial.state)], lang)
    return draw(blocks)


def _explanation(explanation: Explanation, lang: Lang) -> Iterator[Block]:
    event, state = explanation.chain[-1]
    yield Heading(turn_title(explanation.chain[0].state, lang))
    yield Entries([story_entry(moment, lang) for moment in explanation.chain], lang)
    if isinstance(event, Head):
        yield from (Gap(), Paragraph(_uncaused(event, lang)))
    if explanation.taken_back is not None:
        yield from (Gap(), Paragraph(phrase(lang, "why.taken-back", seq=explanation.taken_back)))
    if stray := explanation.stray:
        yield from (Gap(), Paragraph(phrase(lang, "why.stray", seq=stray.seq, cause=stray.cause.seq)))
    if things := list(filter(None, map(state.pack.definition.get, explanation.sources))):
        from mqcore.text.descriptions import describe

        yield Heading(phrase(lang, "why.cards"))
        for thing in things:
            yield Article(title(thing, lang), blocks=[Paragraph(describe(thing, state.pack, lang))])
    if explanation.rules:
        cited = (citation for _, citation in cite_events(explanation.chain))
        yield from (Heading(phrase(lang, "why.rules")), *_rules(explanation.rules, state, cited, lang))


def _uncaused(head: Head, lang: Lang) -> str:
    sentences = [phrase(lang, "why.chosen" if isinstance(head, Acted) else "why.from-outside")]
    if n := head.size - 1:
        sentences.append(count(lang, "why.consequences", n, first=head.seq + 1, last=head.seq + n))
    return prose(sentences, lang)


def _rules(rules: Sequence[Rule], state: State, citations: Iterable[Citation], lang: Lang) -> Iterator[Block]:
    cited = {citation.rule: citation for citation in citations}
    changed = [rule for rule in rules if is_changed(rule, state.options)]
    for rule in rules:
        article = article_in_force([cited.get(rule) or cite(rule, state)], lang)
        if rule in changed:
            setting = phrase(lang, "why.setting", rule=rule.value, value=typed(state.options.by_rule()[rule]))
            article = replace(article, parts=(*article.parts, (phrase(lang, "rule.option"), setting)))
        yield from (article, Gap())
    yield from rulebook_caveat(changed, lang)


_NARROW: Final = 16
"""Changes up to this wide share a line with their events."""


def draw_blame(blame: Blame, sentences: Sequence[str], lang: Lang) -> Iterator[Line | str]:
    key = "trace.initial" if blame.changes else "trace.unchanged"
    yield from wrap(phrase(lang, key, path=blame.path, value=typed(blame.initial), seq=blame.state.seq))
    changes = [from_to(typed(changed.old), typed(changed.new)) for changed in blame.changes]
    column = max(map(width, changes), default=0)
    margin = max(NUMBER_COLUMNS, len(str(blame.state.seq)))
    for changed, change, told in zip(blame.changes, changes, sentences, strict=True):
        number, rule = Styled(f"{changed.event.seq:>{margin}}  ", dim=True), _rule(changed.event)
        if changed.taken_back is not None:
            told = phrase(lang, "story.taken-back", sentence=told, seq=changed.taken_back)
        lead = pad(change, column + 2) if column <= _NARROW else ""
        columns = COLUMNS - margin - 2 - width(lead) - len(rule)
        first, *rest = wrap(told, columns=columns - 2)
        yield number, Styled(lead, bold=True), pad(first, columns) if rule else first, Styled(rule, dim=True)
        yield from (" " * (margin + 2 + width(lead)) + line for line in rest)
        if not lead:
            yield from ((Styled(line, bold=True),) for line in _own_lines(changed, " " * (margin + 4)))


def _own_lines(change: Change, indent: str) -> list[str]:
    """On one line if it fits, and otherwise the new value under the old, each broken after a comma."""
    old, new = typed(change.old), typed(change.new)
    if width(line := indent + from_to(old, new)) <= COLUMNS:
        return [line]
    arrow = from_to("", "").lstrip()
    hang = indent + " " * width(arrow)
    lines = wrap(old.replace(",", ", "), hang) + wrap(new.replace(",", ", "), indent + arrow, hang)
    return [line.replace(", ", ",") for line in lines]


def draw_matches(
    found: Found, sentences: Sequence[str], lang: Lang, file: str | None = None
) -> Iterator[Line]:
    """One line each, with nothing before the number or `FILE@N`, so that a script can cut it out."""
    if not found.matches:
        return
    lead, latest = "" if file is None else f"{one_line(file)}@", max(match.turn for match in found.matches)
    places, turns = (
        width(f"{lead}{found.matches[-1].event.seq}"),
        width(phrase(lang, "trace.turn", number=latest)),
    )
    for match, told in zip(found.matches, sentences, strict=True):
        place, turn = f"{lead}{match.event.seq}", phrase(lang, "trace.turn", number=match.turn)
        rule, undo = _rule(match.event) if file is None else "", match.taken_back
        mark = "" if undo is None else phrase(lang, "story.taken-back", sentence="", seq=undo)
        columns = COLUMNS - places - turns - 4 - len(rule)
        told = (clip(told, columns - 2 - width(mark)) if file is None else one_line(told)) + mark
        number = Styled(pad(place, places + 2), bold=True)
        yield number, pad(turn, turns + 2), pad(told, columns) if rule else told, Styled(rule, dim=True)


def _rule(event: Event) -> str:
    return event.rule.value if event.rule else ""
