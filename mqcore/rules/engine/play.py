"""The scratch pad on which one group is decided. It never outlives the group."""

from collections.abc import Callable, Sequence
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.choices import About
from mqcore.model.errors import BadInput
from mqcore.model.events import ChoiceOffered, Consequence, Event, Head
from mqcore.model.rule import Rule
from mqcore.model.state import Fight, Player, State
from mqcore.model.steps import Cause, Step
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.reducers.evolve import REDUCERS
from mqcore.rules.engine.brackets import Brackets

Fields = ParamSpec("Fields")
Answer = TypeVar("Answer", bound=int | str)


class Decision(Value, frozen=True):
    """The events of one or more whole groups, and the state after them."""

    state: State
    events: tuple[Event, ...]


class Play:
    """Rules read `state`, `emit` events, which apply at once, and leave to `then` what may have to wait."""

    __slots__ = (
        "_outer_causes",
        "_too_far",
        "agenda",
        "answer",
        "brackets",
        "cause",
        "events",
        "options",
        "seq",
        "state",
        "step",
    )

    def __init__(self, state: State, seq: int, brackets: Brackets) -> None:
        """`seq` is that of the group's head. The state's own is brought up to date only by `finish`."""
        self.seq = seq
        self._too_far = seq + limits.GROUP_EVENTS
        self.state = state
        self.options = state.options
        self.brackets = brackets
        self.events: list[Consequence] = []
        self.agenda: list[Step] = []
        self.step: Step | None = None
        self.answer: int | str | None = None
        self.cause = Cause(seq)
        self._outer_causes: list[Cause] = []

    @property
    def active(self) -> Player:
        return self.state.player(self.state.turn.active)

    @property
    def fight(self) -> Fight:
        """The fight, for rules that only run while one is on."""
        if self.state.fight is None:
            raise BadInput("impossible.no-fight")
        return self.state.fight

    def emit(
        self,
        kind: Callable[Concatenate[int, Rule, Cause, Fields], Consequence],
        rule: Rule,
        /,
        *fields: Fields.args,
        **named: Fields.kwargs,
    ) -> int:
        """Record and apply one consequence of the present cause, and return its `seq`."""
        self.seq = seq = self.seq + 1
        if seq >= self._too_far:
            raise BadInput("chance.endless", limit=limits.GROUP_EVENTS)
        event = kind(seq, rule, self.cause, *fields, **named)
        self.events.append(event)
        self.state = REDUCERS[type(event)](self.state, event)
        return seq

    def finish(self, head: Head) -> Decision:
        return Decision(replace(self.state, seq=self.seq), (head, *self.events))

    def because(self, seq: int, source: str | None = None) -> Self:
        """Within `with play.because(seq):`, that event is the cause of events and steps."""
        self._outer_causes.append(self.cause)
        self.cause = Cause(seq, source)
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: Any) -> None:
        self.cause = self._outer_causes.pop()

    def then(self, *steps: Step) -> None:
        """Put these steps before all that is still to happen."""
        self.agenda[:0] = steps
        # Each step is an event to come. A chain that branches would fill memory before `emit` stopped it.
        if len(self.agenda) > limits.GROUP_EVENTS:
            raise BadInput("chance.endless", limit=limits.GROUP_EVENTS)

    def choose(self, seat: Seat, about: About, answers: Sequence[Answer]) -> Answer | None:
        """The seat's answer, or None if there is none to give or the game must wait for it.

        The step that asks is run again once the answer is in, so it must do nothing before asking.
        """
        answer, self.answer = self.answer, None
        if len(answers) < 2:
            return answers[0] if answers else None
        if answer in answers:
            return answers[answers.index(answer)]
        assert self.step is not None, "only a step can wait for a choice"
        self.emit(ChoiceOffered, self.step.rule, seat, about, tuple(answers), (self.step, *self.agenda))
        self.agenda.clear()
        return None
