"""The scenarios that ship with mq: each rule's worked example, and the questions that players ask."""

from pathlib import Path
from typing import Final

from mqcore.languages import LANGS, Lang, messages, say
from mqcore.model.rule import Rule
from mqcore.model.value import Value
from mqcore.notation.words import normalise
from mqcore.scenario.judge import judge_under, run
from mqcore.scenario.load import read_scenario
from mqcore.scenario.schema import Scenario
from mqcore.scenario.verdict import Verdict
from mqcore.search.lookup import find_questions, find_rules, no_rule
from mqcore.text.names import translated

SIDES: Final = ("weber", "rulebook")
"""The rulesets that every question is put to."""


class Question(Value, frozen=True, gc=True):
    id: str
    scenario: Scenario
    verdicts: tuple[Verdict, ...]
    """One for each of SIDES."""

    def answers(self, lang: Lang = "en") -> dict[str, str]:
        """In plain words, for each of SIDES."""
        keys = {side: f"{self.id}-{side}" for side in SIDES}
        known = messages(lang, "answer")
        return {side: say(lang, f"answer.{key if key in known else self.id}") for side, key in keys.items()}


class Findings(Value, frozen=True, gc=True):
    rules: tuple[Rule, ...] = ()
    example: Verdict | None = None
    """The worked example, if one rule was asked for by its ID."""
    questions: tuple[Question, ...] = ()


def look_up(words: str) -> Findings:
    """A rule or question by its ID, those that answer the words, or without words every one."""
    wanted = normalise(words)
    if wanted in tuple(Rule):
        return Findings((Rule(wanted),), example(Rule(wanted)))
    disputes = {file.stem: read_scenario(file) for file in sorted(folder("disputes").glob("*.toml"))}
    if wanted in disputes:
        rules, found = [], [wanted]
    else:
        rules = find_rules(words)
        found = find_questions(words, {name: _about(scenario) for name, scenario in disputes.items()})
    if not rules and not found:
        raise no_rule(words, disputes)
    questions = (Question(name, disputes[name], tuple(judge_under(disputes[name], SIDES))) for name in found)
    return Findings(tuple(rules), None, tuple(questions))


def example(rule: Rule) -> Verdict | None:
    """None for a rule that play cannot show."""
    file = folder("rules") / f"{rule}.toml"
    if not file.is_file():
        return None
    scenario = read_scenario(file)
    return run(scenario, scenario.ruleset, scenario.options)


def folder(name: str) -> Path:
    """A wheel holds the scenarios in the package. An editable install uses the checkout's."""
    package = Path(__file__).parents[1]
    shipped = package / "scenario" / "cases"
    return (shipped if shipped.is_dir() else package.parent / "scenarios") / name


def _about(scenario: Scenario) -> tuple[list[str], str]:
    wordings = [translated(scenario.question, lang) for lang in LANGS]
    return wordings, " ".join(translated(scenario.title, lang) for lang in LANGS)
