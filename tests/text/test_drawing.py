import io
import sys

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from wcwidth import wcswidth

from mqcli.terminal import console
from mqcli.terminal.drawing.board import draw_fight, draw_state
from mqcli.terminal.drawing.document import draw_event
from mqcli.terminal.drawing.dungeon import draw_map, draw_nearby
from mqcli.terminal.drawing.pieces import marks
from mqcore.languages import LANGS
from mqcore.model.cards import MonsterCard, RoomCard
from mqcore.model.dungeon import Dungeon, Links, Room
from mqcore.model.state import Monster
from mqcore.model.value import Translated
from tests.text.tables import opening, played

LONG = Translated({"en": "The Hall of Incomprehensibilities", "zh-TW": "名字長得不像話的KTV大廳"})


class Terminal(io.TextIOWrapper):
    def __init__(self, encoding):
        super().__init__(io.BytesIO(), encoding, write_through=True)

    def isatty(self):
        return True

    def text(self):
        return self.buffer.getvalue().decode(self.encoding)


@pytest.fixture
def shown(monkeypatch):
    """What a terminal of this encoding is sent."""

    def show(draw, encoding="utf-8", no_color="1"):
        terminal = Terminal(encoding)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", terminal)
            patch.setenv("NO_COLOR", no_color)
            patch.setenv("TERM", "xterm")
            console.show(draw())
        return terminal.text()

    return show


def text(lines):
    return [console.plain(line) for line in lines]


def crowded(cells):
    """Rooms with long names in these cells, and everyone with twelve monsters in the first."""
    state = opening(red_at="entrance").state
    rooms = tuple(Room(f"r{n}", cell, Links(east="wall", west="wall"), n % 2) for n, cell in enumerate(cells))
    monsters = tuple(Monster(f"m{n:02}", "r0", "blue") for n in range(12))
    pack = replace(
        state.pack,
        rooms=tuple(RoomCard(id=room.id, name=LONG) for room in rooms),
        monsters=tuple(MonsterCard(id=each.id, name=LONG, level=10**9, speed="slow") for each in monsters),
    )
    players = tuple(replace(player, at="r0", gold=10**9) for player in state.players)
    return replace(state, pack=pack, dungeon=Dungeon(rooms), monsters=monsters, players=players)


def test_the_map_shows_links_markers_munchkins_and_bases():
    assert text(draw_map(opening().state, "en")) == [
        "          0               1               2",
        "  ┌────── · ──────┬───────────────┬────── ■ ──────┐",
        "  │   Entrance    │  Damp Crypt   │  Corner Shop  │",
        "0 ·      @B       ·     @R 1b     □   ransacked   ·",
        "  │               │               │               │",
        "  └────── · ──────┴────── ? ──────┴────── · ──────┘",
        "  · passage   □ door   ■ locked door   ? hidden door   @ munchkin",
    ]


def test_the_rooms_nearby_have_the_same_walls_and_a_line_each():
    assert text(draw_nearby(opening().state, "en", (1, 0), 25, 1)) == [
        "┌── · ──┬───────┬── ■ ──┐",
        "·  @B   · @R 1b □Corne…~·",
        "└── · ──┴── ? ──┴── · ──┘",
    ]


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "big5"])
def test_a_terminal_that_is_not_utf8_gets_an_ascii_drawing(shown, encoding):
    drawing = shown(lambda: draw_state(opening().state, "en"), encoding)
    assert drawing.isascii()
    assert "\\" not in drawing
    assert "  +------ : ------+---------------+------ # ------+\n" in drawing


@pytest.mark.parametrize("encoding", ["utf-8", "big5", "ascii"])
def test_walls_stay_in_line_with_wide_characters(shown, encoding):
    walls = shown(lambda: draw_map(opening().state, "zh-TW"), encoding).splitlines()[1:6]
    assert {wcswidth(line) for line in walls} == {51}


def test_colour_adds_nothing_but_colour(shown):
    def draw():
        return draw_state(opening().state, "en")

    coloured = shown(draw, no_color="")
    assert "\x1b[91m" in coloured
    assert "\x1b" not in shown(draw)
    assert click.unstyle(coloured) == shown(draw)


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize(
    "cells",
    [
        [(x, y) for x in range(5) for y in range(5)],
        [(x, x % 3) for x in range(-4, 5)],
        [(x, 0) for x in range(25)],
        [(x * 400, -x * 400) for x in range(25)],
    ],
    ids=["square", "nine wide", "in a row", "far apart"],
)
def test_a_crowded_map_fits_80_columns_and_leaves_nothing_out(cells, lang):
    state = crowded(cells)
    assert max(map(wcswidth, text(draw_state(state, lang)))) <= 80
    drawing = "\n".join(text(draw_map(state, lang)))
    assert all(mark.text in drawing for mark in marks(state, lang).values())
    assert drawing.count("The" if lang == "en" else "名字") == len(cells)
    assert drawing.count("\n") < 8 * len(cells)


def test_the_fight_shows_both_sums_before_and_after_the_roll():
    before = played(opening(), "blue: play tonic on red", "ask blue", "accept")[-1][1]
    assert text(draw_fight(before, "en"))[1:] == [
        " @R Ann    level 4 + Axe 3 - Damp Crypt 1 + Tonic 2 = 8",
        " @B Blue   level 1 - Damp Crypt 1 = 0",
        " 1b Troll  level 5 = 5",
        "    Munchkins 8 + 2 dice, monsters 5 + 1 die",
        "    Chance of winning this round: 53/54 (98.1%)",
    ]
    after = played(opening(), "roll [2 vs 6]")[-1][1]
    assert text(draw_fight(after, "en"))[-2:] == [
        "    Munchkins 8, monsters 11",
        "    As the dice lie, the munchkins lose this round.",
    ]


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize(
    "name", ["\x1b[2J\x1b]0;x\x07\r\n\x9b\u202e", "長" * 90, "x" * 200, "👩‍👩‍👧 e\u0301"]
)
def test_no_name_can_drive_the_terminal_or_overflow_it(shown, name, lang):
    moments = played(opening(names=(name, name)), "ask blue gold 1", "accept", "roll")

    def draw():
        for moment in moments:
            state = moment.state
            yield from draw_event(moment, lang)
        yield from draw_state(state, lang)

    for line in shown(draw).split("\n"):
        assert line.replace("\u200d", "").isprintable()
        assert wcswidth(line) <= 80


@given(st.text("ab -小白。，「」（）", max_size=120), st.integers(8, 40))
def test_wrapping_keeps_every_character_within_the_columns(words, columns):
    lines = console.wrap(words, " ", "   ", columns)
    assert max(map(wcswidth, lines)) <= columns
    assert "".join(lines).replace(" ", "") == words.replace(" ", "")


def test_a_chinese_line_does_not_begin_with_a_full_stop():
    assert console.wrap("小白走進「入口」。好", columns=10) == ["小白走進", "「入口」。", "好"]
