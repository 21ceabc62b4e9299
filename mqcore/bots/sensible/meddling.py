"""Cards played from afar: to spoil a rival's fight, or to clear monsters out of the way."""

from collections.abc import Sequence

from mqcore.bots.sensible.fight_odds import fight_odds
from mqcore.bots.sensible.forecast import destroys, drives_off, removes, summons
from mqcore.bots.sensible.plays import cheapest_with, plays_with
from mqcore.bots.sensible.tricks import towards, tricks
from mqcore.bots.sensible.worth import is_chief_rival
from mqcore.model.actions import Action
from mqcore.model.effects import Effect
from mqcore.model.state import Fight, Player, State
from mqcore.model.words import ENTRANCE, TOP_LEVEL
from mqcore.rules.applicable import option
from mqcore.rules.boss import winners
from mqcore.rules.effects.traits import traits
from mqcore.rules.monsters import free_bases
from mqcore.rules.strength import monster_strength


def meddle(view: State, me: Player, fight: Fight, legal: Sequence[Action]) -> Action | None:
    """It waits for the dice, so as to spend nothing on a round that is lost anyway."""
    if fight.throws is None:
        return None
    fighter = view.player(fight.fighter)
    levels = sum([view.pack.monster[monster].levels for monster in fight.monsters])
    threats = winners(view) or (
        (fighter.seat,) if fighter.level < TOP_LEVEL <= fighter.level + levels else ()
    )
    if not threats and not is_chief_rival(view, me, fighter):
        return None
    if not plays_with(view, me, legal, _tilts) or (lead := fight_odds(view).lead) <= 0:
        return None
    available = tricks(view, me, fight, legal, helping=False)
    if not threats:
        is_worth_a_card = fighter.level > TOP_LEVEL // 2 or len(me.hand) >= option(view, me, "turn_charity")
        return towards(lead, [trick for trick in available if is_worth_a_card or trick.price <= 0])
    if spoiler := towards(lead, available) or _break_up(view, me, fight, legal, threats):
        return spoiler
    # With the game at stake, it throws what it has and hopes that the others do too.
    return towards(1, available) if winners(view) else None


def cull(view: State, me: Player, legal: Sequence[Action]) -> Action | None:
    """Banishes the worst monster that bars the way: to the Boss, or to any fresh monster at all."""
    if me.level == TOP_LEVEL:
        in_the_way = view.monsters_in(ENTRANCE)
    else:
        in_the_way = [] if free_bases(view) else list(view.monsters)
    if not in_the_way or not plays_with(view, me, legal, _banishes):
        return None
    worst = max(in_the_way, key=lambda monster: monster_strength(view, monster).total)
    return cheapest_with(view, me, legal, _banishes, (worst.id,))


def _tilts(effect: Effect) -> bool:
    kind = traits(effect)
    return kind.removes or (kind.tilts_fight and kind.suits != "munchkins")


def _banishes(effect: Effect) -> bool:
    return destroys(effect) and drives_off(effect)


def _break_up(
    view: State, me: Player, fight: Fight, legal: Sequence[Action], threats: Sequence[str]
) -> Action | None:
    return (
        cheapest_with(view, me, legal, drives_off, fight.monsters)
        or cheapest_with(view, me, legal, removes, threats)
        or cheapest_with(view, me, legal, summons, fight.munchkins)
    )
