"""A scenario or log as the text of a golden file: events under the log's names, and no sentence.

The layout is promised, as the log's format is. A field that a later release adds shows only where it is used.
Nothing comes ahead of what caused it, and no line is numbered. So a diff starts at the first thing that went
otherwise, and one more event, or a comment in the scenario, changes no other line.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from mqcore.languages import say
from mqcore.model.errors import BadInput, MqError, Refused
from mqcore.model.events import Acted, Consequence, Defined, Event, GameStarted, OptionsChanged, Undone
from mqcore.model.pack import Pack
from mqcore.model.state import State, out_of_deck
from mqcore.model.value import Value
from mqcore.notation.actions import format_action
from mqcore.notation.quoting import one_line
from mqcore.rules.sums import PathWithSums
from mqcore.scenario.comparison import changes
from mqcore.scenario.judge import judge_under
from mqcore.scenario.load import read_scenario
from mqcore.scenario.schema import Scenario
from mqcore.scenario.verdict import Checked, CheckedRefusal, Played, Skipped, Stopped, Verdict
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Log
from mqcore.text.errors import explain
from mqcore.text.verdict import VerdictWords
from mqcore.whatif import compare_events
from mqcore.whatif.deciding_each import Decided, decide_each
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
    yield from consequence_lines(verdict.opening.events)
    for step in verdict.steps:
        match step:
            case Played():
                yield from (step.line.text, *consequence_lines(step.events))
            case Skipped():
                yield from (step.line.text, "  skipped")
            case Stopped():
                yield from (step.line.text, f"  {refusal_line(step.error)}")
            case Checked() | CheckedRefusal():
                yield step.line.text if step.held else f"FAILED {step.line.text}"
                yield from [f"  chance={step.chance}"] if 0 < step.chance < 1 else ()
    yield from ending_lines(verdict.state)
    if verdict.scenario.golden:
        yield "  " + _line("undrawn", _undrawn(verdict))


def _undrawn(verdict: Verdict) -> dict[str, int]:
    """How many are left of the pack's cards in play. With all chance given, nothing else tells."""
    state, in_play = verdict.state, {*out_of_deck(verdict.opening.state), *out_of_deck(verdict.state)}
    decks = verdict.scenario.base.deck_of
    piles = {card: state.pile(decks[card]) for card in sorted(in_play) if card in decks}
    return {card: (pile.left + pile.reserve).count(card) for card, pile in piles.items()}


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
    yield from consequence_lines(events)


def refusal_line(error: MqError) -> str:
    return f"refused  [{error.rule}]" if isinstance(error, Refused) else "impossible"


def ending_lines(state: State) -> Iterator[str]:
    """Events say what should change. This is what did."""
    yield _line("end", {"waiting": state.waiting} if state.winners is None else {"winners": state.winners})
    for seat in state.seats:
        yield "  " + _line(seat, {name: PathWithSums("seat", seat, name).read(state) for name in _OF_A_SEAT})
    for monster in state.monsters:
        yield "  " + _line(monster.id, {"at": monster.at})


def consequence_lines(events: tuple[Event, ...]) -> Iterator[str]:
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


class Transcript(Value, frozen=True):
    text: str
    failures: tuple[str, ...]
    """What is wrong whatever a golden file says: a failed expectation, or a log that is cut short."""


def scenario_transcript(source: Source | Scenario) -> Transcript:
    """The ruling under the scenario's own ruleset, and under each that its expectations name."""
    scenario = source if isinstance(source, Scenario) else read_scenario(source)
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
    """Each action as today's rules decide it, from the position that the log records before it."""
    lines = [MARK, ""]
    notices: list[MqError] = []
    log = Log(source, notify=notices.append)
    log.freeze()
    try:
        for decided in decide_each(log.groups(), Overrides(pack=pack).head, keep_chance=bool(pack)):
            lines += decided_lines(decided)
    except BadInput as error:
        raise (error if error.file else error.at(log.name, 1)) from None
    end = decided.recorded.after if isinstance(decided.now, MqError) else decided.now.after
    return _transcript([*lines, *ending_lines(end)], map(explain, notices))


def decided_lines(decided: Decided) -> Iterator[str]:
    """It takes brackets to draw the same cards from another deck. Those alone change no line."""
    recorded, _, now = decided
    if isinstance(now, MqError):
        yield from (*group_lines(recorded.before, recorded.events[:1]), f"  {refusal_line(now)}")
    elif now.events[1:] == recorded.events[1:]:
        yield from group_lines(recorded.before, recorded.events)
    else:
        alike = defaultdict[object, list[Event]](list)
        for event in recorded.events[1:]:
            alike[compare_events.facts(event)].append(event)
        events = [
            (alike[compare_events.facts(event)] or [_not_given(event)]).pop(0) for event in now.events[1:]
        ]
        yield from group_lines(recorded.before, (recorded.head, *events))


def _not_given(event: Event) -> Event:
    marks = {"given": False, "given_links": 0}
    return replace(event, **{name: value for name, value in marks.items() if hasattr(event, name)})


def _transcript(lines: Iterable[str], failures: Iterable[str]) -> Transcript:
    text = "\n".join(map(one_line, lines)) + "\n"
    return Transcript(text, tuple(map(one_line, failures)))
