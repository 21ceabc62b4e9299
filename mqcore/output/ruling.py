"""The JSON of `mq judge`. Every name here is a promise, and none of it depends on the language."""

from collections.abc import Sequence

from mqcore.model.errors import BadInput, MqError, Refused
from mqcore.model.words import PathValue
from mqcore.output.state import Json, event_entry
from mqcore.rules.engine.recorded_chance import from_seed
from mqcore.scenario import comparison
from mqcore.scenario.reasons import Changes, Unmet, unmet
from mqcore.scenario.verdict import (
    ACCEPTED,
    IMPOSSIBLE,
    SKIPPED,
    Checked,
    CheckedRefusal,
    Outcome,
    Played,
    Remark,
    Skipped,
    Step,
    Stopped,
    Verdict,
)
from mqcore.text.answer import Answer
from mqcore.text.errors import explain
from mqcore.text.in_force import text_in_force
from mqcore.text.names import translated
from mqcore.text.rulebook import rule_text
from mqcore.text.verdict import VerdictWords, card_texts


def scenario_record(verdicts: Sequence[Verdict]) -> Json:
    scenario, doubts = verdicts[0].scenario, verdicts[0].undecided
    verdicts = () if doubts else verdicts
    return {
        "file": scenario.file,
        "passed": not doubts and all(verdict.passed for verdict in verdicts),
        "error": None,
        "undecided": [_fault(doubt) | {"add": doubt.add} for doubt in doubts] or None,
        "title": translated(scenario.title, "en") or None,
        "question": translated(scenario.question, "en") or None,
        "blanked_rooms": scenario.blanked,
        "unapplied_texts": [
            {"card": card.card, "text": card.text, "applied": card.applied}
            for card in card_texts(scenario, "en")
        ],
        "verdicts": [_verdict(verdict) for verdict in verdicts],
        "differences": [
            {
                "line": row.line and row.line.number,
                "path": row.path and str(row.path),
                "values": {
                    verdict.ruleset: _value(value)
                    for verdict, value in zip(verdicts, row.values, strict=True)
                },
            }
            for row in (comparison.differences(verdicts) if verdicts else ())
        ],
        "deciding_options": [
            {"ruleset": cause.theirs.ruleset, "options": cause.options, "together": cause.together}
            for cause in (comparison.causes(verdicts) if verdicts else ())
        ],
    }


def error_record(file: str, error: BadInput) -> Json:
    """A scenario that could not be judged, in the shape of one that could."""
    lists = dict.fromkeys(
        ("blanked_rooms", "unapplied_texts", "verdicts", "differences", "deciding_options"), ()
    )
    nulls = dict.fromkeys(("undecided", "title", "question"))
    return {"file": file, "passed": False, "error": _fault(error)} | nulls | lists


def _value(value: PathValue | comparison.Uncertain) -> object:
    if isinstance(value, comparison.Uncertain):
        return {"chances": [{"value": possible, "chance": str(chance)} for possible, chance in value.spread]}
    return value


def _changes(way: Verdict) -> list[Json]:
    return [
        {"path": str(changed.path), "old": changed.old, "new": changed.new}
        for changed in comparison.changes(way)
    ]


def _outcome(outcome: Outcome) -> Json:
    routes = [
        [
            {
                "line": luck.line,
                "kind": luck.kind,
                "purpose": luck.purpose,
                "who": luck.who,
                "values": luck.values,
            }
            for luck in route
        ]
        for route in outcome.routes
    ]
    way = outcome.way
    return {
        "chance": str(outcome.chance),
        "changes": _changes(way),
        "waiting": way.state.waiting,
        "routes": routes,
    }


def _fault(error: MqError) -> Json:
    return {"file": error.file, "line": error.line, "key": error.key, "message": explain(error, "en")}


def _verdict(verdict: Verdict) -> Json:
    answer = Answer(VerdictWords(verdict))
    changes = answer.words.changes
    return {
        "ruleset": verdict.ruleset,
        "answer": answer.text,
        "options": verdict.options.by_rule(),
        "passed": verdict.passed,
        "stopped_at": verdict.stop and verdict.stop.line.number,
        "lines": [_step(step, changes) for step in verdict.steps if not isinstance(step, Remark)],
        "events": [event_entry(moment) for moment in verdict.moments()],
        "changes": _changes(verdict),
        "one_way": verdict.is_open,
        "outcomes": [_outcome(outcome) for outcome in verdict.outcomes],
        "hangs_on": verdict.hangs_on,
        "unmet": [_unmet(condition) for condition in unmet(verdict)],
        "rules": [
            {"id": rule, "deciding": deciding, "stated": text.stated or None, "ruling": text.ruling or None}
            | {"here": text_in_force(answer.citation(rule), "en")}
            for rule, deciding in answer.words.rules.items()
            for text in [rule_text(rule, "en")]
        ],
    }


def _unmet(condition: Unmet) -> Json:
    return {
        "part": condition.part,
        "card": condition.card,
        "on": condition.on,
        "who": condition.who,
        "condition": condition.condition,
        "found": {finding.path: finding.value for finding in condition.found},
        "seq": condition.seq,
        "line": condition.line,
    }


def _step(step: Step, changes: Changes) -> Json:
    entry: Json = {
        "line": step.line.number,
        "text": step.line.text,
        "result": None,
        "rule": None,
        "seq": None,
        "chance": str(step.chance) if isinstance(step, Checked | CheckedRefusal) else None,
    }
    entry |= dict.fromkeys(("from_seed", "open", "unused", "misses"), ())
    match step:
        case Played():
            chance = {"from_seed": from_seed(step.events), "open": step.open, "unused": step.spare}
            entry |= {"result": ACCEPTED, "seq": step.events[0].seq} | chance
        case Skipped():
            entry |= {"result": SKIPPED}
        case Stopped(error=Refused(rule=rule)):
            entry |= {"result": "refused", "rule": rule}
        case Stopped():
            entry |= {"result": IMPOSSIBLE}
        case CheckedRefusal():
            entry |= {"result": "held" if step.held else "failed", "rule": step.actual}
        case Checked():
            misses = [
                {
                    "path": str(miss.clause.path),
                    "operator": miss.clause.operator,
                    "wanted": miss.clause.value,
                    "actual": miss.actual,
                    "set_by": change.event.seq
                    if (change := changes.get((miss.clause.path, step.seq)))
                    else None,
                }
                for miss in step.misses
            ]
            entry |= {"result": "held" if step.held else "failed", "seq": step.seq, "misses": misses}
    return entry
