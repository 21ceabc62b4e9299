import re
from typing import get_args

import pytest
from msgspec import inspect

from mqcore.languages import LANGS
from mqcore.model.actions import RollAndResolve, StoredAction
from mqcore.model.events import (
    EVENT_TYPES,
    CardDrawn,
    CardGiven,
    CardsDiscarded,
    LevelBought,
    MonsterKilled,
    MoveSpent,
    NothingHappened,
)
from mqcore.model.rule import Rule
from mqcore.model.steps import Cause
from mqcore.model.words import HIDDEN
from mqcore.text.actions import action_sentence
from mqcore.text.breakdown import working
from mqcore.text.narrator import ending, sentence
from mqcore.text.rulebook import rule_lines
from mqcore.text.waiting import waiting
from tests.text.samples import samples
from tests.text.tables import opening, played

STATE = opening().state
BECAUSE = {"seq": 9, "rule": Rule.TURN_DRAW, "cause": Cause(0)}


def told(moments, type_, lang="en"):
    event, state = next(moment for moment in reversed(moments) if moment[0].type == type_)
    return [sentence(event, state, lang), *working(event, state, lang)]


@pytest.mark.parametrize("lang", LANGS)
def test_every_type_of_event_gets_a_sentence_whatever_its_fields_hold(lang):
    for name, kind in EVENT_TYPES.items():
        for event in samples(inspect.type_info(kind)):
            if name == "dice_rolled" and not (event.munchkins or event.monsters):
                continue
            text = "\n".join([sentence(event, STATE, lang), *working(event, STATE, lang)])
            assert re.search("[A-Za-z]{3}" if lang == "en" else "[\u4e00-\u9fff]", text), event
            assert not re.search(r"[{}|]|None|  ", text), text


@pytest.mark.parametrize("lang", LANGS)
def test_no_two_verbs_read_alike(lang):
    actions = [samples(inspect.type_info(kind))[0] for kind in (*get_args(StoredAction), RollAndResolve)]
    assert len({action_sentence(action, STATE, lang) for action in actions}) == len(actions)


def test_a_round_shows_each_term_of_both_strengths():
    moments = played(opening(), "blue: play tonic on troll", "red: fight [4 vs 3]")
    assert told(moments, "round_resolved") == [
        "Ann loses the round on a tie, 10 to 10.",
        "Ann: level 4 + Axe 3 - Damp Crypt 1 + die 4 = 10",
        "Troll: level 5 + Tonic 2 + die 3 = 10",
    ]
    assert told(moments, "round_resolved", "zh-TW")[:2] == [
        "10 比 10 平手，算 Ann 輸了這一輪。",
        "Ann：等級 4 + 斧頭 3 - 潮濕的墓穴 1 + 骰子 4 = 10",
    ]


def test_only_the_dice_that_were_given_are_marked_so():
    (told_dice,) = told(played(opening(), "red: roll [4]"), "dice_rolled")
    assert re.fullmatch(r"Ann rolls 4 \(given\); Troll rolls \d\.", told_dice)


def test_a_search_shows_its_row_of_the_table():
    assert told(played(opening(troll_at="shop"), "red: search [3]"), "room_searched") == [
        "Ann rolls 3 to search Damp Crypt, which counts as 5. (given)",
        "Die 3 + Damp Crypt 2 = 5. The search table's row 5: 100 gold, 1 treasure, ransacked.",
    ]


def test_a_flee_roll_and_a_power_roll_show_what_they_needed():
    moments = played(opening(), "red: power [4]", "red: flee west [4]")
    assert told(moments, "power_rolled") == [
        "Ann rolls 4, and the Brawler power fails. (given)",
        "d10 4. The power works on 3 or less.",
    ]
    assert told(moments, "flee_rolled")[1] == "Die 4 + Damp Crypt 1 = 5. An escape needs 5 or more."


def test_a_monsters_move_shows_each_arrow_and_why_it_stopped():
    assert told(played(opening(red_at="entrance"), "red: end [red]"), "monster_roamed") == [
        "Troll roams from Damp Crypt to the Entrance.",
        "It follows the arrow east to Corner Shop.",
        "It leaves the map going east, and comes round to the Entrance.",
        "It stops: a munchkin is here.",
    ]


def test_a_secret_card_is_told_as_a_card():
    events = [
        CardDrawn(**BECAUSE, seat="blue", deck="treasure", card=HIDDEN),
        CardGiven(**BECAUSE, seat="blue", card=HIDDEN, to="red"),
        CardsDiscarded(**BECAUSE, seat="blue", origin="hand", cards=("axe", HIDDEN, HIDDEN)),
    ]
    assert [sentence(event, STATE) for event in events] == [
        "Blue draws a treasure.",
        "Ann receives a card from Blue.",
        "Blue discards Axe and 2 cards from the hand.",
    ]


def test_the_start_tells_the_house_rules_and_not_the_seed():
    assert told(played(opening()), "game_started") == [
        "Ann and Blue start from a set position, under the weber rules.",
        "Unlike weber: roam.refill=false.",
    ]


def test_a_name_is_never_read_as_a_template():
    state = opening(names=("{card} | {0}", None)).state
    assert ending(("red",), state, "en") == "{card} | {0} wins the game!"
    assert ending(("red",), state, "zh-TW") == "{card} | {0}獲勝！"


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        ([], "Ann is to roll the dice."),
        (["roll"], "The dice lie rolled, and Ann is to resolve the round."),
        (["ask blue gold 100"], "Blue is offered 100 gold to help, and is to accept or decline."),
        (
            ["ask blue gold 100", "accept", "fight [6 6 vs 1]"],
            "Ann is to share out the spoils. Blue is owed 100 gold.",
        ),
        (["flee west [6]"], "Ann is to act."),
    ],
)
def test_the_game_says_what_it_waits_for(script, wanted):
    assert waiting(played(opening(), *script)[-1][1]) == wanted


@pytest.mark.parametrize(
    ("event", "wanted"),
    [
        (MoveSpent(**BECAUSE, seat="red", n=-3), "Ann gains 3 Move."),
        (LevelBought(**BECAUSE, seat="red", worth=1300, gold=0), "The level costs Ann treasure worth 1,300."),
        (MonsterKilled(**BECAUSE, monster="troll", levels=0, treasures=0), "Troll is killed."),
        (NothingHappened(**BECAUSE, reason="level_limit", who="blue"), "Blue can go no lower than level 1."),
        (NothingHappened(**BECAUSE, reason="level_limit", who="red"), "Ann can go no higher this way."),
    ],
)
def test_an_amount_at_its_edge_has_a_sentence_of_its_own(event, wanted):
    assert sentence(event, STATE) == wanted


def test_chinese_puts_no_space_inside_backticks():
    assert "weber 和 plain 是 `each`；rulebook 是 `one`。" in rule_lines("help.dice", "zh-TW")[1]
