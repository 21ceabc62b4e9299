"""The core, with no log, no network and a clock that the test turns."""

import pytest

from mqcli.web.live.errors import Forbidden, Replaced, Stale
from mqcore.game.game import Game
from tests.live.tables import Sitting, fight, saved


@pytest.fixture
def troll(tmp_path):
    return lambda blue="rage", **settings: Sitting(Game.load(fight(tmp_path, blue)), **settings)


def test_a_countdown_passes_for_the_silent(troll):
    sitting = troll(countdown=15)
    assert not sitting.act("red", "roll")
    sitting.wait(14)
    assert (sitting.status.deadline, sitting.game.state.fight.throws) == (1015, None)
    sitting.wait(1)
    assert sitting.game.state.fight.throws
    assert (sitting.status.pending, sitting.status.deadline) == (None, None)
    assert sitting.status.fate("red").why_not is None


def test_one_seat_passing_does_not_move_the_deadline(troll):
    sitting = troll(no_tells=True, countdown=15)
    sitting.act("red", "roll")
    sitting.wait(5)
    sitting.table.pass_("green", sitting.status.pending.id)
    assert sitting.status.deadline == 1015


@pytest.mark.parametrize(
    ("held", "when", "is_asked"),
    [
        ("rage", "matters", True),
        ("twig", "matters", False),
        ("twig", "always", True),
        ("rage", "never", False),
    ],
)
def test_each_seat_chooses_when_it_is_asked(troll, held, when, is_asked):
    sitting = troll(held)
    sitting.table.ask("blue", when)
    sitting.act("red", "roll")
    assert (sitting.status.asked("blue") == "say") == is_asked


def test_under_no_tells_nobody_can_opt_out(troll):
    sitting = troll("twig", no_tells=True)
    sitting.table.ask("blue", "never")
    sitting.act("red", "roll")
    for seat in ("blue", "green"):
        sitting.table.pass_(seat, sitting.status.pending.id, whole_fight=True)
    sitting.act("red", "resolve")
    assert sitting.status.pending.asked == ("blue", "green")


def test_fight_is_settled_only_when_both_its_parts_are(troll):
    sitting = troll("twig")
    sitting.table.ask("blue", "always")
    sitting.act("red", "fight")
    sitting.table.pass_("blue", sitting.status.pending.id)
    assert sitting.status.fate("red") is None
    with pytest.raises(Stale):
        sitting.act("red", "play sandwich")
    sitting.table.pass_("blue", sitting.status.pending.id)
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


def test_another_game_is_not_taken_for_this_one_going_on():
    sitting, other = Sitting(Game.new(seed=7)), Game.new(seed=8)
    other.auto(turns=1)
    sitting.game.__init__(other.state, other.events)
    with pytest.raises(Replaced):
        sitting.table.take_stock()


CURSE = """
title = "Red curses Blue, who may hold an answer"
pack = "none"
players.red = {{ hand = ["hex"] }}
players.blue = {{ level = 3, hand = ["{held}"] }}
abilities.hex = {{ kind = "curse", effects = [{{ do = "levels", n = -1 }}] }}
items.mirror = {{ when = "cursed", effects = [{{ do = "cancel" }}] }}
items.twig = {{}}
"""


@pytest.mark.parametrize(("held", "no_tells"), [("mirror", False), ("mirror", True), ("twig", True)])
def test_a_countdown_answers_a_curse_with_none(tmp_path, held, no_tells):
    sitting = Sitting(Game.load(saved(tmp_path, CURSE.format(held=held))), no_tells=no_tells, countdown=15)
    sitting.act("red", "play hex on blue")
    sitting.wait(14)
    assert sitting.status.asked("blue") == "act"
    sitting.wait(1)
    blue = sitting.game.state.player("blue")
    assert (blue.level, blue.hand, sitting.status.deadline) == (2, (held,), None)
