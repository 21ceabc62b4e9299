"""What is asked: whose goal, how far to look, and what each seat may do on the way."""

from collections.abc import Iterable
from typing import Final, Literal, NamedTuple, get_args

from mqcore.model import actions as act
from mqcore.model import events as ev
from mqcore.model.actions import Action
from mqcore.model.choices import ANSWERING, Pick, Plea, Sharing
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import NONE, Seat
from mqcore.notation.actions import parse_seat
from mqcore.notation.conditions import parse_condition
from mqcore.notation.seats import split_seats
from mqcore.notation.words import meaning, normalise, one_of
from mqcore.rules.conditions import Condition
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.engine.verbs import FREE
from mqcore.views.state import in_sight

Goal = Literal["win", "survive"] | Condition
Until = Literal["round", "fight", "turn"]
GOALS: Final[tuple[Literal["win", "survive"], ...]] = ("win", "survive")
UNTILS: Final[tuple[Until, ...]] = get_args(Until)

DECISIVE: Final = (act.Roll, act.Resolve, act.Flee, act.End)
"""Before one of these, the other seats may step in."""
_SETTLING: Final = (ev.RoundResolved, ev.FleeRolled, ev.FleeDecided)


class Progress(NamedTuple):
    """What has happened on the way that a state no longer shows."""

    has_won: bool = False
    has_died: bool = False
    has_settled: bool = False
    """A round or a flight, where that is as far as the question looks."""
    is_over: bool = False
    """Only the choices of the present action are left."""


class Question(Value, frozen=True):
    seat: Seat
    goal: Goal
    until: Until
    allies: tuple[Seat, ...] = ()
    rivals: tuple[Seat, ...] = ()
    unplayed: tuple[str, ...] = ()
    """Cards that the goal's side does not play."""

    @property
    def playing(self) -> tuple[Seat, ...]:
        return (self.seat, *self.allies, *self.rivals)

    @property
    def needs_win(self) -> bool:
        """Whether the goal is out of reach unless the seat wins the fight."""
        if not isinstance(self.goal, Condition):
            return self.goal == "win"
        return [str(clause) for clause in self.goal.clauses] == [f"game.winners has {self.seat}"]

    def is_for(self, seat: str) -> bool:
        """Any other seat chooses as is worst for the goal."""
        return seat == self.seat or seat in self.allies

    def holds_back(self, seat: Seat, card: str) -> bool:
        return card in self.unplayed and self.is_for(seat)

    def actions(self, state: State, seat: Seat) -> list[Action]:
        """The legal actions that the seat may take in a search."""
        legal = legal_actions(state, seat)
        if seat in self.playing:
            return [
                each
                for each in legal
                if not (type(each) is act.Ask and (each.treasures or each.gold))
                and not (type(each) is act.PlayCard and self.holds_back(seat, each.card))
            ]
        choice, fight = state.choice, state.fight
        if type(choice) is Plea:
            return [act.Decline(seat)]
        if type(choice) is Pick and choice.about in ANSWERING:
            return [act.Choose(seat, NONE)]
        barred = (*FREE, act.Ask) if fight and fight.must_flee else (*FREE, act.Ask, act.Flee)
        return [action for action in legal if type(action) not in barred]

    def after(self, progress: Progress, before: State, events: Iterable[ev.Event]) -> Progress:
        has_won, has_died, has_settled, is_over = progress
        seat, stops_with_fight = self.seat, self.until != "turn"
        is_fighting = bool(before.fight and seat in before.fight.munchkins)
        for event in events:
            if type(event) is ev.FightEnded:
                has_won |= is_fighting and not is_over and event.outcome == "won"
                is_fighting, is_over = False, is_over or stops_with_fight
            elif type(event) is ev.FightLeft and event.who == seat:
                is_fighting, is_over = False, is_over or stops_with_fight
            elif isinstance(event, ev.FightStarted | ev.HelperJoined | ev.FighterChanged):
                is_fighting |= event.seat == seat
            elif type(event) is ev.MunchkinDied and event.seat == seat:
                has_died = is_over = True
            elif type(event) in _SETTLING:
                has_settled = self.until == "round"
        return Progress(has_won and self.goal == "win", has_died, has_settled, is_over)

    def answer(self, state: State, progress: Progress) -> bool | None:
        """Whether the goal is reached, or None while that is still open."""
        if progress.has_won or progress.has_died or (progress.is_over and self.goal == "win"):
            return progress.has_won
        if state.choice and type(state.choice) is not Sharing:
            return None
        fight = state.fight
        is_over = (
            progress.is_over
            or state.over
            or (progress.has_settled and not (fight and fight.must_flee))
            or (state.turn.ended and not fight and not state.choice)
        )
        if not is_over:
            return None
        return self.goal.holds(state) if isinstance(self.goal, Condition) else self.goal == "survive"


def question_of(
    state: State,
    seat: str | None,
    goal: Goal | str,
    until: Until | None,
    allies: Iterable[str],
    rivals: Iterable[str],
) -> Question:
    """With the defaults filled in. `state` may be a view, and a seat may go by its player's name."""
    own = parse_seat(seat, state) if seat else state.waiting or state.turn.active
    far = one_of(until, UNTILS) if until else "fight" if state.fight else "turn"
    friends = tuple([ally for ally in _seats(allies, state) if ally != own])
    question = Question(own, _goal(goal, state), far, friends, _seats(rivals, state))
    for each in question.playing:
        if each not in state.seats:
            raise BadInput("notation.not-playing", seat=each, seats=state.seats)
        if each in question.rivals and question.is_for(each):
            raise BadInput("solve.both-sides", seat=each)
    return question


def _goal(goal: Goal | str, state: State) -> Goal:
    if isinstance(goal, Condition):
        return goal
    if word := meaning(goal, GOALS):
        return word
    try:
        return parse_condition(goal, in_sight(state) if state.viewer else state)
    except BadInput:
        if normalise(goal).isalpha() or not goal.strip():
            raise BadInput("solve.no-such-goal", goal=goal).suggest(normalise(goal), GOALS) from None
        raise


def _seats(names: Iterable[str], state: State) -> tuple[Seat, ...]:
    names = split_seats(names) if isinstance(names, str) else names
    return tuple(dict.fromkeys(parse_seat(name, state) for name in names if name))
