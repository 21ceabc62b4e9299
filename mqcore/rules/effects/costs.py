"""Rule cards.cost: a use's cost must be payable in full, without dying."""

from collections.abc import Iterator

from msgspec.structs import replace

from mqcore.model import effects as fx
from mqcore.model.cards import CardUse
from mqcore.model.state import Player, State
from mqcore.rules.applicable import supposing
from mqcore.rules.effects.numbers import size
from mqcore.rules.effects.picking import can_meet, demands
from mqcore.rules.modifiers import moves_left
from mqcore.rules.paths import Roles
from mqcore.rules.sums import read_condition


def can_pay(state: State, player: Player, cost: fx.Effects, card: str) -> bool:
    """A `d6` must be payable whatever it shows."""
    roles = Roles(player.seat, player.seat, card)
    due = [*_due(state, cost, roles)]
    moves = moves_left(state, player) if player.seat == state.turn.active and not state.turn.ended else 0
    left = player
    for effect in due:
        now = supposing(state, left)
        if type(effect) is fx.Gold:
            left = replace(left, gold=left.gold + size(effect, now, roles, whole=max(1, left.gold)))
        elif type(effect) is fx.Hurt:
            left = replace(left, health=left.health - max(0, size(effect, now, roles)))
        elif type(effect) is fx.Levels:
            left = replace(left, level=left.level + size(effect, now, roles))
        elif type(effect) is fx.Moves:
            moves += size(effect, now, roles)
        if left.gold < 0 or left.health < 1 or left.level < 1 or moves < 0:
            return False
    return can_meet(demands(state, player, due, roles))


def _due(state: State, cost: fx.Effects, roles: Roles) -> Iterator[fx.Effect]:
    for effect in cost:
        if effect.if_ is None or read_condition(effect.if_).holds(state, roles):
            yield effect
        else:
            yield from _due(state, effect.else_, roles)


def costs_from_hand(use: CardUse) -> bool:
    return any(fx.reaches_hand(effect) for effect in fx.within(use.cost))
