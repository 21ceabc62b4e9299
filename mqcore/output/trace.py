"""The JSON of `mq blame` and `mq find`."""

from mqcore.history.blame import Blame
from mqcore.history.find import Found
from mqcore.model.events import Consequence, Event
from mqcore.output.state import Json


def blame_json(blame: Blame) -> Json:
    changes = [_mark(each.event, each.turn) | {"old": each.old, "new": each.new} for each in blame.changes]
    return {"path": blame.path, "seq": blame.state.seq, "initial": blame.initial, "changes": changes}


def matches_json(found: Found) -> Json:
    return {"condition": found.condition, "matches": [_mark(each.event, each.turn) for each in found.matches]}


def _mark(event: Event, turn: int) -> Json:
    rule = event.rule.value if isinstance(event, Consequence) else None
    return {"seq": event.seq, "turn": turn, "type": event.type, "rule": rule}
