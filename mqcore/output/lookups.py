"""The JSON of `mq rules` and `mq cards`."""

from typing import Any

from mqcore.game.arguments import LogOrGame, pack_of
from mqcore.languages import Lang
from mqcore.model.rule import Rule
from mqcore.output.ruling import scenario_record
from mqcore.output.state import definitions
from mqcore.scenario.verdict import Verdict
from mqcore.search import lookup
from mqcore.search.examples import Findings
from mqcore.storage.packs.load import CORE
from mqcore.text.rulebook import RuleText, rule_text


def find_rules(words: str = "", lang: Lang = "en") -> tuple[RuleText, ...]:
    """The rule with this ID, those that answer these words with the best first, or every rule."""
    return tuple(rule_text(rule, lang) for rule in lookup.find_rules(words))


def find_cards(words: str = "", pack: LogOrGame = CORE) -> dict[str, Any]:
    """The cards and rooms with this ID or name, or with all these words, as `mq cards --json` has them."""
    loaded = pack_of(pack)
    try:
        found = lookup.find_cards(loaded, words)
    except lookup.NotFound:
        found = []
    return definitions(loaded, {thing.id for thing in found})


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
