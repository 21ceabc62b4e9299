"""A seat's view as one vector, in named parts whose sizes depend on the pack alone.

Seats are counted from the observer's, and places on the map from the observer's room.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import product, starmap
from operator import attrgetter
from struct import Struct
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from mqcore.env.sums import Sums
from mqcore.env.twins import placed_twins, twin_places, with_twin_rooms
from mqcore.model import limits
from mqcore.model.actions import Action
from mqcore.model.cards import ANSWERABLE, DIE_ROLLS, effects_of
from mqcore.model.choices import ANSWERING, Choice, Pick, Plea, Sharing
from mqcore.model.dungeon import Links
from mqcore.model.effects import Relink, Retag, SetDie, within
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.state import Fight, Player, State
from mqcore.model.steps import Befall, Promise
from mqcore.model.words import DIRECTIONS, HIDDEN, HOLDINGS, LINK_KINDS, SEATS, Cell, Seat

BOUND: Final = limits.NUMBER
"""No feature is larger, either way."""

Name = tuple[str | int, ...]
Features = Iterable[tuple[Name, float]]
Part = tuple[Callable[..., Features], *tuple[Hashable, ...]]
"""A function that gives some features, and all that it is told."""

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
_BELONGINGS: Final = attrgetter("at", "tags", "attached", *HOLDINGS[1:])
_SITE: Final = attrgetter("id", "at", "links")
_PARTS_KEPT: Final = 4096
_FEATURE: Final = np.dtype([("place", np.int64), ("value", np.float32)], align=True)
_pack_feature: Final = Struct("=qf4x").pack


class Encoder:
    """From one step to the next most parts stay as they were, so each is kept as its places and values."""

    def __init__(self, pack: Pack, options: Options) -> None:
        self._made_of = pack, options
        names = dict.fromkeys(_names(with_twin_rooms(pack), twin_places(pack, options)))
        self._places = {name: place for place, name in enumerate(names)}
        self.names = tuple(" ".join(map(str, name)) for name in self._places)
        self._sums = Sums()
        self._packed = lru_cache(maxsize=_PARTS_KEPT)(self._pack)

    def __reduce__(self) -> tuple[type["Encoder"], tuple[Pack, Options]]:
        """What it keeps is not worth copying."""
        return Encoder, self._made_of

    def encode(self, view: State, public: State, seat: Seat, pending: Action | None) -> NDArray[np.float32]:
        """From the seat's view and the public's. A name that comes twice is added up."""
        self._sums.move_to(public)
        packed = b"".join(starmap(self._packed, _parts(view, seat, pending, self._sums)))
        features, vector = np.frombuffer(packed, _FEATURE), np.zeros(len(self._places), np.float32)
        np.add.at(vector, features["place"], features["value"])
        # To clip takes longer than to see that there is no need.
        return vector.clip(-BOUND, BOUND) if np.abs(features["value"]).sum() > BOUND / 2 else vector

    def _pack(self, features: Callable[..., Features], *arguments: Hashable) -> bytes:
        """The secret card has no name, and is only ever counted."""
        places = self._places
        return b"".join(
            [
                _pack_feature(places[name], value)
                for name, value in features(*arguments)
                if value and name[-1] != HIDDEN and (name[0] not in _OPTIONAL or name in places)
            ]
        )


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


def _parts(view: State, seat: Seat, pending: Action | None, sums: Sums) -> Iterator[Part]:
    seats = view.seats_from(seat)
    turn, piles, own, fight = view.turn, view.piles, view.player(seat), view.fight
    left = sums.moves_left()
    figures = (
        turn.number,
        left,
        turn.bought_level,
        turn.ended,
        len(piles.monster.left),
        len(piles.room.left),
    )
    yield _named, ("game",), _GAME, figures
    for place, player in enumerate(map(view.player, seats)):
        own_figures = (player.level, player.health, player.gold, len(player.hand))
        yield _figures, place, own_figures + sums.of_seat(player)
        yield _belongings, place, _BELONGINGS(player)
    yield _roles, seats, view.seats[0], turn.active, view.waiting, view.winners
    yield _each, ("hand",), own.hand
    for pile in (piles.ability, piles.treasure, piles.monster):
        yield _each, ("discards",), pile.discards
    yield _each, ("shown",), view.shown
    if uses := turn.used + (fight.used if fight else ()):
        yield _each, ("used",), tuple([_printed(view, use.card) for use in uses if use.seat == seat])
    yield from _map(view, own, seats, sums)
    # These are few, and seldom the same twice.
    if fight:
        yield iter, tuple(_fight(view, fight, seats, sums))
    if view.choice:
        yield iter, tuple(_choice(view, view.choice, seats))
    if pending:
        yield _pending, seats.index(pending.seat), pending.verb, getattr(pending, "direction", None)


def _figures(place: int, figures: tuple[int, ...]) -> Features:
    level, health, gold, *more = figures
    names = ("playing", "level", "health", "gold", "cards", "full-health", "strength", "dice")
    return _named(("player", place), names, (1, level, health, gold / _GOLD, *more))


def _belongings(place: int, belongings: tuple[Any, ...]) -> Features:
    at, tags, attached, *holdings = belongings
    yield ("at", place, at), 1
    yield from _each(("tag", place), tags)
    for holding, cards in zip(HOLDINGS[1:], holdings, strict=True):
        yield from _each((holding, place), cards)
    yield from _each(("attached", place), (card for each in attached for card in (each.card, each.to)))


def _roles(
    seats: tuple[Seat, ...], first: Seat, active: Seat, waiting: Seat | None, winners: tuple[Seat, ...] | None
) -> Features:
    for place, seat in enumerate(seats):
        roles = (seat == first, seat == active, seat == waiting, seat in (winners or ()))
        yield from _named(("player", place), ("first", "active", "waited-on", "winner"), roles)


def _pending(place: int, verb: str, direction: str | None) -> Features:
    yield ("player", place, "pending"), 1
    yield from _each(("pending",), filter(None, (verb, direction)))


def _map(view: State, own: Player, seats: tuple[Seat, ...], sums: Sums) -> Iterator[Part]:
    rooms = view.dungeon.room
    origin = x, y = rooms[own.at].at
    yield _layout, tuple(map(_SITE, view.dungeon.rooms)), origin
    for room in view.dungeon.rooms:
        if room.ransacked or room.looted or room.floor:
            yield _contents, room.id, room.ransacked, room.looted, room.floor, room.id == own.at
    yield _searched, view.turn.searched
    twins = placed_twins(view)
    if twins:
        yield iter, tuple([(("copy", place, view.pack.original(twin)), 1) for twin, place in twins.items()])
    for monster in view.monsters:
        east, north = rooms[monster.at].at
        figures = (1, east - x, north - y, monster.boss, *sums.of_monster(monster))
        yield _monster, twins.get(monster.id, monster.id), figures, monster.base and seats.index(monster.base)


def _layout(sites: tuple[tuple[str, Cell, Links], ...], origin: Cell) -> Features:
    for room, (east, north), links in sites:
        yield from _named(("room", room), _ROOM, (1, east - origin[0], north - origin[1]))
        yield from [(("link", room, side, getattr(links, side)), 1) for side in DIRECTIONS]


def _contents(room: str, ransacked: int, looted: bool, floor: tuple[str, ...], is_here: bool) -> Features:
    yield from _named(("room", room), ("ransacked", "looted", "floor"), (ransacked, looted, len(floor)))
    yield from _each(("floor-here" if is_here else "floor-elsewhere",), floor)


def _searched(rooms: tuple[str, ...]) -> Features:
    return [(("room", room, "searched"), 1) for room in set(rooms)]


def _monster(name: str, figures: tuple[int, ...], base: int | None) -> Features:
    yield from _named(("monster", name), _MONSTER, figures)
    if base is not None:
        yield ("base", name, base), 1


def _fight(view: State, fight: Fight, seats: tuple[Seat, ...], sums: Sums) -> Features:
    def of(who: str, feature: str) -> Name:
        if who in seats:
            return "player", seats.index(who), feature
        return "monster", placed_twins(view).get(who) or _printed(view, who), feature

    figures = (fight.round, fight.throws is not None, fight.must_flee, *sums.of_fight(), len(fight.loot))
    yield from _named(("fight",), _FIGHT, figures)
    yield ("room", fight.room, "fight"), 1
    yield of(fight.fighter, "fighter"), 1
    yield from [(of(who, "fighting"), 1) for who in fight.munchkins + fight.monsters]
    yield from [(of(seat, "asked"), 1) for seat in fight.asked]
    yield from [(of(monster.id, "killed"), 1) for monster in fight.killed]
    yield from [(of(throw.who, "rolled"), sum(throw.dice)) for throw in fight.throws or ()]
    yield from _owed(fight.promises, seats)
    yield from _each(("loot",), fight.loot)


def _choice(view: State, choice: Choice, seats: tuple[Seat, ...]) -> Features:
    yield ("player", seats.index(choice.seat), "choosing"), 1
    yield ("choice", choice.about if isinstance(choice, Pick) else str(choice.__struct_config__.tag)), 1
    if isinstance(choice, Pick):
        step = choice.steps[0]
        if cause := step.subject if isinstance(step, Befall) else step.cause.source:
            yield ("cause", _printed(view, cause)), 1
        if isinstance(step, Befall):
            yield ("moment", seats.index(step.seat)), 1
        if view.die:
            yield ("moment", "die"), view.die.face
    elif isinstance(choice, Plea):
        yield from _owed([choice.promise], seats)
    elif isinstance(choice, Sharing):
        yield from _owed(choice.debts, seats)
        yield from _each(("loot",), choice.loot)


def _printed(view: State, name: str) -> str:
    """A monster's twin counts as its card wherever it may have left the map."""
    return view.pack.original(name) if name in view.pack.monster else name


def _owed(promises: Iterable[Promise], seats: tuple[Seat, ...]) -> Features:
    for promise in promises:
        yield ("player", seats.index(promise.seat), "owed-treasures"), promise.treasures
        yield ("player", seats.index(promise.seat), "owed-gold"), promise.gold / _GOLD


def _named(part: Name, names: Iterable[str], values: Iterable[float]) -> Features:
    return [((*part, name), value) for name, value in zip(names, values, strict=False)]


def _each(part: Name, things: Iterable[str]) -> Features:
    return [((*part, thing), 1) for thing in things]
