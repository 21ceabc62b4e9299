"""Two people at one keyboard. What both can see is the same, whatever either holds."""

import re
from pathlib import Path

import pytest

from mqcore import get

ANSWERS = """
[abilities.hex]
kind = "curse"
effects = [{ do = "levels", n = -1 }]
[items.shield]
when = "cursed"
effects = [{ do = "cancel" }]
[items.decoy]
when = "caught"
effects = [{ do = "cancel" }]
"""


@pytest.fixture
def twins(position, play):
    """What is shown when Blue holds each of the cards. It must be the same, and is returned."""

    def run(cards, *lines, flags=(), **keywords):
        shown = set()
        for card in cards:
            position(red=["hex"], blue=[card], more=ANSWERS, **keywords)
            shown.add(play(*lines, flags=flags))
        assert len(shown) == 1
        return " ".join(shown.pop().split())

    return run


@pytest.mark.parametrize(("lines", "verbs"), [(["", ""], ["roll", "resolve"]), (["skip"], ["roll"])])
def test_anyone_is_asked_whatever_is_held(twins, lines, verbs):
    shown = twins(["potion", "anvil", "heirloom"], "fight", *lines, script="go east")
    assert re.findall(r"Red is about to (\w+)\. Does anyone step in\?", shown) == verbs
    assert re.search("Red (wins|loses) the round", shown)


def test_a_curse_is_put_to_its_victim_alike_and_undoing_it_needs_consent(twins):
    shown = twins(["shield", "heirloom"], "play hex on blue", "", "undo", "no")
    assert "Does Blue answer the curse?" in shown
    assert "Blue must agree" in shown
    assert "cards.answer=all" in shown
    assert get("game.jsonl", "blue.level") == 5


def test_a_name_gets_that_person_their_say_and_other_words_ask_again(position, play):
    position(blue=["potion"], script="go east\nroll [6 vs 1]")
    _, *replies = play("resolve", "red", "hand", "sheets", "why 99", "藍方", "", flags=()).split("\n> ")
    assert ["Potion" in reply for reply in replies] == [False, False, False, False, True]
    assert "type your name: Blue" in replies[0]
    assert "Troll is killed" in replies[-1]


def test_a_victim_answers_behind_their_name(position, play):
    position(red=["hex"], blue=["shield"], more=ANSWERS)
    play("play hex on blue", "blue", "choose shield", flags=())
    assert (get("game.jsonl", "blue.level"), get("game.jsonl", "blue.hand")) == (6, ())


def test_a_chosen_option_is_kept_and_the_undo_still_tells_nothing(position, play):
    position(red=["hex"], blue=["heirloom"], more=ANSWERS)
    shown = play("play hex on blue", "undo", "no", flags=("--set", "cards.answer=holders"))
    assert "Does Blue answer" not in shown
    assert "Blue must agree" in " ".join(shown.split())


def test_alone_nobody_is_asked_for_an_answer_that_they_lack_and_can_still_undo(position, play):
    script = "blue: play hex on red"
    position(red=["heirloom"], blue=["hex"], more='cards.answer = "all"\n' + ANSWERS, script=script)
    before = Path("game.jsonl").read_bytes()
    play()
    assert get("game.jsonl", "red.level") == 3
    assert Path("game.jsonl").read_bytes().startswith(before)
    play("undo")
    assert get("game.jsonl", "red.level") == 4
