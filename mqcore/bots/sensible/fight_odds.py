"""How a fight stands, or would: the chance of a round, and what staying and running are worth."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from mqcore.bots.sensible.worth import HEALTH, LEVEL, TREASURE, death_cost, gain, punch
from mqcore.model import effects as fx
from mqcore.model.cards import MonsterCard
from mqcore.model.state import Player, State
from mqcore.model.words import TOP_LEVEL
from mqcore.rules.cards import is_reusable
from mqcore.rules.modifiers import modifier_total
from mqcore.rules.odds import chance_to_beat
from mqcore.rules.strength import dice_due, side_total, sides

_HORIZON: Final = 6
"""The most rounds, or tries at fleeing, that it thinks ahead."""
_DOOMED: Final = 90
_MOST_DICE: Final = 12
"""Beyond so many a side, dice count as their average."""


class Odds(NamedTuple):
    lead: int
    """The munchkins' total less the monsters'."""
    our_dice: int
    their_dice: int

    def chance(self, aid: int = 0, dice: int = 0) -> int:
        """Of winning one round, in percent."""
        return _percent(self.lead + aid, self.our_dice + dice, self.their_dice)


@lru_cache(maxsize=1024)
def _percent(lead: int, our_dice: int, their_dice: int) -> int:
    ours, theirs = min(our_dice, _MOST_DICE), min(their_dice, _MOST_DICE)
    unrolled = (our_dice - ours) - (their_dice - theirs)
    exact = chance_to_beat(lead + unrolled * 7 // 2, ours, theirs)
    return 100 * exact.numerator // exact.denominator


def fight_odds(view: State) -> Odds:
    """Dice that lie rolled are part of the lead."""
    munchkins, monsters = sides(view)
    lead = side_total(munchkins) - side_total(monsters)
    if view.fight and view.fight.throws is not None:
        return Odds(lead, 0, 0)
    return Odds(lead, *[sum([dice_due(view, each.who) for each in side]) for side in (munchkins, monsters)])


def reserve(view: State, me: Player) -> int:
    """How far its own cards could still tilt a fight."""
    cards, used = view.pack.card, view.fight.used if view.fight else ()
    spent = [use.card for use in used if use.seat == me.seat]
    at_hand = [*me.hand, *[card for card in me.table if is_reusable(cards[card]) and card not in spent]]
    return sum([punch(cards[card]) for card in at_hand if cards[card].effects])


def prize(me: Player, monsters: Sequence[MonsterCard]) -> int:
    levels = min(sum([monster.levels for monster in monsters]), TOP_LEVEL - me.level)
    return LEVEL * levels + TREASURE * sum([monster.treasures for monster in monsters])


def victory(view: State) -> int:
    """The Boss's prize. It grows, so that a bot that cannot get stronger tries its luck in the end."""
    return 2 * LEVEL + 60 * view.turn.number


class Peril:
    """What a munchkin stands to lose."""

    def __init__(self, view: State, me: Player) -> None:
        self._view, self._me = view, me
        self._death = death_cost(view, me)
        needs = view.options.flee_roll - modifier_total(view, me, "flee")
        self._caught = 100 * min(max(needs - 1, 0), 6) // 6

    def staying(self, chance: int, reward: int) -> int:
        """The worth of fighting round after round, to the death."""
        wounds, death = _failures(100 - chance, self._me.health)
        return (reward * (100 - death) - HEALTH * wounds - self._death * death) // 100

    def is_doomed(self, chance: int) -> bool:
        """Whether it is all but sure to die if it fights on."""
        return _failures(100 - chance, self._me.health)[1] >= _DOOMED

    def running(self, monsters: Sequence[MonsterCard]) -> int:
        """The worth, never above 0, of trying to flee until it works."""
        bad = [effect for monster in monsters for effect in monster.bad]
        wound = 1 + sum([effect.n for effect in bad if isinstance(effect, fx.Hurt | fx.Forfeit)])
        tries = 1 if fx.Kill() in bad else -(-self._me.health // wound)
        lesser = [effect for effect in bad if not isinstance(effect, fx.Hurt | fx.Forfeit | fx.Kill)]
        each = HEALTH * wound - min(0, gain(self._view, self._me, lesser))
        failures, death = _failures(self._caught, tries)
        return -(each * failures + self._death * death) // 100

    def meeting(self, chance: int, reward: int, monsters: Sequence[MonsterCard]) -> int:
        """The worth of a fight that it may also run from."""
        staying = self.staying(chance, reward)
        return staying if staying >= 0 else max(staying, self.running(monsters))


@lru_cache(maxsize=1024)
def _failures(chance: int, tries: int) -> tuple[int, int]:
    """The failures to expect before a success, and the chance that every try fails. Both are in percent."""
    expected, all_fail = 0, 100
    for _ in range(min(tries, _HORIZON)):
        all_fail = all_fail * chance // 100
        expected += all_fail
    return expected, all_fail
