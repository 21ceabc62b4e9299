"""Plays a scenario's script through, one way."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from mqcore.game.entering import read_overruling
from mqcore.game.game import Game
from mqcore.model.actions import Action, Given
from mqcore.model.errors import BadInput, Refused
from mqcore.model.events import Event
from mqcore.model.options import Options
from mqcore.model.state import State
from mqcore.notation.actions import parse_action
from mqcore.notation.conditions import parse_condition
from mqcore.notation.words import normalise
from mqcore.rules.engine.brackets import UnusedChance
from mqcore.scenario.branches import Filled
from mqcore.scenario.position import open_game
from mqcore.scenario.schema import Scenario
from mqcore.scenario.script import KEY, Line, expects_refusal
from mqcore.scenario.verdict import (
    Checked,
    CheckedRefusal,
    Miss,
    Played,
    Reading,
    Remark,
    Skipped,
    Step,
    Stopped,
    Verdict,
)


def play_through(
    scenario: Scenario, ruleset: str, options: Options, way: Mapping[Line | None, Filled] = {}
) -> Verdict:
    """Brackets that do not suit the options are part of the result. The seed gives what `way` does not."""
    opening = open_game(scenario, ruleset, options, (way[None].given or ()) if None in way else ())
    state, steps, readings = opening.state, list[Step](), list[Reading]()
    refusal: str | None = None
    stopped = False
    for index, line in enumerate(scenario.script):
        try:
            if stopped:
                _proofread(line, state)
            elif line.kind == "comment":
                steps.append(Remark(line))
            elif line.kind == "expect":
                condition = parse_condition(line.body, state)
                paths = [clause.path for clause in condition.clauses]
                readings += (Reading(line, state.seq, path, path.read(state)) for path in paths)
                if line.applies_under(ruleset):
                    misses = (Miss(clause, clause.path.read(state)) for clause in condition.misses(state))
                    steps.append(Checked(line, state.seq, tuple(misses), Fraction(condition.holds(state))))
            elif line.kind == "refused":
                if line.applies_under(ruleset):
                    steps.append(
                        CheckedRefusal(line, refusal, Fraction(bool(refusal and line.body in ("", refusal))))
                    )
            elif line in way and way[line].given is None:
                steps.append(Skipped(line))
                refusal = None
            else:
                step, state = play_line(line, state, way.get(line))
                refusal = None
                if isinstance(step, Stopped):
                    refusal = step.error.rule.value if isinstance(step.error, Refused) else None
                    stopped = not (
                        scenario.golden or (refusal and expects_refusal(scenario.script, index, ruleset))
                    )
                    step = Stopped(line, step.action, step.error, expected=not stopped)
                steps.append(step)
        except BadInput as error:
            raise error.at(scenario.file, line.number, KEY) from None
    return Verdict(scenario, ruleset, options, opening, tuple(steps), tuple(readings), state)


def play_line(line: Line, state: State, filled: Filled | None = None) -> tuple[Played | Stopped, State]:
    """An action or a `set`, and the state after it."""
    game, open_ = Game(state), filled.open if filled else ()
    if line.kind == "set":
        try:
            setting = read_overruling(line.body, state)
            setting = replace(setting, given=filled.given) if filled else setting
            return Played(line, game.do(setting), (), open_), game.state
        except Refused as refused:
            return Stopped(line, None, refused), state
    action = _action(line.body, state)
    try:
        events, spare = _do(game, replace(action, given=filled.given) if filled else action)
        return Played(line, events, spare, open_), game.state
    except (Refused, BadInput) as error:
        return Stopped(line, action, error), state


def _do(game: Game, action: Action) -> tuple[tuple[Event, ...], Given]:
    """The events, and what the brackets give beyond this ruleset's needs, such as a helper's die."""
    try:
        return game.do(action), ()
    except UnusedChance as error:
        return game.do(replace(action, given=error.used)), error.values


def _action(text: str, state: State) -> Action:
    try:
        return parse_action(text, state)
    except BadInput:
        # A misspelt keyword would otherwise be reported as a misspelt verb. No action holds `=`.
        first = normalise(text).partition(" ")[0].partition("[")[0]
        keywords = ("expect", "set") if "=" in normalise(text) else ("expect",)
        error = BadInput("scenario.no-such-line", word=first).suggest(first, keywords)
        if error.suggestion or "=" in normalise(text):
            raise error from None
        raise


def _proofread(line: Line, state: State) -> None:
    """A typo is an error even on a line that the game never reaches."""
    if line.kind == "action":
        _action(line.body, state)
    elif line.kind == "set":
        read_overruling(line.body, state)
    elif line.kind == "expect":
        parse_condition(line.body, state)
