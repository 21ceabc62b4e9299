"""The default bot. It judges cards by their effects and modifiers, so it can play any pack.

Every worth is a whole number of gold, and every chance a whole percentage: floats do not add up alike in
every version of Python, and a seed must give one game everywhere.
"""

from collections.abc import Sequence
from random import Random

from mqcore.bots.sensible.answering import answer
from mqcore.bots.sensible.equipment import buy_level, dress, pack_away
from mqcore.bots.sensible.fighting import battle
from mqcore.bots.sensible.scheming import cull, meddle, scheme
from mqcore.bots.sensible.wandering import wander
from mqcore.model.actions import Action
from mqcore.model.state import State


def sensible(view: State, legal: Sequence[Action], rng: Random) -> Action | None:
    me = view.player(legal[0].seat)
    if view.choice:
        return answer(view, me, view.choice, legal, rng)
    if view.fight and me.seat in view.fight.munchkins:
        return scheme(view, me, legal) or battle(view, me, view.fight, legal)
    if view.fight:
        return scheme(view, me, legal) or meddle(view, me, view.fight, legal)
    if me.seat != view.waiting:
        return scheme(view, me, legal)
    return (
        dress(view, me, legal)
        or pack_away(view, me, legal)
        or scheme(view, me, legal)
        or buy_level(view, me, legal)
        or cull(view, me, legal)
        or wander(view, me, legal, rng)
    )
