"""What the rooms hold for one munchkin at one moment, and the ways to them."""

from collections.abc import Iterator
from heapq import heappop, heappush
from operator import itemgetter
from typing import Final

from mqcore.bots.sensible.equipment import spare_treasures
from mqcore.bots.sensible.fight_odds import Odds, Peril, prize, reserve, victory
from mqcore.bots.sensible.memo import remembered
from mqcore.bots.sensible.worth import ABILITY, LEVEL, TREASURE, gain, gold_worth
from mqcore.model import actions as act
from mqcore.model import effects as fx
from mqcore.model.actions import Action
from mqcore.model.cards import Deal, MonsterCard
from mqcore.model.dungeon import Room
from mqcore.model.pack import Pack
from mqcore.model.state import Monster, Player, State
from mqcore.model.words import DIRECTIONS, ENTRANCE, TOP_LEVEL, Direction
from mqcore.rules.modifiers import allowance, modifier_total
from mqcore.rules.monsters import free_bases
from mqcore.rules.moving import MOVE_COST
from mqcore.rules.strength import dice_due, monster_strength, munchkin_strength

_CURIOSITY: Final = 400
"""What a new room is worth, beyond its card and its monster."""
_DETOUR: Final = 4
"""The Move that it would spend to avoid a harmful room."""
_RICH_ROOM: Final = 2 * LEVEL
"""It looks no further than where such a room would be worth less than what it has found."""
_SAMPLES: Final = 8

Plan = tuple[int, Action]
"""An action, and what each Move of the plan that it begins is worth."""


@remembered
def chutes(pack: Pack) -> frozenset[str]:
    """The rooms that move on whoever enters. Nothing can be done in one, but it may lead somewhere."""
    return frozenset(
        [room.id for room in pack.rooms if any(isinstance(effect, fx.Move) for effect in room.enter)]
    )


@remembered
def _sample_of_monsters(pack: Pack) -> list[MonsterCard]:
    """A few, from weak to strong."""
    deck = sorted(pack.monsters, key=lambda monster: monster.level)
    return [deck[len(deck) * (2 * each + 1) // (2 * _SAMPLES)] for each in range(_SAMPLES if deck else 0)]


class Scout:
    def __init__(self, view: State, me: Player, peril: Peril) -> None:
        self.view, self.me, self.peril = view, me, peril
        self.reserve = reserve(view, me)
        # Cards count for half, since using them uses them up.
        self.strength = munchkin_strength(view, me.seat).total + self.reserve // 2
        self.dice = dice_due(view, me.seat)
        self.stranger = self._stranger() if free_bases(view) else 0
        self.lairs: dict[str, list[Monster]] = {}
        for monster in view.monsters:
            self.lairs.setdefault(monster.at, []).append(monster)

    def chores(self) -> Iterator[Plan]:
        """What can be done here without a fight."""
        view, me = self.view, self.me
        room, card = view.dungeon.room[me.at], view.pack.room[me.at]
        yield self.search(modifier_total(view, me, "search")), act.Search(me.seat)
        if room.floor:
            yield self.floor(room), act.Take(me.seat)
        for deal in card.deals:
            yield self.deal(deal), act.MakeDeal(me.seat, deal.id)
        for item in spare_treasures(view, me)[:1] if card.buys_items else ():
            yield item.value // 2, act.Sell(me.seat, item.id)

    def ventures(self) -> Iterator[Plan]:
        if self.me.at != ENTRANCE and self.stranger:
            yield self.stranger, act.Provoke(self.me.seat)
        best = max(self.walks(), key=itemgetter(0), default=None)
        if best:
            yield best[0], act.Go(self.me.seat, best[1])

    def walks(self, *, is_put_out: bool = False) -> Iterator[tuple[int, Direction]]:
        """What each Move is worth on the way to each room and each unexplored cell, and the first step."""
        view, dungeon, me = self.view, self.view.dungeon, self.me
        can_explore = any(room not in dungeon.room for room in view.pack.decks["room"])
        unexplored = self.stranger + ABILITY + _CURIOSITY
        most, passing, best = allowance(view, me), chutes(view.pack), 0
        seen: set[str] = set()
        frontier: list[tuple[int, str, Direction | None]] = [(0, me.at, None)]
        while frontier:
            distance, name, first = heappop(frontier)
            if name in seen:
                continue
            if best * distance > _RICH_ROOM and (me.level < TOP_LEVEL or ENTRANCE in seen):
                return
            seen.add(name)
            if name in passing and (first or is_put_out):
                for side, onward in dungeon.adjacent(name).items():
                    heappush(frontier, (distance + 1, onward, first or side))
                continue
            room = dungeon.room[name]
            if first:
                arrival, then = self.visit(room)
                worth = max(arrival // distance, (arrival + then) // (distance + 1))
                yield worth, first
                best, distance = max(best, worth), distance + _DETOUR * (arrival < 0)
            for side in DIRECTIONS:
                if 0 < (cost := MOVE_COST.get(getattr(room.links, side), 0)) <= most:
                    if beyond := dungeon.beyond(room, side):
                        heappush(frontier, (distance + cost, beyond.id, first or side))
                    elif can_explore:
                        yield unexplored // (distance + cost), first or side
                        best = max(best, unexplored // (distance + cost))

    def visit(self, room: Room) -> tuple[int, int]:
        """What entering brings, and the best that one more Move would bring there."""
        view, me, card = self.view, self.me, self.view.pack.room[room.id]
        arrival = gain(view, me, card.enter) if card.enter else 0
        if room.id == ENTRANCE and me.level == TOP_LEVEL:
            arrival += self.boss_fight()
        elif room.id in self.lairs:
            arrival += self.fight(self.lairs[room.id])
        uses = [self.floor(room) if room.floor else 0]
        if room.id != ENTRANCE:
            uses += [self.stranger, *[self.deal(deal) for deal in card.deals if deal.price <= me.gold]]
            if not room.looted and room.id not in view.turn.searched:
                uses.append(self.search(card.search))
        return arrival, max(uses)

    def fight(self, monsters: list[Monster]) -> int:
        cards = [self.view.pack.monster[monster.id] for monster in monsters]
        return self.peril.meeting(self.odds(monsters).chance(), prize(self.me, cards), cards)

    def boss_fight(self) -> int:
        view, monsters = self.view, self.lairs.get(ENTRANCE, [])
        lead, ours, theirs = self.odds(monsters)
        chance = Odds(lead + self.reserve // 2 - view.options.boss_level, ours, theirs + 1).chance()
        return self.peril.meeting(chance, victory(view), [view.pack.monster[each.id] for each in monsters])

    def odds(self, monsters: list[Monster]) -> Odds:
        lead = self.strength - sum([monster_strength(self.view, monster).total for monster in monsters])
        return Odds(lead, self.dice, sum([dice_due(self.view, monster.id) for monster in monsters]))

    def search(self, modifier: int) -> int:
        """Roughly: one roll in six brings a monster, low rolls gold, and high ones treasure."""
        return self.stranger // 6 + gold_worth(self.me, 280) + TREASURE * (2 + modifier) // 5

    def floor(self, room: Room) -> int:
        space = max(0, self.view.options.turn_charity - len(self.me.hand))
        return TREASURE // 2 * min(space, len(room.floor))

    def deal(self, deal: Deal) -> int:
        return gain(self.view, self.me, deal.effects) - gold_worth(self.me, deal.price) // 2

    def _stranger(self) -> int:
        """The worth of meeting a monster from the deck."""
        return sum([self._duel(monster) for monster in _sample_of_monsters(self.view.pack)]) // _SAMPLES

    def _duel(self, monster: MonsterCard) -> int:
        chance = Odds(self.strength - monster.level, self.dice, monster.dice).chance()
        return self.peril.meeting(chance, prize(self.me, (monster,)), (monster,))
