"""Tries actions out in games that a seat cannot tell from the real one."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from statistics import fmean, stdev
from typing import Final, NamedTuple

from mqcore.analysis.review.chances import Prediction, predictions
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


class Rollouts:
    """One seat's decision. Every action meets the same deals and dice, so that luck cancels out."""

    def __init__(self, state: State, seat: Seat, *, whole_turn: bool) -> None:
        """A trial runs to the end of the turn, or else only until no fight or choice is open.

        Then the turn's walking is still to come, so where a trial leaves anyone standing does not count.
        """
        self._view, self._seat, self._whole_turn = view(state, seat), seat, whole_turn
        self._rng = Random(state.seq)
        self._worlds: list[State] = []
        self._results: dict[Action, list[Prediction]] = {}

    def results(self, action: Action, count: int) -> list[Prediction]:
        """The seat's chance of winning at the end of each of so many trials."""
        while len(self._worlds) < count:
            self._worlds.append(sample(self._view, self._rng))
        results = self._results.setdefault(action, [])
        results += [self._try(world, action) for world in self._worlds[len(results) : count]]
        return results[:count]

    def chance(self, action: Action, count: int) -> float:
        return fmean([result.chance for result in self.results(action, count)])

    def gain(self, action: Action, over: Action, count: int) -> tuple[Gain, Gain]:
        """In the seat's chance, and by the second opinion."""
        pairs = zip(self.results(action, count), self.results(over, count), strict=True)
        gains = [(one.chance - other.chance, one.plain - other.plain) for one, other in pairs]
        chance, plain = (Gain(fmean(column), standard_error(column)) for column in zip(*gains, strict=True))
        return chance, plain

    def _try(self, world: State, action: Action) -> Prediction:
        game = Game(world)
        # A pack may hold a chain of effects with no end. The trial then counts as far as it got.
        with suppress(MqError):
            self._play_on(game, action)
        return predictions(game.state, None if self._whole_turn else world)[self._seat]

    def _play_on(self, game: Game, action: Action) -> None:
        turn, room = game.state.turn.number, game.state.fight and game.state.fight.room
        # Beside a free action, one that shapes the turn stands for leaving things as they are.
        if self._whole_turn or not shapes_the_turn(action):
            game.do(action)
        own = _staying_out if type(action) is act.Decline else expert
        table = Table(game, {seat: own if seat == self._seat else sensible for seat in game.state.seats})
        for _ in range(_MOST_STEPS):
            state = game.state
            # Whoever runs into another fight could as well have walked there afterwards.
            is_fighting = state.fight and room in (None, state.fight.room)
            is_quiet = not (self._whole_turn or is_fighting or state.choice)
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
