"""What a person sees above their menu, as fully as the screen's height allows. It is drawn from a view."""

from typing import Final

from mqcli.terminal.console import Line, Styled, wrap
from mqcli.terminal.drawing.dungeon import draw_map
from mqcli.terminal.drawing.fight import draw_fight
from mqcli.terminal.drawing.pieces import BETWEEN_NAMES, hanging, paragraph
from mqcli.terminal.drawing.sheets import draw_floors, draw_monsters, draw_sheets
from mqcli.terminal.play.compact_board import draw_glance, draw_own_figures
from mqcli.terminal.play.labels import percent
from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.model.words import TOP_LEVEL, Seat
from mqcore.rules.boss import winners
from mqcore.rules.odds import winning_chance
from mqcore.text.descriptions import facts
from mqcore.text.names import mentions, name_of
from mqcore.text.phrases import phrase, prose, series
from mqcore.whatif.outcomes import at_risk

ROWS_OF_ROOMS: Final = (7, 5, 4, 3)


class Tables:
    """The ways to show the table to one seat."""

    def __init__(self, seen: State, seat: Seat, lang: Lang) -> None:
        self._whole = [*draw_map(seen, lang), (), *draw_sheets(seen, lang, hands=False)]
        self._whole += draw_monsters(seen, lang) + draw_floors(seen, lang)
        self._glances = [draw_glance(seen, seat, lang, rows) for rows in ROWS_OF_ROOMS]
        self._own = [draw_own_figures(seen, seat, lang)]
        self._fight, self._foes = draw_odds(seen, lang), _foes(seen, lang)
        self._room, self._cards = _room(seen, seat, lang), _table(seen, seat, lang)

    def by_height(self, title: list[Line], may_omit_map: bool) -> list[list[Line]]:
        """From the fullest to the barest. A fight's sums matter more than the map."""
        fight, foes, room, own = self._fight, self._foes, self._room, self._own
        tables = [[*title, *self._whole, (), *room, *fight, *foes]]
        tables += [title + glance + (fight + foes or room + self._cards) for glance in self._glances]
        if fight:
            return [*tables, fight + foes + own, fight + own]
        tables += [title + self._glances[-1] + room, title + self._glances[-1]]
        return [*tables, title + own + room] if may_omit_map else tables


def draw_odds(seen: State, lang: Lang) -> list[Line]:
    """The fight's sums, and the exact chance of winning the round."""
    if seen.fight is None:
        return []
    chance = winning_chance(seen)
    if seen.fight.must_flee:
        return draw_fight(seen, lang)
    if seen.fight.throws is not None:
        text = phrase(lang, "play.dice-win" if chance else "play.dice-lose")
    else:
        exact = f"{chance} ({percent(chance)})" if 0 < chance < 1 else percent(chance)
        text = phrase(lang, "play.chance", chance=exact)
    return [*draw_fight(seen, lang), *paragraph(text, " " * 4, bold=True)]


def draw_warnings(imagined: State, seat: Seat, lang: Lang) -> list[Line]:
    """Of a round that could kill the seat, and of a rival who is about to win."""
    fight, sentences = imagined.fight, []
    if fight and seat in at_risk(imagined):
        sentences.append(phrase(lang, "play.warn-deadly" if fight.throws is None else "play.warn-dying"))
    if (winning := winners(imagined)) and seat not in winning:
        sentences.append(phrase(lang, "play.warn-winning", seats=mentions(winning, imagined, lang)))
    elif rivals := [each.seat for each in imagined.players if each.level == TOP_LEVEL and each.seat != seat]:
        sentences.append(phrase(lang, "play.warn-leader", seats=mentions(rivals, imagined, lang)))
    return [line for each in sentences for line in paragraph(each, colour="bright_red", bold=True)]


def _foes(seen: State, lang: Lang) -> list[Line]:
    """What each monster in the fight is worth, unless it is worth the game, and its Bad Stuff."""
    lines: list[Line] = []
    for monster in seen.fight.monsters if seen.fight else ():
        _, *stakes = facts(seen.pack.monster[monster], seen.pack, lang)
        is_boss = any(each.boss for each in seen.monsters if each.id == monster)
        lines += _about(name_of(monster, seen, lang), stakes[-1:] if is_boss else stakes, lang)
    return lines


def _room(seen: State, seat: Seat, lang: Lang) -> list[Line]:
    room = seen.player(seat).at
    _, *rules, _arrows = facts(seen.pack.room[room], seen.pack, lang)
    if not rules:
        return []
    return _about(name_of(room, seen, lang), rules, lang)


def _table(seen: State, seat: Seat, lang: Lang) -> list[Line]:
    player = seen.player(seat)
    names = series((name_of(card, seen, lang) for card in player.table + player.spares + player.belt), lang)
    margin = Styled(phrase(lang, "play.your-table"), dim=True)
    return hanging((margin,), names, at=BETWEEN_NAMES) if names else []


def _about(name: str, sentences: list[str], lang: Lang) -> list[Line]:
    text = phrase(lang, "play.about", name=name, text=prose(sentences, lang))
    return [(Styled(line, dim=True),) for line in wrap(text, "", "  ")]
