"""A golden file's lines in English. Users' golden files hold these sentences word for word."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Final

from msgspec.structs import replace

from mqcore.model.errors import MqError
from mqcore.model.events import Acted, Event, GameStarted, Overruled, TurnStarted
from mqcore.model.state import State
from mqcore.notation.actions import format_action
from mqcore.reducers.groups import unfold
from mqcore.rules.conditions import format_value
from mqcore.scenario.report import Entry, Kind, Ruling, event_entries
from mqcore.scenario.verdict import Verdict
from mqcore.text.errors import explain
from mqcore.text.narrator import sentence
from mqcore.text.waiting import waiting

_LEADS: Final[Mapping[Kind, str]] = {
    "action": "",
    "held": "",
    "failed": "FAILED ",
    "event": "  ",
    "refusal": "  ",
    "note": "  ",
    "working": "    ",
}
"""Comments are left out, and so are faults, which quote line numbers and are among the failures anyway."""


def verdict_lines(verdict: Verdict) -> Iterator[str]:
    ruling = Ruling(verdict)
    yield from ("", f"Under {verdict.ruleset}:", *_laid_out(ruling.play()))
    yield from ("Outcome:", *(f"  {line}" for line in ruling.outcome()))


def group_lines(before: State | None, events: tuple[Event, ...]) -> Iterator[str]:
    return _laid_out(_group(before, events))


def refusal_line(error: MqError) -> str:
    return explain(error)


def ending_lines(state: State) -> Iterator[str]:
    if not state.over:
        yield waiting(state)


def _group(before: State | None, events: tuple[Event, ...]) -> Iterator[Entry]:
    for event, state in unfold(before, events):
        match event:
            case GameStarted():
                yield Entry("action", sentence(event, state))
            case Acted():
                yield Entry("action", format_action(event.action))
                continue
            case Overruled():
                yield Entry("action", f"set {event.path} = {format_value(event.value)}")
        for entry in event_entries(event, state, "en"):
            yield replace(entry, kind="action") if isinstance(event, TurnStarted) else entry


def _laid_out(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        if entry.kind in _LEADS:
            yield f"{_LEADS[entry.kind]}{entry.text}" + (f"  [{entry.rule}]" if entry.rule else "")
