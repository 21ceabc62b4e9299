"""In a fight: roll, ask for help, spend a card, or run."""

from collections.abc import Sequence
from typing import Final

from mqcore.bots.sensible.fight_odds import Odds, Peril, fight_odds, prize, reserve, victory
from mqcore.bots.sensible.forecast import destroys, removes, slays
from mqcore.bots.sensible.plays import cheapest_with, timing_of, towards, tricks
from mqcore.bots.sensible.wandering import refuge_worth
from mqcore.bots.sensible.worth import HEALTH, TREASURE
from mqcore.model.actions import Action, Ask, Flee, Resolve, Roll
from mqcore.model.state import Fight, Player, State
from mqcore.model.words import Seat
from mqcore.rules.applicable import option
from mqcore.rules.boss import winners
from mqcore.rules.strength import dice_due, munchkin_strength

GOOD_CHANCE: Final = 70
POOR_CHANCE: Final = 40


def battle(view: State, me: Player, fight: Fight, legal: Sequence[Action]) -> Action | None:
    is_waited_on = me.seat == view.waiting
    if fight.must_flee:
        return (way_out(view, me, fight, legal) or run(view, me, legal)) if is_waited_on else None
    odds = fight_odds(view)
    if fight.throws is not None:
        return _after_the_dice(view, me, fight, legal, odds) or (Resolve(me.seat) if is_waited_on else None)
    return _before_the_dice(view, me, fight, legal, odds) or (Roll(me.seat) if is_waited_on else None)


def _before_the_dice(
    view: State, me: Player, fight: Fight, legal: Sequence[Action], odds: Odds
) -> Action | None:
    """Most cards wait for the dice, which show how much is needed."""
    if odds.chance() >= GOOD_CHANCE:
        return None
    if plea := _ask(view, me, fight, legal, odds):
        return plea
    for trick in tricks(view, me, fight, legal, helping=True):
        if timing_of(view, trick.action) == "before-roll":
            return trick.action
    chance = odds.chance(reserve(view, me))
    if chance >= POOR_CHANCE and me.health > 1:
        return None
    if slaying := cheapest_with(view, me, legal, slays, fight.monsters):
        return slaying
    monsters = [view.pack.monster[monster] for monster in fight.monsters]
    reward = TREASURE if me.seat != fight.fighter else prize(me, monsters)
    peril = Peril(view, me)
    staying = peril.staying(chance, victory(view) if me.seat in winners(view) else reward)
    if staying < -HEALTH and (leaving := way_out(view, me, fight, legal)):
        return leaving
    # Death takes all that the Bad Stuff would, so a fight that will be its death is never better than flight.
    return run(view, me, legal) if peril.is_doomed(chance) or staying < peril.running(monsters) else None


def _after_the_dice(
    view: State, me: Player, fight: Fight, legal: Sequence[Action], odds: Odds
) -> Action | None:
    if odds.lead > 0:
        return None
    return towards(1 - odds.lead, tricks(view, me, fight, legal, helping=True))


def helpers_in_reach(view: State, legal: Sequence[Action]) -> dict[Seat, int]:
    """The strength of each munchkin who may be asked."""
    return {ask.helper: munchkin_strength(view, ask.helper).total for ask in legal if type(ask) is Ask}


def _ask(view: State, me: Player, fight: Fight, legal: Sequence[Action], odds: Odds) -> Action | None:
    """Asks the strongest in reach for half the treasure, if all of them would make it a fair fight."""
    in_reach = helpers_in_reach(view, legal)
    dice = sum([dice_due(view, seat) for seat in in_reach])
    if not in_reach or odds.chance(sum(in_reach.values()) + reserve(view, me), dice) < POOR_CHANCE:
        return None
    treasures = sum([view.pack.monster[monster].treasures for monster in fight.monsters])
    unpromised = treasures - sum([promise.treasures for promise in fight.promises])
    helper = max(in_reach, key=lambda seat: in_reach[seat])
    if not view.options.help_share:
        return Ask(me.seat, helper)
    gold = 0 if unpromised else min(me.gold, TREASURE)
    return Ask(me.seat, helper, treasures=max(0, (unpromised + 1) // 2), gold=gold)


def way_out(view: State, me: Player, fight: Fight, legal: Sequence[Action]) -> Action | None:
    """A card that ends the danger without a roll."""
    banishing = cheapest_with(view, me, legal, destroys, fight.monsters)
    if banishing and len(fight.monsters) == 1:
        return banishing
    return cheapest_with(view, me, legal, removes, (me.seat,)) or banishing


def run(view: State, me: Player, legal: Sequence[Action]) -> Action | None:
    is_forced = view.fight and view.fight.must_flee
    if not (is_forced or option(view, me, "flee_fail")) and Peril(view, me).caught == 100:
        return None  # A hopeless flight that costs no Health could be tried for ever.
    rooms = view.dungeon.adjacent(me.at)
    ways = [action for action in legal if type(action) is Flee]
    return max(ways, key=lambda way: refuge_worth(view, me, rooms[way.direction]), default=None)
