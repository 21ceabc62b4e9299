"""The table at a glance, for a short screen: the rooms round a munchkin, beside everyone's figures."""

from itertools import zip_longest
from typing import Final

from mqcli.terminal.console import COLUMNS, Line, Styled, clip, pad, plain, width
from mqcli.terminal.drawing.board import figures_of
from mqcli.terminal.drawing.dungeon import draw_nearby
from mqcli.terminal.drawing.pieces import marks
from mqcore.languages import Lang
from mqcore.model.state import Monster, State
from mqcore.model.words import Cell, Seat
from mqcore.rules.strength import monster_strength
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase

MAP_COLUMNS: Final = 36
_SHEET_COLUMNS: Final = COLUMNS - MAP_COLUMNS - 1
_TITLES: Final = ("level", "health", "move", "strength", "gold", "cards")


def draw_glance(state: State, seat: Seat, lang: Lang, rows: int) -> list[Line]:
    """With at most so many rows of rooms."""
    here = state.dungeon.room[state.player(seat).at].at
    left = draw_nearby(state, lang, here, MAP_COLUMNS, rows)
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
