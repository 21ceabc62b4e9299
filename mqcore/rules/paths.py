"""Paths: names for the values of a state, such as `red.level`. `notation/paths.py` reads them as typed.

Tags and sums depend on cards' conditions, which hold paths in their turn. So each is read by a subclass of
`Path`, beside the rule that works it out, and a card's condition is given the class that it may use.
"""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, ClassVar, Final, Literal, NamedTuple

from mqcore.model import limits
from mqcore.model.dungeon import Room
from mqcore.model.state import Monster, Player, State, those_of
from mqcore.model.steps import WonFight
from mqcore.model.value import Value
from mqcore.model.words import DIRECTIONS, SEATS, Direction, Identity, PathValue, Seat, plainly

Owner = Literal["seat", "monster", "room", "fight", "game", "role"]
"""What a `role` stands for is known only once a card acts."""
Kind = Literal["number", "truth", "seat", "card", "monster", "room", "link", "marker", "tag"]


Reader = Literal["effect", "monster", "modifier"]
"""What reads a card's path. Strengths are made of modifiers and options, which therefore cannot read them."""


class Roles(Value, frozen=True):
    """Who is who, inside one card."""

    seat: Seat
    target: str
    card: str | None = None
    won: WonFight | None = None
    foe: str | None = None
    """The monster that is asked about. Unless one is named, it is the first in the fight."""

    def who(self, word: str, state: State) -> str | None:
        """Whom a role stands for. Any other word stands for itself."""
        match word:
            case "self":
                return self.seat
            case "target":
                return self.target
            case "this":
                return self.card if self.card in state.pack.monster or self.card in state.pack.room else None
            case "fighter":
                return fight.fighter if (fight := self.won or state.fight) else None
            case "active":
                return state.turn.active
            case "foe" if word not in state.pack.definition:
                return self.foe or next(iter(self.foes(state)), None)
            case "here" if word not in state.pack.definition:
                return state.player(self.seat).at
        return word

    def foes(self, state: State) -> tuple[str, ...]:
        return fight.monsters if (fight := self.won or state.fight) else ()


Read = Callable[[State, Any], PathValue]
"""Given the state and the owner's part of it, which is there."""
Derived = Mapping[tuple[Owner, str], Read]


class Field(NamedTuple):
    kind: Kind
    read: Read | None = None
    """None if a subclass of `Path` works it out."""
    is_list: bool = False
    is_listed: bool = True
    """False for one that only restates others, or a card, and so is left out where states are compared."""


def _restating(kind: Kind, read: Read | None = None, is_list: bool = False) -> Field:
    return Field(kind, read, is_list, is_listed=False)


def _link(side: Direction, state: State, room: Room) -> str:
    return room.link(side)


def _identity(kind: Identity, state: State, player: Player) -> PathValue:
    cards = state.identities(player, kind)
    return cards if len(cards) > 1 else cards[0] if cards else None


def _items(player: Player) -> tuple[str, ...]:
    return player.unattached + player.spares + player.belt


def _count(kind: str, state: State, player: Player) -> int:
    """As an effect would find them, so what is stowed counts only as an item."""
    cards = _items(player) if kind == "item" else player.table
    return len(those_of(cards, state.pack.of_kind[kind]))


def _worth(state: State, player: Player) -> int:
    items = state.pack.item
    return sum([items[card].value for card in _items(player) if card in items])


def _die(state: State, who: str) -> int | None:
    if state.die and state.die.seat == who:
        return state.die.face
    throw = state.throw_of(who)
    return throw.dice[0] if throw else None


_COUNTED: Final = {
    "items": "item", "weapons": "weapon", "headgear": "head", "armour": "body", "footwear": "feet",
    "curses": "curse", "races": "race", "classes": "class",
}  # fmt: skip

FIELDS: Final[Mapping[Owner, Mapping[str, Field]]] = {
    "seat": {
        "level": Field("number", lambda state, player: player.level),
        "health": Field("number", lambda state, player: player.health),
        "gold": Field("number", lambda state, player: player.gold),
        "moves": Field("number"),
        "strength": Field("number"),
        "at": Field("room", lambda state, player: player.at),
        "race": Field("card", partial(_identity, "race")),
        "class": Field("card", partial(_identity, "class")),
        "hand": Field("card", lambda state, player: plainly(player.hand), is_list=True),
        "table": Field("card", lambda state, player: player.table, is_list=True),
        "cards": Field("number", lambda state, player: len(player.hand)),
        "spares": Field("card", lambda state, player: player.spares, is_list=True),
        "belt": Field("card", lambda state, player: player.belt, is_list=True),
        "own-tags": Field("tag", lambda state, player: player.tags, is_list=True),
        "tags": _restating("tag", is_list=True),
        "bonus": _restating("number"),
        "sales": _restating(
            "number", lambda state, player: state.turn.sales * (player.seat == state.turn.active)
        ),
        "seat": _restating("seat", lambda state, player: player.seat),
        "worth": _restating("number", _worth),
        **{name: _restating("number", partial(_count, kind)) for name, kind in _COUNTED.items()},
        "die": _restating("number", lambda state, player: _die(state, player.seat)),
    },
    "monster": {
        "at": Field("room", lambda state, monster: monster.at),
        "base": Field("seat", lambda state, monster: monster.base),
        "strength": Field("number"),
        "level": _restating("number", lambda state, monster: state.pack.monster[monster.id].level),
        "tags": _restating("tag", is_list=True),
        "die": _restating("number", lambda state, monster: _die(state, monster.id)),
    },
    "room": {
        "marker": Field("marker", lambda state, room: None if room.marker == "none" else room.marker),
        "floor": Field("card", lambda state, room: plainly(room.floor), is_list=True),
        **{side: Field("link", partial(_link, side)) for side in DIRECTIONS},
        "tags": _restating("tag", lambda state, room: tuple(sorted(state.pack.tags[room.id])), is_list=True),
    },
    "fight": {
        "on": Field("truth", lambda state, fight: True),
        "munchkins": Field("seat", lambda state, fight: fight.munchkins, is_list=True),
        "monsters": Field("monster", lambda state, fight: fight.monsters, is_list=True),
        "munchkin-total": Field("number"),
        "monster-total": Field("number"),
        "margin": _restating("number"),
        "fighter": _restating("seat", lambda state, fight: fight.fighter),
        "helpers": _restating("number", lambda state, fight: len(fight.helpers)),
        "foes": _restating("number", lambda state, fight: len(fight.monsters)),
        "kills": _restating("number", lambda state, fight: len(fight.killed)),
        "must-flee": _restating("truth", lambda state, fight: fight.must_flee),
        "round": _restating("number", lambda state, fight: fight.round),
        "munchkin-tags": _restating("tag", is_list=True),
        "monster-tags": _restating("tag", is_list=True),
    },
    "game": {
        "seq": Field("number", lambda state, _: state.seq),
        "turn": Field("number", lambda state, _: state.turn.number),
        "active": Field("seat", lambda state, _: state.turn.active),
        "waiting": Field("seat", lambda state, _: state.waiting),
        "over": Field("truth", lambda state, _: state.over),
        "winners": Field("seat", lambda state, _: state.winners or (), is_list=True),
        "monsters": Field("number", lambda state, _: len(state.monsters)),
        "lowest-level": _restating("number", lambda state, _: min([each.level for each in state.players])),
        "highest-level": _restating("number", lambda state, _: max([each.level for each in state.players])),
    },
}
_PRINTED: Final = ("level", "tags")
"""What a monster or room has even when it is off the map."""
_SUMS: Final = ("strength", "bonus", "moves", "munchkin-total", "monster-total", "margin")
TAG_LISTS: Final = ("tags", "munchkin-tags", "monster-tags")
_TALLY: Final = _restating("number")


@cache
def fields_of(owner: Owner) -> Mapping[str, Field]:
    return {**FIELDS["room"], **FIELDS["monster"], **FIELDS["seat"]} if owner == "role" else FIELDS[owner]


class Path(Value, frozen=True):
    owner: Owner
    subject: str
    name: str
    tag: str | None = None
    """After a list of tags, it makes a number: how many of the cards, munchkins or monsters have it."""

    reader: ClassVar[Reader] = "modifier"
    derived: ClassVar[Derived] = {}

    @property
    def field(self) -> Field:
        return _TALLY if self.tag else fields_of(self.owner)[self.name]

    def read(self, state: State, roles: Roles | None = None) -> PathValue:
        """The value. What is off the map, or a fight that is not on, has None, no items, or False."""
        value = self._read(state, roles)
        if self.name not in TAG_LISTS or not isinstance(value, tuple):
            return value
        return value.count(self.tag) if self.tag else tuple(dict.fromkeys(value))

    def _read(self, state: State, roles: Roles | None) -> PathValue:
        """A tag is listed once for each that has it."""
        owner, subject = self.owner, self.subject
        if roles and owner == "role":
            subject = roles.who(subject, state) or ""
            owner = "seat" if subject in SEATS else "monster" if subject in state.pack.monster else "room"
        elif roles and roles.won and owner == "fight":
            won: PathValue = getattr(roles.won, self.name.replace("-", "_"), self.name == "on")
            return won
        field = FIELDS[owner].get(self.name)
        if field is None or (part := self._part(state, owner, subject)) is None:
            return () if self.field.is_list else False if self.field.kind == "truth" else None
        return (field.read or self.derived[owner, self.name])(state, part)

    def _part(self, state: State, owner: Owner, subject: str) -> Any:
        match owner:
            case "seat":
                return state.player(subject) if subject in state.seats else None
            case "monster":
                is_printed = self.name in _PRINTED and subject in state.pack.monster
                return state.monster(subject) or (Monster(subject, "") if is_printed else None)
            case "room":
                return (state.pack.room if self.name in _PRINTED else state.dungeon.room).get(subject)
            case "fight":
                return state.fight
        return state

    def __str__(self) -> str:
        return f"{self.subject}.{self.name}" + (f".{self.tag}" if self.tag else "")


def how_many(value: PathValue) -> int:
    """What the path after `per` holds, as a number of times."""
    return max(0, min(value, limits.NUMBER)) if isinstance(value, int) else 0


def why_unreadable(path: Path, reader: Reader) -> str | None:
    """The key of the reason why a card may not read this path, if it may not."""
    if path.name == "hand":
        return "pack.reads-hand"
    if path.owner == "game" and path.name in ("seq", "waiting"):
        return "pack.reads-log"
    # A munchkin's bonus never depends on a monster's strength, so a monster can read it.
    if path.name in _SUMS and reader != "effect" and (reader, path.name) != ("monster", "bonus"):
        return "pack.reads-sum"
    return None
