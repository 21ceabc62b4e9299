"""Paths: names for the values of a state, such as `red.level`. `notation/paths.py` reads them as typed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from typing import Any, Final, Literal, NamedTuple

from mqcore.model.dungeon import Room
from mqcore.model.state import Fight, Monster, Player, State
from mqcore.model.steps import WonFight
from mqcore.model.value import Value
from mqcore.model.words import DIRECTIONS, SEATS, Direction, Identity, PathValue, plainly
from mqcore.rules.applicable import monster_tags, munchkin_tags
from mqcore.rules.conditions import Reader, Roles
from mqcore.rules.modifiers import moves_left
from mqcore.rules.strength import fighting_monsters, monster_strength, munchkin_strength, side_total, sides

Owner = Literal["seat", "monster", "room", "fight", "game", "role"]
"""What a `role` stands for is known only once a card acts."""
Kind = Literal["number", "truth", "seat", "card", "monster", "room", "link", "marker", "tag"]


class Field(NamedTuple):
    kind: Kind
    read: Callable[..., PathValue]
    """Given the state and the owner's part of it, which is there."""
    is_list: bool = False
    is_listed: bool = True
    """False for one that only restates others, or a card, and so is left out where states are compared."""


def _restating(kind: Kind, read: Callable[..., PathValue], is_list: bool = False) -> Field:
    return Field(kind, read, is_list, is_listed=False)


def _link(side: Direction, state: State, room: Room) -> str:
    return room.link(side)


def _identity(kind: Identity, state: State, player: Player) -> PathValue:
    cards = state.identities(player, kind)
    return cards if len(cards) > 1 else cards[0] if cards else None


def _bonus(state: State, player: Player) -> int:
    terms = munchkin_strength(state, player.seat).terms
    return sum([term.n for term in terms if term.kind != "level" and term.condition != "fight.levels"])


def _side_tags(state: State, fight: Fight, every_only_if: bool = False) -> tuple[str, ...]:
    return _together(munchkin_tags(state, state.player(seat), every_only_if) for seat in fight.munchkins)


def _together(tags: Iterable[tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(sorted({tag for each in tags for tag in each}))


FIELDS: Final[Mapping[Owner, Mapping[str, Field]]] = {
    "seat": {
        "level": Field("number", lambda state, player: player.level),
        "health": Field("number", lambda state, player: player.health),
        "gold": Field("number", lambda state, player: player.gold),
        "moves": Field("number", moves_left),
        "strength": Field("number", lambda state, player: munchkin_strength(state, player.seat).total),
        "at": Field("room", lambda state, player: player.at),
        "race": Field("card", partial(_identity, "race")),
        "class": Field("card", partial(_identity, "class")),
        "hand": Field("card", lambda state, player: plainly(player.hand), is_list=True),
        "table": Field("card", lambda state, player: player.table, is_list=True),
        "cards": Field("number", lambda state, player: len(player.hand)),
        "spares": Field("card", lambda state, player: player.spares, is_list=True),
        "belt": Field("card", lambda state, player: player.belt, is_list=True),
        "own-tags": Field("tag", lambda state, player: player.tags, is_list=True),
        "tags": _restating("tag", munchkin_tags, is_list=True),
        "bonus": _restating("number", _bonus),
        "sales": _restating(
            "number", lambda state, player: state.turn.sales * (player.seat == state.turn.active)
        ),
    },
    "monster": {
        "at": Field("room", lambda state, monster: monster.at),
        "base": Field("seat", lambda state, monster: monster.base),
        "strength": Field("number", lambda state, monster: monster_strength(state, monster).total),
        "level": _restating("number", lambda state, monster: state.pack.monster[monster.id].level),
        "tags": _restating("tag", monster_tags, is_list=True),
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
        "munchkin-total": Field("number", lambda state, fight: side_total(sides(state)[0])),
        "monster-total": Field("number", lambda state, fight: side_total(sides(state)[1])),
        "fighter": _restating("seat", lambda state, fight: fight.fighter),
        "helpers": _restating("number", lambda state, fight: len(fight.helpers)),
        "round": _restating("number", lambda state, fight: fight.round),
        "munchkin-tags": _restating("tag", _side_tags, is_list=True),
        "monster-tags": _restating(
            "tag",
            lambda state, fight: _together(monster_tags(state, each) for each in fighting_monsters(state)),
            is_list=True,
        ),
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
_SUMS: Final = ("strength", "bonus", "moves", "munchkin-total", "monster-total")


@cache
def fields_of(owner: Owner) -> Mapping[str, Field]:
    return {**FIELDS["room"], **FIELDS["monster"], **FIELDS["seat"]} if owner == "role" else FIELDS[owner]


class Path(Value, frozen=True):
    owner: Owner
    subject: str
    name: str

    @property
    def field(self) -> Field:
        return fields_of(self.owner)[self.name]

    def read(self, state: State, roles: Roles | None = None) -> PathValue:
        """The value. What is off the map, or a fight that is not on, has None, no items, or False."""
        owner, subject = self.owner, self.subject
        if roles and owner == "role":
            subject = roles.who(subject, state) or ""
            owner = "seat" if subject in SEATS else "monster" if subject in state.pack.monster else "room"
        elif roles and roles.won and owner == "fight":
            won: PathValue = getattr(roles.won, self.name.replace("-", "_"), True)
            return won
        field = FIELDS[owner].get(self.name)
        if field is None or (part := self._part(state, owner, subject)) is None:
            return () if self.field.is_list else False if self.field.kind == "truth" else None
        if roles and roles.every_only_if and field.read in (munchkin_tags, _side_tags):
            return field.read(state, part, every_only_if=True)
        return field.read(state, part)

    def _part(self, state: State, owner: Owner, subject: str) -> Any:
        match owner:
            case "seat":
                return state.player(subject) if subject in state.seats else None
            case "monster":
                return state.monster(subject) or (Monster(subject, "") if self.name in _PRINTED else None)
            case "room":
                return (state.pack.room if self.name in _PRINTED else state.dungeon.room).get(subject)
            case "fight":
                return state.fight
        return state

    def __str__(self) -> str:
        return f"{self.subject}.{self.name}"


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


def all_paths(state: State) -> Iterator[Path]:
    """The listed paths of every seat, of what is on the map, of the fight and of the game."""
    subjects: Mapping[Owner, list[str]] = {
        "seat": [*state.seats],
        "monster": [monster.id for monster in state.monsters],
        "room": [room.id for room in state.dungeon.rooms],
        "fight": ["fight"],
        "game": ["game"],
    }
    for owner, fields in FIELDS.items():
        listed = [name for name, field in fields.items() if field.is_listed]
        yield from (Path(owner, subject, name) for subject in subjects[owner] for name in listed)


def as_won(state: State, fight: Fight) -> WonFight:
    """One won by a card has had no dice, and no monster is left to count."""
    ours, theirs = fight.totals or (side_total(sides(state)[0]), 0)
    return WonFight(
        fighter=fight.fighter,
        munchkins=fight.munchkins,
        monsters=tuple([monster.id for monster in fight.killed]),
        helpers=len(fight.helpers),
        round=fight.round,
        munchkin_tags=_side_tags(state, fight),
        monster_tags=_together(monster_tags(state, monster) for monster in fight.killed),
        munchkin_total=ours,
        monster_total=theirs,
    )
