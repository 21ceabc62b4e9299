"""The JSON of `mq why`."""

from typing import TYPE_CHECKING

from mqcore.history.why import Explanation
from mqcore.model.errors import Refused
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.output.state import Json, definitions, event_entry, taken_back_key
from mqcore.text.breakdown import working
from mqcore.text.errors import grounds
from mqcore.text.rulebook import rule_text

if TYPE_CHECKING:
    from mqcore.history.trial import Trial


def explanation_json(explanation: Explanation) -> Json:
    state = explanation.chain[-1].state
    return {
        "seq": state.seq,
        "chain": [event_entry(each) | {"working": working(*each, "en")} for each in explanation.chain],
        "broken_at": explanation.stray and explanation.stray.seq,
        "rules": [_rule_json(rule, state) for rule in explanation.rules],
        "definitions": definitions(state.pack, explanation.sources),
    } | taken_back_key(explanation.taken_back)


def trial_json(trial: "Trial") -> Json:
    from mqcore.notation.actions import format_action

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
