"""A legal action as it is offered to a person: its card and target, its cost, its danger, the odds after."""

from fractions import Fraction
from typing import NamedTuple

from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.dungeon import cell_beyond
from mqcore.model.state import State
from mqcore.model.words import DIRECTIONS, HIDDEN, Cell, Seat
from mqcore.rules.cards import card_aim
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.moving import move_cost
from mqcore.rules.odds import winning_chance
from mqcore.rules.powers import power_aim, powered_classes
from mqcore.rules.strength import monster_strength
from mqcore.rules.uses import use_aim
from mqcore.table.stepping_in import answering
from mqcore.whatif.outcomes import backfires, chance_after, could_kill, imagine

Aimed = act.PlayCard | act.UsePower | act.UseCard


class Exit(NamedTuple):
    """A way out of a room."""

    cell: Cell
    room: str | None
    """None if it is unexplored."""
    cost: int
    """In Move."""
    monsters: int
    danger: int
    """The strength of those monsters."""


class Offer(NamedTuple):
    """Each part is worked out only when it is read, since some have to try the action.

    `state` is the seat's view, or the game as the seat imagines it, so that no part tells a secret.
    """

    action: Action
    state: State

    @property
    def card(self) -> str | None:
        """The card that it plays, uses, parts with or chooses."""
        action, state = self
        if isinstance(action, act.UsePower):
            return action.card or powered_classes(state, state.player(action.seat))[0]
        if isinstance(action, act.UseCard):
            return state.pack.use[action.use][0]
        thing = action.answer if isinstance(action, act.Choose) else getattr(action, "card", None)
        if answering(state) and thing in state.pack.use and thing not in state.pack.card:
            return state.pack.use[str(thing)][0]
        is_card = isinstance(thing, str) and (thing in state.pack.card or thing.startswith(HIDDEN))
        return str(thing) if is_card else None

    @property
    def target(self) -> str | None:
        """A seat or a monster. None also for what can be aimed only at its own player."""
        action, state = self
        if isinstance(action, act.UseCard):
            aim = use_aim(state.pack.use[action.use][1])
        elif isinstance(action, act.UsePower):
            aim = power_aim(state.pack.ability[self.card or ""])
        elif isinstance(action, act.PlayCard):
            aim = card_aim(state.pack.card[action.card])
        else:
            fields = (field for field in ("to", "helper", "answer") if hasattr(action, field))
            whom = getattr(action, next(fields, ""), None)
            return whom if whom in state.seats or (isinstance(whom, str) and state.monster(whom)) else None
        return None if aim.only_self else action.target or action.seat

    @property
    def exit(self) -> Exit | None:
        """Where a `go` or a `flee` leads."""
        action, state = self
        if not isinstance(action, act.Go | act.Flee):
            return None
        room = state.dungeon.room[state.player(action.seat).at]
        beyond = state.dungeon.beyond(room, action.direction)
        monsters, link = state.monsters_in(beyond.id) if beyond else [], room.link(action.direction)
        return Exit(
            cell_beyond(room.at, action.direction),
            beyond.id if beyond else None,
            move_cost(state, state.player(action.seat), link) if isinstance(action, act.Go) else 0,
            len(monsters),
            sum(monster_strength(state, monster).total for monster in monsters),
        )

    @property
    def is_deadly(self) -> bool:
        """Whether it is a roll, a resolve or a flight that could kill its own player."""
        return self.action.seat in could_kill(self._imagined, self.action)

    @property
    def backfires(self) -> bool:
        """Whether it turns a card or a power on its own player, to their harm."""
        action = self.action
        return isinstance(action, Aimed) and not action.target and backfires(self._imagined, action)

    @property
    def odds_after(self) -> Fraction | None:
        """The munchkins' chance of winning the round, if the action is sure to change it."""
        if not self.state.fight:
            return None
        chance = chance_after(state := self._imagined, self.action)
        return None if chance == winning_chance(state) else chance

    @property
    def _imagined(self) -> State:
        return imagine(self.state, self.action.seat) if self.state.seed == HIDDEN else self.state


def offered(state: State, seat: Seat) -> list[Action]:
    """The legal actions, with the shorthand `fight` where it may be used."""
    legal = list(legal_actions(state, seat))
    return [act.RollAndResolve(seat), *legal] if act.Roll(seat) in legal else legal


def natural_action(thing: str, seat: Seat, state: State) -> Action | None:
    """What a player who taps this card or room most likely means to do, so that they can be told why not."""
    player, pack = state.player(seat), state.pack
    if thing in player.hand + player.spares + player.belt and thing in pack.card:
        return act.Equip(seat, thing) if thing in pack.equipment else act.PlayCard(seat, thing)
    for side in DIRECTIONS if seat == state.waiting else ():
        if (beyond := state.dungeon.beyond(state.dungeon.room[player.at], side)) and beyond.id == thing:
            return act.Flee(seat, side) if state.fight else act.Go(seat, side)
    return None
