"""What came of a scenario under one ruleset, line by line."""

from collections.abc import Iterator
from typing import NoReturn

from mqcore.model.actions import Action, Given
from mqcore.model.errors import BadInput, Doubt, MqError, Refused
from mqcore.model.events import Event
from mqcore.model.options import Options
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import PathValue
from mqcore.reducers.groups import Moment, unfold
from mqcore.rules.conditions import Clause
from mqcore.rules.engine.play import Decision
from mqcore.rules.paths import Path
from mqcore.scenario.schema import Scenario
from mqcore.scenario.script import Line


class Remark(Value, frozen=True):
    """A comment on a line of its own."""

    line: Line


class Played(Value, frozen=True):
    """An action or `set` that was carried out."""

    line: Line
    events: tuple[Event, ...]
    spare: Given = ()
    """What its brackets give for another ruleset, and this one has no use for."""


class Stopped(Value, frozen=True, gc=True):
    """An action or `set` that was refused, or whose brackets give what only another ruleset could bring."""

    line: Line
    action: Action | None
    """None for a `set`."""
    error: Refused | BadInput
    expected: bool = False
    """Whether the next line expects a refusal. If not, the script ends here."""


class Miss(Value, frozen=True):
    """A clause that does not hold."""

    clause: Clause
    actual: PathValue


class Checked(Value, frozen=True):
    """An `expect CONDITION`, tried after the event `seq`."""

    line: Line
    seq: int
    misses: tuple[Miss, ...]

    @property
    def held(self) -> bool:
        return not self.misses


class CheckedRefusal(Value, frozen=True):
    """An `expect refused`. `actual` is the rule that refused the last action, if one did."""

    line: Line
    actual: str | None

    @property
    def held(self) -> bool:
        return self.actual is not None and self.line.body in ("", self.actual)


Step = Remark | Played | Stopped | Checked | CheckedRefusal


class Reading(Value, frozen=True):
    """A value that an `expect` line asks about, whichever ruleset the line is for."""

    line: Line
    seq: int
    path: Path
    value: PathValue


class Verdict(Value, frozen=True, gc=True):
    scenario: Scenario
    ruleset: str
    options: Options
    opening: Decision
    """The log's first group: the position, and whatever was due there."""
    steps: tuple[Step, ...]
    """One for each line that was reached, but for the expectations of other rulesets."""
    readings: tuple[Reading, ...]
    state: State
    """Where the script ended."""
    undecided: tuple[Doubt, ...] = ()
    """Why none of this is a ruling, if it is not."""

    @property
    def checks(self) -> tuple[Checked | CheckedRefusal, ...]:
        return tuple(step for step in self.steps if isinstance(step, Checked | CheckedRefusal))

    @property
    def stop(self) -> Stopped | None:
        """The line that ended the script early."""
        last = self.steps[-1] if self.steps else None
        return last if isinstance(last, Stopped) and not last.expected else None

    @property
    def passed(self) -> bool:
        return not self.undecided and self.stop is None and all(check.held for check in self.checks)

    @property
    def events(self) -> tuple[Event, ...]:
        """The whole log."""
        played = (event for step in self.steps if isinstance(step, Played) for event in step.events)
        return (*self.opening.events, *played)

    def moments(self) -> Iterator[Moment]:
        """Each event with the state after it."""
        return unfold(None, self.events)


class NoRuling(Value, frozen=True, gc=True):
    """What a program gets in place of a verdict that it could take for an answer."""

    ruleset: str
    undecided: tuple[Doubt, ...]
    passed: bool = False

    @property
    def state(self) -> NoReturn:
        raise MqError("judge.undecided", cause=self.undecided[0])

    events = state
