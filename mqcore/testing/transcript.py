"""A scenario or log as the text of a golden file: events under the log's names, and no sentence.

The layout is promised, as the log's format is. A field that a later release adds shows only where it is used.
Nothing comes ahead of what caused it, and no line is numbered. So a diff starts at the first thing that went
otherwise, and one more event, or a comment in the scenario, changes no other line.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

import msgspec

from mqcore.languages import say
from mqcore.model.errors import MqError, Refused
from mqcore.model.events import Acted, Consequence, Defined, Event, GameStarted, OptionsChanged, Undone
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.notation.actions import format_action
from mqcore.notation.quoting import one_line
from mqcore.rules.sums import PathWithSums
from mqcore.scenario.comparison import changes
from mqcore.scenario.judge import judge_under
from mqcore.scenario.load import read_scenario
from mqcore.scenario.verdict import Checked, CheckedRefusal, Played, Skipped, Stopped, Verdict
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Log
from mqcore.text.errors import explain
from mqcore.text.verdict import VerdictWords
from mqcore.whatif import compare_events
from mqcore.whatif.deciding_again import decide_again
from mqcore.whatif.overrides import Overrides

MARK: Final = "mq-facts 1"
"""The first line of every golden file."""

_BOOKKEEPING: Final = frozenset(("type", "seq", "size", "rule", "cause", "steps", "revision"))
"""`steps` are what is still to happen, and show as events when they do."""
_OF_A_SEAT: Final = ("level", "health", "gold", "at", "hand", "table")
_BARE: Final = re.compile(r"[\w?.-]+")


def verdict_lines(verdict: Verdict) -> Iterator[str]:
    """The script's lines as they were typed, each with what came of it."""
    yield from ("", f"rules {verdict.ruleset}")
    if verdict.is_open:
        for outcome in verdict.outcomes:
            yield f"outcome chance={outcome.chance}"
            yield from (f"  {changed.path}={_value(changed.new)}" for changed in changes(outcome.way))
            yield f"  {next(ending_lines(outcome.way.state))}"
        yield "one way to the first"
    yield from _consequences(verdict.opening.events)
    for step in verdict.steps:
        match step:
            case Played():
                yield from (step.line.text, *_consequences(step.events))
            case Skipped():
                yield from (step.line.text, "  skipped")
            case Stopped():
                yield from (step.line.text, f"  {refusal_line(step.error)}")
            case Checked() | CheckedRefusal():
                yield step.line.text if step.held else f"FAILED {step.line.text}"
                yield from [f"  chance={step.chance}"] if 0 < step.chance < 1 else ()
    yield from ending_lines(verdict.state)


def group_lines(before: State | None, events: tuple[Event, ...]) -> Iterator[str]:
    """A head's packs and options are left out: they are what was put in, and releases add to them."""
    match head := events[0]:
        case Acted():
            yield format_action(head.action)
        case GameStarted():
            seats = [seated.seat for seated in head.seats]
            yield _line(head.type, {"seats": seats, "ruleset": head.ruleset})
        case OptionsChanged() if before:
            old = before.options.by_rule()
            changed = {name: value for name, value in head.options.by_rule().items() if value != old[name]}
            yield _line(head.type, {"ruleset": head.ruleset} | changed)
        case Defined():
            yield _line(head.type, {"ids": head.ids})
        case Undone():
            yield _line(head.type, {"actions": len(head.heads), "reroll": head.seed is not None})
        case _:
            fields = _fields(head)
            yield _line(head.type, {key: value for key, value in fields.items() if type(value) is not dict})
    yield from _consequences(events)


def refusal_line(error: MqError) -> str:
    return f"refused  [{error.rule}]" if isinstance(error, Refused) else "impossible"


def ending_lines(state: State) -> Iterator[str]:
    """Events say what should change. This is what did."""
    yield _line("end", {"waiting": state.waiting} if state.winners is None else {"winners": state.winners})
    for seat in state.seats:
        yield "  " + _line(seat, {name: PathWithSums("seat", seat, name).read(state) for name in _OF_A_SEAT})
    for monster in state.monsters:
        yield "  " + _line(monster.id, {"at": monster.at})


def _consequences(events: tuple[Event, ...]) -> Iterator[str]:
    for event in events:
        if isinstance(event, Consequence):
            source = {"cause": event.cause.source} if event.cause.source else {}
            yield f"  {_line(event.type, _fields(event) | source)}  [{event.rule}]"


def _fields(event: Event) -> dict[str, object]:
    return {name: value for name, value in msgspec.to_builtins(event).items() if name not in _BOOKKEEPING}


def _line(word: str, fields: Mapping[str, object]) -> str:
    return " ".join([word, *_pairs(fields)])


def _pairs(fields: Mapping[str, object]) -> Iterator[str]:
    return (f"{name}={_value(value)}" for name, value in fields.items())


def _value(value: Any) -> str:
    match value:
        case {"kind": kind, "n": int(n), **rest} if rest.keys() <= {"source"}:
            return f"{':'.join(map(str, [kind, *rest.values()]))}{n:+}"
        case dict():
            return f"({' '.join(_pairs(value))})"
        case list() | tuple():
            return f"[{' '.join(map(_value, value))}]"
        case str() if _BARE.fullmatch(value):
            return value
        case _:
            return json.dumps(value, ensure_ascii=False)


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
    lines = [MARK]
    failures: list[str] = []
    verdicts = judge_under(scenario, scenario.rulesets)
    if undecided := verdicts[0].undecided:
        return Transcript("", (say("en", "judge.no-ruling"), *map(explain, undecided)))
    for verdict in verdicts:
        lines += verdict_lines(verdict)
        if not verdict.passed:
            where = f"{scenario.file}, under {verdict.ruleset}"
            failures += (f"{where}: {failure}" for failure in VerdictWords(verdict).failures())
    return _transcript(lines, failures)


def log_transcript(source: Source, pack: Pack | None = None) -> Transcript:
    """The game as today's rules decide its actions, as far as the first that goes otherwise than recorded.

    With a pack the recorded draws are kept, so that a card which is only added to it changes nothing.
    """
    lines = [MARK, ""]
    notices: list[MqError] = []
    log = Log(source, notify=notices.append)
    log.freeze()
    state = None
    pairs = decide_again(
        log.recorded_groups(), Overrides(pack=pack).head, log.undos(), keep_chance=bool(pack)
    )
    for recorded, decided in pairs:
        if isinstance(decided, MqError):
            lines.append(refusal_line(decided))
            return _transcript(lines, [explain(decided.at(log.name, recorded.lines[0]))])
        events = tuple(recorded.events)
        if not (_alike(decided.events, events) if pack else decided.events == events):
            lines += group_lines(state, decided.events)
            why = _OTHER_CARDS if pack else _OTHER_RULES
            return _transcript(lines, [f"{log.name}:{recorded.lines[0]}: {why}"])
        lines += group_lines(state, events)
        state = decided.after
    assert state is not None
    return _transcript([*lines, *ending_lines(state)], map(explain, notices))


def _alike(ours: tuple[Event, ...], theirs: tuple[Event, ...]) -> bool:
    return [*map(compare_events.facts, ours[1:])] == [*map(compare_events.facts, theirs[1:])]


def _transcript(lines: Iterable[str], failures: Iterable[str]) -> Transcript:
    text = "\n".join(map(one_line, lines)) + "\n"
    return Transcript(text, tuple(map(one_line, failures)))
