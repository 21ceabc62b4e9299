"""Its own turn, outside a fight: whatever brings the most for each Move, here or a walk away."""

from collections.abc import Sequence
from random import Random
from typing import Final

from mqcore.bots.sensible.fight_odds import Peril
from mqcore.bots.sensible.forecast import worth_to
from mqcore.bots.sensible.scout import Plan, Scout, chutes, entering
from mqcore.bots.sensible.worth import LEVEL
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.state import Player, State
from mqcore.model.words import ENTRANCE, TOP_LEVEL
from mqcore.rules.modifiers import moves_left

RESTLESSNESS: Final = 1 / 3
"""How often it takes a bad risk when there is no good one, so that no game stands still."""
_WHIM: Final = 1 / 4
"""How often it leaves a chute by any way at all, so that no ring of them holds it."""


def wander(view: State, me: Player, legal: Sequence[Action], rng: Random) -> Action:
    end = act.End(me.seat)
    if not moves_left(view, me):
        return end
    scout = Scout(view, me, Peril(view, me))
    chores = [plan for plan in scout.chores() if plan[1] in legal]
    ventures = [plan for plan in scout.ventures() if view.turn.spent or plan[1] in legal]
    worth, action = best_plan([*chores, *ventures], end)
    if view.turn.spent and (action not in legal or _picks_a_fight(view, me, action)):
        # It is kept for the next turn, so the bot does not walk away from it.
        worth, action = best_plan(chores, end)
    return action if worth > 0 or (not view.turn.spent and rng.random() < RESTLESSNESS) else end


def best_plan(plans: Sequence[Plan], otherwise: Action) -> Plan:
    return max(plans, key=lambda plan: plan[0], default=(0, otherwise))


def _picks_a_fight(view: State, me: Player, action: Action) -> bool:
    """It does so only with a turn's first Move, and spends the rest on looting, shopping and walking."""
    if isinstance(action, act.Go):
        beyond = view.dungeon.beyond(view.dungeon.room[me.at], action.direction)
        return beyond is None or bool(view.monsters_in(beyond.id))
    return isinstance(action, act.Provoke)


def way_on(view: State, me: Player, rooms: Sequence[str], rng: Random) -> str:
    """Where to be put out of a chute: on the way to whatever it came in for."""
    if rng.random() < _WHIM:
        return rooms[int(rng.random() * len(rooms))]
    walks = Scout(view, me, Peril(view, me)).walks(is_put_out=True)
    worth, side = max(walks, default=(0, "north"))
    if worth > 0 and (room := view.dungeon.adjacent(me.at).get(side, "")) in rooms:
        return room
    return max(rooms, key=lambda room: refuge_worth(view, me, room))


def refuge_worth(view: State, player: Player, room: str) -> int:
    """How good a room is to be chased into."""
    has_boss = room == ENTRANCE and player.level == TOP_LEVEL
    dangers = len(view.monsters_in(room)) + has_boss + (room in chutes(view, player.seat))
    return worth_to(player.seat, entering(view, player.seat, view.pack.room[room])) - LEVEL * dangers
