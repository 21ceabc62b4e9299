"""The JSON of `mq why`, `blame`, `find`, `diff`, `verify`, `rebase` and `tree`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import to_builtins
from msgspec.structs import asdict

from mqcore.model.errors import MqError, Refused
from mqcore.model.events import Event, Undone
from mqcore.model.rule import REVISION, Rule
from mqcore.model.state import Place, State
from mqcore.notation.actions import format_action
from mqcore.output.state import Json, definitions, event_entry, event_fields, standing, taken_back_key
from mqcore.text.breakdown import working
from mqcore.text.errors import explain, grounds
from mqcore.text.rulebook import rule_text

if TYPE_CHECKING:  # A command loads only the tool that it runs.
    from mqcore.history.blame import Blame, Change
    from mqcore.history.diff import Diff, Side
    from mqcore.history.find import Match
    from mqcore.history.pack_diff import PackDiff
    from mqcore.history.rebase import ChangedGroup, Rebase, RefusedGroup
    from mqcore.history.state_diff import ValueChange
    from mqcore.history.tree import Link, Member, Move, Tree
    from mqcore.history.verify import Departure, Verification
    from mqcore.history.why import Explanation

if TYPE_CHECKING:
    from mqcore.history.try_action import Trial


def explanation_json(explanation: Explanation) -> Json:
    state = explanation.chain[-1].state
    return {
        "seq": state.seq,
        "chain": [event_entry(moment) | {"working": working(*moment, "en")} for moment in explanation.chain],
        "broken_at": explanation.stray and explanation.stray.seq,
        "rules": [_rule_json(rule, state) for rule in explanation.rules],
        "definitions": definitions(state.pack, explanation.sources),
    } | taken_back_key(explanation.taken_back)


def trial_json(trial: Trial) -> Json:
    refusal = trial.refusal
    return {
        "seq": trial.state.seq,
        "action": format_action(trial.action),
        "legal": trial.legal,
        "rule": refusal and refusal.rule,
        "reason": refusal and grounds(Refused(refusal, trial.state), "en"),
        "rules": [_rule_json(refusal.rule, trial.state)] if refusal else [],
    }


def _rule_json(rule: Rule, state: State) -> Json:
    text = rule_text(rule, "en")
    return {
        "id": rule.value,
        "stated": text.stated or None,
        "ruling": text.ruling or None,
        "setting": state.options.by_rule().get(rule),
    }


def blame_json(blame: Blame) -> Json:
    changes = [match_json(changed) | {"old": changed.old, "new": changed.new} for changed in blame.changes]
    return {"path": blame.path, "seq": blame.state.seq, "initial": blame.initial, "changes": changes}


def match_json(found: Change | Match) -> Json:
    event = found.event
    rule = event.rule and event.rule.value
    return {"seq": event.seq, "turn": found.turn, "type": event.type, "rule": rule} | taken_back_key(
        found.taken_back
    )


def diff_json(diff: Diff) -> Json:
    return {
        "same": diff.same,
        "a": _side_json(diff.a),
        "b": _side_json(diff.b),
        "action": diff.action and event_entry(diff.action),
        "first_line": [_value_json(change) for change in diff.first_line],
        "values": [_value_json(change) for change in diff.values],
        "cards": [
            {"card": move.card, "a": _place_json(move.old), "b": _place_json(move.new)} for move in diff.cards
        ],
        "redefined": diff.redefined,
    }


def _value_json(change: ValueChange) -> Json:
    return {"name": change.name, "a": change.old, "b": change.new}


def _side_json(side: Side) -> Json:
    following = [event_entry(moment) for moment in side.next]
    return {
        "file": side.file,
        "seq": side.state.seq,
        "shared": side.shared,
        "next": following,
        "more": side.more,
    }


def _place_json(place: Place) -> Json:
    return {"kind": place.kind, "of": place.of}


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
            {"seq": head.seq, "action": format_action(head.action), "values": head.action.given}
            for head in found.given
        ],
        "overruled": [{"seq": head.seq, "path": head.path, "value": head.value} for head in found.overruled],
        "dealt": found.dealt,
        "defined": [{"seq": head.seq, "ids": head.ids} for head in found.defined],
        "real": found.real,
        "positioned": found.positioned,
        "amended": [{"seq": head.seq, "type": head.type} for head in found.amended],
        "departure": departure and _departure_json(departure),
    }


def unreadable_json(log: str, error: MqError) -> Json:
    return {"file": log, "verified": False, "error": explain(error, "en")}


def tree_json(tree: Tree) -> Json:
    families = [[_member_json(member) for member in family] for family in tree.families]
    return {"families": families, "errors": errors_json(tree.errors)}


def _member_json(member: Member) -> Json:
    ending = member.ending and {
        "how": member.ending.result.how,
        "winners": member.ending.result.winners,
        "seq": member.ending.state.seq,
        "turn": member.ending.state.turn.number,
    }
    link = member.link and _link_json(member.link)
    return {"file": member.file, "missing": not ending, "depth": member.depth, "link": link, "ending": ending}


def _link_json(link: Link) -> Json:
    changes = [_value_json(change) for change in link.changes]
    return asdict(link) | {
        "changes": changes,
        "ours": _move_json(link.ours),
        "theirs": _move_json(link.theirs),
    }


def _move_json(move: Move | None) -> Json | None:
    return event_fields(move.head) | {"turn": move.turn} if move else None


def errors_json(errors: Iterable[MqError]) -> list[Json]:
    return [{"file": error.file, "error": explain(error, "en")} for error in errors]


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


def pack_diff_json(diff: PackDiff) -> Json:
    return {"same": diff.same, "changes": [asdict(change) for change in diff.changes]}


def rebase_json(made: Rebase) -> Json:
    return {
        "complete": made.stop is None,
        "actions": made.actions,
        "finished": made.finished,
        "changes": [_change_json(change) for change in made.changes],
        "stop": made.stop and _stop_json(made.stop),
    } | standing(made.state)


def _change_json(change: ChangedGroup) -> Json:
    return {
        "kind": change.kind,
        "seq": change.head.event.seq,
        "head": event_entry(change.head),
        "old": [event_entry(moment) for moment in change.old],
        "new": [event_entry(moment) for moment in change.new],
    }


def _stop_json(stop: RefusedGroup) -> Json:
    return {
        "seq": stop.head.event.seq,
        "line": stop.line,
        "head": event_entry(stop.head),
        "rule": stop.error.rule if isinstance(stop.error, Refused) else None,
        "reason": explain(stop.error, "en"),
    }
