"""A scenario or log as the text of a golden file, in facts or in words.

Nothing comes ahead of what caused it, and no line is numbered. So a diff starts at the first thing that went
otherwise, and one more event, or a comment in the scenario, changes no other line.
"""

from collections.abc import Iterable

from mqcore.model.errors import MqError
from mqcore.model.value import Value
from mqcore.rules.engine.decide import redecide
from mqcore.scenario.judge import judge_under
from mqcore.scenario.load import read_scenario
from mqcore.scenario.ruling import Ruling
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Log
from mqcore.testing import facts, words
from mqcore.text.errors import explain
from mqcore.text.names import translated
from mqcore.text.safety import one_line


class Transcript(Value, frozen=True):
    text: str
    failures: tuple[str, ...]
    """What is wrong whatever a golden file says: a failed expectation, or a log that the rules now deny."""


def scenario_transcript(source: Source, in_facts: bool = False) -> Transcript:
    """The ruling under the scenario's own ruleset, and under each that its expectations name."""
    scenario = read_scenario(source)
    heading = (" ".join(translated(text, "en").split()) for text in (scenario.title, scenario.question))
    lines = [facts.MARK] if in_facts else [line for line in heading if line]
    failures: list[str] = []
    for verdict in judge_under(scenario, scenario.rulesets):
        lines += (facts if in_facts else words).verdict_lines(verdict)
        if not verdict.passed:
            where = f"{scenario.file}, under {verdict.ruleset}"
            failures += (f"{where}: {each}" for each in Ruling(verdict).failures())
    return _transcript(lines, failures)


def log_transcript(source: Source, in_facts: bool = False) -> Transcript:
    """The game as today's rules decide its actions, as far as the first that goes otherwise than recorded."""
    style, lines = (facts, [facts.MARK, ""]) if in_facts else (words, [])
    notices: list[MqError] = []
    log = Log(source, notify=notices.append)
    state = None
    for group in log.groups():
        try:
            decision = redecide(state, group.head)
        except MqError as error:
            lines.append(style.refusal_line(error))
            return _transcript(lines, [explain(error.at(log.name, group.lines[0]))])
        lines += style.group_lines(state, decision.events)
        if decision.events != group.events:
            departure = "the rules now decide this otherwise than the log records. `mq verify` shows both."
            return _transcript(lines, [f"{log.name}:{group.lines[0]}: {departure}"])
        state = decision.state
    assert state is not None
    return _transcript([*lines, *style.ending_lines(state)], map(explain, notices))


def _transcript(lines: Iterable[str], failures: Iterable[str]) -> Transcript:
    text = "\n".join(map(one_line, lines)).lstrip("\n") + "\n"
    return Transcript(text, tuple(map(one_line, failures)))
