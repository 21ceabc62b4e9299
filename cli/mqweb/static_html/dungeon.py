"""The whole map as one picture. Lengths are those of art.svg, and rooms.js draws the same rooms."""

from collections.abc import Iterator
from math import ceil, sqrt
from typing import Final

from mqcore.languages import Lang
from mqcore.model.dungeon import Room
from mqcore.model.state import Monster, State
from mqcore.model.words import COLOURS, DIRECTIONS, SEATS, Direction
from mqcore.rules.strength import monster_strength
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase
from mqweb.looks import monster_look, name_lines, room_look
from mqweb.static_html.markup import Child, Element, art, element

_ROOM: Final = 200
_MARGIN: Final = 150
_WIDEST: Final = 0.8
"""Pixels to a unit, so that a map of one room does not fill the screen."""


def dungeon_picture(state: State, lang: Lang) -> Element:
    rooms = state.dungeon.rooms
    xs, ys = zip(*map(_centre, rooms), strict=True)
    width, height = (max(each) - min(each) + 2 * _MARGIN for each in (xs, ys))
    # Layer by layer, because neighbours share their walls.
    layers = [
        element("g", draw(room, state, lang), transform=_at(*_centre(room)))
        for draw in (_rock, _floor, _fittings, _pieces)
        for room in rooms
    ]
    return element(
        "svg.still-map",
        layers,
        viewBox=f"{min(xs) - _MARGIN} {min(ys) - _MARGIN} {width} {height}",
        width=round(width * _WIDEST),
        role="img",
        aria_label=phrase(lang, "page.dungeon"),
    )


def mark(colour: str, lang: Lang) -> str:
    """The letter that goes wherever a colour does, for those who cannot tell colours apart."""
    return phrase(lang, f"{'sheet' if colour in SEATS else 'page'}.mark-{colour}").upper()


def munchkin_figure(seat: str, lang: Lang) -> Element:
    return element(f"g.{seat}", art("munchkin"), element("text.mark", mark(seat, lang), y=16))


def monster_figure(monster: Monster, lang: Lang) -> Element:
    look = monster_look(monster.id)
    return element(
        f"g.{monster.base or 'baseless'}",
        art("base"),
        element(f"g.creature.{look['hide']}", art(look["body"]), art(look["face"], stroke_width=1.6)),
        monster.boss and element("g.boss-crown", art("crown"), transform="translate(-5 -33) rotate(-12)"),
        monster.base and element("text.mark.on-base", mark(monster.base, lang), y=25),
    )


def _rock(room: Room, state: State, lang: Lang) -> Child:
    return art("bedrock"), _on_open_sides(room, "corridor")


def _floor(room: Room, state: State, lang: Lang) -> Child:
    look, square = room_look(room.id), {"x": -90, "y": -90, "width": 180, "height": 180}
    return (
        element(f"rect.ground.{look['ground']}", **square),
        element("g.joints", art(look["floor"])),
        element("rect", fill="url(#lamplight)", **square),
        art("walls"),
        _on_open_sides(room, "opening"),
    )


def _fittings(room: Room, state: State, lang: Lang) -> Iterator[Child]:
    card = state.pack.room[room.id]
    for side in DIRECTIONS:
        kind = room.link(side)
        yield art(f"link-{kind}", transform=_in_wall(side))
        if kind in ("locked", "hidden"):
            yield art(f"sign-{kind}", transform=f"{_in_wall(side)} rotate({-_angle(side)})")
        yield _arrows([each for each in COLOURS if getattr(card.arrows, each, None) == side], side, lang)
    if card.buys_items or card.deals:
        yield art("stall", transform=_at(-69, -69, 1.15))
    if room.marker != "none":
        yield art(room.marker, transform=_at(-69, 69, 1.15))
    if room.floor:
        count = element("text.count", len(room.floor), y=4)
        yield element("g", art("sack"), count, transform=_at(69, 69, 1.15))
    lines = name_lines(name_of(room.id, state, lang))
    top = -45 if len(lines) > 1 else -36
    spans = (element("tspan", line, x=0, y=top + 20 * index) for index, line in enumerate(lines))
    yield element("text.room-name", spans)


def _arrows(colours: list[str], side: Direction, lang: Lang) -> Iterator[Child]:
    for index, colour in enumerate(colours):
        along = (index - (len(colours) - 1) / 2) * min(28, 112 / len(colours))
        away = 72 if side in ("east", "south") else -72
        yield element(
            f"g.arrow.{colour}",
            art("arrow", transform=f"rotate({_angle(side)})"),
            element("text.mark", mark(colour, lang)),
            transform=_at(away, along + 12) if side in ("east", "west") else _at(along, away),
        )


def _pieces(room: Room, state: State, lang: Lang) -> Iterator[Child]:
    figures: list[Child] = [munchkin_figure(each.seat, lang) for each in state.players if each.at == room.id]
    figures += [(monster_figure(each, lang), _plate(each, state)) for each in state.monsters_in(room.id)]
    rows = ceil(sqrt(len(figures) / 4))
    for index, figure in enumerate(figures):
        columns = ceil(len(figures) / rows)
        row, column = divmod(index, columns)
        scale = min(1.08, 2.5 / columns, 1.4 / rows)
        x = (column - (min(columns, len(figures) - row * columns) - 1) / 2) * 50 * scale
        yield element("g", figure, transform=_at(x, 25 + (row - (rows - 1) / 2) * 50 * scale, scale))


def _plate(monster: Monster, state: State) -> Child:
    strength = monster_strength(state, monster).total
    width = 12 + 10 * len(str(strength))
    plate = element("rect.plate", x=18 - width // 2, y=-35, width=width, height=20, rx=10)
    return plate, element("text.strength", strength, x=18, y=-25)


def _on_open_sides(room: Room, drawing: str) -> Child:
    sides = (side for side in DIRECTIONS if room.link(side) not in ("wall", "hidden"))
    return [art(drawing, transform=_in_wall(side)) for side in sides]


def _centre(room: Room) -> tuple[int, int]:
    """The game's y runs north, and the screen's south."""
    return room.at[0] * _ROOM, -room.at[1] * _ROOM


def _at(x: float, y: float, scale: float = 1) -> str:
    return f"translate({x:g} {y:g}) scale({scale:g})"


def _angle(side: Direction) -> int:
    return 90 * DIRECTIONS.index(side)


def _in_wall(side: Direction) -> str:
    return f"rotate({_angle(side)}) translate(0 {-_ROOM // 2})"
