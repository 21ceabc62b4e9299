"""A golden file's lines as facts alone: events under the names that the log gives them, and no sentence.

The layout is promised, as the log's format is. A field that a later release adds shows only where it is used.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, Final

import msgspec

from mqcore.history.verify import defined_ids
from mqcore.model.errors import MqError, Refused
from mqcore.model.events import Acted, Consequence, Defined, Event, GameStarted, OptionsChanged, Undone
from mqcore.model.state import State
from mqcore.notation.actions import format_action
from mqcore.rules.sums import PathWithSums
from mqcore.scenario.verdict import Checked, CheckedRefusal, Played, Stopped, Verdict

MARK: Final = "mq-facts 1"
"""The first line of every golden file."""

_BOOKKEEPING: Final = frozenset(("type", "seq", "size", "rule", "cause", "steps", "revision"))
"""`steps` are what is still to happen, and show as events when they do."""
_OF_A_SEAT: Final = ("level", "health", "gold", "at", "hand", "table")
_BARE: Final = re.compile(r"[\w?.-]+")


def verdict_lines(verdict: Verdict) -> Iterator[str]:
    """The script's lines as they were typed, each with what came of it."""
    yield from ("", f"rules {verdict.ruleset}", *_consequences(verdict.opening.events))
    for step in verdict.steps:
        match step:
            case Played():
                yield from (step.line.text, *_consequences(step.events))
            case Stopped():
                yield from (step.line.text, f"  {refusal_line(step.error)}")
            case Checked() | CheckedRefusal():
                yield step.line.text if step.held else f"FAILED {step.line.text}"
    yield from ending_lines(verdict.state)


def group_lines(before: State | None, events: tuple[Event, ...]) -> Iterator[str]:
    """A head's packs and options are left out: they are what was put in, and releases add to them."""
    match head := events[0]:
        case Acted():
            yield format_action(head.action)
        case GameStarted():
            seats = [seated.seat for seated in head.seats]
            yield _line(head.type, {"seats": seats, "ruleset": head.ruleset})
        case OptionsChanged() if before:
            old = before.options.by_rule()
            changed = {name: value for name, value in head.options.by_rule().items() if value != old[name]}
            yield _line(head.type, {"ruleset": head.ruleset} | changed)
        case Defined():
            yield _line(head.type, {"ids": defined_ids(head)})
        case Undone():
            yield _line(head.type, {"actions": len(head.heads), "reroll": head.seed is not None})
        case _:
            fields = _fields(head)
            yield _line(head.type, {key: value for key, value in fields.items() if type(value) is not dict})
    yield from _consequences(events)


def refusal_line(error: MqError) -> str:
    return f"refused  [{error.rule}]" if isinstance(error, Refused) else "impossible"


def ending_lines(state: State) -> Iterator[str]:
    """Events say what should change. This is what did."""
    yield _line("end", {"waiting": state.waiting} if state.winners is None else {"winners": state.winners})
    for seat in state.seats:
        yield "  " + _line(seat, {name: PathWithSums("seat", seat, name).read(state) for name in _OF_A_SEAT})
    for monster in state.monsters:
        yield "  " + _line(monster.id, {"at": monster.at})


def _consequences(events: tuple[Event, ...]) -> Iterator[str]:
    for event in events:
        if isinstance(event, Consequence):
            source = {"cause": event.cause.source} if event.cause.source else {}
            yield f"  {_line(event.type, _fields(event) | source)}  [{event.rule}]"


def _fields(event: Event) -> dict[str, object]:
    return {name: value for name, value in msgspec.to_builtins(event).items() if name not in _BOOKKEEPING}


def _line(word: str, fields: Mapping[str, object]) -> str:
    return " ".join([word, *_pairs(fields)])


def _pairs(fields: Mapping[str, object]) -> Iterator[str]:
    return (f"{name}={_value(value)}" for name, value in fields.items())


def _value(value: Any) -> str:
    match value:
        case {"kind": kind, "n": int(n), **rest} if rest.keys() <= {"source"}:
            return f"{':'.join(map(str, [kind, *rest.values()]))}{n:+}"
        case dict():
            return f"({' '.join(_pairs(value))})"
        case list() | tuple():
            return f"[{' '.join(map(_value, value))}]"
        case str() if _BARE.fullmatch(value):
            return value
        case _:
            return json.dumps(value, ensure_ascii=False)
