"""Cards and powers that act on munchkins: gifts for itself, and curses for the leader."""

from collections.abc import Sequence

from mqcore.bots.sensible.worth import ABILITY, Aimed, aimed, boon, effects_of, gain, price_of
from mqcore.model.actions import Action, PlayCard
from mqcore.model.effects import Heal
from mqcore.model.state import Player, State
from mqcore.model.words import TOP_LEVEL
from mqcore.rules.cards import is_identity, is_lasting


def scheme(view: State, me: Player, legal: Sequence[Action]) -> Action | None:
    """The play that gains most over keeping its card, if any does."""
    is_crowded = me.seat == view.turn.active and len(me.hand) > view.options.turn_charity
    stakes: dict[str, int] = {player.seat: _stake(view, me, player, is_crowded) for player in view.players}
    best, most = None, 0
    for action in aimed(me, legal):
        if stakes.get(action.target or me.seat) and (worth := _worth(view, me, action, stakes)) > most:
            profit = worth - (0 if is_crowded else _patience(view, me, action))
            if profit > most:
                best, most = action, profit
    return best


def _stake(view: State, me: Player, player: Player, is_crowded: bool) -> int:
    """How much of this player's gain counts as its own, in quarters. Curses are saved for a real threat."""
    if player is me:
        return 4
    if player.level + 1 >= TOP_LEVEL:
        return -4
    is_leader = all(player.level >= other.level for other in view.players if other is not me)
    return -1 if is_leader and is_crowded else 0


def _worth(view: State, me: Player, action: Aimed, stakes: dict[str, int]) -> int:
    target, worth = view.player(action.target or me.seat), 0
    if isinstance(action, PlayCard):
        card = view.pack.card[action.card]
        if is_identity(card):
            return 0
        if is_lasting(card):
            worth = stakes[target.seat] * boon(view, target, card.id)
    for effect in effects_of(view, me, action):
        for player in view.players if effect.who == "all" else (me if effect.who == "self" else target,):
            worth += stakes[player.seat] * gain(view, player, (effect,))
    return worth // 4


def _patience(view: State, me: Player, action: Aimed) -> int:
    """What a play must beat. A remedy waits until it is needed, and the rest only for a decent use."""
    is_remedy = any(isinstance(effect, Heal) for effect in effects_of(view, me, action))
    return price_of(view, action) if is_remedy else min(ABILITY, price_of(view, action))
