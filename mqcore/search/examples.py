"""The scenarios that ship with mq: each rule's worked example, and the questions that players ask."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Final

from mqcore.languages import LANGS, Lang, messages, say
from mqcore.model.rule import Rule
from mqcore.model.value import Value
from mqcore.notation.words import normalise
from mqcore.search.lookup import find_questions, find_rules, no_rule
from mqcore.storage.cache import cached
from mqcore.text.names import translated

if TYPE_CHECKING:
    from mqcore.scenario.schema import Scenario
    from mqcore.scenario.verdict import Verdict

SIDES: Final = ("weber", "rulebook")
"""The rulesets that every question is put to."""


class Question(Value, frozen=True, gc=True, dict=True):
    """Most searches show only its words and its answers, so it is read and played when that is asked for."""

    id: str
    asked: dict[Lang, str]
    titles: str
    """In every language, to search by."""

    @cached_property
    def scenario(self) -> "Scenario":
        return _read(folder("disputes") / f"{self.id}.toml")

    @cached_property
    def verdicts(self) -> "tuple[Verdict, ...]":
        """One for each of SIDES."""
        from mqcore.scenario.judge import judge_under

        return tuple(judge_under(self.scenario, SIDES))

    def answers(self, lang: Lang = "en") -> dict[str, str]:
        """In plain words, for each of SIDES."""
        keys = {side: f"{self.id}-{side}" for side in SIDES}
        known = messages(lang, "answer")
        return {side: say(lang, f"answer.{key if key in known else self.id}") for side, key in keys.items()}


class Findings(Value, frozen=True, gc=True):
    rules: tuple[Rule, ...] = ()
    example: "Verdict | None" = None
    """The worked example, if one rule was asked for by its ID."""
    questions: tuple[Question, ...] = ()


def look_up(words: str) -> Findings:
    """A rule or question by its ID, those that answer the words, or without words every one."""
    wanted = normalise(words)
    if wanted in tuple(Rule):
        return Findings((Rule(wanted),), example(Rule(wanted)))
    place = str(folder("disputes"))
    disputes = {each.id: each for each in cached("questions", list[Question], _questions, place)}
    if wanted in disputes:
        rules, found = [], [wanted]
    else:
        rules = find_rules(words)
        about = {name: ([*each.asked.values()], each.titles) for name, each in disputes.items()}
        found = find_questions(words, about, place)
    if not rules and not found:
        raise no_rule(words, disputes)
    return Findings(tuple(rules), None, tuple(disputes[name] for name in found))


def example(rule: Rule) -> "Verdict | None":
    """None for a rule that play cannot show."""
    file = folder("rules") / f"{rule}.toml"
    if not file.is_file():
        return None
    from mqcore.scenario.judge import run

    scenario = _read(file)
    return run(scenario, scenario.ruleset, scenario.options)


def folder(name: str) -> Path:
    """A wheel holds the scenarios in the package. An editable install uses the checkout's."""
    package = Path(__file__).parents[1]
    shipped = package / "scenario" / "cases"
    return (shipped if shipped.is_dir() else package.parent / "scenarios") / name


def _read(file: Path) -> "Scenario":
    from mqcore.scenario.load import read_scenario

    return read_scenario(file)


def _questions() -> list[Question]:
    questions = []
    for file in sorted(folder("disputes").glob("*.toml")):
        scenario = _read(file)
        asked = {lang: translated(scenario.question, lang) for lang in LANGS}
        questions.append(
            Question(file.stem, asked, " ".join(translated(scenario.title, lang) for lang in LANGS))
        )
    return questions
