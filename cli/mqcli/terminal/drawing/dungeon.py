"""The map as a floor plan: rooms share their walls, and a link is a symbol in the wall."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from mqcli.terminal.console import COLUMNS, Line, Styled, clip, is_utf8, pad, plain, width, wrap
from mqcli.terminal.drawing.pieces import marks
from mqcore.languages import Lang
from mqcore.model.dungeon import Room
from mqcore.model.state import State
from mqcore.model.words import DIRECTIONS, LINK_KINDS, Direction
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase, word

WIDEST: Final = 15
NARROWEST: Final = 5
"""Columns inside a room. A map too wide even for the narrowest is drawn in strips, from west to east."""
ROOMY: Final = 12
ROOM_LINES: Final = 3
GAP: Final = 1
"""What a run of empty rows or columns shrinks to."""


class Strokes(NamedTuple):
    junctions: str
    """Indexed by the walls that meet: 1 north, 2 east, 4 south, 8 west."""
    symbols: Mapping[str, str]


_SYMBOLS: Final = {"hidden": "?", "ransacked": "~", "looted": "x", "floor": "$"}
BOXES: Final = Strokes(" ╵╶└╷│┌├╴┘─┴┐┤┬┼", _SYMBOLS | {"passage": "·", "door": "□", "locked": "■"})
ASCII: Final = Strokes(" |-+||++-+-+++++", _SYMBOLS | {"passage": ":", "door": "/", "locked": "#"})
_UPRIGHT: Final = 0b0101
_LEVEL: Final = 0b1010

Track = int | None
"""A row or column of the plan: its coordinate, or None for a gap."""


def draw_map(state: State, lang: Lang) -> list[Line]:
    """The explored rooms with north at the top, and a key to the symbols that were needed."""
    plan = _Plan(state, lang)
    lines: list[Line] = []
    for strip in plan.strips():
        lines += plan.draw(strip)
    return lines + plan.key()


def _tracks(coordinates: Iterable[int], *, descending: bool = False) -> list[Track]:
    ordered = sorted(set(coordinates), reverse=descending)
    tracks: list[Track] = [ordered[0]]
    for before, after in pairwise(ordered):
        tracks += [after] if abs(after - before) == 1 else [None, after]
    return tracks


def _link(room: Room | None, side: Direction) -> str | None:
    return room.link(side) if room else None


def _flow(words: Iterable[Line], columns: int, gap: str = " ") -> list[Line]:
    lines: list[Line] = []
    for each in words:
        if lines and width(plain((*lines[-1], gap, *each))) <= columns:
            lines[-1] += (gap, *each)
        else:
            lines.append(each)
    return lines


def _centred(line: Line, columns: int) -> Line:
    spare = columns - width(plain(line))
    return " " * (spare // 2), *line, " " * (spare - spare // 2)


def _trimmed(parts: Sequence[str | Styled]) -> Line:
    kept = list(parts)
    while kept and not plain((kept[-1],)).strip():
        kept.pop()
    if kept and isinstance(kept[-1], str):
        kept[-1] = kept[-1].rstrip()
    return tuple(kept)


class _Plan:
    def __init__(self, state: State, lang: Lang) -> None:
        self.state = state
        self.lang = lang
        self.strokes = BOXES if is_utf8() else ASCII
        rooms = state.dungeon.rooms
        self.margin = max(len(str(room.at[1])) for room in rooms) + 1
        self.columns = _tracks(room.at[0] for room in rooms)
        gaps = self.columns.count(None)
        space = COLUMNS - self.margin - 1 - gaps * (GAP + 1)
        self.inner = max(NARROWEST, min(WIDEST, space // (len(self.columns) - gaps) - 1))
        self.spelt_out = all(width(word(marker, lang)) <= self.inner for marker in ("ransacked", "looted"))
        self.occupants: dict[str, list[Styled]] = {room.id: [] for room in rooms}
        mark = marks(state, lang)
        for player in state.players:
            self.occupants[player.at].append(mark[player.seat])
        for monster in state.monsters:
            self.occupants[monster.at].append(mark[monster.id])

    def span(self, x: Track) -> int:
        return GAP if x is None else self.inner

    def strips(self) -> Iterator[list[Room]]:
        """The rooms, in as few runs of columns as fit the page."""
        by_column: dict[Track, list[Room]] = {}
        for room in self.state.dungeon.rooms:
            by_column.setdefault(room.at[0], []).append(room)
        strip: list[Room] = []
        used = self.margin + 1
        for x in self.columns:
            used += self.span(x) + 1
            if x is not None and used > COLUMNS:
                yield strip
                strip, used = [], self.margin + 2 + self.inner
            strip += by_column.get(x, ())
        yield strip

    def draw(self, rooms: list[Room]) -> Iterator[Line]:
        cell: dict[tuple[Track, Track], Room] = {room.at: room for room in rooms}
        columns = _tracks(room.at[0] for room in rooms)
        labels = (("" if x is None else str(x)).center(self.span(x) + 1) for x in columns)
        yield (Styled((" " * (self.margin + 1) + "".join(labels)).rstrip(), dim=True),)
        above: list[Room | None] = [None] * len(columns)
        for y in _tracks((room.at[1] for room in rooms), descending=True):
            row = [cell.get((x, y)) for x in columns]
            yield self.wall(columns, above, row)
            yield from self.row(columns, row, y)
            above = row
        yield self.wall(columns, above, [None] * len(columns))

    def wall(self, columns: list[Track], above: list[Room | None], below: list[Room | None]) -> Line:
        """The line between two rows."""
        parts: list[str | Styled] = [" " * self.margin]
        corners = zip(pairwise([None, *above, None]), pairwise([None, *below, None]), strict=True)
        for x, ((north_west, north), (south_west, south)) in zip([*columns, None], corners, strict=True):
            arms = (north_west or north, north or south, south_west or south, north_west or south_west)
            parts.append(self.strokes.junctions[sum(1 << bit for bit, arm in enumerate(arms) if arm)])
            stroke = self.strokes.junctions[_LEVEL]
            match _link(north, "south") or _link(south, "north"):
                case None:
                    parts.append(" " * self.span(x))
                case "wall":
                    parts.append(stroke * self.inner)
                case kind:
                    left = (self.inner - 3) // 2
                    opening = f" {self.strokes.symbols[kind]} "
                    parts += [stroke * left, Styled(opening, "cyan"), stroke * (self.inner - 3 - left)]
        return _trimmed(parts)

    def row(self, columns: list[Track], rooms: list[Room | None], y: Track) -> Iterator[Line]:
        contents = [self.contents(room) if room else [] for room in rooms]
        height = GAP if y is None else max(ROOM_LINES, *map(len, contents))
        links = [_link(west, "east") or _link(east, "west") for west, east in pairwise([None, *rooms, None])]
        for index in range(height):
            middle = index == (height - 1) // 2
            label = str(y) if middle and y is not None else ""
            parts: list[str | Styled] = [Styled(pad(label + " ", self.margin, right=True), dim=True)]
            for x, link, lines in zip([*columns, None], links, [*contents, []], strict=True):
                if link and link != "wall" and middle:
                    parts.append(Styled(self.strokes.symbols[link], "cyan"))
                else:
                    parts.append(self.strokes.junctions[_UPRIGHT] if link else " ")
                parts += _centred(lines[index] if index < len(lines) else (), self.span(x))
            yield _trimmed(parts)

    def contents(self, room: Room) -> list[Line]:
        """Its name, then who and what is in it."""
        fighting = self.state.fight is not None and self.state.fight.room == room.id
        lines: list[Line] = [(Styled(line, bold=fighting),) for line in self.name(room)]
        notes: list[Line] = []
        if room.floor:
            notes.append((Styled(self.strokes.symbols["floor"], "yellow"),))
        if room.marker != "none":
            marker = word(room.marker, self.lang) if self.spelt_out else self.strokes.symbols[room.marker]
            notes.append((Styled(marker, dim=True),))
        occupants = [(mark._replace(text=clip(mark.text, self.inner)),) for mark in self.occupants[room.id]]
        # A wide room keeps its contents clear of the doors, and its notes on a line of their own if it can.
        columns = self.inner - 2 if self.inner > ROOMY else self.inner
        apart = lines + _flow(occupants, columns) + _flow(notes, columns)
        return apart if len(apart) <= ROOM_LINES else lines + _flow([*occupants, *notes], columns)

    def name(self, room: Room) -> list[str]:
        """On at most two lines. A word that is too long is cut short rather than split."""
        name = name_of(room.id, self.state, self.lang)
        if name.isascii():
            name = " ".join(clip(each, self.inner) for each in name.split())
        first, *rest = wrap(name, columns=self.inner)
        return [first, clip((" " if name.isascii() else "").join(rest), self.inner)] if rest else [first]

    def key(self) -> list[Line]:
        rooms = self.state.dungeon.rooms
        links = {room.link(side) for room in rooms for side in DIRECTIONS} - {"wall"}
        markers = set() if self.spelt_out else {room.marker for room in rooms}
        entries = []
        for name in (*LINK_KINDS, "ransacked", "looted"):
            if name in links or name in markers:
                entries.append((self.strokes.symbols[name], word(name, self.lang)))
        if any(room.floor for room in rooms):
            entries.append((self.strokes.symbols["floor"], phrase(self.lang, "sheet.key-floor")))
        entries.append(("@", phrase(self.lang, "sheet.key-munchkin")))
        words: list[Line] = [(Styled(f"{symbol} {meaning}", dim=True),) for symbol, meaning in entries]
        lines = min((_flow(words, COLUMNS - self.margin, gap) for gap in ("   ", "  ")), key=len)
        return [(" " * self.margin, *line) for line in lines]
