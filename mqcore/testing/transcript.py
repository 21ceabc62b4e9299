"""A scenario or log as plain English for a golden file.

Nothing comes ahead of what caused it, and no line is numbered. So a diff starts at the first thing that went
otherwise, and one more event, or a comment in the scenario, changes no other line.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Final

from msgspec.structs import replace

from mqcore.history.story import unfold
from mqcore.model.errors import MqError
from mqcore.model.events import Acted, GameStarted, Overruled, TurnStarted
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.notation.actions import format_action
from mqcore.notation.paths import format_value
from mqcore.rules.engine.decide import redecide
from mqcore.rules.engine.play import Decision
from mqcore.scenario.judge import judge_under
from mqcore.scenario.load import read_scenario
from mqcore.scenario.ruling import Entry, Kind, Ruling, event_entries
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Log
from mqcore.text.errors import explain
from mqcore.text.names import translated
from mqcore.text.narrator import sentence
from mqcore.text.safety import one_line
from mqcore.text.waiting import waiting

_LEADS: Final[Mapping[Kind, str]] = {
    "action": "",
    "held": "",
    "failed": "FAILED ",
    "event": "  ",
    "refusal": "  ",
    "note": "  ",
    "working": "    ",
}
"""Comments are left out, and so are faults, which quote line numbers and are among the failures anyway."""


class Transcript(Value, frozen=True):
    text: str
    failures: tuple[str, ...]
    """What is wrong whatever a golden file says: a failed expectation, or a log that the rules now deny."""


def scenario_transcript(source: Source) -> Transcript:
    """The ruling under the scenario's own ruleset, and under each that its expectations name."""
    scenario = read_scenario(source)
    heading = (" ".join(translated(text, "en").split()) for text in (scenario.title, scenario.question))
    lines, failures = [line for line in heading if line], list[str]()
    for verdict in judge_under(scenario, scenario.rulesets):
        ruling = Ruling(verdict)
        lines += ["", f"Under {verdict.ruleset}:", *_laid_out(ruling.play())]
        lines += ["Outcome:", *(f"  {line}" for line in ruling.outcome())]
        failures += (f"{scenario.file}, under {verdict.ruleset}: {each}" for each in ruling.failures())
    return _transcript(lines, failures)


def log_transcript(source: Source) -> Transcript:
    """The game as today's rules decide its actions, as far as the first that goes otherwise than recorded."""
    notices: list[MqError] = []
    log = Log(source, notify=notices.append)
    lines: list[str] = []
    state = None
    for group in log.groups():
        try:
            decision = redecide(state, group.head)
        except MqError as error:
            lines.append(explain(error))
            return _transcript(lines, [explain(error.at(log.name, group.lines[0]))])
        lines += _laid_out(_group(state, decision))
        if decision.events != group.events:
            departure = "the rules now decide this otherwise than the log records. `mq verify` shows both."
            return _transcript(lines, [f"{log.name}:{group.lines[0]}: {departure}"])
        state = decision.state
    assert state is not None
    return _transcript(lines if state.over else [*lines, waiting(state)], map(explain, notices))


def _group(before: State | None, decision: Decision) -> Iterator[Entry]:
    for event, state in unfold(before, decision.events):
        match event:
            case GameStarted():
                yield Entry("action", sentence(event, state))
            case Acted():
                yield Entry("action", format_action(event.action))
                continue
            case Overruled():
                yield Entry("action", f"set {event.path} = {format_value(event.value)}")
        for entry in event_entries(event, state, "en"):
            yield replace(entry, kind="action") if isinstance(event, TurnStarted) else entry


def _laid_out(entries: Iterable[Entry]) -> Iterator[str]:
    for entry in entries:
        if entry.kind in _LEADS:
            yield f"{_LEADS[entry.kind]}{entry.text}" + (f"  [{entry.rule}]" if entry.rule else "")


def _transcript(lines: Iterable[str], failures: Iterable[str]) -> Transcript:
    text = "\n".join(map(one_line, lines)).lstrip("\n") + "\n"
    return Transcript(text, tuple(map(one_line, failures)))
