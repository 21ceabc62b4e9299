"""The map as a floor plan: rooms share their walls, and a link is a symbol in the wall.

`Plan` draws any part of the dungeon at any size. `draw_map` is all of it, and `draw_nearby` a small part.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from mqcli.terminal.console import Line, Styled, clip, is_utf8, pad, page_width, plain, width, wrap
from mqcli.terminal.drawing.pieces import Changed, flow, marks
from mqcore.languages import Lang
from mqcore.model.dungeon import Room
from mqcore.model.state import State
from mqcore.model.words import DIRECTIONS, LINK_KINDS, Cell, Direction
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase, word

_WIDEST: Final = 15
_NARROWEST: Final = 5
"""Columns inside a room. A map too wide even for the narrowest is drawn in strips, from west to east."""
_ROOMY: Final = 12
_ROOM_LINES: Final = 3
_GAP: Final = 1
"""What a run of empty rows or columns shrinks to."""
_NEARBY_ROOMS: Final = 5
_NEARBY_WIDEST: Final = 16


class _Strokes(NamedTuple):
    junctions: str
    """Indexed by the walls that meet: 1 north, 2 east, 4 south, 8 west."""
    symbols: Mapping[str, str]


_SYMBOLS: Final = {"hidden": "?", "ransacked": "~", "looted": "x", "floor": "$"}
_BOXES: Final = _Strokes(" ╵╶└╷│┌├╴┘─┴┐┤┬┼", _SYMBOLS | {"passage": "·", "door": "□", "locked": "■"})
_ASCII: Final = _Strokes(" |-+||++-+-+++++", _SYMBOLS | {"passage": ":", "door": "/", "locked": "#"})
_UPRIGHT: Final = 0b0101
_LEVEL: Final = 0b1010

Track = int | None
"""A row or column of a plan: its coordinate, or None for a gap."""


class Plan(NamedTuple):
    """The walls of some rooms, round whatever is written in each."""

    rooms: Iterable[Room]
    xs: Sequence[Track]
    """From west to east."""
    ys: Sequence[Track]
    """From north to south."""
    inner: int
    """The columns inside a room."""
    height: int
    """The fewest lines inside a room. A row grows to hold its fullest room."""
    contents: Callable[[Room], list[Line]]

    def lines(self) -> Iterator[tuple[Track, Line]]:
        """Each line, with the row's coordinate if it is the middle one of a row."""
        cell: dict[tuple[Track, Track], Room] = {room.at: room for room in self.rooms}
        outside: list[Room | None] = [None] * len(self.xs)
        above = outside
        for y in self.ys:
            row = [cell.get((x, y)) for x in self.xs]
            yield None, tuple(self._wall(above, row))
            yield from self._row(row, y)
            above = row
        yield None, tuple(self._wall(above, outside))

    def spans(self) -> list[int]:
        return [_GAP if x is None else self.inner for x in self.xs]

    def _wall(self, above: list[Room | None], below: list[Room | None]) -> Iterator[str | Styled]:
        junctions, symbols = _strokes()
        stroke, left = junctions[_LEVEL], (self.inner - 3) // 2
        corners = zip(pairwise([None, *above, None]), pairwise([None, *below, None]), strict=True)
        for span, ((north_west, north), (south_west, south)) in zip([*self.spans(), 0], corners, strict=True):
            arms = (north_west or north, north or south, south_west or south, north_west or south_west)
            yield junctions[sum(1 << bit for bit, arm in enumerate(arms) if arm)]
            match _link(north, "south") or _link(south, "north"):
                case None:
                    yield " " * span
                case "wall":
                    yield stroke * span
                case kind:
                    yield stroke * left
                    yield Styled(f" {symbols[kind]} ", "cyan")
                    yield stroke * (span - 3 - left)

    def _row(self, rooms: list[Room | None], y: Track) -> Iterator[tuple[Track, Line]]:
        junctions, symbols = _strokes()
        contents = [self.contents(room) if room else [] for room in rooms]
        height = _GAP if y is None else max(self.height, *map(len, contents))
        links = [_link(west, "east") or _link(east, "west") for west, east in pairwise([None, *rooms, None])]
        for index in range(height):
            middle = index == (height - 1) // 2
            parts: list[str | Styled] = []
            for span, link, lines in zip([*self.spans(), 0], links, [*contents, []], strict=True):
                if link and link != "wall" and middle:
                    parts.append(Styled(symbols[link], "cyan"))
                else:
                    parts.append(junctions[_UPRIGHT] if link else " ")
                parts += _centred(lines[index] if index < len(lines) else (), span)
            yield y if middle else None, tuple(parts)


def _strokes() -> _Strokes:
    return _BOXES if is_utf8() else _ASCII


def _link(room: Room | None, side: Direction) -> str | None:
    return room.link(side) if room else None


def _centred(line: Line, columns: int) -> Line:
    spare = columns - width(plain(line))
    return " " * (spare // 2), *line, " " * (spare - spare // 2)


def _occupants(room: Room, state: State, lang: Lang, changed: Changed) -> tuple[list[Styled], list[Styled]]:
    """The marks of the munchkins in it, and of the monsters."""
    mark = marks(state, lang, changed)
    munchkins = [mark[player.seat] for player in state.players if player.at == room.id]
    return munchkins, [mark[monster.id] for monster in state.monsters_in(room.id)]


def _has_changed(room: Room, changed: Changed) -> bool:
    return any(f"{room.id}.{name}" in changed for name in ("at", "marker", "floor", *DIRECTIONS))


# The whole map


def draw_map(state: State, lang: Lang, changed: Changed = ()) -> list[Line]:
    """The explored rooms with north at the top, and a key to the symbols that were needed."""
    whole = _WholeMap(state, lang, changed)
    return [line for strip in whole.strips() for line in whole.draw(strip)] + whole.key()


class _WholeMap:
    def __init__(self, state: State, lang: Lang, changed: Changed) -> None:
        self.changed = changed
        self.state = state
        self.lang = lang
        self.symbols = _strokes().symbols
        rooms = state.dungeon.rooms
        self.margin = max(len(str(room.at[1])) for room in rooms) + 1
        self.xs = _tracks(room.at[0] for room in rooms)
        gaps = self.xs.count(None)
        space = page_width() - self.margin - 1 - gaps * (_GAP + 1)
        self.inner = max(_NARROWEST, min(_WIDEST, space // (len(self.xs) - gaps) - 1))
        self.spelt_out = all(width(word(marker, lang)) <= self.inner for marker in ("ransacked", "looted"))

    def strips(self) -> Iterator[list[Room]]:
        """The rooms, in as few runs of columns as fit the page."""
        strip: list[Room] = []
        used = self.margin + 1
        for x in self.xs:
            used += (_GAP if x is None else self.inner) + 1
            if x is not None and used > page_width():
                yield strip
                strip, used = [], self.margin + 2 + self.inner
            strip += (room for room in self.state.dungeon.rooms if room.at[0] == x)
        yield strip

    def draw(self, rooms: list[Room]) -> Iterator[Line]:
        """A plan, with its coordinates above it and to its left."""
        xs, ys = _tracks(room.at[0] for room in rooms), _tracks(room.at[1] for room in rooms)
        plan = Plan(rooms, xs, ys[::-1], self.inner, _ROOM_LINES, self.contents)
        labels = (
            ("" if x is None else str(x)).center(span + 1) for x, span in zip(xs, plan.spans(), strict=True)
        )
        yield (Styled((" " * (self.margin + 1) + "".join(labels)).rstrip(), dim=True),)
        for y, line in plan.lines():
            label = pad("" if y is None else f"{y} ", self.margin, right=True)
            yield _trimmed((label if y is None else Styled(label, dim=True), *line))

    def contents(self, room: Room) -> list[Line]:
        """Its name, then who and what is in it."""
        fighting = self.state.fight is not None and self.state.fight.room == room.id
        marked = _has_changed(room, self.changed)
        lines: list[Line] = [(Styled(line, bold=fighting, marked=marked),) for line in self.name(room)]
        notes: list[Line] = []
        if room.floor:
            notes.append((Styled(self.symbols["floor"], "yellow"),))
        if room.marker != "none":
            marker = word(room.marker, self.lang) if self.spelt_out else self.symbols[room.marker]
            notes.append((Styled(marker, dim=True),))
        munchkins, monsters = _occupants(room, self.state, self.lang, self.changed)
        occupants = [(mark._replace(text=clip(mark.text, self.inner)),) for mark in (*munchkins, *monsters)]
        # A wide room keeps its contents clear of the doors, and its notes on a line of their own if it can.
        columns = self.inner - 2 if self.inner > _ROOMY else self.inner
        apart = lines + flow(occupants, columns) + flow(notes, columns)
        return apart if len(apart) <= _ROOM_LINES else lines + flow([*occupants, *notes], columns)

    def name(self, room: Room) -> list[str]:
        """On at most two lines. A word that is too long is cut short rather than split."""
        name = name_of(room.id, self.state, self.lang)
        if name.isascii():
            name = " ".join(clip(part, self.inner) for part in name.split())
        first, *rest = wrap(name, columns=self.inner)
        return [first, clip((" " if name.isascii() else "").join(rest), self.inner)] if rest else [first]

    def key(self) -> list[Line]:
        rooms = self.state.dungeon.rooms
        links = {room.link(side) for room in rooms for side in DIRECTIONS} - {"wall"}
        markers = set() if self.spelt_out else {room.marker for room in rooms}
        entries = []
        for name in (*LINK_KINDS, "ransacked", "looted"):
            if name in links or name in markers:
                entries.append((self.symbols[name], word(name, self.lang)))
        if any(room.floor for room in rooms):
            entries.append((self.symbols["floor"], phrase(self.lang, "sheet.key-floor")))
        entries.append(("@", phrase(self.lang, "sheet.key-munchkin")))
        words: list[Line] = [(Styled(f"{symbol} {meaning}", dim=True),) for symbol, meaning in entries]
        lines = min((flow(words, page_width() - self.margin, gap) for gap in ("   ", "  ")), key=len)
        return [(" " * self.margin, *line) for line in lines]


def _tracks(coordinates: Iterable[int]) -> list[Track]:
    """In rising order, with a gap wherever they skip."""
    ordered = sorted(set(coordinates))
    tracks: list[Track] = [ordered[0]]
    for before, after in pairwise(ordered):
        tracks += [after] if after - before == 1 else [None, after]
    return tracks


def _trimmed(line: Line) -> Line:
    kept = list(line)
    while kept and not plain((kept[-1],)).strip():
        kept.pop()
    if kept and isinstance(kept[-1], str):
        kept[-1] = kept[-1].rstrip()
    return tuple(kept)


# The rooms round one


def draw_nearby(
    state: State, lang: Lang, centre: Cell, columns: int, rows: int, changed: Changed = ()
) -> list[Line]:
    """Within so many columns of the screen and rows of rooms, with a line to a room."""
    rooms = state.dungeon.rooms
    xs = _window([room.at[0] for room in rooms], centre[0], max(_NEARBY_ROOMS, columns // _ROOMY))
    ys = _window([room.at[1] for room in rooms], centre[1], rows)
    inner = min((columns - 1) // len(xs) - 1, _NEARBY_WIDEST)
    plan = Plan(rooms, xs, ys[::-1], inner, 1, lambda room: [_on_one_line(room, state, lang, inner, changed)])
    return [line for _, line in plan.lines()]


def _window(known: Sequence[int], centre: int, size: int) -> range:
    """At most so many coordinates round the centre, with none wasted beyond those known."""
    first = max(min(known), min(centre - size // 2, max(known) - size + 1))
    return range(first, min(first + size, max(known) + 1))


def _on_one_line(room: Room, state: State, lang: Lang, columns: int, changed: Changed) -> Line:
    """Who is in it, squeezed up if need be; or else its name."""
    munchkins, monsters = _occupants(room, state, lang, changed)
    signs = _SYMBOLS["floor"] * bool(room.floor) + _SYMBOLS.get(room.marker, "")
    if not munchkins and not monsters:
        name = clip(name_of(room.id, state, lang), columns - len(signs))
        return Styled(name, dim=True, marked=_has_changed(room, changed)), Styled(signs, "yellow")
    pieces = [*munchkins, *monsters, *([Styled(signs, "yellow")] if signs else [])]
    spaced: Line = tuple(part for piece in pieces for part in (" ", piece))[1:]
    if width(plain(spaced)) <= columns:
        return spaced
    tight = [*munchkins[:1], *(mark._replace(text=mark.text[1:]) for mark in munchkins[1:]), *monsters]
    if width(plain(tuple(tight))) <= columns:
        return tuple(tight)
    while width(plain(tuple(tight))) >= columns:
        tight.pop()
    return *tight, "+"
