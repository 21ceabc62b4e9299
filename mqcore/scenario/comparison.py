"""What a script changed, how that differs between rulesets, and which options make the difference."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Final, cast

from mqcore.model.errors import BadInput, Refused
from mqcore.model.options import Options
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import HIDDEN, PathValue
from mqcore.rules.paths import Path
from mqcore.rules.sums import PathWithSums, changed_paths
from mqcore.scenario.branches import CARED_ABOUT, without_names
from mqcore.scenario.judge import run
from mqcore.scenario.script import Line
from mqcore.scenario.verdict import (
    ACCEPTED,
    IMPOSSIBLE,
    SKIPPED,
    SURE,
    UNREACHED,
    Played,
    Skipped,
    Spread,
    Stopped,
    Verdict,
)
from mqcore.whatif.deciding_again import deciding_options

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


class Uncertain(Value, frozen=True):
    """A value that hangs on open chance."""

    spread: Spread

    @staticmethod
    def of(chances: Iterable[tuple[PathValue, Fraction]]) -> "Uncertain | PathValue":
        """In an order that makes equal spreads equal. If there is only one value, just that."""
        summed: dict[PathValue, Fraction] = defaultdict(Fraction)
        for value, chance in chances:
            summed[value] += chance
        spread = sorted(summed.items(), key=lambda pair: (-pair[1], str(pair[0])))
        return Uncertain(tuple(spread)) if len(spread) > 1 else spread[0][0]


class Disagreement(Value, frozen=True):
    """Something on which rulesets disagree, with a value for each.

    With a line alone it is an action's fate: ACCEPTED, the rule that refused it, IMPOSSIBLE or UNREACHED.
    With a path alone it is a value at the end, and with both a value that an `expect` line asks about.
    """

    line: Line | None
    path: Path | None
    values: tuple[PathValue | Uncertain, ...]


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
    return [
        Changed(path, path.read(states[0]), _unnamed(path.read(states[1]), verdict))
        for path in _told(_telling(states), [verdict])
    ]


def _told(paths: Iterable[Path], verdicts: Sequence[Verdict]) -> Iterator[Path]:
    ways = [outcome.way for verdict in verdicts for outcome in verdict.outcomes]
    unnamed, untold = set[str](), set[Path]()
    for way in ways:
        unnamed |= way.unnamed
        untold |= way.untold
    return (path for path in paths if path.subject not in unnamed and path not in untold)


def _unnamed(value: PathValue, way: Verdict) -> PathValue:
    return without_names(value, way.unnamed)


def _at_the_end(path: Path, verdict: Verdict) -> PathValue | Uncertain:
    return Uncertain.of(
        (_unnamed(path.read(outcome.way.state), outcome.way), outcome.chance) for outcome in verdict.outcomes
    )


def differences(verdicts: Sequence[Verdict]) -> list[Disagreement]:
    """In the order of the script, and then at its end. Empty if the outcome is the same."""
    asked = _along_the_way(verdicts)
    states = [outcome.way.state for verdict in verdicts for outcome in verdict.outcomes]
    paths = _told(_telling(states, whole=True), verdicts)
    if any(verdict.several for verdict in verdicts):
        # The ways to one outcome need not agree on anything else.
        paths = (path for path in paths if path.name in CARED_ABOUT[path.owner])
    said = {(row.path, row.values) for row in asked}
    ends = (Disagreement(None, path, tuple(_at_the_end(path, each) for each in verdicts)) for path in paths)
    return [*asked, *(row for row in ends if len(set(row.values)) > 1 and (row.path, row.values) not in said)]


def causes(verdicts: Sequence[Verdict]) -> list[DecidingOptions]:
    """One for each ruleset whose outcome is not the first's."""
    first, *others = verdicts
    return [_cause(first, other) for other in others if differences((first, other))]


def options_asked_about(ours: Verdict, theirs: Verdict) -> tuple[Rule, ...]:
    """The options that decide an action's fate or an `expect` line, whatever else they leave different."""
    return _cause(ours, theirs, _along_the_way).options if _along_the_way((ours, theirs)) else ()


def _cause(
    ours: Verdict, theirs: Verdict, rows: Callable[[Sequence[Verdict]], list[Disagreement]] = differences
) -> DecidingOptions:
    # A card more or less that nobody has seen decides a dispute only if nothing else differs.
    has_more = not all(map(_is_about_unknown_cards, rows((ours, theirs))))

    def goes_their_way(options: Options) -> bool:
        try:
            tried = run(theirs.scenario, theirs.ruleset, options)
        except BadInput:
            return False
        if tried.undecided:
            return False
        left = (row for row in rows((tried, theirs)) if not (has_more and _is_about_unknown_cards(row)))
        # Where our fight is over, whether theirs ends in a flight is no part of the difference.
        return all(row.path == _MUST_FLEE and not row.line and not ours.state.fight for row in left)

    return DecidingOptions(ours, theirs, *deciding_options(ours.options, theirs.options, goes_their_way))


def _is_about_unknown_cards(row: Disagreement) -> bool:
    if row.line or not row.path or row.path.name != "hand":
        return False
    hands = (value.spread if isinstance(value, Uncertain) else [(value, SURE)] for value in row.values)
    known = (
        Uncertain.of(
            (tuple(card for card in cast("tuple[str]", hand) if card != HIDDEN), chance)
            for hand, chance in own
        )
        for own in hands
    )
    return len(set(known)) == 1


def _along_the_way(verdicts: Sequence[Verdict]) -> list[Disagreement]:
    found = []
    spreads = [
        {(line, path): Uncertain.of(spread) for line, path, spread in each.spreads} for each in verdicts
    ]
    fates = [
        {line: unsure.get((line, None), fate) for line, fate in _fates(verdict)}
        for verdict, unsure in zip(verdicts, spreads, strict=True)
    ]
    reached: list[bool] = []
    for line in max(fates, key=len):
        # That a script has stopped is news once, and not again on each line after it.
        before, reached = reached, [line in by_line for by_line in fates]
        if reached != before or len({by_line[line] for by_line in fates if line in by_line}) > 1:
            found.append(Disagreement(line, None, tuple(by_line.get(line, UNREACHED) for by_line in fates)))
    readings = [
        {
            (reading.line, reading.path): unsure.get(
                (reading.line, reading.path), _unnamed(reading.value, verdict)
            )
            for reading in verdict.readings
        }
        for verdict, unsure in zip(verdicts, spreads, strict=True)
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
        elif isinstance(step, Skipped):
            yield step.line, SKIPPED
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
