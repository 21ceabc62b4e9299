"""In a fight: whom to ask, whether to stay, and how to get the most out of a win."""

from collections.abc import Sequence
from typing import Final

from mqcore.bots.expert.risk import ESCAPE_CARD, LEVEL_WON, TREASURE_WON, Risk, chance_once_spoiled, victory
from mqcore.bots.sensible.equipment import is_overloaded
from mqcore.bots.sensible.fight_odds import Odds, fight_odds, prize, reserve
from mqcore.bots.sensible.fighting import GOOD_CHANCE, POOR_CHANCE, battle, run, way_out
from mqcore.bots.sensible.forecast import demotes, slays, swing
from mqcore.bots.sensible.plays import blows_of, cheapest_with, having, plays_with, timing_of
from mqcore.bots.sensible.tricks import tricks
from mqcore.bots.sensible.worth import TREASURE
from mqcore.model.actions import Action, Ask, Roll
from mqcore.model.effects import Effect
from mqcore.model.state import Fight, Player, State
from mqcore.model.words import TOP_LEVEL
from mqcore.rules.boss import the_boss, winners
from mqcore.rules.strength import dice_due, munchkin_strength

_SAFE_CHANCE: Final = 80
_SURE_CHANCE: Final = 95
_ALONE_CHANCE: Final = 45
"""With less against the Boss, half a win is better than trying for a whole one."""
_FEE: Final = 100
_SPARE_LEAD: Final = 3


def fight_on(view: State, me: Player, fight: Fight, legal: Sequence[Action]) -> Action | None:
    if fight.must_flee:
        return battle(view, me, fight, legal)
    if fight.throws is not None:
        return _fatten(view, me, fight, legal) or battle(view, me, fight, legal)
    odds, aid = fight_odds(view), reserve(view, me)
    action = _ask(view, me, fight, legal, odds, aid) or _before_the_dice(view, me, fight, legal, odds, aid)
    return action or (Roll(me.seat) if me.seat == view.waiting else None)


def _ask(
    view: State, me: Player, fight: Fight, legal: Sequence[Action], odds: Odds, aid: int
) -> Action | None:
    helpers = {each.helper: munchkin_strength(view, each.helper).total for each in legal if type(each) is Ask}
    if not helpers:
        return None
    if me.seat in winners(view):
        alone = chance_once_spoiled(view, me, odds, aid)
        # A partner who loses a level after the dice has helped, and does not win.
        can_betray = not having(view.pack, demotes)[0].isdisjoint(me.hand)
        peers = [seat for seat in helpers if view.player(seat).level == TOP_LEVEL]
        return Ask(me.seat, peers[0]) if peers and (can_betray or alone < _ALONE_CHANCE) else None
    dice = sum([dice_due(view, seat) for seat in helpers])
    if odds.chance(aid // 2) >= _SAFE_CHANCE or odds.chance(sum(helpers.values()) + aid, dice) < POOR_CHANCE:
        return None
    helper = max(helpers, key=helpers.__getitem__)
    return Ask(me.seat, helper, gold=_FEE) if me.gold >= _FEE else Ask(me.seat, helper, treasures=1)


def _before_the_dice(
    view: State, me: Player, fight: Fight, legal: Sequence[Action], odds: Odds, aid: int
) -> Action | None:
    for trick in tricks(view, me, fight, legal, helping=True) if odds.chance() < GOOD_CHANCE else ():
        if timing_of(view, trick.action) == "before-roll" and odds.chance(aid):
            return trick.action
    chance = odds.chance(aid)
    if chance >= (GOOD_CHANCE if me.health > 1 else _SURE_CHANCE):
        return None
    if slaying := cheapest_with(view, me, legal, slays, fight.monsters):
        return slaying
    monsters = [view.pack.monster[monster] for monster in fight.monsters]
    if me.seat in winners(view):
        reward = victory(view) // len(winners(view))
    else:
        reward = prize(me, monsters, LEVEL_WON, TREASURE_WON) if me.seat == fight.fighter else TREASURE
    staying, running = Risk(view, me).prospects(chance, reward, monsters)
    if max(staying, running) < -ESCAPE_CARD and (leaving := way_out(view, me, fight, legal)):
        return leaving
    return run(view, me, legal) if running >= staying or not chance else None


def _fatten(view: State, me: Player, fight: Fight, legal: Sequence[Action]) -> Action | None:
    """Enhances a monster that is beaten anyway, for its treasure, unless the card is needed for a rival."""
    is_threatened = any(each.level + 2 >= TOP_LEVEL for each in view.players if each is not me)
    if me.seat != fight.fighter or the_boss(view) or (is_threatened and not is_overloaded(view, me)):
        return None
    for action in plays_with(view, me, legal, _adds_treasure):
        if action.target in fight.monsters:
            blows = blows_of(view, me, action)
            is_gain = any(_adds_treasure(blow.effect) for blow in blows) and all(
                blow.worth >= 0 for blow in blows
            )
            if is_gain and fight_odds(view).lead + swing(view, blows) >= _SPARE_LEAD:
                return action
    return None


def _adds_treasure(effect: Effect) -> bool:
    return getattr(effect, "treasures", 0) > 0
