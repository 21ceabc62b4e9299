"""The drawings of the map: its rooms, and the pieces that stand in them.

Each is made about its own centre, of parts that it names from art.svg and in that file's lengths. A script
is sent them and only places them (`drawn` in dom.js). For a page with no script, `with_art` completes them.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil, sqrt
from typing import Final, NamedTuple

from mqcore.languages import Lang
from mqcore.model.cards import RoomCard
from mqcore.model.dungeon import Room
from mqcore.model.state import Monster, State
from mqcore.model.words import COLOURS, DIRECTIONS, ENTRANCE, SEATS, Direction
from mqcore.text.names import title
from mqcore.text.phrases import phrase
from mqweb.static_html.markup import Child, Element, art, element

ROOM: Final = 200
_NAME_EMS: Final = 6.2
"""How much of a name fits across a room."""


def with_art(figure: Element) -> Element:
    """With a copy of each part that it names."""
    children = [child if isinstance(child, str) else with_art(child) for child in figure.children]
    attributes = dict(figure.attributes)
    if name := attributes.pop("data-art", None):
        part = art(name, **attributes)
        return part._replace(children=part.children + children)
    return figure._replace(children=children)


def moved(x: float, y: float, scale: float = 1) -> str:
    return f"translate({x:g} {y:g})" + (f" scale({scale:g})" if scale != 1 else "")


def _part(selector: str, *children: Child, **attributes: object) -> Element:
    """A part's name in art.svg, and any classes for it: `floor-2.joints`."""
    name, dot, classes = selector.partition(".")
    return element(f"use{dot}{classes}", children, data_art=name, **attributes)


def _mark(colour: str, lang: Lang) -> str:
    """The letter that goes wherever a colour does, for those who cannot tell colours apart."""
    return phrase(lang, f"{'sheet' if colour in SEATS else 'page'}.mark-{colour}").upper()


def _look(thing: str, **traits: int) -> dict[str, str]:
    """A kind for each trait: always the same for an ID, so that any pack's things can be told apart."""
    return {trait: f"{trait}-{(_hash(trait + thing) >> 8) % n}" for trait, n in traits.items()}


def _hash(text: str) -> int:
    """FNV-1a."""
    value = 2166136261
    for letter in text:
        value = (value ^ ord(letter)) * 16777619 % 2**32
    return value


# Rooms


def room_layers(room: Room, card: RoomCard, lang: Lang) -> dict[str, Element]:
    """From the lowest. A map draws each layer of all its rooms in turn, because neighbours share walls."""
    bare = Room(room.id, room.at, room.links)
    return _lasting_layers(bare, card, title(card, lang), lang) | {"contents": element("g", _contents(room))}


@lru_cache(maxsize=256)
def _lasting_layers(room: Room, card: RoomCard, name: str, lang: Lang) -> dict[str, Element]:
    """Those that a search, or a card on the floor, leaves as they were."""
    return {
        "rock": element("g", _part("bedrock"), _on_open_sides(room, "corridor")),
        "floor": element("g", _floor(room.id), _part("walls"), _on_open_sides(room, "opening")),
        "fittings": element("g", _links(room), _printed(card, name, lang)),
    }


def _on_open_sides(room: Room, part: str) -> Child:
    sides = (side for side in DIRECTIONS if room.link(side) not in ("wall", "hidden"))
    return [_part(part, transform=_in_wall(side)) for side in sides]


def _floor(room: str) -> Child:
    look = _look(room, ground=6, floor=5)
    ground, floor = (f"{trait}-entrance" for trait in look) if room == ENTRANCE else look.values()
    return _part(f"slab.ground.{ground}"), _part(f"{floor}.joints"), _part("lighting")


def _links(room: Room) -> Iterator[Element]:
    for side in DIRECTIONS:
        kind = room.link(side)
        yield _part(f"link-{kind}", transform=_in_wall(side), data_path=f"{room.id}.{side}")
        if kind in ("locked", "hidden"):
            yield _part(f"sign-{kind}", transform=f"{_in_wall(side)} rotate({-_angle(side)})")


def _printed(card: RoomCard, name: str, lang: Lang) -> Iterator[Element]:
    yield element("g", (_arrows(card, side, lang) for side in DIRECTIONS), aria_hidden="true")
    if card.buys_items or card.deals:
        yield _part("stall", transform=_in_corner(-1, -1))
    lines = _name_lines(name)
    top = -45 if len(lines) > 1 else -36
    spans = (element("tspan", line, x=0, y=top + 20 * index) for index, line in enumerate(lines))
    yield element("text.room-name", spans)


def _arrows(card: RoomCard, side: Direction, lang: Lang) -> Iterator[Element]:
    """They lie by the wall that they point at. Those by the side walls sit low, clear of the room's name."""
    colours = [colour for colour in COLOURS if getattr(card.arrows, colour, None) == side]
    away = 72 if side in ("east", "south") else -72
    for index, colour in enumerate(colours):
        along = (index - (len(colours) - 1) / 2) * min(28, 112 / len(colours))
        yield element(
            f"g.arrow.{colour}",
            _part(f"arrow.for-{colour}", transform=f"rotate({_angle(side)})"),
            element("text.mark", _mark(colour, lang)),
            transform=moved(away, along + 12) if side in ("east", "west") else moved(along, away),
            data_side=side,
        )


def _name_lines(name: str) -> list[str]:
    """On at most two lines, since SVG does not wrap text."""
    lines = [""]
    for piece in re.findall(r"[^\s\u2e80-\uffff]{1,14}\s*|.", name):
        ems = sum(1 if letter > "\u2e7f" else 0.54 for letter in (lines[-1] + piece).strip())
        if lines[-1] and ems > _NAME_EMS:
            lines.append("")
        lines[-1] += piece
    number = "".join(re.findall(r"(?<= )[0-9]{1,2}$", name))  # It alone tells a second copy from the first.
    return [lines[0], f"{lines[1].strip()}…{number}"] if len(lines) > 2 else lines


def _contents(room: Room) -> Iterator[Element]:
    if room.marker != "none":
        yield _part(room.marker, transform=_in_corner(-1, 1), data_path=f"{room.id}.marker")
    if room.floor:
        count = element("text.count", len(room.floor), y=4)
        yield element("g", _part("sack"), count, transform=_in_corner(1, 1))


def _angle(side: Direction) -> int:
    return 90 * DIRECTIONS.index(side)


def _in_wall(side: Direction) -> str:
    return f"rotate({_angle(side)}) {moved(0, -ROOM / 2)}"


def _in_corner(east: int, south: int) -> str:
    return moved(69 * east, 69 * south, 1.15)


# Pieces


class Place(NamedTuple):
    """Where a piece stands, from the centre of its room, and how large it can be there."""

    x: float
    y: float
    scale: float


def places(state: State) -> Iterator[tuple[str, Place]]:
    """Of every munchkin and monster. Those who share a room stand in rows."""
    crowds: dict[str, list[str]] = {}
    for who, room in rooms_of_pieces(state).items():
        crowds.setdefault(room, []).append(who)
    for crowd in crowds.values():
        yield from zip(crowd, _in_rows(len(crowd)), strict=True)


@cache
def _in_rows(n: int) -> tuple[Place, ...]:
    rows = ceil(sqrt(n / 4))
    columns = ceil(n / rows)
    scale = min(1.08, 2.5 / columns, 1.4 / rows)
    found = []
    for index in range(n):
        row, column = divmod(index, columns)
        x = (column - (min(columns, n - row * columns) - 1) / 2) * 50 * scale
        found.append(Place(x, 25 + (row - (rows - 1) / 2) * 50 * scale, scale))
    return tuple(found)


def rooms_of_pieces(state: State) -> dict[str, str]:
    munchkins: dict[str, str] = {player.seat: player.at for player in state.players}
    return munchkins | {monster.id: monster.at for monster in state.monsters}


def munchkin_figure(seat: str, lang: Lang) -> Element:
    return element(f"g.{seat}", _part("munchkin"), _part("munchkin-mark", _mark(seat, lang)))


def monster_figure(monster: Monster, lang: Lang) -> Element:
    return element(
        f"g.{monster.base or 'baseless'}",
        _part("base"),
        creature(monster.id),
        monster.boss and _part("boss-crown"),
        monster.base and _part("base-mark", _mark(monster.base, lang)),
    )


def creature(monster: str) -> Element:
    """A monster without its base."""
    hide, body, face = _look(monster, hide=7, body=6, face=3).values()
    return element(f"g.creature.{hide}", _part(body), _part(face))


@cache
def plate(strength: int) -> Element:
    """The number over a monster's shoulder."""
    width = 12 + 10 * len(str(strength))
    ground = element("rect.plate", x=18 - width // 2, y=-35, width=width, height=20, rx=10)
    return element("g", ground, element("text.strength", strength, x=18, y=-25))
