"""Cards and powers that tilt a fight, for whichever side."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from mqcore.bots.sensible.worth import Aimed, aimed, effects_of, gain, price_of
from mqcore.model import effects as fx
from mqcore.model.actions import Action, PlayCard
from mqcore.model.state import Fight, Player, State


class Trick(NamedTuple):
    action: Aimed
    swing: int
    price: int


def tricks(view: State, me: Player, fight: Fight, legal: Sequence[Action], *, helping: bool) -> list[Trick]:
    """The best aim of each card that would help the munchkins, or else the monsters."""
    best: dict[str | None, Trick] = {}
    for action in aimed(me, legal):
        effects = effects_of(view, me, action)
        swing = sum([_swing(fight, action, effect) for effect in effects]) * (1 if helping else -1)
        card = action.card if isinstance(action, PlayCard) else None
        if swing > (best[card].swing if card in best else 0):
            own = [effect for effect in effects if effect.who != "target" or action.target is None]
            if sum([effect.n for effect in own if isinstance(effect, fx.Hurt)]) < me.health:
                best[card] = Trick(action, swing, price_of(view, action) - gain(view, me, own))
    return [trick for card, trick in best.items() for _ in range(max(1, me.hand.count(card)))]


def _swing(fight: Fight, action: Aimed, effect: fx.Effect) -> int:
    who = action.seat if effect.who == "self" else action.target or action.seat
    side = 1 if who in fight.munchkins or effect.who == "all" else -1 if who in fight.monsters else 0
    if isinstance(effect, fx.Boost | fx.Enhance):
        return side * effect.n
    if isinstance(effect, fx.SetDie) and action.to:
        return side * sum(
            [action.to - each.dice[0] for each in fight.throws or () if each.who == who and each.dice]
        )
    return 0


def towards(needed: int, available: Sequence[Trick]) -> Action | None:
    """The next trick to play, if all of them together can swing that far."""
    if sum([trick.swing for trick in available]) < needed:
        return None
    enough = [trick for trick in available if trick.swing >= needed or trick.price <= 0]
    if enough:
        return min(enough, key=lambda trick: trick.price).action
    return max(available, key=lambda trick: trick.swing).action


def cheapest_with(
    view: State, me: Player, legal: Sequence[Action], kinds: tuple[type, ...], targets: Collection[str]
) -> Action | None:
    """The cheapest card or power that has one of these effects on one of these targets."""
    found = [
        action
        for action in aimed(me, legal)
        if (action.target or me.seat) in targets
        and any(isinstance(effect, kinds) for effect in effects_of(view, me, action))
    ]
    return min(found, key=lambda action: price_of(view, action), default=None)
