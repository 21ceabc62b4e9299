"""A review: of a whole game, with its chances and costliest choices, or of the actions at one moment."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, pairwise, product
from typing import Final, Literal

from msgspec.structs import replace

from mqcore.analysis.review.chances import Chances, chances
from mqcore.analysis.review.differences import ExactOdds, Figure, exact_odds, figure, is_fighting
from mqcore.analysis.review.mistakes import Habit, Mistake, faults_in
from mqcore.analysis.review.rollouts import Rollouts, Trial, advice, gains, mean_chance
from mqcore.analysis.review.suspects import is_real
from mqcore.game.arguments import LogOrGame, check_playing, history_of
from mqcore.game.game import Game
from mqcore.history.result import Result, last_round, result_of
from mqcore.model.actions import Action, StoredAction
from mqcore.model.errors import BadInput
from mqcore.model.events import Acted, TurnEnded
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.reducers.evolve import fold
from mqcore.reducers.groups import Group
from mqcore.rules.engine.decide import objection
from mqcore.rules.engine.legal import legal_actions
from mqcore.storage.history import History
from mqcore.views.sample import check_all_known
from mqcore.views.state import Viewer, view

_TURNING_POINTS: Final = 5
_LEAST_SWING: Final = 0.05

WhyNot = Literal["secret", "not-asked", "no-choices"]


class Outlook(Value, frozen=True):
    """As a turn ends, or as the log does."""

    seq: int
    turn: int
    chances: Chances


class TurningPoint(Value, frozen=True):
    seq: int
    """Where the turn ends."""
    turn: int
    seat: Seat
    change: float
    """In the seat's chance, over the turn."""
    choice: float
    """The part of it that is the seat's own mistakes and habit, so never above 0."""
    luck: float
    """The rest: the dice, the cards, and what the others did."""
    chance: float
    """As the turn ends."""


class Review(Value, frozen=True):
    chances: tuple[Outlook, ...]
    turning_points: tuple[TurningPoint, ...]
    """In the order of the game."""
    mistakes: tuple[Mistake, ...]
    """The costliest first."""
    habits: tuple[Habit, ...]
    seats: tuple[Seat, ...]
    """Those whose choices were judged."""
    state: State
    """At the end of the log, as the viewer sees it."""
    unjudged: Mapping[Seat, WhyNot]
    """The other seats. That they have no mistakes here says nothing of their play."""
    result: Result

    _in_repr = ("result", "mistakes", "habits", "turning_points", "unjudged")


def review(
    log: LogOrGame,
    *,
    seat: Seat | None = None,
    viewer: Viewer | None = None,
    on_progress: Callable[[float], None] | None = None,
) -> Review:
    """With `seat`, only its choices are judged. With `viewer`, nothing rests on what that one may not know.

    `on_progress` is told the part that is done, from 0 to 1. The trials run on every core, and the result
    does not depend on how many there are.
    """
    groups = standing_groups(history_of(log, viewer))
    turns, choices = turn_ends(groups), choices_in(groups)
    only = judged_seat(turns[-1], seat, viewer)
    asked = [playing for playing in turns[-1].seats if only in (None, playing)]
    seats = tuple([playing for playing in asked if _has_chosen(playing, choices)])
    unjudged: dict[Seat, WhyNot] = {
        other: "no-choices" if other in asked else "secret" if viewer else "not-asked"
        for other in turns[-1].seats
        if other not in seats
    }
    seen = [view(state, viewer) if viewer else state for state in (groups[0].after, *turns)]
    outlooks = [Outlook(state.seq, state.turn.number, _rounded(chances(state))) for state in seen]
    faults = faults_in(choices, seats, on_progress or (lambda done: None))
    mistakes = sorted(faults.mistakes, key=lambda mistake: (-mistake.loss, mistake.seq))
    habits = tuple(faults.habits)
    points = _turning_points(outlooks, mistakes, habits, asked)
    result = result_of(seen[-1], last_round(groups))
    return Review(tuple(outlooks[1:]), points, tuple(mistakes), habits, seats, seen[-1], unjudged, result)


def _has_chosen(seat: Seat, choices: Sequence[tuple[State, StoredAction]]) -> bool:
    """An action that the rules no longer allow cannot be tried."""
    return any(action.seat == seat and not objection(state, action) for state, action in choices)


def _turning_points(
    outlooks: Sequence[Outlook], mistakes: Sequence[Mistake], habits: Sequence[Habit], seats: Sequence[Seat]
) -> tuple[TurningPoint, ...]:
    points = []
    for before, after in pairwise(outlooks) if seats else ():
        point = max([_swing(before, after, seat, mistakes, habits) for seat in seats], key=_size)
        if _size(point) >= _LEAST_SWING:
            points.append(point)
    greatest = sorted(points, key=_size, reverse=True)[:_TURNING_POINTS]
    return tuple(sorted(greatest, key=lambda point: point.seq))


def _swing(
    before: Outlook, after: Outlook, seat: Seat, mistakes: Sequence[Mistake], habits: Sequence[Habit]
) -> TurningPoint:
    losses = [mistake.loss for mistake in mistakes if (mistake.seat, mistake.turn) == (seat, after.turn)]
    losses += [habit.loss_in(after.turn) for habit in habits if habit.seat == seat]
    change, choice = round(after.chances[seat] - before.chances[seat], 4), round(0.0 - sum(losses), 4)
    luck = round(change - choice, 4)
    return TurningPoint(after.seq, after.turn, seat, change, choice, luck, after.chances[seat])


def _size(point: TurningPoint) -> float:
    """A win that was there for the taking counts, though leaving it changed nothing."""
    return max(abs(point.change), -point.choice)


def _rounded(chances: Chances) -> Chances:
    return {seat: round(chance, 4) for seat, chance in chances.items()}


def standing_groups(history: History) -> list[Group]:
    """From the setup on, without what an undo took back."""
    groups = list(history.groups())
    for group in groups:
        check_all_known(group.after)
    return [group for group in groups if group.taken_back is None]


def turn_ends(groups: Sequence[Group]) -> list[State]:
    """Each turn as it ends, or as the game does."""
    turns: dict[int, State] = {}
    for group in groups:
        for count, event in enumerate(group.events, 1):
            if type(event) is TurnEnded:
                ended = fold(group.events[:count], group.before)
                turns[ended.turn.number] = ended
    turns[groups[-1].after.turn.number] = groups[-1].after
    return list(turns.values())


def choices_in(groups: Iterable[Group]) -> list[tuple[State, StoredAction]]:
    """Each action, after the state in which it was chosen. Its brackets are no part of the choice."""
    return [
        (group.before, replace(group.head.action, given=()))
        for group in groups
        if group.before and type(group.head) is Acted
    ]


def judged_seat(state: State, seat: Seat | None, viewer: Viewer | None) -> Viewer | None:
    """A better action may name a card in the hand, so a viewer is shown no choices but their own."""
    check_playing(state, seat, viewer)
    if viewer and state.is_scenario:
        raise BadInput("review.scenario-secrets")
    if seat and viewer and seat != viewer:
        raise BadInput("review.not-theirs", seat=seat)
    return seat or viewer


_ALL_TRIALS: Final = 720
_FEWEST_TRIALS: Final = 8
_MOST_TRIALS: Final = 90
_EFFORT: Final = 0.25
_RISKIER: Final = Fraction(1, 20)
"""A smaller added risk of death may well be worth a card."""


class Rated(Value, frozen=True):
    action: Action
    chance: float
    loss: float
    """Against the highest chance."""
    margin: float
    """Twice the loss's standard error. A smaller loss may be the luck of the trials."""
    group: int
    """From 1, the best. The trials cannot put the actions of one group in a sure order."""
    death: Figure | None
    fight: Figure | None
    """The risk of death and the chance of winning the fight, for a seat that is in one."""
    riskier: bool = False
    """Its group is set below the one before only for a greater risk of death, with no better odds."""


class Ranking(Value, frozen=True):
    seat: Seat | None
    """None if the game is over."""
    actions: tuple[Rated, ...]
    """By group, and within one by the risk of death and then the fight's odds."""
    hint: Action | None
    """The expert's action, or None if it would pass."""
    state: State
    """As the seat sees it."""


def rank(
    log: LogOrGame,
    at: int,
    *,
    seat: Seat | None = None,
    viewer: Viewer | None = None,
    on_progress: Callable[[float], None] = lambda done: None,
) -> Ranking:
    """After the last whole action at or before event `at`. The seat is by default the one waited on."""
    state = Game.load(history_of(log, viewer), at).state
    check_all_known(state)
    chooser = judged_seat(state, seat, viewer) or state.waiting
    if chooser == "public":
        raise BadInput("review.no-public-moves")
    if chooser is None or not (legal := legal_actions(state, chooser)):
        return Ranking(chooser, (), None, view(state, chooser or "public"))
    hint = advice(state, legal)
    actions = list(dict.fromkeys([hint, *legal] if hint else legal))
    rollouts = Rollouts(state, chooser, whole_turn=not (state.fight or state.choice))
    count = min(max(_ALL_TRIALS // len(actions), _FEWEST_TRIALS), _MOST_TRIALS)
    rated = _rated(rollouts.view, chooser, rollouts.trials(actions, count, on_progress))
    return Ranking(chooser, rated, hint, rollouts.view)


def _rated(seen: State, seat: Seat, trials: Mapping[Action, Sequence[Trial]]) -> tuple[Rated, ...]:
    chances = {action: mean_chance(own) for action, own in trials.items()}
    actions = sorted(trials, key=lambda action: -chances[action])
    odds = exact_odds(seen, seat, actions, _EFFORT)
    death, fight = (
        {action: figure(what, seat, trials[action], odds.get((what, action))) for action in actions}
        if is_fighting(seen, seat)
        else {}
        for what in ("death", "fight")
    )

    def is_over(action: Action, other: Action, leader: Action) -> bool:
        """Whether it may stand in a better group than the other."""
        loss, plain = gains(trials[action], trials[other])
        if death and death[action].value > death[other].value:
            # A death heals and deals new cards, so even the second opinion may be in favour of one.
            return is_real(loss, None)
        # A chain of near neighbours must not tie the leader to what is far worse.
        return is_real(loss, plain) or is_real(gains(trials[leader], trials[other])[0], None)

    best, group, first, rated = actions[0], 1, 0, []
    for place, action in enumerate(actions):
        pairs = product(actions[first:place][::-1], actions[place:])
        if place and all(is_over(above, below, actions[first]) for above, below in pairs):
            group, first = group + 1, place
        loss = round(chances[best] - chances[action], 4)
        margin = round(2 * gains(trials[best], trials[action])[0].error, 4)
        rated.append(
            Rated(action, chances[action], loss, margin, group, death.get(action), fight.get(action))
        )
    return _by_risk(rated, odds)


def _by_risk(rated: Sequence[Rated], odds: ExactOdds) -> tuple[Rated, ...]:
    """The exact odds can tell apart what the trials cannot, so a needless risk gets a group of its own."""
    solved = [one for one in rated if ("death", one.action) in odds and ("fight", one.action) in odds]

    def is_riskier(one: Rated) -> bool:
        return one in solved and any(
            odds["death", one.action] - odds["death", other.action] >= _RISKIER
            and odds["fight", one.action] <= odds["fight", other.action]
            for other in solved
            if other.group == one.group
        )

    def standing(one: Rated) -> tuple[float, ...]:
        risk = (one.death.value, -one.fight.value) if one.death and one.fight else ()
        return (one.group, one.riskier, *risk, ("death", one.action) not in odds)

    marked = sorted([replace(one, riskier=is_riskier(one)) for one in rated], key=standing)
    groups = groupby(marked, lambda one: (one.group, one.riskier))
    return tuple([replace(one, group=number) for number, (_, group) in enumerate(groups, 1) for one in group])
