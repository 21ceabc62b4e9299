"""The scratch pad on which one group is decided. It never outlives the group."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Final, Self, TypeVar, TypeVarTuple

from msgspec import Struct
from msgspec.structs import replace

from mqcore.model import events as ev
from mqcore.model import limits
from mqcore.model.cards import OCCASIONS
from mqcore.model.choices import About
from mqcore.model.errors import BadInput
from mqcore.model.events import ChoiceOffered, Consequence, Event, Head
from mqcore.model.options import Options
from mqcore.model.rule import Rule
from mqcore.model.state import Fight, Player, State
from mqcore.model.steps import Befall, Cause, Otherwise, Step
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.reducers.evolve import REDUCERS
from mqcore.reducers.parts import Reducer
from mqcore.rules.engine.chance import Chance

Fields = TypeVarTuple("Fields")
Deed = TypeVar("Deed")
Answer = TypeVar("Answer", bound=int | str)


class Decision(Value, frozen=True):
    """The events of one or more whole groups, and the state after them."""

    state: State
    events: tuple[Event, ...]


class TooLong(BadInput):
    """The group has more events than a log can hold."""


_REDUCERS: Final[Mapping[Any, Reducer[Any]]] = REDUCERS
_IDLE: Final = (
    ev.NothingHappened, ev.ChoiceOffered, ev.ChoiceClosed, ev.ConditionChecked,
    ev.DieRolled, ev.DeckReshuffled, ev.LoopEnded,
)  # fmt: skip
"""Events that do not count as a change, for an effect's `else`."""


class Play(Struct, gc=False):
    """Rules read `state`, `emit` events, which apply at once, and leave to `then` what may have to wait."""

    state: State
    """Its own `seq` is brought up to date only by `finish`."""
    options: Options
    chance: Chance
    head: int
    seq: int
    cause: Cause
    patience: int
    """Past this event, no further effect happens."""
    too_far: int
    events: list[Consequence] = []
    agenda: list[Step] = []
    outer_causes: list[Cause] = []
    due: tuple[Step, ...] = ()
    """The triggers that the present step has set off, in order. They come before the agenda."""
    entered: tuple[str, ...] = ()
    ruled: Collection[str] = ()
    step: Step | None = None
    answer: int | str | None = None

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
        kind: Callable[[int, Rule, Cause, *Fields], Consequence],
        rule: Rule,
        *fields: *Fields,
    ) -> int:
        """Record and apply one consequence of the present cause, and return its `seq`."""
        self.seq = seq = self.seq + 1
        if seq >= self.too_far:
            raise TooLong("chance.endless", limit=limits.GROUP_EVENTS)
        event = kind(seq, rule, self.cause, *fields)
        self.events.append(event)
        self.state = _REDUCERS[kind](self.state, event)
        return seq

    def finish(self, head: Head) -> Decision:
        return Decision(replace(self.state, seq=self.seq), (head, *self.events))

    def because(self, seq: int, source: str | None = None) -> Self:
        """Within `with play.because(seq):`, that event is the cause of events and steps."""
        self.outer_causes.append(self.cause)
        self.cause = Cause(seq, source)
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.cause = self.outer_causes.pop()

    def then(self, *steps: Step) -> None:
        """Put these steps before all that is still to happen."""
        self.agenda[:0] = steps
        # Each step is an event to come. A chain that branches would fill memory before `emit` stopped it.
        if len(self.agenda) > limits.GROUP_EVENTS:
            if self.patience == self.too_far:
                raise TooLong("chance.endless", limit=limits.GROUP_EVENTS)
            self.patience = 0

    def pending(self, seat: str | None = None) -> Befall | None:
        """The misfortune or die whose moment it is, unless that is another seat's."""
        step = next((step for step in self.agenda if type(step) is Befall and step.on not in OCCASIONS), None)
        return step if step and seat in (None, step.seat) else None

    def amend(self, step: Step, **changes: object) -> None:
        """Change a step that is still to happen."""
        self.agenda[self.agenda.index(step)] = replace(step, **changes)

    def changed_since(self, seq: int) -> bool:
        """Whether an event of this group, after that one, has changed the game."""
        return any(not isinstance(event, _IDLE) for event in self.events[max(0, seq - self.head) :])

    def told(self) -> str | None:
        """The answer, where it may have named an unknown card and so be none of those on offer."""
        answer, self.answer = self.answer, None
        return None if answer is None else str(answer)

    def choose(
        self, seat: Seat, about: About, answers: Sequence[Answer], secret: bool = False
    ) -> Answer | None:
        """The seat's answer, or None if there is none to give or the game must wait for it.

        The step that asks is run again once the answer is in, so it must do nothing before asking,
        unless it first makes `step` say what is left to do. A secret choice is asked even with one answer.
        """
        answer, self.answer = self.answer, None
        if len(answers) < 2 - secret:
            return answers[0] if answers else None
        if answer in answers:
            return answers[answers.index(answer)]
        self.offer(seat, about, answers, secret)
        return None

    def offer(self, seat: Seat, about: About, answers: Sequence[int | str], secret: bool) -> None:
        assert self.step is not None, "only a step can wait for a choice"
        # The next group will not see this one's events, so an `else` that they have ruled out goes now.
        left = [
            each for each in self.agenda if not (type(each) is Otherwise and self.changed_since(each.since))
        ]
        self.emit(
            ChoiceOffered, self.step.rule, seat, about, tuple(answers), (self.step, *self.due, *left), secret
        )
        self.agenda.clear()
        self.due = ()


def within_limits(
    decide: Callable[[State, Deed, Chance, int], Decision], state: State, deed: Deed, chance: Chance
) -> Decision:
    """Rule cards.loop: a group that is too long is decided again, with its effects cut off much sooner.

    The last argument of `decide` is the number of events after which no further effect happens.
    """
    try:
        chance.begin()
        decision = decide(state, deed, chance, limits.GROUP_EVENTS)
    except TooLong:
        chance.begin()
        decision = decide(state, deed, chance, limits.LOOP_EVENTS)
    chance.check_used()
    return decision


def open_play(state: State, seq: int, chance: Chance, patience: int) -> Play:
    """For the group whose head is the event `seq`."""
    return Play(state, state.options, chance, seq, seq, Cause(seq), seq + patience, seq + limits.GROUP_EVENTS)
