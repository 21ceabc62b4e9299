"""The table at a glance, for a short screen: the rooms round a munchkin, beside everyone's figures."""

from typing import Final

from mqcli.terminal.console import COLUMNS, Line, Styled, beside, clip, pad, page_width, plain, width
from mqcli.terminal.drawing.board import FIGURES, figures_of
from mqcli.terminal.drawing.dungeon import draw_nearby
from mqcli.terminal.drawing.pieces import Changed, marks
from mqcore.languages import Lang
from mqcore.model.state import Monster, State
from mqcore.model.words import Cell, Seat
from mqcore.rules.strength import monster_strength
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase

_SHEET_COLUMNS: Final = 43
_TITLES: Final = ("level", "health", "move", "strength", "gold", "cards")


def draw_glance(
    state: State, seat: Seat, lang: Lang, rows: int, changed: Changed = (), more: str = "play.more-monsters"
) -> list[Line]:
    """With at most so many rows of rooms. The message `more` says where to see the other monsters."""
    here, columns = state.dungeon.room[state.player(seat).at].at, page_width() - _SHEET_COLUMNS
    right = _figures(state, lang, changed)
    right += _monsters(state, lang, here, 2 * rows + 1 - len(right), changed, more)
    return beside(draw_nearby(state, lang, here, columns - 1, rows, changed), right, columns)


def draw_own_figures(state: State, seat: Seat, lang: Lang) -> Line:
    figures = dict(zip(_TITLES, _numbers(state, seat), strict=True))
    return marks(state, lang)[seat], " ", clip(phrase(lang, "play.figures", **figures), COLUMNS - 4)


def _numbers(state: State, seat: Seat) -> list[str]:
    player = state.player(seat)
    return [*figures_of(player, state), str(len(player.hand))]


def _figures(state: State, lang: Lang, changed: Changed) -> list[Line]:
    titles = [phrase(lang, f"play.title-{title}") for title in _TITLES]
    rows = [_numbers(state, seat) for seat in state.seats]
    widths = [max(map(width, column)) + 1 for column in zip(titles, *rows, strict=True)]
    header = "".join(pad(title, n, right=True) for title, n in zip(titles, widths, strict=True))
    mark = marks(state, lang)
    lines: list[Line] = [(Styled(pad(header, _SHEET_COLUMNS, right=True), dim=True),)]
    for seat, row in zip(state.seats, rows, strict=True):
        figures: Line = ()
        for cell, n, name in zip(row, widths, (*FIGURES, "hand"), strict=True):
            figures += (" " * (n - width(cell)), Styled(cell, marked=f"{seat}.{name}" in changed))
        lines.append(_row(mark[seat], name_of(seat, state, lang), figures))
    return lines


def _monsters(state: State, lang: Lang, here: Cell, room_for: int, changed: Changed, more: str) -> list[Line]:
    """The nearest first, and the last line counts those for which there is no room."""

    def distance(monster: Monster) -> int:
        x, y = state.dungeon.room[monster.at].at
        return abs(x - here[0]) + abs(y - here[1])

    mark, nearest = marks(state, lang), sorted(state.monsters, key=distance)
    shown = nearest if len(nearest) <= room_for else nearest[: max(room_for - 1, 0)]
    lines = []
    for monster in shown:
        strength = phrase(lang, "play.monster-strength", n=monster_strength(state, monster).total)
        figures = (" ", Styled(strength, marked=f"{monster.id}.strength" in changed))
        lines.append(_row(mark[monster.id], name_of(monster.id, state, lang), figures))
    if rest := len(nearest) - len(shown):
        lines.append((Styled(phrase(lang, more, n=rest), dim=True),))
    return lines


def _row(mark: Styled, name: str, figures: Line) -> Line:
    columns = max(_SHEET_COLUMNS - width(mark.text) - 1 - width(plain(figures)), 2)
    return mark, " ", pad(clip(name, columns), columns), *figures
