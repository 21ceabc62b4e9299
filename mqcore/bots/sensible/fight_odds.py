"""How a fight stands, or would: the chance of a round, and what staying and running are worth."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from mqcore.bots.sensible.forecast import forecast, is_wound, swing, triggered, wounds
from mqcore.bots.sensible.worth import HEALTH, LEVEL, TREASURE, death_cost, punch
from mqcore.model.cards import Card, CardUse, MonsterCard
from mqcore.model.state import Player, State, Use
from mqcore.model.words import BOSS, TOP_LEVEL
from mqcore.rules.applicable import concerning, fighting_monsters, foes, may_use, option
from mqcore.rules.chasing import chase, chases, escape_chance
from mqcore.rules.effects.costs import can_pay
from mqcore.rules.odds import chance_to_beat
from mqcore.rules.paths import Roles
from mqcore.rules.strength import dice_due, monster_strength, munchkin_strength, ties_win
from mqcore.rules.sums import read_condition

HORIZON: Final = 6
"""The most rounds, or tries at fleeing, that it thinks ahead."""
_DOOMED: Final = 90
_MOST_DICE: Final = 12
"""Beyond so many a side, dice count as their average."""


class Odds(NamedTuple):
    lead: int
    """The munchkins' total less the monsters', and 1 more if ties go to them."""
    our_dice: int
    their_dice: int

    def chance(self, aid: int = 0, dice: int = 0) -> int:
        """Of winning one round, in percent."""
        return percent(self.lead + aid, self.our_dice + dice, self.their_dice)


@lru_cache(maxsize=1024)
def percent(lead: int, our_dice: int, their_dice: int) -> int:
    ours, theirs = min(our_dice, _MOST_DICE), min(their_dice, _MOST_DICE)
    unrolled = (our_dice - ours) - (their_dice - theirs)
    exact = chance_to_beat(lead + unrolled * 7 // 2, ours, theirs)
    return 100 * exact.numerator // exact.denominator


def fight_odds(view: State) -> Odds:
    """Dice that lie rolled are part of the lead."""
    if (fight := view.fight) is None:
        return Odds(0, 0, 0)
    lead = sum([munchkin_strength(view, seat).total for seat in fight.munchkins]) + ties_win(view)[0]
    lead -= sum([monster_strength(view, monster).total for monster in fighting_monsters(view)])
    if fight.throws is None:
        return Odds(
            lead, *[sum([dice_due(view, who) for who in side]) for side in (fight.munchkins, fight.monsters)]
        )
    return Odds(
        lead + sum([sum(throw.dice) * (1 if throw.who in view.seats else -1) for throw in fight.throws]), 0, 0
    )


def reserve(view: State, me: Player) -> int:
    """How far its own cards and uses could still tilt a fight."""
    pack, used = view.pack, view.fight.used if view.fight else ()
    ready = [card for card in me.table if card in pack.reusable and Use(me.seat, card) not in used]
    cards = filter(punch, [pack.card[card] for card in (*me.hand, *me.belt, *ready)])
    total = sum([_punch_now(view, me, card, card.id) for card in cards if may_use(view, me, card)])
    for source in concerning(view, me, pack.usable) if pack.use else ():
        for use in pack.definition[source].uses:
            is_ready = punch(use) and used.count(Use(me.seat, source, use.id)) < use.times
            if is_ready and can_pay(view, me, use.cost, source):
                total += _punch_now(view, me, use, source)
    return total


def _punch_now(view: State, me: Player, source: Card | CardUse, card: str) -> int:
    """In a fight it can tell which conditions hold."""
    condition = source.if_ if isinstance(source, CardUse) else None
    if not (monsters := foes(view, me.seat)) or not (
        condition or any(effect.if_ for effect in source.effects)
    ):
        return punch(source)
    aims = [Roles(me.seat, target, card) for target in (me.seat, *monsters)]
    aims = [roles for roles in aims if not condition or read_condition(condition).holds(view, roles)]
    return max([0, *[swing(view, forecast(view, source.effects, roles)) for roles in aims]])


def prize(me: Player, monsters: Sequence[MonsterCard], level: int = LEVEL, treasure: int = TREASURE) -> int:
    levels = treasures = 0
    for monster in monsters:
        levels, treasures = levels + monster.levels, treasures + monster.treasures
    return level * min(levels, TOP_LEVEL - me.level) + treasure * treasures


def victory(view: State) -> int:
    """The Boss's prize. It grows, so that a bot that cannot get stronger tries its luck in the end."""
    return 2 * LEVEL + 60 * view.turn.number


class Peril:
    """What a munchkin stands to lose, in their fight or in one where they stand."""

    def __init__(self, view: State, me: Player) -> None:
        self.view, self.me = view, me
        self.death = death_cost(view, me)
        self.loss: int = option(view, me, "fight_loss")
        """The Health that a lost round costs."""
        # Outside a fight, it is the chance against a monster that has nothing to say about it.
        each = chases(view, me) or [chase(view, me, BOSS)]
        self.caught = int(100 * (1 - escape_chance(view, each)))
        self._idle = [one.monster for one in each if one.result == "always"]
        self._rounds = -(-me.health // self.loss) if self.loss else HORIZON

    def staying(self, chance: int, reward: int) -> int:
        """The worth of fighting round after round, to the death."""
        losses, death = _failures(100 - chance, self._rounds)
        return (
            reward * (100 - death) - HEALTH * self.loss * losses - self.death * death * (self.loss > 0)
        ) // 100

    def is_doomed(self, chance: int) -> bool:
        """Whether fighting on is all but sure to fail, and flight is no worse."""
        return _failures(100 - chance, self._rounds)[1] >= (_DOOMED if self.caught < 100 else 100)

    def running(self, monsters: Sequence[MonsterCard]) -> int:
        """The worth, never above 0, of trying to flee until it works."""
        wound, lesser = self.bad_stuff(monsters)
        failures, death = _failures(self.caught, -(-self.me.health // wound) if wound else HORIZON)
        return -((HEALTH * wound + lesser) * failures + self.death * death * (wound > 0)) // 100

    def bad_stuff(self, monsters: Sequence[MonsterCard]) -> tuple[int, int]:
        """What a failed escape costs: in Health, and otherwise."""
        view, seat, blows = self.view, self.me.seat, []
        for monster in [each for each in monsters if each.id not in self._idle]:
            if monster.bad and option(view, self.me, "flee_bad_stuff"):
                blows += forecast(view, monster.bad, Roles(seat, seat, monster.id))
            if monster.triggers:
                blows += triggered(view, seat, monster, "caught")
        lesser = sum([blow.worth for blow in blows if blow.who == seat and not is_wound(blow.effect)])
        return option(view, self.me, "flee_fail") + max(0, wounds(self.me, blows)), max(0, -lesser)

    def meeting(self, chance: int, reward: int, monsters: Sequence[MonsterCard]) -> int:
        """The worth of a fight that it may also run from."""
        if chance == 100:
            return reward
        staying = self.staying(chance, reward)
        return staying if staying >= 0 else max(staying, self.running(monsters))


@lru_cache(maxsize=1024)
def _failures(chance: int, tries: int) -> tuple[int, int]:
    """The failures to expect before a success, and the chance that every try fails. Both are in percent."""
    expected, all_fail = 0, 100
    for _ in range(min(tries, HORIZON)):
        all_fail = all_fail * chance // 100
        expected += all_fail
    return expected, all_fail
