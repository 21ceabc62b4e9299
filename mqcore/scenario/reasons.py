"""Why a verdict came out as it did: what set each value, and which rules decided."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from mqcore.model import events as ev
from mqcore.model.errors import Refused
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.rules.paths import Path
from mqcore.scenario.verdict import Played, Stopped, Verdict

_ROUTINE: Final = (
    ev.TurnStarted, ev.TurnEnded, ev.MoveSpent, ev.ChoiceClosed, ev.FightStarted, ev.FightEnded, ev.FightLeft,
)  # fmt: skip
"""Bookkeeping, which decides nothing unless the script asks about it."""


class LastChange(Value, frozen=True):
    """An event that set a value, and the state after it."""

    event: ev.Event
    state: State
    line: int | None
    """The line of the script that brought it about. None if it was due in the position."""


Changes = dict[tuple[Path, int], LastChange]


def last_changes(verdict: Verdict) -> Changes:
    """For each reading's path and `seq`, the event that last set the value, unless the position did."""
    asked: dict[int, list[Path]] = defaultdict(list)
    for reading in verdict.readings:
        asked[reading.seq].append(reading.path)
    line_of = {
        event.seq: step.line.number
        for step in verdict.steps
        if isinstance(step, Played)
        for event in step.events
    }
    values: dict[Path, object] = dict.fromkeys(reading.path for reading in verdict.readings)
    latest: dict[Path, LastChange] = {}
    found: Changes = {}
    for event, state in verdict.moments() if values else ():
        for path, old in values.items():
            values[path] = new = path.read(state)
            if new != old and event.seq:
                latest[path] = LastChange(event, state, line_of.get(event.seq))
        found.update(((path, event.seq), latest[path]) for path in asked.get(event.seq, ()) if path in latest)
    return found


def cited_rules(verdict: Verdict, changes: Changes) -> dict[Rule, bool]:
    """Every rule that was applied, in order, and whether it decided something rather than kept the books."""
    asked_about = {change.event.seq for change in changes.values()}
    rules: dict[Rule, bool] = {}

    def cite(events: Iterable[ev.Event]) -> None:
        for event in events:
            if isinstance(event, ev.Consequence):
                routine = isinstance(event, _ROUTINE) or event.rule == Rule.TURN_DRAW
                hops = event.hops if isinstance(event, ev.MonsterRoamed) else ()
                for rule in (*(hop.rule for hop in hops), event.rule):
                    rules[rule] = rules.get(rule) or not routine or event.seq in asked_about

    cite(verdict.opening.events)
    for step in verdict.steps:
        if isinstance(step, Played):
            cite(step.events)
        elif isinstance(step, Stopped) and isinstance(step.error, Refused):
            rules[step.error.rule] = True
    return rules


def refilled_unasked(verdict: Verdict) -> bool:
    """Whether the house rule brought a monster that the script did not name, or waits to bring one."""
    choice = verdict.state.choice
    return (choice is not None and choice.rule == Rule.ROAM_REFILL) or any(
        isinstance(event, ev.MonsterAppeared) and event.rule == Rule.ROAM_REFILL and not event.given
        for event in verdict.events
    )
