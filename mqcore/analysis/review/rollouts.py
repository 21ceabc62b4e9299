"""Tries actions out in games that a seat cannot tell from the real one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from statistics import fmean, stdev
from typing import Final, NamedTuple

from mqcore.analysis.review.chances import prediction
from mqcore.analysis.review.facts import Facts, facts_of
from mqcore.bots.expert import expert
from mqcore.bots.sensible import sensible
from mqcore.game.game import Game
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.errors import MqError
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.table.table import Table
from mqcore.views.sample import sample
from mqcore.views.state import view

_SHAPING_THE_TURN: Final = (act.Go, act.Search, act.Provoke, act.Take, act.MakeDeal, act.Sell, act.End)
_MOST_STEPS: Final = 60


def shapes_the_turn(action: Action) -> bool:
    """Whether it spends Move or gives it up, so that only the whole turn shows what it is worth."""
    return isinstance(action, _SHAPING_THE_TURN)


class Gain(NamedTuple):
    mean: float
    error: float
    """The standard one."""


class Trial(NamedTuple):
    """As it ends."""

    chance: float
    """The seat's, of winning the game."""
    plain: float
    """The same by the second opinion."""
    facts: Facts
    turn_is_over: bool


def gain_of(these: Sequence[float], over: Sequence[float]) -> Gain:
    """Of figures that are paired by their trials."""
    gains = [one - other for one, other in zip(these, over, strict=True)]
    return Gain(fmean(gains), standard_error(gains))


def gains(these: Sequence[Trial], over: Sequence[Trial]) -> tuple[Gain, Gain]:
    """In the seat's chance, and by the second opinion."""
    return (
        gain_of([trial.chance for trial in these], [trial.chance for trial in over]),
        gain_of([trial.plain for trial in these], [trial.plain for trial in over]),
    )


def mean_chance(trials: Sequence[Trial]) -> float:
    return round(fmean([trial.chance for trial in trials]), 4)


class Rollouts:
    """One seat's decision. Every action meets the same deals and dice, so that luck cancels out."""

    def __init__(self, state: State, seat: Seat, *, whole_turn: bool, dealer: Random | None = None) -> None:
        """A trial runs to the end of the turn, or else only until no fight or choice is open.

        Then the turn's walking is still to come, so where a trial leaves anyone standing does not count.
        With the `dealer` of earlier trials, these go on from those.
        """
        self.view, self._seat, self._whole_turn = view(state, seat), seat, whole_turn
        self.dealer = dealer or Random(state.seq)

    def trials(
        self, actions: Sequence[Action], count: int, on_progress: Callable[[float], None] = lambda done: None
    ) -> dict[Action, list[Trial]]:
        """So many more of each action. Those in one deal all stop at the same point of the game."""
        found: dict[Action, list[Trial]] = {action: [] for action in actions}
        for deal in range(count):
            world = sample(self.view, self.dealer)
            tried = {action: self._trial(world, action, self._whole_turn) for action in found}
            # A death ends the turn. Unless the other actions play theirs out, that seems to cost nothing.
            is_cut_short = not self._whole_turn and any(trial.turn_is_over for trial in tried.values())
            for action, trial in tried.items():
                goes_on = is_cut_short and not trial.turn_is_over
                found[action].append(self._trial(world, action, whole_turn=True) if goes_on else trial)
            on_progress((deal + 1) / count)
        return found

    def _trial(self, world: State, action: Action, whole_turn: bool) -> Trial:
        game = Game(world)
        # A pack may hold a chain of effects with no end. The trial then counts as far as it got.
        with suppress(MqError):
            self._play_on(game, action, whole_turn)
        end = game.state
        is_over = end.turn.ended or end.turn.number != world.turn.number
        chance, plain = prediction(end, self._seat, None if whole_turn or is_over else world)
        return Trial(chance, plain, facts_of(world, game), is_over)

    def _play_on(self, game: Game, action: Action, whole_turn: bool) -> None:
        turn, room = game.state.turn.number, game.state.fight and game.state.fight.room
        # Beside a free action, one that shapes the turn stands for leaving things as they are.
        if whole_turn or not shapes_the_turn(action):
            game.do(action)
        own = _staying_out if type(action) is act.Decline else expert
        table = Table(game, {seat: own if seat == self._seat else sensible for seat in game.state.seats})
        for _ in range(_MOST_STEPS):
            state = game.state
            # Whoever runs into another fight could as well have walked there afterwards.
            is_fighting = state.fight and room in (None, state.fight.room)
            is_quiet = not (whole_turn or is_fighting or state.choice)
            if is_quiet or state.turn.number != turn or not table.step():
                return


def _staying_out(view: State, legal: Sequence[Action], rng: Random) -> Action | None:
    """A refusal to help is taken to stand, though it may be asked for again after each round."""
    refusal = act.Decline(legal[0].seat)
    return refusal if refusal in legal else expert(view, legal, rng)


def standard_error(values: Sequence[float]) -> float:
    return float(stdev(values) / len(values) ** 0.5)


def advice(state: State, legal: Sequence[Action]) -> Action | None:
    """What the expert would do. Unlike a bot's at the table, its chance owes nothing to the secret seed."""
    return expert(view(state, legal[0].seat), legal, Random(state.seq))
