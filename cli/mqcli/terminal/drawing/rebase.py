"""What `mq rebase` prints."""

from collections.abc import Iterator, Sequence
from typing import Final

from mqcli.terminal.console import Line, Styled, wrap
from mqcli.terminal.drawing.pieces import heading
from mqcli.terminal.drawing.story import NUMBER_COLUMNS, draw_event
from mqcore.history.rebase import ChangedGroup, Rebase
from mqcore.languages import Lang
from mqcore.notation.safety import one_line
from mqcore.text.errors import explain
from mqcore.text.phrases import count, phrase, prose
from mqcore.text.waiting import waiting

_SUMS_SHOWN: Final = 3
_OUTCOMES_SHOWN: Final = 10
"""Later ones mostly follow from these."""


def draw_rebase(made: Rebase, new: str, lang: Lang) -> Iterator[Line | str]:
    sums = [change for change in made.changes if change.kind == "sum"]
    outcomes = [change for change in made.changes if change.kind == "outcome"]
    yield from _section(phrase(lang, "rebase.sums"), sums, _SUMS_SHOWN, lang)
    yield from _section(phrase(lang, "rebase.outcomes"), outcomes, _OUTCOMES_SHOWN, lang)
    if stop := made.stop:
        yield heading(phrase(lang, "rebase.refused"))
        yield from draw_event(stop.head, lang, with_working=False)
        yield from (*wrap(explain(stop.error, lang), " " * (NUMBER_COLUMNS + 4)), "")
    summary = [count(lang, "rebase.stopped" if stop else "rebase.whole", made.actions, new=one_line(new))]
    if sums:
        summary.append(count(lang, "rebase.sums-changed", len(sums)))
    if outcomes:
        summary.append(count(lang, "rebase.outcomes-changed", len(outcomes)))
    elif not stop:
        summary.append(phrase(lang, "rebase.same-outcomes" if sums else "rebase.same"))
    yield from wrap(prose(summary, lang))
    yield from wrap(waiting(made.state, lang))


def _section(title: str, changes: Sequence[ChangedGroup], shown: int, lang: Lang) -> Iterator[Line | str]:
    if not changes:
        return
    yield heading(title)
    for change in changes[:shown]:
        yield from draw_event(change.head, lang, with_working=False)
        for key, moments in (("rebase.was", change.old), ("rebase.now", change.new)):
            if moments:
                yield "  " + phrase(lang, key)
            for moment in moments:
                yield from draw_event(moment, lang)
        yield ""
    if more := len(changes[shown:]):
        yield from ((Styled(count(lang, "rebase.more", more), dim=True),), "")
