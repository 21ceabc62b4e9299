"""A seat's view as one vector, in named parts whose sizes depend on the pack alone.

Seats are counted from the observer's, and places on the map from the observer's room.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Final

import numpy as np
from numpy.typing import NDArray

from mqcore.env.twins import placed_twins, twin_places, with_twin_rooms
from mqcore.model import limits
from mqcore.model.actions import Action
from mqcore.model.cards import ANSWERABLE, DIE_ROLLS, effects_of
from mqcore.model.choices import ANSWERING, Pick, Plea, Sharing
from mqcore.model.effects import Relink, Retag, SetDie, within
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.state import Player, State
from mqcore.model.steps import Befall, Promise
from mqcore.model.words import DIRECTIONS, HIDDEN, HOLDINGS, LINK_KINDS, SEATS, Seat
from mqcore.rules.modifiers import full_health, moves_left
from mqcore.rules.odds import winning_chance
from mqcore.rules.strength import dice_due, monster_strength, munchkin_strength, side_total, sides

BOUND: Final = limits.NUMBER
"""No feature is larger, either way."""

Name = tuple[str | int, ...]
Features = Iterator[tuple[Name, float]]

_PLAYER: Final = (
    "playing", "first", "active", "waited-on", "pending", "choosing", "winner",
    "level", "health", "full-health", "gold", "cards", "strength", "dice",
    "fighter", "fighting", "asked", "rolled", "owed-treasures", "owed-gold",
)  # fmt: skip
_ROOM: Final = ("explored", "east", "north", "ransacked", "looted", "searched", "floor", "fight")
_MONSTER: Final = ("on-map", "east", "north", "boss", "strength", "dice", "fighting", "rolled", "killed")
_GAME: Final = ("turn", "moves-left", "bought-level", "turn-ended", "monsters-left", "rooms-left")
_FIGHT: Final = ("round", "rolled", "must-flee", "munchkins", "monsters", "chance", "loot")
_CHOICES: Final = (
    "base", "refill", "lose", "forfeit", "escape", "move", "weapon", "take", "steal", "recover", "row",
    "race", "class", "cursed", "caught", "happened", "plea", "charity", "sharing",
)  # fmt: skip
_RARER_CHOICES: Final = ("target", "attach", "side", "die", "face", *ANSWERING)
_OPTIONAL: Final = ("choice", "moment")
"""The parts of which a plain pack has only some features, or none."""
_GOLD: Final = 100


class Encoder:
    def __init__(self, pack: Pack, options: Options) -> None:
        names = dict.fromkeys(_names(with_twin_rooms(pack), twin_places(pack, options)))
        self._places = {name: place for place, name in enumerate(names)}
        self.names = tuple(" ".join(map(str, name)) for name in self._places)

    def encode(self, view: State, seat: Seat, pending: Action | None) -> NDArray[np.float32]:
        """A name that comes twice is added up. The secret card has no name, and is only ever counted."""
        vector, places = np.zeros(len(self._places), np.float32), self._places
        for name, value in _features(view, seat, pending):
            if value and name[-1] != HIDDEN and (name[0] not in _OPTIONAL or name in places):
                vector[places[name]] += value
        return vector.clip(-BOUND, BOUND)


def _names(pack: Pack, twins: list[str]) -> Iterator[Name]:
    seats, cards, rooms, monsters = range(len(SEATS)), *map(sorted, (pack.card, pack.room, pack.monster))
    effects = within(effect for source in pack.definition.values() for effect in effects_of(source))
    tags = sorted({effect.add for effect in effects if isinstance(effect, Retag) and effect.add})
    parts: list[tuple[Iterable[str | int], ...]] = [
        (["game"], _GAME),
        (["fight"], _FIGHT),
        (["pending"], ("roll", "resolve", "flee", "end", *DIRECTIONS)),
        (["choice"], _CHOICES),
        (["player"], seats, _PLAYER),
        (["at"], seats, rooms),
        (["tag"], seats, tags),
        (HOLDINGS[1:], seats, cards),
        (["hand", "loot", "floor-here", "floor-elsewhere"], cards),
        (["discards", "shown"], cards + monsters),
        (["used", "cause"], sorted(pack.definition)),
        (["room"], rooms, _ROOM),
        (["link"], rooms, DIRECTIONS, LINK_KINDS),
        (["monster"], monsters + twins, _MONSTER),
        (["base"], monsters + twins, seats),
        (["copy"], twins, monsters),
    ]
    if pack.lifts:
        parts.append((["attached"], seats, cards))
    if _asks_more(pack):
        parts += [(["choice"], _RARER_CHOICES), (["moment"], (*seats, "die"))]
    return (name for part in parts for name in product(*part))


def _asks_more(pack: Pack) -> bool:
    """Whether its cards put any of the rarer choices, or put one to a seat about another."""
    answers = [pack.card[card] for cards in pack.answering.values() for card in cards]
    return bool(
        pack.lifts
        or pack.answered.intersection(ANSWERABLE) - {"cursed", "caught"}
        or pack.awaited.intersection(DIE_ROLLS)
        or any(card.whose != "self" for card in answers)
        or any(use.whose != "self" for _, use in pack.use.values())
        or any(
            effect.targets or type(effect) is Relink or (type(effect) is SetDie and effect.which == "any")
            for effect in pack.effects
        )
    )


def _features(view: State, seat: Seat, pending: Action | None) -> Features:
    order: dict[str, int] = {other: place for place, other in enumerate(view.seats_from(seat))}
    turn, piles, own = view.turn, view.piles, view.player(seat)
    left = moves_left(view, view.player(turn.active))
    figures = (turn.number, left, turn.bought_level, turn.ended, piles.monster.left, piles.room.left)
    yield from _named(("game",), _GAME, (len(x) if isinstance(x, tuple) else x for x in figures))
    for player in view.players:
        yield from _player(view, player, order[player.seat])
    yield from _each(("hand",), own.hand)
    yield from _each(("discards",), piles.ability.discards + piles.treasure.discards + piles.monster.discards)
    yield from _each(("shown",), view.shown)
    uses = turn.used + (view.fight.used if view.fight else ())
    yield from _each(("used",), (_printed(view, use.card) for use in uses if use.seat == seat))
    yield from _map(view, own, order)
    yield from _fight(view, order)
    yield from _choice(view, order)
    if pending:
        yield ("player", order[pending.seat], "pending"), 1
        yield from _each(("pending",), (pending.verb, *filter(None, [getattr(pending, "direction", None)])))


def _player(view: State, player: Player, place: int) -> Features:
    seat = player.seat
    figures = {
        "playing": 1,
        "first": seat == view.seats[0],
        "active": seat == view.turn.active,
        "waited-on": seat == view.waiting,
        "winner": view.won(seat),
        "level": player.level,
        "health": player.health,
        "full-health": full_health(view, player),
        "gold": player.gold / _GOLD,
        "cards": len(player.hand),
        "strength": munchkin_strength(view, seat).total,
        "dice": dice_due(view, seat),
    }
    yield from _named(("player", place), figures, figures.values())
    yield ("at", place, player.at), 1
    yield from _each(("tag", place), player.tags)
    for holding in HOLDINGS[1:]:
        yield from _each((holding, place), player.cards_in(holding))
    yield from _each(("attached", place), (card for each in player.attached for card in (each.card, each.to)))


def _map(view: State, own: Player, order: dict[str, int]) -> Features:
    rooms = view.dungeon.room
    x, y = rooms[own.at].at
    for room in rooms.values():
        is_searched, has_fight = (
            room.id in view.turn.searched,
            bool(view.fight and view.fight.room == room.id),
        )
        east, north = room.at[0] - x, room.at[1] - y
        figures = (1, east, north, room.ransacked, room.looted, is_searched, len(room.floor), has_fight)
        yield from _named(("room", room.id), _ROOM, figures)
        yield from ((("link", room.id, side, room.link(side)), 1) for side in DIRECTIONS)
        yield from _each(("floor-here" if room.id == own.at else "floor-elsewhere",), room.floor)
    twins = placed_twins(view)
    yield from ((("copy", place, view.pack.original(twin)), 1) for twin, place in twins.items())
    for monster in view.monsters:
        name = twins.get(monster.id, monster.id)
        east, north = rooms[monster.at].at
        strength, dice = monster_strength(view, monster).total, dice_due(view, monster.id)
        yield from _named(("monster", name), _MONSTER, (1, east - x, north - y, monster.boss, strength, dice))
        if monster.base:
            yield ("base", name, order[monster.base]), 1


def _fight(view: State, order: dict[str, int]) -> Features:
    if not (fight := view.fight):
        return

    def of(who: str, feature: str) -> Name:
        if who in order:
            return "player", order[who], feature
        return "monster", placed_twins(view).get(who) or _printed(view, who), feature

    ours, theirs = map(side_total, sides(view))
    chance = float(winning_chance(view)) if fight.munchkins else 0
    figures = (fight.round, fight.throws is not None, fight.must_flee, ours, theirs, chance, len(fight.loot))
    yield from _named(("fight",), _FIGHT, figures)
    yield of(fight.fighter, "fighter"), 1
    yield from ((of(who, "fighting"), 1) for who in fight.munchkins + fight.monsters)
    yield from ((of(seat, "asked"), 1) for seat in fight.asked)
    yield from ((of(monster.id, "killed"), 1) for monster in fight.killed)
    yield from ((of(throw.who, "rolled"), sum(throw.dice)) for throw in fight.throws or ())
    yield from _owed(fight.promises, order)
    yield from _each(("loot",), fight.loot)


def _choice(view: State, order: dict[str, int]) -> Features:
    if not (choice := view.choice):
        return
    yield ("player", order[choice.seat], "choosing"), 1
    yield ("choice", choice.about if isinstance(choice, Pick) else str(choice.__struct_config__.tag)), 1
    if isinstance(choice, Pick):
        step = choice.steps[0]
        if cause := step.subject if isinstance(step, Befall) else step.cause.source:
            yield ("cause", _printed(view, cause)), 1
        if isinstance(step, Befall):
            yield ("moment", order[step.seat]), 1
        if view.die:
            yield ("moment", "die"), view.die.face
    elif isinstance(choice, Plea):
        yield from _owed([choice.promise], order)
    elif isinstance(choice, Sharing):
        yield from _owed(choice.debts, order)
        yield from _each(("loot",), choice.loot)


def _printed(view: State, name: str) -> str:
    """A monster's twin counts as its card wherever it may have left the map."""
    return view.pack.original(name) if name in view.pack.monster else name


def _owed(promises: Iterable[Promise], order: dict[str, int]) -> Features:
    for promise in promises:
        yield ("player", order[promise.seat], "owed-treasures"), promise.treasures
        yield ("player", order[promise.seat], "owed-gold"), promise.gold / _GOLD


def _named(part: Name, names: Iterable[str], values: Iterable[float]) -> Features:
    return (((*part, name), value) for name, value in zip(names, values, strict=False))


def _each(part: Name, things: Iterable[str]) -> Features:
    return (((*part, thing), 1) for thing in things)
