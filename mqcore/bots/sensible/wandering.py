"""Its own turn, outside a fight: whatever brings the most for each Move, here or a walk away."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from random import Random
from typing import Final

from mqcore.bots.sensible.equipment import spare_treasures
from mqcore.bots.sensible.fight_odds import Odds, Peril, prize, reserve, victory
from mqcore.bots.sensible.worth import ABILITY, LEVEL, TREASURE, gain, gold_worth
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.cards import Deal, MonsterCard
from mqcore.model.dungeon import Room
from mqcore.model.state import Player, State
from mqcore.model.words import DIRECTIONS, ENTRANCE, TOP_LEVEL, Direction
from mqcore.rules.modifiers import allowance, modifier_total, moves_left
from mqcore.rules.monsters import free_bases
from mqcore.rules.moving import MOVE_COST
from mqcore.rules.strength import dice_due, monster_strength, munchkin_strength

_CURIOSITY: Final = 400
"""What a new room is worth, beyond its card and its monster."""
_DETOUR: Final = 4
"""The Move that it would spend to avoid a harmful room."""
_RESTLESSNESS: Final = 1 / 3
"""How often it takes a bad risk when there is no good one, so that no game stands still."""
_SAMPLES: Final = 8

Plan = tuple[int, Action]
"""An action, and what each Move of the plan that it begins is worth."""


def wander(view: State, me: Player, legal: Sequence[Action], rng: Random) -> Action:
    end = act.End(me.seat)
    if not moves_left(view, me):
        return end
    scout = _Scout(view, me)
    chores = [plan for plan in scout.chores() if plan[1] in legal]
    ventures = [plan for plan in scout.ventures() if view.turn.spent or plan[1] in legal]
    worth, action = _best([*chores, *ventures], end)
    if view.turn.spent and (action not in legal or _picks_a_fight(view, me, action)):
        # It is kept for the next turn, so the bot does not walk away from it.
        worth, action = _best(chores, end)
    is_restless = not view.turn.spent and rng.random() < _RESTLESSNESS
    return action if worth > 0 or is_restless else end


def _best(plans: Sequence[Plan], otherwise: Action) -> Plan:
    return max(plans, key=lambda plan: plan[0], default=(0, otherwise))


def _picks_a_fight(view: State, me: Player, action: Action) -> bool:
    """It does so only with a turn's first Move, and spends the rest on looting, shopping and walking."""
    if isinstance(action, act.Go):
        beyond = view.dungeon.beyond(view.dungeon.room[me.at], action.direction)
        return beyond is None or bool(view.monsters_in(beyond.id))
    return isinstance(action, act.Provoke)


def refuge_worth(view: State, player: Player, room: str) -> int:
    """How good a room is to be chased into."""
    dangers = len(view.monsters_in(room)) + (room == ENTRANCE and player.level == TOP_LEVEL)
    return gain(view, player, view.pack.room[room].enter) - LEVEL * dangers


class _Scout:
    """Weighs the rooms for one munchkin at one moment."""

    def __init__(self, view: State, me: Player) -> None:
        self.view, self.me, self.peril = view, me, Peril(view, me)
        # Cards count for half, since using them uses them up.
        self.strength = munchkin_strength(view, me.seat).total + reserve(view, me) // 2
        self.dice = dice_due(view, me.seat)
        self.stranger = self._stranger() if free_bases(view) else 0

    def chores(self) -> Iterator[Plan]:
        """What can be done here without a fight."""
        view, me = self.view, self.me
        room, card = view.dungeon.room[me.at], view.pack.room[me.at]
        yield self._search(modifier_total(view, me, "search")), act.Search(me.seat)
        yield self._floor(room), act.Take(me.seat)
        for deal in card.deals:
            yield self._deal(deal), act.MakeDeal(me.seat, deal.id)
        for item in spare_treasures(view, me)[:1] if card.buys_items else ():
            yield item.value // 2, act.Sell(me.seat, item.id)

    def ventures(self) -> Iterator[Plan]:
        if self.me.at != ENTRANCE and self.stranger:
            yield self.stranger, act.Provoke(self.me.seat)
        yield from self._walks()

    def _walks(self) -> Iterator[Plan]:
        """The first step of the cheapest way to each room and each unexplored cell."""
        view, seat, dungeon = self.view, self.me.seat, self.view.dungeon
        can_explore = any(room not in dungeon.room for room in view.pack.decks["room"])
        unexplored = self.stranger + ABILITY + _CURIOSITY
        most = allowance(view, self.me)
        seen: set[str] = set()
        frontier: list[tuple[int, str, Direction | None]] = [(0, self.me.at, None)]
        while frontier:
            distance, name, first = heappop(frontier)
            if name in seen:
                continue
            seen.add(name)
            room = dungeon.room[name]
            if first:
                arrival, then = self._visit(room)
                yield max(arrival // distance, (arrival + then) // (distance + 1)), act.Go(seat, first)
                distance += _DETOUR * (arrival < 0)
            for side in DIRECTIONS:
                if 0 < (cost := MOVE_COST.get(room.link(side), 0)) <= most:
                    if beyond := dungeon.beyond(room, side):
                        heappush(frontier, (distance + cost, beyond.id, first or side))
                    elif can_explore:
                        yield unexplored // (distance + cost), act.Go(seat, first or side)

    def _visit(self, room: Room) -> tuple[int, int]:
        """What entering brings, and the best that one more Move would bring there."""
        view, card = self.view, self.view.pack.room[room.id]
        arrival = gain(view, self.me, card.enter) + self._fight_in(room.id)
        uses = [self._floor(room)]
        if room.id != ENTRANCE:
            uses += [self.stranger, *[self._deal(deal) for deal in card.deals if deal.price <= self.me.gold]]
            if not room.looted and room.id not in view.turn.searched:
                uses.append(self._search(card.search))
        return arrival, max(uses)

    def _fight_in(self, room: str) -> int:
        view, monsters = self.view, self.view.monsters_in(room)
        has_boss = room == ENTRANCE and self.me.level == TOP_LEVEL
        if not monsters and not has_boss:
            return 0
        cards = [view.pack.monster[monster.id] for monster in monsters]
        lead = self.strength - sum([monster_strength(view, monster).total for monster in monsters])
        dice = sum([dice_due(view, monster.id) for monster in monsters])
        if has_boss:
            odds = Odds(lead + reserve(view, self.me) // 2 - view.options.boss_level, self.dice, dice + 1)
            return self.peril.meeting(odds.chance(), victory(view), cards)
        return self.peril.meeting(Odds(lead, self.dice, dice).chance(), prize(self.me, cards), cards)

    def _stranger(self) -> int:
        """The worth of meeting a monster from the deck, judged by a few from weak to strong."""
        deck = sorted(self.view.pack.monsters, key=lambda monster: monster.level)
        ranks = [len(deck) * (2 * each + 1) // (2 * _SAMPLES) for each in range(_SAMPLES if deck else 0)]
        return sum([self._duel(deck[rank]) for rank in ranks]) // _SAMPLES

    def _duel(self, monster: MonsterCard) -> int:
        chance = Odds(self.strength - monster.level, self.dice, monster.dice).chance()
        return self.peril.meeting(chance, prize(self.me, (monster,)), (monster,))

    def _search(self, modifier: int) -> int:
        """Roughly: one roll in six brings a monster, low rolls gold, and high ones treasure."""
        return self.stranger // 6 + gold_worth(self.me, 280) + TREASURE * (2 + modifier) // 5

    def _floor(self, room: Room) -> int:
        space = max(0, self.view.options.turn_charity - len(self.me.hand))
        return TREASURE // 2 * min(space, len(room.floor))

    def _deal(self, deal: Deal) -> int:
        return gain(self.view, self.me, deal.effects) - gold_worth(self.me, deal.price) // 2
