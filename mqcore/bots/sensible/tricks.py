"""Cards, powers and uses that tilt a fight, for whichever side."""

from collections.abc import Sequence
from typing import NamedTuple

from mqcore.bots.sensible.forecast import swing, worth_to, wounds
from mqcore.bots.sensible.plays import Aimed, blows_of, plays_with, price_of, source_of
from mqcore.model.actions import Action, PlayCard, UseCard
from mqcore.model.effects import Effect
from mqcore.model.state import Fight, Player, State, Use
from mqcore.rules.effects.traits import traits


class Trick(NamedTuple):
    action: Aimed
    swing: int
    price: int


def tricks(view: State, me: Player, fight: Fight, legal: Sequence[Action], *, helping: bool) -> list[Trick]:
    """The best aim of each play that would help the munchkins, or else the monsters."""
    found = []
    for action in plays_with(view, me, legal, _changes_sums):
        is_near = action.target is None or action.target in view.seats or action.target in fight.monsters
        if is_near and action.to in (None, 1, 6):  # A die is best turned all the way.
            blows = blows_of(view, me, action)
            tilt = swing(view, blows, action.to) * (1 if helping else -1)
            if tilt > 0 and wounds(me, blows) < me.health:
                found.append(Trick(action, tilt, price_of(view, action) - worth_to(me.seat, blows)))
    return best_aims(view, me, fight, found)


def _changes_sums(effect: Effect) -> bool:
    kind = traits(effect)
    return kind.turns_die or (kind.signed and kind.suits != "munchkins")


def best_aims(view: State, me: Player, fight: Fight, found: Sequence[Trick]) -> list[Trick]:
    """The farthest swing of each card, power or use, once for each time that it can be played."""
    best: dict[object, Trick] = {}
    for trick in found:
        source = source_of(trick.action)
        if source not in best or trick.swing > best[source].swing:
            best[source] = trick
    return [trick for trick in best.values() for _ in range(max(1, _times(view, me, fight, trick.action)))]


def _times(view: State, me: Player, fight: Fight, action: Aimed) -> int:
    if isinstance(action, UseCard):
        card, use = view.pack.use[action.use]
        return use.times - fight.used.count(Use(me.seat, card, use.id))
    return (me.hand + me.belt).count(action.card) if isinstance(action, PlayCard) else 1


def towards(needed: int, available: Sequence[Trick]) -> Action | None:
    """The next trick to play, if all of them together can swing that far."""
    if sum([trick.swing for trick in available]) < needed:
        return None
    enough = [trick for trick in available if trick.swing >= needed or trick.price <= 0]
    if enough:
        return min(enough, key=lambda trick: trick.price).action
    return max(available, key=lambda trick: trick.swing).action
