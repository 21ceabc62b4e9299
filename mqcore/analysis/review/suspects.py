"""A choice that the expert would not have made, and what its trials show so far."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Final, NamedTuple, cast

from mqcore.analysis.review.jobs import Job
from mqcore.analysis.review.rollouts import Gain, Rollouts, Trial, advice, gains, shapes_the_turn
from mqcore.bots.sensible.plays import Aimed, aimed, source_of
from mqcore.model.actions import Action, Ask, Drop, Give, Resolve, Roll, StoredAction
from mqcore.model.state import State
from mqcore.model.words import ENTRANCE, TOP_LEVEL
from mqcore.rules.engine.decide import objection
from mqcore.rules.engine.legal import legal_actions

LEAST_LOSS: Final = 0.002
_GRAVE: Final = 0.05
"""A smaller loss may be the model's own error, unless the seat did something that plainly harmed it."""
_ROUTINE: Final = (Roll, Resolve, Give, Drop)
"""These only get on with the game, at worst where the expert saw a trick."""
_FIRST_TRIALS: Final = 2


class Look(NamedTuple):
    """Some trials of the action that was played, and of others."""

    trials: Mapping[Action, list[Trial]]
    dealer: Random
    """It deals for the trials that come next."""


class Suspect:
    def __init__(self, state: State, played: StoredAction, first: Look) -> None:
        self.state, self.played = state, played
        self.trials: Mapping[Action, list[Trial]] = {action: [] for action in first.trials}
        self.weigh(first)
        self.first_loss = self.loss.mean

    @property
    def count(self) -> int:
        """How often each action has been tried."""
        return len(self.trials[self.played])

    def further_look(self, count: int) -> Job[Look]:
        """For as many trials as bring them to `count`."""
        return Job(_look, self.state, list(self.trials), count - self.count, self._dealer)

    def weigh(self, look: Look) -> None:
        """Only the best two of the other actions are tried any further."""
        trials = {action: own + look.trials[action] for action, own in self.trials.items()}
        played = trials.pop(self.played)
        found = {other: gains(own, played) for other, own in trials.items()}
        others = sorted(found, key=lambda other: -found[other][0].mean)[:2]
        self.trials = {self.played: played, **{other: trials[other] for other in others}}
        self.better, self._dealer = cast(StoredAction, others[0]), look.dealer
        self.loss, self.plain = found[self.better]

    def is_sure(self, errors: float) -> bool:
        """Whether it is a mistake, with so many standard errors to spare. Below 0, whether it may yet be."""
        return self._is_real(self.loss, self.plain, errors)

    def could_be_sure(self, count: int) -> bool:
        """After so many trials in all, if those so far fall half a standard error short of the truth."""
        shrinking = (self.count / count) ** 0.5
        loss, plain = (Gain(mean + error / 2, error * shrinking) for mean, error in (self.loss, self.plain))
        return self._is_real(loss, plain, 2)

    def _is_real(self, loss: Gain, plain: Gain, errors: float) -> bool:
        return is_real(loss, None if type(self.played) in _ROUTINE else plain, errors)


def is_real(loss: Gain, plain: Gain | None, errors: float = 2) -> bool:
    """Whether a loss is neither luck nor the model's error. A small one needs the second opinion too."""

    def exceeds(gain: Gain, least: float) -> bool:
        spare = gain.mean - errors * gain.error
        return spare > 0 and max(spare, gain.mean) > least

    return exceeds(loss, LEAST_LOSS if plain and exceeds(plain, LEAST_LOSS) else _GRAVE)


def first_look(state: State, played: StoredAction) -> Look | None:
    """None if the expert agrees with the action, or the rules no longer allow it."""
    if objection(state, played) or not (others := _alternatives(state, played)):
        return None
    # A win that comes in one trial of three is easily missed.
    me = state.player(played.seat)
    is_at_stake = me.level == TOP_LEVEL and me.at in _by_the_door(state)
    return _look(state, [played, *others], _FIRST_TRIALS * (4 if is_at_stake else 1))


def _look(state: State, actions: Sequence[Action], count: int, dealer: Random | None = None) -> Look:
    """The action that was played comes first."""
    rollouts = Rollouts(state, actions[0].seat, whole_turn=shapes_the_turn(actions[0]), dealer=dealer)
    return Look(rollouts.trials(actions, count), rollouts.dealer)


def _by_the_door(state: State) -> set[str]:
    near = {ENTRANCE, *state.dungeon.adjacent(ENTRANCE).values()}
    return near.union(*[state.dungeon.adjacent(room).values() for room in near])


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
