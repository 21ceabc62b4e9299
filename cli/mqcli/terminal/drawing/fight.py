"""The fight, with every term of both sums."""

from mqcli.terminal.console import Line, Styled, clip, pad, width
from mqcli.terminal.drawing.pieces import BETWEEN_TERMS, hanging, heading
from mqcli.terminal.drawing.sheets import NAME_COLUMNS, margin_marks
from mqcore.languages import Lang
from mqcore.model.breakdown import Strength
from mqcore.model.state import State
from mqcore.rules.strength import dice_due, side_total, sides
from mqcore.text.breakdown import strength_sum
from mqcore.text.names import mention, name_of
from mqcore.text.phrases import count, phrase


def draw_fight(state: State, lang: Lang) -> list[Line]:
    """No lines if no fight is on."""
    if state.fight is None:
        return []
    munchkins, monsters = sides(state)
    fighters, (mark, margin) = (*munchkins, *monsters), margin_marks(state, lang)
    names = [clip(name_of(fighter.who, state, lang), NAME_COLUMNS) for fighter in fighters]
    columns = max(map(width, names), default=0)
    room = mention(state.fight.room, state, lang)
    lines = [heading(phrase(lang, "sheet.fight", room=room, round=state.fight.round))]
    for fighter, name in zip(fighters, names, strict=True):
        label = (mark[fighter.who], f" {pad(name, columns)}  ")
        lines += hanging(label, strength_sum(fighter, state, lang), at=BETWEEN_TERMS)
    totals = phrase(
        lang, "sheet.totals", ours=_total(munchkins, state, lang), theirs=_total(monsters, state, lang)
    )
    return [*lines, (" " * (margin + 1), Styled(totals, bold=True))]


def _total(side: tuple[Strength, ...], state: State, lang: Lang) -> str:
    total = side_total(side)
    rolled = state.fight is not None and state.fight.throws is not None
    dice = 0 if rolled else sum(dice_due(state, strength.who) for strength in side)
    return count(lang, "sheet.plus-dice", dice, total=total) if dice else str(total)
