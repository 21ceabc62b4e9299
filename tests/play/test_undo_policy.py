"""The terminal and the live table take actions back by one policy."""

import re
from pathlib import Path

import pytest

from mqcore import Game, Table, get
from mqcore.game.logged import LoggedGame
from mqcore.storage.history import Past
from tests.live.tables import Sitting

CARDS = """
[players.green]
[items.axe]
slot = "hand"
copies = 2
[abilities.grab]
kind = "special"
effects = [{ do = "steal", from = "hand" }]
"""


@pytest.mark.parametrize("bots", ["", "green", "blue,green"])
@pytest.mark.parametrize(
    ("script", "undos", "is_free"),
    [
        ("equip axe", 1, True),
        ("equip axe\nunequip axe", 2, True),
        ("blue: equip axe\nred: equip axe", 1, True),
        ("equip axe\nblue: equip axe", 1, False),
        ("equip axe\nset red.gold = 5", 1, False),
        ("play grab on blue", 1, False),
        ("go east\nroll", 1, False),
    ],
)
def test_the_same_undos_give_the_same_events(position, play, bots, script, undos, is_free):
    position(red=["axe", "grab"], blue=["axe"], more=CARDS, script=script)
    live = Sitting(Game.load("game.jsonl"), bots=bots)
    seed, asked = live.game.state.seed, ()
    for _ in range(undos):
        if not live.table.undo("red"):
            asked = live.status.undo.awaited
            for seat in asked:
                live.table.consent(seat, True)

    shown = play(*(["undo"] if is_free else ["undo", "y"]) * undos, flags=("--bots", bots or "none"))

    assert Game.load("game.jsonl").events == live.game.events
    assert [event.type for event in live.game.events[-undos:]] == ["undone"] * undos
    assert (live.game.state.seed == seed) == is_free
    assert asked == tuple(seat for seat in ("blue", "green") if seat not in bots and not is_free)
    consent = " and ".join(seat.title() for seat in asked) + " must agree"
    assert (consent in " ".join(shown.split())) == bool(asked)


@pytest.mark.parametrize(("answer", "worn"), [("y", ()), ("n", ("axe",))])
def test_a_play_out_of_turn_is_taken_back_in_its_players_name_if_they_agree(position, play, answer, worn):
    position(red=["axe"], blue=["axe"], more=CARDS, script="blue: equip axe")
    seed = Game.load("game.jsonl").state.seed
    shown = " ".join(play("green: undo", "blue: undo", answer, flags=("--bots", "green")).split())
    assert "A bot plays green" in shown
    assert "Blue must agree" in shown
    assert (get("game.jsonl", "blue.table"), Game.load("game.jsonl").state.seed) == (worn, seed)


def test_the_question_names_no_card_that_only_the_asker_has_seen(position, play):
    questions = []
    for gift in ("potion", "tonic"):
        position(
            red=[gift, "heirloom"],
            more="turn.charity = 1\n[players.green]\n",
            script=f"set blue.level = 1\nend\ngive {gift} to blue",
        )
        questions.append(play("undo 0", flags=()).rpartition("> undo 0")[2])
    assert questions[0] == questions[1]
    assert "Red gives" in questions[0]


def test_the_story_says_what_was_taken_back(position, play):
    position(red=["axe"], more=CARDS)
    story = play("equip axe", "undo", "story 0").rpartition("story 0")[2]
    assert re.search(r"Red equips Axe.*[Tt]aken back", story)


@pytest.mark.parametrize("client", ["terminal", "live"])
def test_an_undo_reads_only_the_end_of_a_long_game(position, play, monkeypatch, client):
    position(red=["axe"], more=CARDS)
    game = Game.load("game.jsonl")
    game.do(*["equip axe", "unequip axe"] * 1000)
    Path("game.jsonl").unlink()
    game.save("game.jsonl")
    parts, sit_down, reached = Past._parts, Table.__init__, []

    def watched_parts(past):
        for part in parts(past):
            reached.append(part[1][0].seq)
            yield part

    def sit_down_and_watch(*arguments, **keywords):
        sit_down(*arguments, **keywords)
        monkeypatch.setattr(Past, "_parts", watched_parts)

    # The whole log is read as it is opened, and checked as the terminal leaves it.
    monkeypatch.setattr(Table, "__init__", sit_down_and_watch)
    monkeypatch.setattr(LoggedGame, "check_log", lambda _: None)
    if client == "live":
        Sitting(LoggedGame("game.jsonl")).table.undo("red")
    else:
        play("undo", flags=())
    assert min(reached) > game.state.seq // 2
    assert get("game.jsonl", "red.table") == ("axe",)
