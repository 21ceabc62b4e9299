"""What `mq verify` prints."""

import json
from collections.abc import Iterator
from typing import Final

from mqcli.terminal.console import Line, Styled, wrap
from mqcli.terminal.drawing.story import NUMBER_COLUMNS, draw_event
from mqcli.terminal.drawing.trace import from_to
from mqcore.history.verify import Departure, Verification, defined_ids
from mqcore.languages import Lang
from mqcore.model.events import Acted, Event
from mqcore.model.rule import REVISION
from mqcore.notation.actions import format_action
from mqcore.notation.safety import one_line
from mqcore.output.history import compared_fields
from mqcore.reducers.groups import Moment
from mqcore.text.errors import explain
from mqcore.text.narrator import typed
from mqcore.text.phrases import count, phrase, series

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
        yield head.seq, phrase(lang, "verify.defined", ids=series(defined_ids(head) or ["links"], lang))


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
    return phrase(lang, "verify.absent") if value is None else one_line(json.dumps(value, ensure_ascii=False))
