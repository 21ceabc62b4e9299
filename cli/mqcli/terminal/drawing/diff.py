"""What `mq diff` prints."""

from collections.abc import Iterator, Sequence

from mqcli.terminal.console import Line, Styled, wrap
from mqcli.terminal.drawing.pieces import heading
from mqcli.terminal.drawing.story import NUMBER_COLUMNS, draw_event
from mqcli.terminal.drawing.trace import from_to
from mqcore.history.diff import Diff, Side
from mqcore.history.state_diff import ValueChange
from mqcore.languages import Lang
from mqcore.model.state import Place
from mqcore.notation.safety import one_line
from mqcore.text.narrator import typed
from mqcore.text.phrases import count, phrase, series

_IDS_SHOWN = 20
_INDENT = " " * (NUMBER_COLUMNS + 2)


def draw_diff(diff: Diff, lang: Lang) -> Iterator[Line | str]:
    if diff.same:
        yield from wrap(phrase(lang, "diff.same", a=_label(diff.a), b=_label(diff.b)))
        return
    if diff.first_line:
        yield from wrap(phrase(lang, "diff.from-the-start"))
        for change in diff.first_line:
            yield from wrap(_in_first_line(change, lang), "  ", "    ")
    yield from wrap(_parting(diff, lang))
    if diff.action:
        yield from wrap(phrase(lang, "diff.amid"))
        yield from draw_event(diff.action, lang)
    for side in (diff.a, diff.b):
        if not (moments := [moment for moment in side.next if moment.event.seq]):
            continue
        yield from ("", heading(_label(side)))
        for moment in moments:
            yield from draw_event(moment, lang)
        if side.more:
            yield _INDENT, Styled(count(lang, "diff.more", side.more), dim=True)
    yield from ("", heading(phrase(lang, "diff.states")))
    for line in list(_differences(diff, lang)) or [phrase(lang, "diff.alike")]:
        yield from wrap(line, hang="    ")


def _label(side: Side) -> str:
    return one_line(f"{side.file}@{side.state.seq}")


def _parting(diff: Diff, lang: Lang) -> str:
    ours, theirs = diff.a.shared, diff.b.shared
    if ours is None:
        return phrase(lang, "diff.no-play-shared")
    if not diff.a.next and not diff.b.next:
        return phrase(lang, "diff.same-play")
    for side, other in ((diff.a, diff.b), (diff.b, diff.a)):
        if not side.next:
            return phrase(lang, "diff.behind", seq=side.shared, short=_label(side), long=_label(other))
    if diff.first_line and ours == theirs:
        return phrase(lang, "diff.play-parts", seq=ours, next=diff.a.next[0].event.seq)
    key = "diff.part" if ours == theirs else "diff.part-renumbered"
    return phrase(lang, key, seq=ours, other=theirs, b=one_line(diff.b.file))


def _differences(diff: Diff, lang: Lang) -> Iterator[str]:
    if diff.redefined:
        yield _redefined(diff.redefined, lang)
    for value in diff.values:
        yield _changed(value)
    for move in diff.cards:
        old, new = _place(move.old, lang), _place(move.new, lang)
        where = from_to(old, new) if old != new else phrase(lang, "diff.named", place=old)
        yield f"{one_line(move.card)}: {where}"


def _in_first_line(change: ValueChange, lang: Lang) -> str:
    if change.name == "game.pack" and isinstance(change.old, tuple) and isinstance(change.new, tuple):
        return _redefined(sorted({*change.old, *change.new}), lang)
    return _changed(change) if change.old != change.new else change.name


def _redefined(ids: Sequence[str], lang: Lang) -> str:
    shown = series(map(one_line, ids[:_IDS_SHOWN]), lang)
    if more := len(ids[_IDS_SHOWN:]):
        return phrase(lang, "diff.redefined-many", ids=shown, n=more)
    return phrase(lang, "diff.redefined", ids=shown)


def _changed(value: ValueChange) -> str:
    return f"{one_line(value.name)} {from_to(typed(value.old), typed(value.new))}"


def _place(place: Place, lang: Lang) -> str:
    return phrase(lang, f"diff.place-{place.kind}", of=one_line(place.of or ""))
