"""Paths: names for the values of a state, such as `red.level`."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Final, Literal, NamedTuple

from mqcore.model.dungeon import Room
from mqcore.model.errors import BadInput
from mqcore.model.events import PathValue
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import DIRECTIONS, LINK_KINDS, MARKERS, Direction
from mqcore.notation.names import Named, find_id, find_ids, seats_of
from mqcore.notation.words import normalise, one_of, parse_number
from mqcore.rules.modifiers import moves_left
from mqcore.rules.strength import monster_strength, munchkin_strength, side_total, sides

Owner = Literal["seat", "monster", "room", "fight", "game"]
Kind = Literal["number", "truth", "seat", "card", "monster", "room", "link", "marker"]


class Field(NamedTuple):
    kind: Kind
    read: Callable[[State, Any], PathValue]
    """Given the state and the owner's part of it, which is there."""
    is_list: bool = False


def _link(side: Direction, state: State, room: Room) -> str:
    return room.link(side)


FIELDS: Final[Mapping[Owner, Mapping[str, Field]]] = {
    "seat": {
        "level": Field("number", lambda state, player: player.level),
        "health": Field("number", lambda state, player: player.health),
        "gold": Field("number", lambda state, player: player.gold),
        "moves": Field("number", moves_left),
        "strength": Field("number", lambda state, player: munchkin_strength(state, player.seat).total),
        "at": Field("room", lambda state, player: player.at),
        "race": Field("card", lambda state, player: state.identity(player, "race")),
        "class": Field("card", lambda state, player: state.identity(player, "class")),
        "hand": Field("card", lambda state, player: player.hand, is_list=True),
        "table": Field("card", lambda state, player: player.table, is_list=True),
        "cards": Field("number", lambda state, player: len(player.hand)),
    },
    "monster": {
        "at": Field("room", lambda state, monster: monster.at),
        "base": Field("seat", lambda state, monster: monster.base),
        "strength": Field("number", lambda state, monster: monster_strength(state, monster).total),
    },
    "room": {
        "marker": Field("marker", lambda state, room: None if room.marker == "none" else room.marker),
        "floor": Field("card", lambda state, room: room.floor, is_list=True),
        **{side: Field("link", partial(_link, side)) for side in DIRECTIONS},
    },
    "fight": {
        "on": Field("truth", lambda state, fight: True),
        "munchkins": Field("seat", lambda state, fight: fight.munchkins, is_list=True),
        "monsters": Field("monster", lambda state, fight: fight.monsters, is_list=True),
        "munchkin-total": Field("number", lambda state, fight: side_total(sides(state)[0])),
        "monster-total": Field("number", lambda state, fight: side_total(sides(state)[1])),
    },
    "game": {
        "seq": Field("number", lambda state, _: state.seq),
        "turn": Field("number", lambda state, _: state.turn.number),
        "active": Field("seat", lambda state, _: state.turn.active),
        "waiting": Field("seat", lambda state, _: state.waiting),
        "over": Field("truth", lambda state, _: state.over),
        "winners": Field("seat", lambda state, _: state.winners or (), is_list=True),
        "monsters": Field("number", lambda state, _: len(state.monsters)),
    },
}

_PARTS: Final[Mapping[Owner, Callable[[State, str], object]]] = {
    "seat": State.player,
    "monster": State.monster,
    "room": lambda state, room: state.dungeon.room.get(room),
    "fight": lambda state, _: state.fight,
    "game": lambda state, _: state,
}


class Path(Value, frozen=True):
    owner: Owner
    subject: str
    name: str

    @property
    def field(self) -> Field:
        return FIELDS[self.owner][self.name]

    def read(self, state: State) -> PathValue:
        """The value. What is off the map, or a fight that is not on, has None, no items, or False."""
        field, part = FIELDS[self.owner][self.name], _PARTS[self.owner](state, self.subject)
        if part is not None:
            return field.read(state, part)
        return () if field.is_list else False if field.kind == "truth" else None

    def __str__(self) -> str:
        return f"{self.subject}.{self.name}"


def parse_path(text: str, state: State) -> Path:
    """Raises BadInput for a path that cannot exist in this game."""
    word, dot, name = normalise(text).rpartition(".")
    if not dot:
        error = BadInput("notation.not-a-path", word=text.strip())
        raise error.suggest(normalise(text), map(str, all_paths(state)))
    owner, subject = _subject(word.strip(), state)
    name = name.strip()
    if name not in FIELDS[owner]:
        error = BadInput("notation.no-such-field", subject=subject, word=name, known=tuple(FIELDS[owner]))
        raise error.suggest(f"{subject}.{name}", (f"{subject}.{each}" for each in FIELDS[owner]))
    return Path(owner, subject, name)


def _subject(word: str, state: State) -> tuple[Owner, str]:
    if word in state.seats:
        return "seat", word
    known: dict[str, Named] = {"fight": None, "game": None, **seats_of(state)}
    subject = find_id(word, {**known, **state.pack.monster, **state.pack.room}, "notation.no-such-subject")
    if subject in state.pack.monster:
        return "monster", subject
    if subject in state.pack.room:
        return "room", subject
    if subject in ("fight", "game"):
        return "fight" if subject == "fight" else "game", subject
    if subject not in state.seats:
        raise BadInput("notation.not-playing", seat=subject, seats=state.seats)
    return "seat", subject


def all_paths(state: State) -> Iterator[Path]:
    """The paths of every seat, of what is on the map, of the fight and of the game."""
    subjects: Mapping[Owner, list[str]] = {
        "seat": [*state.seats],
        "monster": [monster.id for monster in state.monsters],
        "room": [room.id for room in state.dungeon.rooms],
        "fight": ["fight"],
        "game": ["game"],
    }
    for owner, fields in FIELDS.items():
        yield from (Path(owner, subject, name) for subject in subjects[owner] for name in fields)


def parse_value(text: str, path: Path, state: State) -> PathValue:
    """A value of the path's kind. A list comes back sorted."""
    word, field = normalise(text), path.field
    if field.kind == "truth":
        return one_of(word, ("true", "false")) == "true"
    if word == "none":
        return () if field.is_list else None
    if field.kind == "number":
        if (number := parse_number(word)) is None:
            raise BadInput("notation.needs-number", path=str(path), word=text.strip())
        return number
    if field.kind in ("link", "marker"):
        return one_of(word, LINK_KINDS if field.kind == "link" else MARKERS)
    known, missing = _things(field.kind, state)
    if field.is_list and (words := word.replace(",", " ").split()):
        return tuple(sorted(find_ids(words, known, missing)))
    return find_id(word, known, missing)


def _things(kind: Kind, state: State) -> tuple[Mapping[str, Named], str]:
    match kind:
        case "seat":
            return seats_of(state), "notation.no-such-seat"
        case "card":
            return state.pack.card, "notation.no-such-card"
        case "monster":
            return state.pack.monster, "notation.no-such-monster"
        case _:
            return state.pack.room, "notation.no-such-room"


def format_value(value: PathValue) -> str:
    """The value as `parse_value` reads it."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, tuple):
        return ",".join(value) or "none"
    return "none" if value is None else str(value)
