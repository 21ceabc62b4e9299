"""The JSON of `mq verify`."""

from msgspec import to_builtins

from mqcore.history.verify import Departure, Verification, defined_ids
from mqcore.model.errors import MqError, Refused
from mqcore.model.events import Event, Undone
from mqcore.model.rule import REVISION
from mqcore.notation.actions import format_action
from mqcore.output.state import Json, event_fields
from mqcore.text.errors import explain


def verification_json(log: str, found: Verification) -> Json:
    departure = found.departure
    return {
        "file": log,
        "verified": departure is None,
        "error": None,
        "events": found.events,
        "actions": found.actions,
        "revision": found.revision,
        "older_revision": found.revision < REVISION,
        "given": [
            {"seq": each.seq, "action": format_action(each.action), "values": each.action.given}
            for each in found.given
        ],
        "overruled": [{"seq": each.seq, "path": each.path, "value": each.value} for each in found.overruled],
        "dealt": found.dealt,
        "defined": [{"seq": each.seq, "ids": defined_ids(each)} for each in found.defined],
        "real": found.real,
        "positioned": found.positioned,
        "amended": [{"seq": head.seq, "type": head.type} for head in found.amended],
        "departure": departure and _departure_json(departure),
    }


def unreadable_json(log: str, error: MqError) -> Json:
    return {"file": log, "verified": False, "error": explain(error, "en")}


def compared_fields(event: Event) -> Json:
    """An undo keeps the game that it restores, since that may be what was edited."""
    return event_fields(event) | ({"restored": to_builtins(event.restored)} if type(event) is Undone else {})


def _departure_json(departure: Departure) -> Json:
    error = departure.error
    return {
        "seq": departure.seq,
        "line": departure.line,
        "head": departure.head and event_fields(departure.head),
        "recorded": departure.recorded and compared_fields(departure.recorded),
        "decided": departure.decided and compared_fields(departure.decided),
        "rule": error.rule if isinstance(error, Refused) else None,
        "reason": error and explain(error, "en"),
    }
