"""Outside a fight: spoil it, if the winner would be too far ahead."""

from collections.abc import Sequence

from mqcore.bots.sensible.prospects import fight_odds
from mqcore.bots.sensible.tricks import cheapest_with, towards, tricks
from mqcore.model import effects as fx
from mqcore.model.actions import Action
from mqcore.model.state import Fight, Player, State
from mqcore.model.words import TOP_LEVEL
from mqcore.rules.boss import winners


def meddle(view: State, me: Player, fight: Fight, legal: Sequence[Action]) -> Action | None:
    """It waits for the dice, so as to spend nothing on a round that is lost anyway."""
    if fight.throws is None:
        return None
    fighter = view.player(fight.fighter)
    levels = sum([view.pack.monster[monster].levels for monster in fight.monsters])
    threats = winners(view) or (
        (fighter.seat,) if fighter.level < TOP_LEVEL <= fighter.level + levels else ()
    )
    if not threats and fighter.level <= me.level:
        return None
    lead = fight_odds(view).lead
    if lead <= 0:
        return None
    available = tricks(view, me, fight, legal, helping=False)
    if not threats:
        has_cards_to_spare = len(me.hand) >= view.options.turn_charity and fighter.level > me.level + 1
        return towards(lead, [trick for trick in available if has_cards_to_spare or trick.price <= 0])
    if spoiler := towards(lead, available) or _break_up(view, me, fight, legal, threats):
        return spoiler
    # With the game at stake, it throws what it has and hopes that the others do too.
    return towards(1, available) if winners(view) else None


def _break_up(
    view: State, me: Player, fight: Fight, legal: Sequence[Action], threats: Sequence[str]
) -> Action | None:
    return (
        cheapest_with(view, me, legal, (fx.Banish, fx.Move), fight.monsters)
        or cheapest_with(view, me, legal, (fx.Escape, fx.Move), threats)
        or cheapest_with(view, me, legal, (fx.Summon,), fight.munchkins)
    )
