"""Games of `sensible` with one blunder planted in each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from random import Random
from typing import Final

from benchmarks.review.games import played
from mqcore.analysis.review.review import choices_in
from mqcore.bots.sensible import sensible
from mqcore.bots.sensible.forecast import worth_to
from mqcore.bots.sensible.plays import blows_of
from mqcore.bots.sensible.worth import boon
from mqcore.game.game import Game
from mqcore.model.actions import Accept, Action, Decline, End, Flee, Go, PlayCard, Roll
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.rules.boss import winners
from mqcore.rules.engine.decide import advance
from mqcore.rules.odds import winning_chance
from mqcore.views.sample import sample

_LATEST_START: Final = 20
_LIKELY: Final = 0.8

Blunder = Callable[[State, Sequence[Action], Action | None], Action | None]
"""Given the view, the legal actions and what `sensible` would do: the blunder, if there is one to make."""
Planted = Iterator[tuple[Game, Seat, int]]
"""Games without end, each with the seat and `seq` of its blunder."""


def _flee_a_sure_win(view: State, legal: Sequence[Action], meant: Action | None) -> Action | None:
    is_sure = type(meant) is Roll and view.fight and view.fight.munchkins == (view.fight.fighter,)
    return (
        next((option for option in legal if type(option) is Flee), None)
        if is_sure and winning_chance(view) == 1
        else None
    )


def _curse_oneself(view: State, legal: Sequence[Action], meant: Action | None) -> Action | None:
    """With any curse that does it some harm."""
    me = view.player(legal[0].seat)
    for option in legal if me.seat == view.waiting else ():
        is_curse = type(option) is PlayCard and getattr(view.pack.card[option.card], "kind", None) == "curse"
        if (
            is_curse
            and not option.target
            and worth_to(me.seat, blows_of(view, me, option)) + boon(view, me, option.card) < 0
        ):
            return option
    return None


def _decline_a_likely_win(view: State, legal: Sequence[Action], meant: Action | None) -> Action | None:
    """It will not join, or does not walk into, a fight with the Boss that it would very likely win."""
    if type(meant) not in (Accept, Go):
        return None
    after = advance(sample(view, Random(0)), meant).state
    if meant.seat in winners(after) and winning_chance(after) >= _LIKELY:
        return Decline(meant.seat) if type(meant) is Accept else End(meant.seat)
    return None


def _planted(blunder: Blunder, seed: str) -> Planted:
    """The first that can be made after a random turn."""
    for number in count():
        game = Game.new(seed=f"{seed}{number}")
        bot = _Blunderer(blunder, Random(number).randrange(_LATEST_START))
        played(game, dict.fromkeys(game.state.seats, bot))
        # Another seat may have stepped in ahead of it.
        if bot.made and getattr(game.events[bot.made[0]], "action", None) == bot.made[1]:
            yield game, bot.made[1].seat, bot.made[0]


def _without_the_winning_fight(seed: str) -> Planted:
    """A game is played again, and the last winner to come into its last fight stays out."""
    for number in count():
        groups = played(game := Game.new(seed=f"{seed}{number}"), dict.fromkeys(game.state.seats, "sensible"))
        comings = [choice for choice in choices_in(groups) if type(choice[1]) in (Accept, Go)]
        before, action = comings[-1]
        if action.seat in (game.state.winners or ()) and before.turn.number == game.state.turn.number:
            game = Game(before, game.events[: before.seq + 1])
            game.do(Decline(action.seat) if type(action) is Accept else End(action.seat))
            played(game, dict.fromkeys(game.state.seats, "sensible"))
            yield game, action.seat, before.seq + 1


BLUNDERS: Final[Mapping[str, Callable[[str], Planted]]] = {
    "fleeing a sure win": partial(_planted, _flee_a_sure_win),
    "cursing oneself": partial(_planted, _curse_oneself),
    "declining the winning fight": _without_the_winning_fight,
    "declining a likely win": partial(_planted, _decline_a_likely_win),
}


class _Blunderer:
    def __init__(self, blunder: Blunder, turn: int) -> None:
        self._blunder, self._turn = blunder, turn
        self.made: tuple[int, Action] | None = None

    def __call__(self, view: State, legal: Sequence[Action], rng: Random) -> Action | None:
        meant = sensible(view, legal, rng)
        if not self.made and view.turn.number > self._turn and (action := self._blunder(view, legal, meant)):
            self.made = view.seq + 1, action
            return action
        return meant
