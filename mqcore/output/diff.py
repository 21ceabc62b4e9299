"""The JSON of `mq diff`."""

from mqcore.history.diff import Diff, Side
from mqcore.history.state_diff import ValueChange
from mqcore.model.state import Place
from mqcore.output.state import Json, event_entry


def diff_json(diff: Diff) -> Json:
    return {
        "same": diff.same,
        "a": _side_json(diff.a),
        "b": _side_json(diff.b),
        "action": diff.action and event_entry(diff.action),
        "first_line": [_value_json(each) for each in diff.first_line],
        "values": [_value_json(each) for each in diff.values],
        "cards": [
            {"card": each.card, "a": _place_json(each.old), "b": _place_json(each.new)} for each in diff.cards
        ],
        "redefined": diff.redefined,
    }


def _value_json(change: ValueChange) -> Json:
    return {"name": change.name, "a": change.old, "b": change.new}


def _side_json(side: Side) -> Json:
    following = [event_entry(each) for each in side.next]
    return {
        "file": side.file,
        "seq": side.state.seq,
        "shared": side.shared,
        "next": following,
        "more": side.more,
    }


def _place_json(place: Place) -> Json:
    return {"kind": place.kind, "of": place.of}
