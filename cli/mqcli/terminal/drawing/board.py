"""The whole table at one moment."""

from mqcli.terminal.console import Line
from mqcli.terminal.drawing.dungeon import draw_map
from mqcli.terminal.drawing.fight import draw_fight
from mqcli.terminal.drawing.pieces import heading, paragraph
from mqcli.terminal.drawing.sheets import draw_floors, draw_house_rules, draw_monsters, draw_sheets
from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.text.names import turn_title
from mqcore.text.phrases import phrase
from mqcore.text.waiting import waiting


def draw_state(state: State, lang: Lang, *, hands: bool = True) -> list[Line]:
    """The map, the sheets, the monsters, the fight, and what the game waits for."""
    lines = [heading(phrase(lang, "sheet.moment", seq=state.seq, turn=turn_title(state, lang)))]
    lines += draw_map(state, lang)
    blocks: tuple[list[Line], ...] = (
        draw_sheets(state, lang, hands=hands),
        draw_monsters(state, lang),
        draw_floors(state, lang),
        draw_house_rules(state, lang),
        draw_fight(state, lang),
        paragraph(waiting(state, lang), bold=True),
    )
    for block in filter(None, blocks):
        lines += [(), *block]
    return lines
