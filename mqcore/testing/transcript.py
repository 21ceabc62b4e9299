"""A scenario or log as the text of a golden file.

Nothing comes ahead of what caused it, and no line is numbered. So a diff starts at the first thing that went
otherwise, and one more event, or a comment in the scenario, changes no other line.
"""

from collections.abc import Iterable
from typing import Final

from mqcore.languages import say
from mqcore.model.errors import MqError
from mqcore.model.events import Event
from mqcore.model.pack import Pack
from mqcore.model.value import Value
from mqcore.notation.safety import one_line
from mqcore.scenario.judge import judge_under
from mqcore.scenario.load import read_scenario
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Log
from mqcore.testing import facts
from mqcore.text.errors import explain
from mqcore.text.verdict import VerdictWords
from mqcore.whatif import compare_events
from mqcore.whatif.deciding_again import decide_again
from mqcore.whatif.overrides import Overrides

_OTHER_RULES: Final = "the rules now decide this otherwise than the log records. `mq verify` shows both."
_OTHER_CARDS: Final = (
    "with mq_pack, this comes out otherwise than the log records. "
    "`mq rebase --pack` shows what changes, and writes the log anew."
)


class Transcript(Value, frozen=True):
    text: str
    failures: tuple[str, ...]
    """What is wrong whatever a golden file says: a failed expectation, or a log that the rules now deny."""


def scenario_transcript(source: Source) -> Transcript:
    """The ruling under the scenario's own ruleset, and under each that its expectations name."""
    scenario = read_scenario(source)
    lines = [facts.MARK]
    failures: list[str] = []
    verdicts = judge_under(scenario, scenario.rulesets)
    if undecided := verdicts[0].undecided:
        return Transcript("", (say("en", "judge.no-ruling"), *map(explain, undecided)))
    for verdict in verdicts:
        lines += facts.verdict_lines(verdict)
        if not verdict.passed:
            where = f"{scenario.file}, under {verdict.ruleset}"
            failures += (f"{where}: {failure}" for failure in VerdictWords(verdict).failures())
    return _transcript(lines, failures)


def log_transcript(source: Source, pack: Pack | None = None) -> Transcript:
    """The game as today's rules decide its actions, as far as the first that goes otherwise than recorded.

    With a pack the recorded draws are kept, so that a card which is only added to it changes nothing.
    """
    lines = [facts.MARK, ""]
    notices: list[MqError] = []
    log = Log(source, notify=notices.append)
    log.freeze()
    state = None
    pairs = decide_again(
        log.recorded_groups(), Overrides(pack=pack).head, log.undos(), keep_chance=bool(pack)
    )
    for recorded, decided in pairs:
        if isinstance(decided, MqError):
            lines.append(facts.refusal_line(decided))
            return _transcript(lines, [explain(decided.at(log.name, recorded.lines[0]))])
        events = tuple(recorded.events)
        if not (_alike(decided.events, events) if pack else decided.events == events):
            lines += facts.group_lines(state, decided.events)
            why = _OTHER_CARDS if pack else _OTHER_RULES
            return _transcript(lines, [f"{log.name}:{recorded.lines[0]}: {why}"])
        lines += facts.group_lines(state, events)
        state = decided.after
    assert state is not None
    return _transcript([*lines, *facts.ending_lines(state)], map(explain, notices))


def _alike(ours: tuple[Event, ...], theirs: tuple[Event, ...]) -> bool:
    return [*map(compare_events.facts, ours[1:])] == [*map(compare_events.facts, theirs[1:])]


def _transcript(lines: Iterable[str], failures: Iterable[str]) -> Transcript:
    text = "\n".join(map(one_line, lines)) + "\n"
    return Transcript(text, tuple(map(one_line, failures)))
