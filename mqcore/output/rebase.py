"""The JSON of `mq rebase`."""

from mqcore.history.rebase import ChangedGroup, Rebase, RefusedGroup
from mqcore.model.errors import Refused
from mqcore.output.standing import standing
from mqcore.output.state import Json, event_entry
from mqcore.text.errors import explain


def rebase_json(made: Rebase) -> Json:
    return {
        "complete": made.stop is None,
        "actions": made.actions,
        "changes": [_change_json(change) for change in made.changes],
        "stop": made.stop and _stop_json(made.stop),
    } | standing(made.state)


def _change_json(change: ChangedGroup) -> Json:
    return {
        "kind": change.kind,
        "seq": change.head.event.seq,
        "head": event_entry(change.head),
        "old": [event_entry(each) for each in change.old],
        "new": [event_entry(each) for each in change.new],
    }


def _stop_json(stop: RefusedGroup) -> Json:
    return {
        "seq": stop.head.event.seq,
        "line": stop.line,
        "head": event_entry(stop.head),
        "rule": stop.error.rule if isinstance(stop.error, Refused) else None,
        "reason": explain(stop.error, "en"),
    }
