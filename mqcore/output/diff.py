"""The JSON of `mq diff`."""

from mqcore.history.diff import Diff, Side
from mqcore.model.state import Place
from mqcore.output.state import Json, event_entry


def diff_json(diff: Diff) -> Json:
    return {
        "same": diff.same,
        "a": _side_json(diff.a),
        "b": _side_json(diff.b),
        "action": diff.action and event_entry(diff.action),
        "values": [{"name": each.name, "a": each.old, "b": each.new} for each in diff.values],
        "cards": [
            {"card": each.card, "a": _place_json(each.old), "b": _place_json(each.new)} for each in diff.cards
        ],
        "redefined": diff.redefined,
    }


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
