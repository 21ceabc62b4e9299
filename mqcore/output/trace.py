"""The JSON of `mq blame` and `mq find`."""

from mqcore.history.blame import Blame, Change
from mqcore.history.find import Found, Match
from mqcore.model.events import Consequence
from mqcore.output.state import Json, taken_back_key


def blame_json(blame: Blame) -> Json:
    changes = [_mark(each) | {"old": each.old, "new": each.new} for each in blame.changes]
    return {"path": blame.path, "seq": blame.state.seq, "initial": blame.initial, "changes": changes}


def matches_json(found: Found) -> Json:
    return {"condition": found.condition, "matches": [_mark(each) for each in found.matches]}


def _mark(found: Change | Match) -> Json:
    event = found.event
    rule = event.rule.value if isinstance(event, Consequence) else None
    return {"seq": event.seq, "turn": found.turn, "type": event.type, "rule": rule} | taken_back_key(
        found.taken_back
    )
