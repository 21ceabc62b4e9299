"""The table at a glance, for a short screen: the rooms round a munchkin, beside everyone's figures."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Final

from mqcli.terminal.console import COLUMNS, Line, Styled, clip, is_utf8, pad, plain, width
from mqcli.terminal.drawing.dungeon import ASCII, BOXES
from mqcli.terminal.drawing.pieces import marks
from mqcli.terminal.drawing.sheets import figures_of
from mqcore.languages import Lang
from mqcore.model.dungeon import Room
from mqcore.model.state import Monster, State
from mqcore.model.words import Cell, Seat
from mqcore.rules.strength import monster_strength
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase

MAP_COLUMNS: Final = 36
ROOMS_ACROSS: Final = 5
_SHEET_COLUMNS: Final = COLUMNS - MAP_COLUMNS - 1
_TITLES: Final = ("level", "health", "move", "strength", "gold", "cards")


def draw_glance(state: State, seat: Seat, lang: Lang, rows: int) -> list[Line]:
    """With at most so many rows of rooms."""
    here = state.dungeon.room[state.player(seat).at].at
    left = list(_SmallMap(state, lang, here, rows).lines())
    right = _figures(state, lang)
    right += _monsters(state, lang, here, 2 * rows + 1 - len(right))
    return [
        (*west, " " * (MAP_COLUMNS + 1 - width(plain(west))), *east) if east else west
        for west, east in zip_longest(left, right, fillvalue=())
    ]


def draw_own_figures(state: State, seat: Seat, lang: Lang) -> Line:
    figures = dict(zip(_TITLES, _numbers(state, seat), strict=True))
    return marks(state, lang)[seat], " ", clip(phrase(lang, "play.figures", **figures), COLUMNS - 4)


def _numbers(state: State, seat: Seat) -> list[str]:
    player = state.player(seat)
    return [*figures_of(player, state), str(len(player.hand))]


def _figures(state: State, lang: Lang) -> list[Line]:
    rows = [[phrase(lang, f"play.title-{title}") for title in _TITLES]]
    rows += [_numbers(state, seat) for seat in state.seats]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    header, *figures = (
        "".join(pad(cell, n + 1, right=True) for cell, n in zip(row, widths, strict=True)) for row in rows
    )
    mark = marks(state, lang)
    lines: list[Line] = [(Styled(pad(header, _SHEET_COLUMNS, right=True), dim=True),)]
    for seat, numbers in zip(state.seats, figures, strict=True):
        lines.append(_row(mark[seat], name_of(seat, state, lang), numbers))
    return lines


def _monsters(state: State, lang: Lang, here: Cell, room_for: int) -> list[Line]:
    """The nearest first, and the last line counts those for which there is no room."""

    def distance(monster: Monster) -> int:
        x, y = state.dungeon.room[monster.at].at
        return abs(x - here[0]) + abs(y - here[1])

    mark, nearest = marks(state, lang), sorted(state.monsters, key=distance)
    shown = nearest if len(nearest) <= room_for else nearest[: max(room_for - 1, 0)]
    lines = []
    for monster in shown:
        strength = phrase(lang, "play.monster-strength", n=monster_strength(state, monster).total)
        lines.append(_row(mark[monster.id], name_of(monster.id, state, lang), " " + strength))
    if rest := len(nearest) - len(shown):
        lines.append((Styled(phrase(lang, "play.more-monsters", n=rest), dim=True),))
    return lines


def _row(mark: Styled, name: str, figures: str) -> Line:
    columns = max(_SHEET_COLUMNS - width(mark.text) - 1 - width(figures), 2)
    return mark, " ", pad(clip(name, columns), columns), figures


def _window(known: Sequence[int], centre: int, size: int) -> range:
    """At most so many coordinates round the centre, with none wasted beyond those known."""
    first = max(min(known), min(centre - size // 2, max(known) - size + 1))
    return range(first, min(first + size, max(known) + 1))


class _SmallMap:
    """A line to a room, in the symbols of the large map."""

    def __init__(self, state: State, lang: Lang, centre: Cell, rows: int) -> None:
        self.state = state
        self.lang = lang
        self.strokes = BOXES if is_utf8() else ASCII
        self.xs = _window([x for x, _ in state.dungeon.cell], centre[0], ROOMS_ACROSS)
        self.ys = _window([y for _, y in state.dungeon.cell], centre[1], rows)
        self.inner = min((MAP_COLUMNS - 1) // len(self.xs) - 1, 16)

    def lines(self) -> Iterator[Line]:
        for y in reversed(self.ys):
            yield tuple(self.wall_above(y))
            yield tuple(self.row(y))
        yield tuple(self.wall_above(self.ys[0] - 1))

    def room(self, x: int, y: int) -> Room | None:
        return self.state.dungeon.cell.get((x, y)) if x in self.xs and y in self.ys else None

    def wall_above(self, y: int) -> Iterator[str | Styled]:
        stroke = self.strokes.junctions[0b1010]
        for x in range(self.xs.start, self.xs.stop + 1):
            north, south = self.room(x, y + 1), self.room(x, y)
            north_west, south_west = self.room(x - 1, y + 1), self.room(x - 1, y)
            arms = (north_west or north, north or south, south_west or south, north_west or south_west)
            yield self.strokes.junctions[sum(1 << bit for bit, arm in enumerate(arms) if arm)]
            link = north.link("south") if north else south.link("north") if south else None
            if link and link != "wall":
                yield stroke * ((self.inner - 3) // 2)
                yield Styled(f" {self.strokes.symbols[link]} ", "cyan")
                yield stroke * ((self.inner - 2) // 2)
            elif x in self.xs:
                yield (stroke if link else " ") * self.inner

    def row(self, y: int) -> Iterator[str | Styled]:
        for x in range(self.xs.start, self.xs.stop + 1):
            west, room = self.room(x - 1, y), self.room(x, y)
            link = west.link("east") if west else room.link("west") if room else None
            if link and link != "wall":
                yield Styled(self.strokes.symbols[link], "cyan")
            else:
                yield self.strokes.junctions[0b0101] if link else " "
            if x in self.xs:
                contents = self.contents(room) if room else ()
                spare = self.inner - width(plain(contents))
                yield from (" " * (spare // 2), *contents, " " * (spare - spare // 2))

    def contents(self, room: Room) -> Line:
        """Who is in it, squeezed up if need be; or else its name."""
        mark, symbols = marks(self.state, self.lang), self.strokes.symbols
        munchkins = [mark[player.seat] for player in self.state.players if player.at == room.id]
        monsters = [mark[monster.id] for monster in self.state.monsters_in(room.id)]
        signs = symbols["floor"] * bool(room.floor) + symbols.get(room.marker, "")
        if not munchkins and not monsters:
            name = clip(name_of(room.id, self.state, self.lang), self.inner - len(signs))
            return Styled(name, dim=True), Styled(signs, "yellow")
        pieces = [*munchkins, *monsters, *([Styled(signs, "yellow")] if signs else [])]
        spaced: Line = tuple(part for piece in pieces for part in (" ", piece))[1:]
        if width(plain(spaced)) <= self.inner:
            return spaced
        tight = [*munchkins[:1], *(each._replace(text=each.text[1:]) for each in munchkins[1:]), *monsters]
        if width(plain(tuple(tight))) <= self.inner:
            return tuple(tight)
        while width(plain(tuple(tight))) >= self.inner:
            tight.pop()
        return *tight, "+"
