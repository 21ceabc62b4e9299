"""Which choices were clearly worse than another, on what their seat knew."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Final, NamedTuple, cast

from mqcore.analysis.review.differences import Difference, differences
from mqcore.analysis.review.rollouts import (
    Gain,
    Rollouts,
    advice,
    gains,
    mean_chance,
    shapes_the_turn,
    standard_error,
)
from mqcore.bots.sensible.plays import Aimed, aimed, source_of
from mqcore.model.actions import Action, Ask, Drop, Give, Resolve, Roll, StoredAction
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import ENTRANCE, TOP_LEVEL, Seat
from mqcore.rules.engine.decide import objection
from mqcore.rules.engine.legal import legal_actions

Rounds = tuple[tuple[int, int], ...]
"""How many of a seat's doubtful choices go on to each further round, and how often each is then tried."""

_FIRST_TRIALS: Final = 2
_LATER_ROUNDS: Final[Rounds] = ((16, 12), (6, 60))
_HABIT_ROUNDS: Final[Rounds] = ((10, 10), (3, 40))
LATER_TRIALS: Final = sum(kept * trials for kept, trials in _LATER_ROUNDS + _HABIT_ROUNDS)
_LEAST_LOSS: Final = 0.002
_GRAVE: Final = 0.05
"""A smaller loss may be the model's own error, unless the seat did something that plainly harmed it."""
_ROUTINE: Final = (Roll, Resolve, Give, Drop)
"""These only get on with the game, at worst where the expert saw a trick."""
_HABIT: Final = 5
"""A seat that spends its Move unlike the expert this often has a style of its own, and is told so once."""
_MISSED_WIN: Final = 0.2
"""Such a choice is still a mistake by itself if it plainly costs so much, which only missing a win can."""
_EFFORT: Final = 0.1
"""For the exact odds of each mistake in a fight."""


class Mistake(Value, frozen=True):
    seq: int
    """Of the event that records the action."""
    turn: int
    seat: Seat
    played: StoredAction
    better: StoredAction
    loss: float
    """The chance of winning that it gave up."""
    played_chance: float
    better_chance: float
    """Of winning the game, after each of the two actions."""
    differences: tuple[Difference, ...]


class Habit(Value, frozen=True):
    """Of spending Move, or leaving it, less well than the expert."""

    seat: Seat
    turns: tuple[int, ...]
    """One for each time."""
    loss: float
    """On average, or 0 if the trials cannot tell it from that."""
    worst: Mistake | None = None
    """The costliest time, if any one of them is sure."""

    def loss_in(self, turn: int) -> float:
        usual = self.loss * self.turns.count(turn)
        return usual - self.loss + self.worst.loss if self.worst and self.worst.turn == turn else usual


class Faults(NamedTuple):
    """One seat's."""

    mistakes: list[Mistake]
    habit: Habit | None


class Suspect:
    """A choice that the expert would not have made, and the trials of it so far."""

    def __init__(self, state: State, played: StoredAction, others: Sequence[Action]) -> None:
        self.state, self.played, self._others = state, played, others
        self._rollouts = Rollouts(state, played.seat, whole_turn=shapes_the_turn(played))
        # A win that comes in one trial of three is easily missed.
        me = state.player(played.seat)
        is_at_stake = me.level == TOP_LEVEL and me.at in _by_the_door(state)
        self.weigh(_FIRST_TRIALS * (4 if is_at_stake else 1))
        self.first_loss = self.loss.mean

    def weigh(self, count: int) -> None:
        self._trials = trials = self._rollouts.trials([self.played, *self._others], count)
        found = {other: gains(trials[other], trials[self.played]) for other in self._others}
        self._others = sorted(self._others, key=lambda other: -found[other][0].mean)[:2]
        self.loss, self.plain = found[self._others[0]]

    def is_sure(self, errors: int) -> bool:
        """Whether it is a mistake, with so many standard errors to spare. Below 0, whether it may yet be."""
        return is_real(self.loss, None if type(self.played) in _ROUTINE else self.plain, errors)

    def as_mistake(self) -> Mistake:
        state, played, better = self.state, self.played, cast(StoredAction, self._others[0])
        lower, higher = mean_chance(self._trials[played]), mean_chance(self._trials[better])
        why = differences(self._rollouts.view, played, better, self._trials, _EFFORT)
        loss = round(higher - lower, 4)
        return Mistake(
            state.seq + 1, state.turn.number, played.seat, played, better, loss, lower, higher, why
        )


def is_real(loss: Gain, plain: Gain | None, errors: int = 2) -> bool:
    """Whether a loss is neither luck nor the model's error. A small one needs the second opinion too."""

    def exceeds(gain: Gain, least: float) -> bool:
        spare = gain.mean - errors * gain.error
        return spare > 0 and max(spare, gain.mean) > least

    return exceeds(loss, _LEAST_LOSS if plain and exceeds(plain, _LEAST_LOSS) else _GRAVE)


def _by_the_door(state: State) -> set[str]:
    near = {ENTRANCE, *state.dungeon.adjacent(ENTRANCE).values()}
    return near.union(*[state.dungeon.adjacent(room).values() for room in near])


def suspect_of(state: State, played: StoredAction) -> Suspect | None:
    """None if the expert agrees with the action, or the rules no longer allow it."""
    others = [] if objection(state, played) else _alternatives(state, played)
    return Suspect(state, played, others) if others else None


def _alternatives(state: State, played: Action) -> list[Action]:
    legal = legal_actions(state, played.seat)
    if len(legal) < 2 or (best := advice(state, legal)) == played:
        return []
    plays = aimed(legal)
    if isinstance(played, Aimed):
        # Out of turn the expert may well pass, which is no action. A play on oneself can be aimed better.
        own = [play for play in plays if source_of(play) == source_of(played) and played.target is None]
        others = [*own, best]
    elif type(played) is Ask and type(best) is Ask and played.helper == best.helper:
        return []  # There is no telling what a helper would have settled for.
    else:
        # The expert's own next action may be a card that could as well be played afterwards.
        plain = advice(state, [action for action in legal if action not in plays]) if best in plays else None
        others = [best if plain in (None, played) else plain]
    return [other for other in dict.fromkeys(others) if other and other != played]


def faults_among(suspects: Sequence[Suspect], on_trials: Callable[[int], None]) -> Faults:
    """One seat's suspects are tried more often, and the mildest dropped, until those left are sure."""
    habitual = [suspect for suspect in suspects if shapes_the_turn(suspect.played)]
    habitual = habitual if len(habitual) >= _HABIT else []
    singles = [suspect for suspect in suspects if suspect not in habitual]
    sure = [suspect for suspect in _sifted(singles, _LATER_ROUNDS, on_trials) if suspect.is_sure(2)]
    worst = [suspect for suspect in _sifted(habitual, _HABIT_ROUNDS, on_trials) if suspect.is_sure(2)]
    sure += [suspect for suspect in worst if suspect.plain.mean >= _MISSED_WIN]
    return Faults(
        [suspect.as_mistake() for suspect in sure],
        _habit(
            [suspect for suspect in habitual if suspect not in sure],
            [suspect for suspect in worst if suspect not in sure],
        ),
    )


def _sifted(suspects: list[Suspect], rounds: Rounds, on_trials: Callable[[int], None]) -> list[Suspect]:
    """The costliest first."""
    for kept, trials in rounds:
        suspects = sorted([suspect for suspect in suspects if suspect.is_sure(-1)], key=_gravity)[:kept]
        for suspect in suspects:
            suspect.weigh(trials)
            on_trials(trials)
    return sorted(suspects, key=_gravity)


def _gravity(suspect: Suspect) -> float:
    return -suspect.loss.mean


def _habit(suspects: Sequence[Suspect], worst: Sequence[Suspect]) -> Habit | None:
    """It goes by the first looks, since only those that looked worst were tried again."""
    losses = [suspect.first_loss for suspect in suspects]
    is_sure = len(losses) >= _HABIT and fmean(losses) > max(2 * standard_error(losses), _LEAST_LOSS)
    if not (is_sure or worst):
        return None
    turns = tuple([suspect.state.turn.number for suspect in suspects])
    loss = round(fmean(losses), 4) if is_sure else 0.0
    return Habit(suspects[0].played.seat, turns, loss, worst[0].as_mistake() if worst else None)
