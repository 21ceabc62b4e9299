"""Twins, attached cards and answers to a die, in `mq play`."""

import pytest
from msgspec.structs import replace

import mqcore
from mqcli.terminal.console import clip
from mqcore.rules.engine.amendments import change_options
from mqcore.table.undo import takeback
from tests.wide import TWO_GOONS


@pytest.fixture
def play(play, mq, tmp_path):
    """Two people at one keyboard."""
    (tmp_path / "start.toml").write_text(TWO_GOONS, "utf-8")
    mq("judge", "start.toml", "--log", "game.jsonl")
    return lambda *lines, lang="en": play(*lines, flags=("--bots", "none", "--lang", lang))


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("en", ["Red's die shows 2. Blue may choose an answer to the flee roll.", "choose Nudge"]),
        ("zh-TW", ["紅方的骰子是 2 點。藍方可以選擇如何回應逃跑骰。", "選「推一把」"]),
    ],
)
def test_each_is_asked_about_a_die_and_told_what_it_shows(play, mq, lang, words):
    mq("do", "game.jsonl", "red: flee west [2]")
    shown = play("", "blue", "choose coin", "choose 6", "", "", lang=lang)
    assert [each for each in words if each not in shown] == []
    assert mqcore.get("game.jsonl", "red.at") == "entrance"


def test_the_sheets_show_what_is_attached_and_the_list_of_cards_no_twin(play):
    shown = play("play waiver", "choose axe", "play stunt", "sheets", "cards")
    assert "attached Waiver to Axe" in shown
    assert "Stunt (all that again) 4 = 8" in shown
    assert ("Goon 2 " in shown, "Goon (goon)" in shown, "(goon-2)" in shown) == (True, True, False)


def test_a_name_that_is_cut_short_keeps_the_number_of_its_copy():
    assert clip("Plutonium Dragon 2", 12) == "Plutonium… 2"


@pytest.mark.parametrize(("hand", "is_free"), [("axe", False), ("none", True)])
def test_to_let_a_die_stand_shows_whether_another_would_answer(play, hand, is_free):
    game = mqcore.Game.load("game.jsonl")
    game.do("set red.hand = coin", f"set blue.hand = {hand}", "set blue.table = none")
    game.record(change_options(game.state, "weber", replace(game.state.options, cards_answer="holders")))
    game.do("flee west [6]", "choose none")
    assert takeback(game.history, "red", ()).is_free == is_free
