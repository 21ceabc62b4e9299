"""The table at one moment: the players' sheets, the monsters and the fight, and all of it with the map."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import Final

from mqcli.terminal.console import Line, Styled, clip, clip_line, pad, page_width, plain, width, wrap
from mqcli.terminal.drawing.dungeon import draw_map
from mqcli.terminal.drawing.pieces import (
    BETWEEN_NAMES,
    BETWEEN_TERMS,
    Changed,
    hanging,
    heading,
    marking,
    marks,
    paragraph,
)
from mqcore.languages import Lang
from mqcore.model.breakdown import Strength
from mqcore.model.state import Monster, Player, State
from mqcore.model.words import HIDDEN, Seat
from mqcore.output.state import shown_tags, stats_of
from mqcore.rules.strength import dice_due, monster_strength, side_total, sides
from mqcore.text.breakdown import strength_sum
from mqcore.text.chances import round_chance
from mqcore.text.names import FACE_DOWN, attachments, face_down, mention, name_of, tag_name, turn_title
from mqcore.text.phrases import count, phrase, series, word
from mqcore.text.waiting import waiting


def draw_state(state: State, lang: Lang, *, hands: bool = True, changed: Changed = ()) -> list[Line]:
    """The map, the sheets, the monsters, the fight, and what the game waits for."""
    lines = [heading(phrase(lang, "sheet.moment", seq=state.seq, turn=turn_title(state, lang)))]
    lines += draw_map(state, lang, changed)
    blocks: tuple[list[Line], ...] = (
        draw_sheets(state, lang, hands=hands, changed=changed),
        draw_monsters(state, lang, changed),
        draw_floors(state, lang),
        draw_house_rules(state, lang),
        draw_fight(state, lang, changed),
        paragraph(waiting(state, lang), bold=True),
    )
    for block in filter(None, blocks):
        lines += [(), *block]
    return lines


FIGURES: Final = ("level", "health", "moves", "strength", "gold")
_NAME_COLUMNS: Final = 24


def draw_sheets(
    state: State,
    lang: Lang,
    seats: Sequence[Seat] = (),
    *,
    hands: bool = True,
    changed: Changed = (),
    brief: Container[Seat] = (),
) -> list[Line]:
    """The sheets of these players, or of all. A secret hand is only counted, as all are without `hands`.

    Those in `brief` have their figures alone.
    """
    players = [state.player(seat) for seat in seats or state.seats]
    titles = ("sheet.munchkins", "sheet.level", "sheet.health", "sheet.move", "sheet.strength", "sheet.gold")
    header, *rows = _table(
        [phrase(lang, key) for key in (*titles, "sheet.room")],
        [_numbers(player, state, lang) for player in players],
        [player.seat for player in players],
        [[f"{player.seat}.{name}" in changed for name in ("name", *FIGURES, "at")] for player in players],
        state,
        lang,
    )
    lines = [header]
    for player, row in zip(players, rows, strict=True):
        hand = player.hand if hands else (HIDDEN,) * len(player.hand)
        held = {"table": player.table, "spares": player.spares, "belt": player.belt, "hand": hand}
        listed = {f"sheet.{holding}": _listed(cards, state, lang) for holding, cards in held.items()}
        new = {
            f"sheet.{holding}": [
                _listed((card,) * n, state, lang)
                for card, n in Counter(cards).items()
                if f"{player.seat}.{holding}.{card}" in changed
            ]
            for holding, cards in held.items()
            if f"{player.seat}.{holding}" in changed
        }
        listed["sheet.attached"] = series(attachments(player, state, lang), lang)
        listed["sheet.tags"] = _tags(player.tags, state, lang)
        lines += [row] if player.seat in brief else [row, *_labelled(listed, lang, new)]
    return lines


def draw_house_rules(state: State, lang: Lang) -> list[Line]:
    rules = _listed(state.pack.house_ids, state, lang)
    return paragraph(phrase(lang, "working.house", rules=rules)) if rules else []


def draw_monsters(state: State, lang: Lang, changed: Changed = ()) -> list[Line]:
    """Each monster on the map, under the mark that it has there."""
    if not state.monsters:
        return []
    header, *rows = _table(
        [phrase(lang, key) for key in ("sheet.monsters", "sheet.strength", "sheet.base", "sheet.room")],
        [_traits(monster, state, lang) for monster in state.monsters],
        [monster.id for monster in state.monsters],
        [
            [f"{monster.id}.{name}" in changed for name in ("name", "strength", "base", "at")]
            for monster in state.monsters
        ],
        state,
        lang,
    )
    lines = [header]
    for monster, row in zip(state.monsters, rows, strict=True):
        lines += [row, *_labelled({"sheet.tags": _tags(shown_tags(monster, state), state, lang)}, lang, {})]
    return lines


def draw_floors(state: State, lang: Lang) -> list[Line]:
    lines: list[Line] = []
    for room in state.dungeon.rooms:
        if room.floor:
            name, cards = mention(room.id, state, lang), _listed(room.floor, state, lang)
            lines += hanging((Styled("  $ ", "yellow"),), phrase(lang, "sheet.floor", room=name, cards=cards))
    return lines


def figures_of(player: Player, state: State) -> list[str]:
    """Level, Health, moves, strength and gold."""
    level, health, full_health, moves, allowance, strength, gold = stats_of(player, state)
    return [str(level), f"{health}/{full_health}", f"{moves}/{allowance}", str(strength.total), f"{gold:,}"]


def _margin_marks(state: State, lang: Lang) -> tuple[dict[str, Styled], int]:
    """Each piece's mark, set to the right of a margin that holds any of them; and that margin's width."""
    found = marks(state, lang)
    margin = max(3, *(width(mark.text) for mark in found.values()))
    return {
        who: mark._replace(text=pad(mark.text, margin, right=True)) for who, mark in found.items()
    }, margin


def _numbers(player: Player, state: State, lang: Lang) -> list[str]:
    name = clip(name_of(player.seat, state, lang), _NAME_COLUMNS)
    return [name, *figures_of(player, state), name_of(player.at, state, lang)]


def _traits(monster: Monster, state: State, lang: Lang) -> list[str]:
    name = clip(name_of(monster.id, state, lang), _NAME_COLUMNS)
    speed = state.pack.monster[monster.id].speed
    trait = "boss" if monster.boss else speed if speed != "normal" else None
    return [
        phrase(lang, "sheet.trait", name=name, trait=word(trait, lang)) if trait else name,
        str(monster_strength(state, monster).total),
        word(monster.base or "none", lang),
        name_of(monster.at, state, lang),
    ]


def _table(
    titles: list[str],
    rows: list[list[str]],
    pieces: Sequence[str],
    marked: list[list[bool]],
    state: State,
    lang: Lang,
) -> list[Line]:
    """A line for each piece: its mark, its name, figures set to the right, and its room in what is left."""
    mark, margin = _margin_marks(state, lang)
    widths = [max(map(width, column)) for column in zip(titles, *rows, strict=True)]

    def cells(row: list[str], changed: list[bool]) -> Line:
        name, *figures, room = (Styled(cell, marked=mark) for cell, mark in zip(row, changed, strict=True))
        line: Line = (name, " " * (widths[0] - width(name.text)))
        for cell, columns in zip(figures, widths[1:], strict=False):
            line += (" " * (2 + columns - width(cell.text)), cell)
        return clip_line((*line, "  ", room), page_width() - margin - 1, is_name=True)

    header = (" " * (margin + 1), Styled(plain(cells(titles, [False] * len(titles))), bold=True))
    lines = zip(pieces, rows, marked, strict=True)
    return [header, *((mark[piece], " ", *cells(row, changed)) for piece, row, changed in lines)]


def _labelled(lists: Mapping[str, str], lang: Lang, new: Mapping[str, list[str]]) -> list[Line]:
    """Each list that is not empty, beside its label. `new` has those that changed, with what came to each."""
    labels = {key: phrase(lang, key) for key, text in lists.items() if text}
    columns = max([5, *map(width, labels.values())])
    lines = []
    for key, label in labels.items():
        margin = (" " * 6, Styled(label, dim=True, marked=key in new), " " * (columns + 1 - width(label)))
        lines += [marking(line, new.get(key, ())) for line in hanging(margin, lists[key], at=BETWEEN_NAMES)]
    return lines


def _tags(tags: Sequence[str], state: State, lang: Lang) -> str:
    return series((tag_name(tag, state.pack, lang) for tag in tags), lang)


def _listed(cards: tuple[str, ...], state: State, lang: Lang) -> str:
    names = []
    for card, n in Counter(cards).items():
        if card in FACE_DOWN:
            names.append(face_down(card, n, lang))
        else:
            names.append(count(lang, "sheet.copies", n, name=name_of(card, state, lang)))
    return series(names, lang)


def draw_fight(state: State, lang: Lang, changed: Changed = (), *, brief: bool = False) -> list[Line]:
    """The sums, and the exact chance of winning the round. No lines if no fight is on.

    If `brief`, each sum has one line, and loses the terms for which there is no room.
    """
    if state.fight is None:
        return []
    munchkins, monsters = sides(state)
    fighters, (mark, margin) = (*munchkins, *monsters), _margin_marks(state, lang)
    names = [clip(name_of(fighter.who, state, lang), _NAME_COLUMNS) for fighter in fighters]
    columns = max(map(width, names), default=0)
    room = mention(state.fight.room, state, lang)
    lines = [heading(phrase(lang, "sheet.fight", room=room, round=state.fight.round))]
    for fighter, name in zip(fighters, names, strict=True):
        label = (mark[fighter.who], f" {pad(name, columns)}  ")
        told, room_left = strength_sum(fighter, state, lang), page_width() - width(plain(label))
        if brief and width(told) > room_left:
            terms, equals, total = told.rpartition(" = ")
            rest = f" ...{equals}{total}"
            told = wrap(terms, columns=max(room_left - width(rest), 1), at=BETWEEN_TERMS)[0] + rest
        lines += hanging(label, told, at=BETWEEN_TERMS)
    totals = phrase(
        lang, "sheet.totals", ours=_total(munchkins, state, lang), theirs=_total(monsters, state, lang)
    )
    indent, odds = " " * (margin + 1), round_chance(state, lang)
    return [
        *lines,
        (
            indent,
            Styled(
                totals,
                bold=True,
                marked="fight.munchkin-total" in changed or "fight.monster-total" in changed,
            ),
        ),
        *(paragraph(odds, indent, bold=True) if odds else ()),
    ]


def _total(side: tuple[Strength, ...], state: State, lang: Lang) -> str:
    total = side_total(side)
    rolled = state.fight is not None and state.fight.throws is not None
    dice = 0 if rolled else sum(dice_due(state, strength.who) for strength in side)
    return count(lang, "sheet.plus-dice", dice, total=total) if dice else str(total)
