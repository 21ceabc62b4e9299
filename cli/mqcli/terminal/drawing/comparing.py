"""What `mq verify`, `rebase` and `diff` print: where two courses of a game part."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING, Final

from mqcli.terminal.console import Line, Styled, wrap
from mqcli.terminal.drawing.document import NUMBER_COLUMNS, draw_event
from mqcli.terminal.drawing.pieces import from_to, heading, paragraph
from mqcore.languages import Lang
from mqcore.model.events import Acted, Event
from mqcore.model.rule import REVISION
from mqcore.model.state import Place
from mqcore.notation.actions import format_action
from mqcore.notation.quoting import one_line
from mqcore.output.history import compared_fields
from mqcore.reducers.groups import Moment
from mqcore.storage.files.reading import source_name
from mqcore.text.errors import explain
from mqcore.text.narrator import typed
from mqcore.text.phrases import count, listing, phrase, prose, series
from mqcore.text.waiting import waiting

if TYPE_CHECKING:  # A command loads only the tool that it runs.
    from mqcore.history.diff import Diff, Side
    from mqcore.history.pack_diff import PackDiff
    from mqcore.history.rebase import ChangedGroup, Rebase
    from mqcore.history.state_diff import ValueChange
    from mqcore.history.verify import Departure, Verification

_INDENT: Final = " " * (NUMBER_COLUMNS + 4)
_AMENDMENTS: Final = {
    "reseeded": "verify.reseeded",
    "undone": "verify.rerolled",
    "options_changed": "verify.options",
}


def draw_verification(log: str, found: Verification, supposed: str, lang: Lang) -> Iterator[Line | str]:
    """`supposed` is the flags that replaced the game's own rules or pack, if any did."""
    # A verdict is never wrapped: it begins with the file and line, for editors and for grep.
    details = {"log": one_line(log), "flags": one_line(supposed), "events": f"{found.events:,}"}
    trusted = [
        line
        for seq, text in sorted(_trusted(found, lang))
        for line in wrap(one_line(text), f"{seq:>{NUMBER_COLUMNS}}  ", _INDENT)
    ]
    departure = found.departure
    if departure and departure.head is None:
        torn = phrase(lang, "verify.torn", line=departure.line, seq=departure.seq - 1, **details)
        yield (Styled(torn, bold=True),)
    elif departure:
        key = "verify.would-differ" if supposed else "verify.departs"
        yield (Styled(phrase(lang, key, line=departure.line, seq=departure.seq, **details), bold=True),)
        yield from _departure(departure, lang)
        if supposed:
            yield from wrap(phrase(lang, "verify.rebase"), "  ")
    elif trusted and not supposed:
        # A game that was won by `set` follows from the rules too, so that cannot be the first word on it.
        yield from (phrase(lang, "verify.trusted", **details), *trusted)
        yield from wrap(count(lang, "verify.otherwise", found.actions, **details), "  ")
        trusted = []
    else:
        yield count(lang, "verify.unchanged" if supposed else "verify.verified", found.actions, **details)
    if found.revision > REVISION or (found.revision < REVISION and departure and departure.head):
        key = "verify.older" if found.revision < REVISION else "verify.newer"
        yield from wrap(phrase(lang, key, revision=found.revision, current=REVISION), "  ")
    if trusted:
        yield from (*wrap(phrase(lang, "verify.given"), "  "), *trusted)


def _trusted(found: Verification, lang: Lang) -> Iterator[tuple[int, str]]:
    yield from [(0, phrase(lang, "verify.position"))] if found.positioned else ()
    yield from ((head.seq, phrase(lang, _AMENDMENTS[head.type])) for head in found.amended)
    if found.real:
        yield 0, phrase(lang, "verify.real")
    else:
        yield from [(0, phrase(lang, "verify.dealt"))] if found.dealt else ()
        yield from ((head.seq, format_action(head.action)) for head in found.given)
    yield from ((head.seq, f"set {head.path} = {typed(head.value)}") for head in found.overruled)
    for head in found.defined:
        ids = series(head.ids, lang) or listing(["links", "search"], lang, either=True)
        yield head.seq, phrase(lang, "verify.defined", ids=ids)


def _departure(departure: Departure, lang: Lang) -> Iterator[Line | str]:
    state, recorded, decided = departure.state, departure.recorded, departure.decided
    if state and departure.head and departure.seq != departure.head.seq:
        yield from draw_event(Moment(departure.head, state), lang, with_working=False)
    if state:
        yield "  " + phrase(lang, "verify.recorded")
        yield from _version(recorded, departure, lang)
    yield "  " + phrase(lang, "verify.decided")
    if departure.error:
        yield from wrap(explain(departure.error, lang), _INDENT)
    else:
        yield from _version(decided, departure, lang)
    if recorded and decided and type(recorded) is type(decided):
        yield "  " + phrase(lang, "verify.fields")
        for field, ours, theirs in _differences("", compared_fields(recorded), compared_fields(decided)):
            yield from wrap(
                f"{field} {from_to(_value(ours, lang), _value(theirs, lang))}", _INDENT, _INDENT + "  "
            )


def _version(event: Event | None, departure: Departure, lang: Lang) -> Iterator[Line | str]:
    if event is None or departure.state is None:
        yield _INDENT + phrase(lang, "verify.nothing")
    elif isinstance(event, Acted):
        # As typed, since its brackets may be the trouble, and its seat may not even be playing.
        yield from wrap(one_line(format_action(event.action)), f"{event.seq:>{NUMBER_COLUMNS}}  ", _INDENT)
    else:
        yield from draw_event(Moment(event, departure.state), lang)


def _differences(field: str, ours: object, theirs: object) -> Iterator[tuple[str, object, object]]:
    """The innermost fields that differ, named as `jq` would name them."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in {**ours, **theirs}:
            yield from _differences(f"{field}.{key}", ours.get(key), theirs.get(key))
    elif isinstance(ours, tuple | list) and isinstance(theirs, tuple | list) and len(ours) == len(theirs):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from _differences(f"{field}[{index}]", *pair)
    elif ours != theirs:
        yield field, ours, theirs


def _value(value: object, lang: Lang) -> str:
    import json

    return phrase(lang, "verify.absent") if value is None else one_line(json.dumps(value, ensure_ascii=False))


_SUMS_SHOWN: Final = 3
_OUTCOMES_SHOWN: Final = 10
"""Later ones mostly follow from these."""


def draw_rebase(made: Rebase, new: str | None, lang: Lang) -> Iterator[Line | str]:
    sums = [change for change in made.changes if change.kind == "sum"]
    outcomes = [change for change in made.changes if change.kind == "outcome"]
    yield from _section(phrase(lang, "rebase.sums"), sums, _SUMS_SHOWN, lang)
    yield from _section(phrase(lang, "rebase.outcomes"), outcomes, _OUTCOMES_SHOWN, lang)
    if stop := made.stop:
        yield heading(phrase(lang, "rebase.refused"))
        yield from draw_event(stop.head, lang, with_working=False)
        yield from (*wrap(explain(stop.error, lang), _INDENT), "")
    yield from (*wrap(rebase_words(made, new, lang)), *wrap(waiting(made.state, lang)))


def rebase_words(made: Rebase, new: str | None, lang: Lang) -> str:
    """With no `new`, nothing was written."""
    kinds = [change.kind for change in made.changes]
    if new is None:
        told = [count(lang, "rebase.would-stop" if made.stop else "rebase.would-whole", made.actions)]
    else:
        told = [
            count(lang, "rebase.stopped" if made.stop else "rebase.whole", made.actions, new=one_line(new))
        ]
    if sums := kinds.count("sum"):
        told.append(count(lang, "rebase.sums-changed", sums))
    if outcomes := kinds.count("outcome"):
        told.append(count(lang, "rebase.outcomes-changed", outcomes))
    elif not made.stop:
        told.append(phrase(lang, "rebase.same-outcomes" if sums else "rebase.same"))
    if made.finished:
        told.append(count(lang, "rebase.finished", made.finished))
    return prose(told, lang)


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


_IDS_SHOWN: Final = 20


def draw_diff(diff: Diff, lang: Lang) -> Iterator[Line | str]:
    if diff.same:
        yield from wrap(phrase(lang, "diff.same", a=_label(diff.a), b=_label(diff.b)))
        return
    if diff.first_line:
        yield from wrap(phrase(lang, "diff.from-the-start"))
        for change in diff.first_line:
            yield from wrap(setup_change(change, lang), "  ", "    ")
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
            yield " " * (NUMBER_COLUMNS + 2), Styled(count(lang, "diff.more", side.more), dim=True)
    yield from ("", heading(phrase(lang, "diff.states")))
    for line in list(_state_differences(diff, lang)) or [phrase(lang, "diff.alike")]:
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


def _state_differences(diff: Diff, lang: Lang) -> Iterator[str]:
    if diff.redefined:
        yield _redefined(diff.redefined, lang)
    for value in diff.values:
        yield _changed(value)
    for move in diff.cards:
        old, new = _place(move.old, lang), _place(move.new, lang)
        where = from_to(old, new) if old != new else phrase(lang, "diff.named", place=old)
        yield f"{one_line(move.card)}: {where}"


def setup_change(change: ValueChange, lang: Lang) -> str:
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


def draw_pack_diff(diff: PackDiff, a: str, b: str | None, lang: Lang) -> Iterator[Line | str]:
    from mqcore.text.pack_changes import changes_words, subject_words

    names = {
        "a": one_line(source_name(a)) if b else phrase(lang, "diff.base"),
        "b": one_line(source_name(b or a)),
    }
    by_subject = {key: [*changes] for key, changes in groupby(diff.changes, attrgetter("subject"))}
    for subject, changes in by_subject.items():
        yield from paragraph(subject_words(subject, lang, diff.b, diff.a), bold=True)
        for line in changes_words(changes, lang):
            indent = "    " if line.startswith(" ") else "  "
            yield from wrap(line.lstrip(), indent, indent + "  ")
    if by_subject:
        yield from ("", *wrap(count(lang, "diff.packs", len(by_subject), **names)))
    else:
        yield from wrap(phrase(lang, "diff.same-packs", **names))
