"""The JSON of `mq rules`."""

from mqcore.model.rule import Rule
from mqcore.output.ruling import scenario_record
from mqcore.scenario.examples import Findings
from mqcore.scenario.verdict import Verdict
from mqcore.text.rulebook import rule_text


def findings_record(found: Findings) -> dict[str, object]:
    """Its text is English whatever the language."""
    return {
        "rules": [_rule_record(rule) for rule in found.rules],
        "example": found.example and _case_record(found.rules[0], (found.example,)),
        "questions": [
            _case_record(question.id, question.verdicts) | {"answers": question.answers()}
            for question in found.questions
        ],
    }


def _rule_record(rule: Rule) -> dict[str, object]:
    text = rule_text(rule, "en")
    option = text.option and {
        "values": dict(text.option.values),
        "meaning": text.option.meaning,
        "evidence": text.option.evidence or None,
    }
    return {
        "id": rule,
        "title": text.title,
        "stated": text.stated or None,
        "ruling": text.ruling or None,
        "option": option,
    }


def _case_record(name: str, verdicts: tuple[Verdict, ...]) -> dict[str, object]:
    """Part of `judge`'s record, with the file's text rather than a path that depends on the installation."""
    record = scenario_record(verdicts)
    kept = ("title", "question", "differences", "deciding_options")
    return {"id": name} | {key: record[key] for key in kept} | {"toml": verdicts[0].scenario.document.text}
