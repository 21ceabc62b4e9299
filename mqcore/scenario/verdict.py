"""What came of a scenario under one ruleset, line by line."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Final, Literal, NoReturn

from mqcore.model.actions import Action, Given
from mqcore.model.errors import BadInput, Doubt, MqError, Refused
from mqcore.model.events import Event
from mqcore.model.options import Options
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Drawn, Value
from mqcore.model.words import Deck, PathValue
from mqcore.reducers.groups import Moment, unfold
from mqcore.rules.conditions import Clause
from mqcore.rules.engine.chance import Kind
from mqcore.rules.engine.play import Decision
from mqcore.rules.paths import Path
from mqcore.scenario.schema import Scenario
from mqcore.scenario.script import Line

SURE: Final = Fraction(1)

ACCEPTED: Final = "accepted"
IMPOSSIBLE: Final = "impossible"
SKIPPED: Final = "skipped"
UNREACHED: Final = "unreached"
"""An action's fate is one of these, or the rule that refused it."""

Spread = tuple[tuple[PathValue, Fraction], ...]
"""Each value that something takes where chance is open, with its chance. The likeliest comes first."""


class Remark(Value, frozen=True):
    """A comment on a line of its own."""

    line: Line


class Played(Value, frozen=True):
    """An action or `set` that was carried out."""

    line: Line
    events: tuple[Event, ...]
    spare: Given = ()
    """What its brackets give for another ruleset, and this one has no use for."""
    open: Given = ()
    """The values that nobody gave, as this one way has them. Its events call them given."""


class Skipped(Value, frozen=True):
    """An action that this way has no place for: its fight is over, or its choice never opened."""

    line: Line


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
    """On this one way."""
    chance: Fraction
    """That it holds, over all the ways."""

    @property
    def held(self) -> bool:
        return self.chance == 1


class CheckedRefusal(Value, frozen=True):
    """An `expect refused`. `actual` is the rule that refused the last action, if one did."""

    line: Line
    actual: str | None
    """On this one way."""
    chance: Fraction

    @property
    def held(self) -> bool:
        return self.chance == 1


Step = Remark | Played | Skipped | Stopped | Checked | CheckedRefusal


class Reading(Value, frozen=True):
    """A value that an `expect` line asks about, whichever ruleset the line is for."""

    line: Line
    seq: int
    path: Path
    value: PathValue


class Luck(Value, frozen=True):
    """What one open die, colour, link or card has to be."""

    line: int | None
    """None before the script's first action."""
    kind: Kind
    purpose: str
    """As in a `Need`. `fight` is a whole round, whose value is the munchkins' dice less the monsters'."""
    who: str | None
    values: tuple[int | str, ...]
    """In the order of `among`."""
    among: tuple[int | str, ...]
    """All that it could be. Numbers ascend."""


class Feat(Value, frozen=True):
    """Something that people ask the chance of. It may happen on a way more than once."""

    kind: Literal["round", "flight", "power", "death", "ending"]
    seats: tuple[str, ...]
    is_success: bool
    rule: Rule
    monsters: tuple[str, ...] = ()
    """With `?` for each that open chance drew."""


class Outcome(Value, frozen=True, gc=True):
    """All the ways that end alike, in whatever a player would care about."""

    chance: Fraction
    way: "Verdict"
    """One of them."""
    routes: tuple[tuple[Luck, ...], ...] = ()
    """What brings it: all the luck of any one route. Empty if it is sure, or takes too long to tell."""


class Verdict(Value, Drawn, frozen=True, gc=True):
    """Where chance is open, its steps, events and state are those of one way to the likeliest outcome."""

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
    is_open: bool = False
    """Whether the script leaves any chance open, if only which card is drawn."""
    several: tuple[Outcome, ...] = ()
    """The outcomes, if there is more than one."""
    spreads: tuple[tuple[Line, Path | None, Spread], ...] = ()
    """Each reading that the ways do not agree on, and with no path each such action's fate."""
    unnamed: frozenset[str] = frozenset()
    """The monsters, rooms and face-down cards that this way drew by open chance. A ruling names none."""
    hangs_on: tuple[Deck, ...] = ()
    """The decks, of monsters or rooms, for which it matters which one is drawn."""
    untold: frozenset[Path] = frozenset()
    """What is left out of the outcomes, since it hangs on a deck that the file does not name."""

    feats: tuple[tuple[Feat, Fraction], ...] = ()
    """With the chance that each happens at all. Ways to one outcome can differ in these."""

    _in_repr = ("passed", "ruleset", "state", "events")

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """The likeliest first. Their chances add up to 1."""
        return self.several or (Outcome(SURE, self),)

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
    _verdict: Verdict
    """Only to be drawn: the drawing says that there is no ruling, and how to mend the scenario."""
    passed: bool = False

    _in_repr = ("passed", "ruleset", "undecided")

    def _repr_html_(self) -> str:
        return self._verdict._repr_html_()

    @property
    def state(self) -> NoReturn:
        raise MqError("judge.undecided", cause=self.undecided[0])

    events = state
