"""What a script changed, how that differs between rulesets, and which options make the difference."""

from collections.abc import Iterator, Sequence
from typing import Final

from mqcore.model.errors import BadInput, Refused
from mqcore.model.options import Options
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import PathValue
from mqcore.rules.paths import Path
from mqcore.rules.sums import PathWithSums, changed_paths
from mqcore.scenario.judge import run
from mqcore.scenario.script import Line
from mqcore.scenario.verdict import Played, Stopped, Verdict
from mqcore.whatif.deciding_again import deciding_options

ACCEPTED: Final = "accepted"
IMPOSSIBLE: Final = "impossible"
UNREACHED: Final = "unreached"
_SEQ: Final = PathWithSums("game", "game", "seq")
_MUST_FLEE: Final = PathWithSums("fight", "fight", "must-flee")
_TOLD: Final = (
    "level", "health", "gold", "moves", "at", "marker",
    "hand", "table", "spares", "belt", "own-tags", "floor",
)  # fmt: skip
"""The fields that an outcome is told in. The rest follow from them, or from what the game waits for."""


class Changed(Value, frozen=True):
    path: Path
    old: PathValue
    new: PathValue


class Disagreement(Value, frozen=True):
    """Something on which rulesets disagree, with a value for each.

    With a line alone it is an action's fate: ACCEPTED, the rule that refused it, IMPOSSIBLE or UNREACHED.
    With a path alone it is a value at the end, and with both a value that an `expect` line asks about.
    """

    line: Line | None
    path: Path | None
    values: tuple[PathValue, ...]


class DecidingOptions(Value, frozen=True):
    """The options that turn one ruleset's outcome into another's."""

    ours: Verdict
    theirs: Verdict
    options: tuple[Rule, ...]
    """Empty if no option does: the script expects a refusal under only one of the two."""
    together: bool
    """Whether it takes all of them, rather than any one."""


def changes(verdict: Verdict) -> list[Changed]:
    """From the position to the script's end."""
    states = verdict.opening.state, verdict.state
    return [Changed(path, *(path.read(state) for state in states)) for path in _telling(states)]


def differences(verdicts: Sequence[Verdict]) -> list[Disagreement]:
    """In the order of the script, and then at its end. Empty if the outcome is the same."""
    asked = _along_the_way(verdicts)
    states = [verdict.state for verdict in verdicts]
    said = {(row.path, row.values) for row in asked}
    ends = (Disagreement(None, path, tuple(map(path.read, states))) for path in _telling(states, whole=True))
    return [*asked, *(row for row in ends if (row.path, row.values) not in said)]


def causes(verdicts: Sequence[Verdict]) -> list[DecidingOptions]:
    """One for each ruleset whose outcome is not the first's."""
    first, *others = verdicts
    return [_cause(first, other) for other in others if differences((first, other))]


def _cause(ours: Verdict, theirs: Verdict) -> DecidingOptions:
    def goes_their_way(options: Options) -> bool:
        try:
            left = differences((run(theirs.scenario, theirs.ruleset, options), theirs))
        except BadInput:
            return False
        # Where our fight is over, whether theirs ends in a flight is no part of the difference.
        return all(row.path == _MUST_FLEE and not row.line and not ours.state.fight for row in left)

    return DecidingOptions(ours, theirs, *deciding_options(ours.options, theirs.options, goes_their_way))


def _along_the_way(verdicts: Sequence[Verdict]) -> list[Disagreement]:
    found = []
    fates = [dict(_fates(verdict)) for verdict in verdicts]
    reached: list[bool] = []
    for line in max(fates, key=len):
        # That a script has stopped is news once, and not again on each line after it.
        before, reached = reached, [line in by_line for by_line in fates]
        if reached != before or len({by_line[line] for by_line in fates if line in by_line}) > 1:
            found.append(Disagreement(line, None, tuple(by_line.get(line, UNREACHED) for by_line in fates)))
    readings = [
        {(reading.line, reading.path): reading.value for reading in verdict.readings} for verdict in verdicts
    ]
    said = set()
    for line, path in readings[0]:
        if path != _SEQ and all((line, path) in values_read for values_read in readings):
            # `expect[weber]` and `expect[rulebook]` usually ask the same thing, one after the other.
            values = tuple(values_read[line, path] for values_read in readings)
            if (path, values) not in said:
                said.add((path, values))
                found.append(Disagreement(line, path, values))
    differing = (row for row in found if len(set(row.values)) > 1)
    return sorted(differing, key=lambda row: row.line.number if row.line else 0)


def _fates(verdict: Verdict) -> Iterator[tuple[Line, str]]:
    for step in verdict.steps:
        if isinstance(step, Played):
            yield step.line, ACCEPTED
        elif isinstance(step, Stopped):
            yield step.line, step.error.rule.value if isinstance(step.error, Refused) else IMPOSSIBLE


def _telling(states: Sequence[State], whole: bool = False) -> Iterator[Path]:
    """The paths on which the states differ, less those that others imply. `whole` adds the game's own."""
    same_turn = len({state.turn.number for state in states}) == 1
    flight = [_MUST_FLEE] if len({_MUST_FLEE.read(state) for state in states}) > 1 else []
    for path in (*changed_paths(*states), *flight):
        if path.owner in ("game", "fight"):
            told = whole and (
                path.name in ("active", "waiting", "over", "winners", "on") or _fighting(path, states)
            )
        elif path.name == "moves":
            told = same_turn
        else:
            # A monster's base and strength, and a room's links, are news only if it was there all along.
            told = path.name in _TOLD or (path.owner != "seat" and None not in map(path.read, states))
        if told:
            yield path


def _fighting(path: Path, states: Sequence[State]) -> bool:
    return path.owner == "fight" and all(state.fight for state in states)
