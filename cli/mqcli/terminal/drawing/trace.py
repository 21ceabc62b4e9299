"""A value's changes and a condition's matches, as `mq blame` and `mq find` list them."""

from collections.abc import Iterator
from typing import Final

from mqcli.terminal.console import COLUMNS, Line, Styled, clip, is_utf8, pad, width, wrap
from mqcli.terminal.drawing.story import NUMBER_COLUMNS
from mqcore.history.blame import Blame, Change
from mqcore.history.find import Found
from mqcore.languages import Lang
from mqcore.model.events import Consequence, Event
from mqcore.text.narrator import sentence, typed
from mqcore.text.phrases import phrase

_NARROW: Final = 16
"""Changes up to this wide share a line with their events."""


def from_to(old: str, new: str) -> str:
    return f"{old} {'→' if is_utf8() else '->'} {new}"


def draw_blame(blame: Blame, lang: Lang) -> Iterator[Line | str]:
    key = "trace.initial" if blame.changes else "trace.unchanged"
    yield from wrap(phrase(lang, key, path=blame.path, value=typed(blame.initial), seq=blame.state.seq))
    changes = [from_to(typed(each.old), typed(each.new)) for each in blame.changes]
    column = max(map(width, changes), default=0)
    margin = max(NUMBER_COLUMNS, len(str(blame.state.seq)))
    for each, change in zip(blame.changes, changes, strict=True):
        number, rule = Styled(f"{each.event.seq:>{margin}}  ", dim=True), _rule(each.event)
        told = sentence(each.event, blame.state, lang, each.taken_back)
        lead = pad(change, column + 2) if column <= _NARROW else ""
        columns = COLUMNS - margin - 2 - width(lead) - len(rule)
        first, *rest = wrap(told, columns=columns - 2)
        yield number, Styled(lead, bold=True), pad(first, columns) if rule else first, Styled(rule, dim=True)
        yield from (" " * (margin + 2 + width(lead)) + line for line in rest)
        if not lead:
            yield from ((Styled(line, bold=True),) for line in _own_lines(each, " " * (margin + 4)))


def _own_lines(change: Change, indent: str) -> list[str]:
    """On one line if it fits, and otherwise the new value under the old, each broken after a comma."""
    old, new = typed(change.old), typed(change.new)
    if width(line := indent + from_to(old, new)) <= COLUMNS:
        return [line]
    arrow = from_to("", "").lstrip()
    hang = indent + " " * width(arrow)
    lines = wrap(old.replace(",", ", "), hang) + wrap(new.replace(",", ", "), indent + arrow, hang)
    return [line.replace(", ", ",") for line in lines]


def draw_matches(found: Found, lang: Lang) -> Iterator[Line]:
    """One line each, with nothing before the number, so that a script can cut it out."""
    if not found.matches:
        return
    last = found.matches[-1]
    numbers, turns = len(str(last.event.seq)), width(phrase(lang, "trace.turn", number=last.turn))
    for match in found.matches:
        turn, rule = phrase(lang, "trace.turn", number=match.turn), _rule(match.event)
        columns = COLUMNS - numbers - turns - 4 - len(rule)
        mark = (
            ""
            if match.taken_back is None
            else phrase(lang, "story.taken-back", sentence="", seq=match.taken_back)
        )
        told = clip(sentence(match.event, found.state, lang), columns - 2 - width(mark)) + mark
        number = Styled(pad(str(match.event.seq), numbers + 2), bold=True)
        yield number, pad(turn, turns + 2), pad(told, columns) if rule else told, Styled(rule, dim=True)


def _rule(event: Event) -> str:
    return event.rule.value if isinstance(event, Consequence) else ""
