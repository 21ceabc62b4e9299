"""The core, with no log, no network and a clock that the test turns."""

import pytest

from mqcore.game.game import Game
from mqcore.table.roles import Forbidden, Stale
from tests.live.tables import Sitting, curse, twin_fight

BRISK = {"window": 3, "countdown": 15}


def only_rolls(view, legal, rng):
    return legal[0] if legal[0].verb == "roll" else None


@pytest.fixture
def troll(tmp_path):
    return lambda blue="rage", **settings: Sitting(Game.load(twin_fight(tmp_path, blue)), **BRISK | settings)


@pytest.mark.parametrize("held", ["rage", "twig"])
def test_the_window_passes_for_the_silent_whatever_they_hold(troll, held):
    sitting = troll(held)
    assert not sitting.act("red", "roll")
    sitting.wait(2)
    assert (sitting.status.deadline, sitting.game.state.fight.throws) == (1003, None)
    sitting.wait(1)
    assert sitting.game.state.fight.throws
    assert (sitting.status.pending, sitting.status.deadline) == (None, None)
    assert sitting.status.fate("red").why_not is None


def test_one_seat_passing_does_not_move_the_deadline_and_the_last_ends_it(troll):
    sitting = troll()
    sitting.act("red", "roll")
    sitting.wait(1)
    sitting.table.pass_("green", sitting.status.pending.id)
    assert sitting.status.deadline == 1003
    sitting.table.pass_("blue", sitting.status.pending.id)
    assert sitting.game.state.fight.throws


def test_a_tap_holds_the_game_for_the_countdown_once(troll):
    sitting = troll()
    sitting.act("red", "roll")
    sitting.wait(2)
    sitting.table.hold("red")
    assert sitting.status.deadline == 1003
    sitting.table.hold("blue")
    sitting.wait(10)
    for seat in ("blue", "green"):
        sitting.table.hold(seat)
    sitting.table.pass_("blue", sitting.status.pending.id)
    assert (sitting.status.deadline, sitting.game.state.fight.throws) == (1017, None)
    sitting.wait(5)
    with pytest.raises(Stale):
        sitting.table.hold("green")
    sitting.act("red", "resolve")
    assert sitting.status.deadline == 1020


def test_when_the_holder_passes_the_rest_have_one_more_window(troll):
    sitting = troll()
    sitting.act("red", "roll")
    sitting.table.hold("blue")
    sitting.wait(5)
    sitting.table.pass_("blue", sitting.status.pending.id)
    sitting.table.hold("blue")
    assert sitting.status.deadline == 1008
    sitting.table.hold("green")
    assert sitting.status.deadline == 1020


@pytest.mark.parametrize(("held", "deadline"), [("rage", 1015), ("twig", None)])
def test_a_lone_person_has_the_whole_countdown_if_a_card_matters_and_only_they_are_shown_it(
    troll, held, deadline
):
    sitting = troll(held, bots="red,green", bot=only_rolls)
    sitting.wait(0)
    shown = [sitting.status.shown_to(viewer) for viewer in ("blue", "green", "public")]
    assert [(status.deadline, bool(status.pending)) for status in shown] == [
        (deadline, bool(deadline)),
        (None, False),
        (None, False),
    ]


@pytest.mark.parametrize("held", ["rage", "twig"])
def test_handing_a_seat_to_a_bot_is_no_way_to_read_anothers_pauses(troll, held):
    sitting = troll(held, bots="green", bot=only_rolls)
    sitting.table.hand_over("red", None, True)
    sitting.wait(0)
    assert sitting.status.shown_to("red").deadline == 1003


@pytest.mark.parametrize(
    ("when", "verbs"),
    [("matters", ["roll", "resolve"]), ("always", ["roll", "resolve", "end"]), ("never", [])],
)
def test_each_seat_chooses_when_it_is_asked(troll, when, verbs):
    sitting, asked = troll("twig"), []
    sitting.table.ask("blue", when)
    for action in ("roll", "resolve", "end"):
        sitting.act("red", action)
        asked += [action] * (sitting.status.asked("blue") == "say")
        sitting.wait(3)
    assert asked == verbs


def test_fight_is_settled_only_when_both_its_parts_are(troll):
    sitting = troll("twig")
    sitting.act("red", "fight")
    sitting.wait(3)
    assert sitting.status.fate("red") is None
    with pytest.raises(Stale):
        sitting.act("red", "play sandwich")
    sitting.wait(3)
    assert sitting.game.state.fight is None
    assert sitting.status.fate("red").why_not is None


def test_bots_wait_for_a_page_to_follow_unless_it_skips():
    sitting = Sitting(Game.new(seed=7), bots="red,blue")
    sitting.table.ask("green", "never")
    sitting.table.watched = True
    sitting.wait(0)
    first = sitting.game.state.seq
    sitting.wait(0.1)
    assert sitting.game.state.seq == first
    sitting.wait(4)
    assert sitting.game.state.seq > first
    sitting.table.hurry("green")
    for _ in range(100):
        sitting.wait(0)
    assert sitting.game.state.waiting == "green"
    assert sitting.table.next_tick() is None


def test_a_seat_that_is_handed_over_takes_its_waiting_action_along(troll):
    sitting = troll()
    sitting.act("red", "roll")
    sitting.table.hand_over("host", "red", True)
    assert sitting.status.pending is None
    assert sitting.status.fate("red").why_not.reason == "serve.handed-over"
    with pytest.raises(Forbidden):
        sitting.act("red", "roll")


def test_a_bot_that_fails_gives_up_its_seat_and_only_the_host_is_told_why():
    def broken(view, legal, rng):
        raise ValueError(view.player("red").hand)

    sitting = Sitting(Game.new(seed=7), bots="red", bot=broken)
    sitting.wait(0)
    assert sitting.status.bots == set()
    assert [sitting.game.state.player("red").hand[0] in str(each) for each in sitting.complaints] == [True]
    assert sitting.act("red", "go north")


@pytest.mark.parametrize("held", ["mirror", "twig"])
@pytest.mark.parametrize(("holds", "seconds"), [(False, 3), (True, 15)])
def test_a_curse_has_the_same_window_and_hold_and_is_then_answered_with_none(tmp_path, held, holds, seconds):
    sitting = Sitting(Game.load(curse(tmp_path, held)), **BRISK)
    sitting.act("red", "play hex on blue")
    sitting.table.hold("blue" if holds else "red")
    sitting.wait(seconds - 1)
    assert sitting.status.asked("blue") == "act"
    sitting.wait(1)
    blue = sitting.game.state.player("blue")
    assert (blue.level, blue.hand, sitting.status.deadline) == (2, (held,), None)


def test_all_are_asked_for_answers_once_there_are_two_people_unless_the_host_chose(tmp_path):
    def changes(sitting):
        return [
            event.options.cards_answer for event in sitting.game.events if event.type == "options_changed"
        ]

    log = curse(tmp_path, "twig")
    assert changes(Sitting(Game.load(log), keeps_answers=True)) == []
    sitting = Sitting(Game.load(log), bots="blue")
    assert changes(sitting) == []
    sitting.table.hand_over("host", "blue", False)
    assert changes(sitting) == changes(Sitting(sitting.game)) == ["all"]


@pytest.mark.parametrize(("held", "seconds"), [("mirror", 15), ("twig", 3)])
def test_a_lone_person_has_the_countdown_for_a_curse_only_with_an_answer(tmp_path, held, seconds):
    sitting = Sitting(Game.load(curse(tmp_path, held)))
    sitting.act("red", "play hex on blue")
    assert Sitting(sitting.game, bots="red", **BRISK).status.deadline == 1000 + seconds


def test_an_answer_that_was_due_before_a_restart_gets_the_whole_countdown(tmp_path):
    first = Sitting(Game.load(curse(tmp_path, "mirror")), **BRISK)
    first.act("red", "play hex on blue")
    restarted = Sitting(first.game, **BRISK)
    restarted.wait(14)
    assert restarted.status.asked("blue") == "act"
