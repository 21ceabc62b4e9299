"""What a script changed, how that differs between rulesets, and which options make the difference."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from mqcore.languages import Lang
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
from mqcore.text.names import mention, name_of
from mqcore.text.narrator import typed
from mqcore.text.paths import value_words
from mqcore.text.phrases import listing, phrase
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
    said = {(each.path, each.values) for each in asked}
    ends = (Disagreement(None, path, tuple(map(path.read, states))) for path in _telling(states, whole=True))
    return [*asked, *(each for each in ends if (each.path, each.values) not in said)]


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
        before, reached = reached, [line in each for each in fates]
        if reached != before or len({each[line] for each in fates if line in each}) > 1:
            found.append(Disagreement(line, None, tuple(each.get(line, UNREACHED) for each in fates)))
    readings = [{(each.line, each.path): each.value for each in verdict.readings} for verdict in verdicts]
    said = set()
    for line, path in readings[0]:
        if path != _SEQ and all((line, path) in each for each in readings):
            # `expect[weber]` and `expect[rulebook]` usually ask the same thing, one after the other.
            values = tuple(each[line, path] for each in readings)
            if (path, values) not in said:
                said.add((path, values))
                found.append(Disagreement(line, path, values))
    differing = (each for each in found if len(set(each.values)) > 1)
    return sorted(differing, key=lambda each: each.line.number if each.line else 0)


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


# In words


def difference_row(difference: Disagreement, state: State, lang: Lang) -> tuple[str, ...]:
    """What differs, and then its value under each ruleset."""
    line, path = difference.line, difference.path
    if path is None:
        assert line is not None
        label = phrase(lang, "judge.row-at-line", line=line.number, what=line.text)
        return (label, *(_fate(str(value), lang) for value in difference.values))
    label = phrase(lang, f"judge.field-{path.name}")
    if path.owner not in ("fight", "game"):
        label = phrase(lang, "judge.of", who=name_of(path.subject, state, lang), what=label)
    elif path.name == "monsters" and path.owner == "game":
        label = phrase(lang, "judge.monsters-on-map")
    label = phrase(lang, "judge.row-at-line", line=line.number, what=label) if line else label
    return (label, *(value_words(path, value, state, lang) for value in difference.values))


def cause_sentence(cause: DecidingOptions, lang: Lang) -> str:
    ours, theirs = cause.ours, cause.theirs
    if not cause.options:
        return phrase(lang, "judge.no-option", ours=ours.ruleset, theirs=theirs.ruleset)
    options = [
        phrase(
            lang,
            "judge.option",
            name=name,
            ours=ours.ruleset,
            theirs=theirs.ruleset,
            old=typed(ours.options.by_rule()[name]),
            new=typed(theirs.options.by_rule()[name]),
        )
        for name in cause.options
    ]
    key = (
        "judge.one-option"
        if len(options) == 1
        else "judge.all-options"
        if cause.together
        else "judge.any-option"
    )
    return phrase(lang, key, options=listing(options, lang, either=not cause.together))


def _fate(fate: str, lang: Lang) -> str:
    if fate in (ACCEPTED, IMPOSSIBLE, UNREACHED):
        return phrase(lang, f"judge.fate-{fate}")
    return phrase(lang, "judge.fate-refused", rule=fate)


def change_phrases(changed: Changed, state: State, lang: Lang) -> Iterator[str]:
    path, old, new = changed.path, changed.old, changed.new
    field = phrase(lang, f"judge.field-{path.name}")
    if isinstance(old, tuple) and isinstance(new, tuple):
        for key, more, less in (("judge.gains", new, old), ("judge.loses", old, new)):
            if cards := tuple((Counter(more) - Counter(less)).elements()):
                yield phrase(lang, key, field=field, cards=value_words(path, cards, state, lang))
    elif path.name == "at" and isinstance(new, str):
        yield phrase(lang, "judge.now-in", room=mention(new, state, lang))
    elif path.name == "at":
        yield phrase(lang, "judge.off-the-map")
    else:
        old, new = (value_words(path, value, state, lang) for value in (old, new))
        yield phrase(lang, "judge.changed", field=field, old=old, new=new)
