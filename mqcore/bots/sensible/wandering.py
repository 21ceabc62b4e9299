"""Its own turn, outside a fight: whatever brings the most for each Move, here or a walk away."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from heapq import heappop, heappush
from operator import itemgetter
from random import Random
from typing import Final

from msgspec.structs import replace

from mqcore.bots.sensible.equipment import spare_treasures
from mqcore.bots.sensible.fight_odds import Odds, Peril, fight_odds, percent, prize, reserve, victory
from mqcore.bots.sensible.forecast import Blow, forecast, gain, is_sure, removes, triggered, worth_to
from mqcore.bots.sensible.worth import ABILITY, LEVEL, TREASURE, gold_worth, remembered
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.cards import Deal, MonsterCard, On, RoomCard, effects_of
from mqcore.model.dungeon import Dungeon, Exit, Room
from mqcore.model.effects import Effect, within
from mqcore.model.pack import Pack
from mqcore.model.state import Fight, Monster, Player, State
from mqcore.model.words import DIRECTIONS, ENTRANCE, LINK_KINDS, TOP_LEVEL, Direction, Seat
from mqcore.rules.applicable import ignores, option, supposing
from mqcore.rules.effects.traits import traits
from mqcore.rules.modifiers import allowance, modifier_total, moves_left
from mqcore.rules.monsters import free_bases
from mqcore.rules.moving import move_cost
from mqcore.rules.paths import Roles
from mqcore.rules.strength import dice_due, monster_strength, munchkin_strength

_CURIOSITY: Final = 400
"""What a new room is worth, beyond its card and its monster."""
_DETOUR: Final = 4
"""The Move that it would spend to avoid a harmful room."""
_RICH_ROOM: Final = 2 * LEVEL
"""It looks no further than where such a room would be worth less than what it has found."""
_SAMPLES: Final = 8
_MEET_AND_WIN: Final[tuple[On, ...]] = ("meet", "win")

Plan = tuple[int, Action]
"""An action, and what each Move of the plan that it begins is worth."""

RESTLESSNESS: Final = 1 / 3
"""How often it takes a bad risk when there is no good one, so that no game stands still."""
_WHIM: Final = 1 / 4
"""How often it leaves a chute by any way at all, so that no ring of them holds it."""


def cells_apart(dungeon: Dungeon, room: str, other: str) -> int:
    """Along the grid, whatever walls are in the way."""
    (x, y), (other_x, other_y) = dungeon.room[room].at, dungeon.room[other].at
    return abs(x - other_x) + abs(y - other_y)


def _every_side(dungeon: Dungeon, name: str) -> tuple[Exit, ...]:
    """For one who can cross walls."""
    room = dungeon.room[name]
    beyond = {side: dungeon.beyond(room, side) for side in DIRECTIONS}
    return tuple([Exit(side, room.link(side), to.id if to else None) for side, to in beyond.items()])


def entering(view: State, seat: Seat, room: RoomCard) -> list[Blow]:
    return forecast(view, room.enter, Roles(seat, seat, room.id)) + triggered(view, seat, room, "enter")


def chutes(view: State, seat: Seat) -> dict[str, str | None]:
    """The rooms that would move the munchkin straight on, each with the room that it names, if any."""
    return {
        room.id: getattr(blow.effect, "to", None)
        for room in _restless_rooms(view.pack)
        for blow in entering(view, seat, room)
        if blow.who == seat and _moves_on(blow.effect) and is_sure(blow)
    }


@remembered
def _restless_rooms(pack: Pack) -> list[RoomCard]:
    return [room for room in pack.room.values() if any(map(_moves_on, within(effects_of(room))))]


def _moves_on(effect: Effect) -> bool:
    return removes(effect) and traits(effect).suits == "anyone"


@remembered
def _is_plain(pack: Pack) -> bool:
    """Whether a fight's sums are the same for whoever fights it."""
    return pack.is_steady and not any(
        monster.conditional or monster.triggers or monster.flee for monster in pack.monsters
    )


@remembered
def _sample_of_monsters(pack: Pack) -> list[MonsterCard]:
    """A few, from weak to strong."""
    deck = sorted([each for each in pack.monsters for _ in range(each.copies)], key=lambda each: each.level)
    return [deck[len(deck) * (2 * place + 1) // (2 * _SAMPLES)] for place in range(_SAMPLES if deck else 0)]


class Scout:
    """What the rooms hold for one munchkin at one moment, and the ways to them."""

    level, treasure = LEVEL, TREASURE
    """What it takes one of each to be worth."""

    def __init__(self, view: State, me: Player, peril: Peril) -> None:
        self.view, self.me, self.peril = view, me, peril
        self.reserve = reserve(view, me)
        wins_ties: bool = option(view, me, "fight_compare") == "at-least"
        # Cards count for half, since using them uses them up.
        self.strength = munchkin_strength(view, me.seat).total + wins_ties + self.reserve // 2
        self.dice = dice_due(view, me.seat)
        self.lairs: dict[str, list[Monster]] = {}
        for monster in view.monsters:
            self.lairs.setdefault(monster.at, []).append(monster)

    def chores(self) -> Iterator[Plan]:
        """What can be done here without a fight."""
        view, me = self.view, self.me
        room, card = view.dungeon.room[me.at], view.pack.room[me.at]
        yield self.search(card, modifier_total(view, me, "search")), act.Search(me.seat)
        if room.floor:
            yield self.floor(room), act.Take(me.seat)
        for deal in card.deals:
            yield self.deal(card, deal), act.MakeDeal(me.seat, deal.id)
        for item in spare_treasures(view, me)[:1] if card.buys_items else ():
            yield item.value * option(view, me, "deal_sale") // 200, act.Sell(me.seat, item.id)

    def ventures(self) -> Iterator[Plan]:
        # A monster that is here has ignored it.
        idle = self.lairs.get(self.me.at)
        worth = self.fight(idle) if idle else self.stranger * (self.me.at != ENTRANCE)
        if worth and not has_fought_enough(self.view, self.me):
            yield worth, act.Provoke(self.me.seat)
        best = max(self.walks(), key=itemgetter(0), default=None)
        if best:
            yield best[0], act.Go(self.me.seat, best[1])

    def walks(self, *, is_put_out: bool = False) -> Iterator[tuple[int, Direction]]:
        """What each Move is worth on the way to each room and each unexplored cell, and the first step."""
        view, dungeon, me = self.view, self.view.dungeon, self.me
        rooms = view.pack.decks["room"]
        can_explore = len(dungeon.rooms) <= len(rooms) or not all(map(dungeon.room.__contains__, rooms))
        costs = {link: move_cost(view, me, link) for link in LINK_KINDS}
        exits = partial(_every_side, dungeon) if costs["wall"] else dungeon.exits
        unexplored = self.stranger + ABILITY + _CURIOSITY
        most, passing, best = allowance(view, me), chutes(view, me.seat), 0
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
                    if (onward := passing[name] or onward) in dungeon.room:
                        heappush(frontier, (distance + 1, onward, first or side))
                continue
            if first:
                arrival, then = self.visit(dungeon.room[name])
                worth = max(arrival // distance, (arrival + then) // (distance + 1))
                yield worth, first
                best, distance = max(best, worth), distance + _DETOUR * (arrival < 0)
            for way in exits(name):
                if (cost := costs[way.link]) > most or way.to in seen:
                    continue
                if way.to:
                    heappush(frontier, (distance + cost, way.to, first or way.side))
                elif can_explore:
                    yield (worth := unexplored // (distance + cost)), first or way.side
                    best = max(best, worth)

    def visit(self, room: Room) -> tuple[int, int]:
        """What entering brings, and the best that one more Move would bring there."""
        view, me, card = self.view, self.me, self.view.pack.room[room.id]
        arrival = worth_to(me.seat, entering(view, me.seat, card)) if card.enter or card.triggers else 0
        then = self.floor(room) if room.floor else 0
        if room.id == ENTRANCE and me.level == TOP_LEVEL:
            arrival += self.boss_fight()
        elif room.id in self.lairs:
            worth = self.fight(self.lairs[room.id])
            if all(ignores(view, monster, me) for monster in self.lairs[room.id]):
                return arrival, max(then, worth)
            arrival += worth
        if room.id != ENTRANCE:
            then = max(then, self.stranger)
            for deal in card.deals:
                if deal.price <= me.gold:
                    then = max(then, self.deal(card, deal))
            is_left = not room.looted or view.options.search_looted == "again"
            if is_left and view.turn.searched.count(room.id) < option(view, me, "search_times"):
                then = max(then, self.search(card, card.search))
        return arrival, then

    def fight(self, monsters: list[Monster]) -> int:
        view, seat = self.view, self.me.seat
        cards = [view.pack.monster[monster.id] for monster in monsters]
        if _is_plain(view.pack):
            return self.peril.meeting(self.odds(monsters).chance(), self.prize(cards), cards)
        there = replace(self.me, at=monsters[0].at)
        fight = Fight(there.at, seat, (seat,), tuple([card.id for card in cards]))
        view = replace(supposing(view, there), fight=fight)
        met, won = [
            worth_to(seat, [blow for card in cards for blow in triggered(view, seat, card, on)])
            for on in _MEET_AND_WIN
        ]
        chance = fight_odds(view).chance(self.reserve // 2)
        return met + type(self.peril)(view, there).meeting(chance, self.prize(cards) + won, cards)

    def boss_fight(self) -> int:
        cards = [self.view.pack.monster[monster.id] for monster in self.lairs.get(ENTRANCE, ())]
        return self.peril.meeting(self.boss_odds().chance(), victory(self.view), cards)

    def boss_odds(self) -> Odds:
        """With all of its cards, and against whatever else is in the Entrance."""
        lead, ours, theirs = self.odds(self.lairs.get(ENTRANCE, []))
        return Odds(lead + self.reserve // 2 - self.view.options.boss_level, ours, theirs + 1)

    def odds(self, monsters: list[Monster]) -> Odds:
        lead, dice = self.strength, 0
        for monster in monsters:
            lead, dice = (
                lead - monster_strength(self.view, monster).total,
                dice + dice_due(self.view, monster.id),
            )
        return Odds(lead, self.dice, dice)

    def prize(self, monsters: Sequence[MonsterCard]) -> int:
        return prize(self.me, monsters, self.level, self.treasure)

    def search(self, room: RoomCard, modifier: int) -> int:
        """By the source's table, roughly one roll in six brings a monster, and the rest gold or treasure."""
        seat, table = self.me.seat, self.view.pack.search
        extra = worth_to(seat, triggered(self.view, seat, room, "search")) if room.triggers else 0
        if table:
            finds = [table[min(max(die + modifier, 0), len(table) - 1)] for die in range(6)]
            others = sum([self.stranger * find.monster + self.treasure * find.treasures for find in finds])
            worth = gold_worth(self.me, sum([find.gold for find in finds]) // 6) + others // 6
        else:
            worth = self.stranger // 6 + gold_worth(self.me, 280) + self.treasure * (2 + modifier) // 5
        cost: int = option(self.view, self.me, "search_cost")
        return (worth + extra) // max(1, cost)

    def floor(self, room: Room) -> int:
        space: int = max(0, option(self.view, self.me, "turn_charity") - len(self.me.hand))
        return TREASURE // 2 * min(space, len(room.floor))

    def deal(self, room: RoomCard, deal: Deal) -> int:
        return gain(self.view, self.me, deal.effects, room.id) - gold_worth(self.me, deal.price) // 2

    @cached_property
    def stranger(self) -> int:
        """The worth of meeting a monster from the deck."""
        if not free_bases(self.view):
            return 0
        worth = 0
        for monster in _sample_of_monsters(self.view.pack):
            chance = percent(self.strength - monster.level, self.dice, monster.dice)
            worth += self.peril.meeting(chance, self.prize((monster,)), (monster,))
        return worth // _SAMPLES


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


def has_fought_enough(view: State, me: Player) -> bool:
    """Where provoking is free, nothing else would end the turn of a bot that keeps winning."""
    return not view.options.fight_provoke and view.turn.fights >= allowance(view, me)


def best_plan(plans: Sequence[Plan], otherwise: Action) -> Plan:
    return max(plans, key=lambda plan: plan[0], default=(0, otherwise))


def _picks_a_fight(view: State, me: Player, action: Action) -> bool:
    """It does so only with a turn's first Move, and spends the rest on looting, shopping and walking."""
    if isinstance(action, act.Go):
        beyond = view.dungeon.beyond(view.dungeon.room[me.at], action.direction)
        return beyond is None or not all(ignores(view, each, me) for each in view.monsters_in(beyond.id))
    return isinstance(action, act.Provoke) and not (view.monsters_in(me.at) and not view.turn.fights)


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
