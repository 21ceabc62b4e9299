"""People at the table."""

import pytest

from mqcore import BadInput, Game, Refused, Table, format_action
from mqcore.rules.overrule import overrule
from tests.bots.games import position

FIGHT = """
players.red = {{ at = "crypt", level = 3, hand = {red} }}
players.blue = {{ hand = {blue} }}
players.green = {{ hand = {green} }}
rooms.crypt.at = [1, 0]
monsters.troll = {{ level = 4, at = "crypt" }}
items.potion = {{ copies = 3, effects = [{{ do = "boost", n = 9 }}] }}
items.coin = {{ effects = [{{ do = "gold", n = 100 }}] }}
items.net = {{ effects = [{{ do = "move" }}] }}
"""


def table_at(*script, red=(), blue=(), green=(), **keywords):
    game = Game(position(FIGHT.format(red=list(red), blue=list(blue), green=list(green))))
    game.do(*script)
    return Table(game, **keywords)


def actions(events):
    return [format_action(event.action) for event in events if event.type == "action"]


def test_an_action_that_nobody_could_answer_happens_at_once():
    table = table_at()
    assert (actions(table.act("fight")), table.pending) == (["red: roll", "red: resolve"], None)


def test_an_action_waits_until_all_who_are_asked_have_passed():
    table = table_at("roll [6 vs 1]", blue=["potion"], green=["potion"])
    assert table.act("resolve") == ()
    pending = table.pending
    assert (pending.action.verb, pending.asked) == ("resolve", ("blue", "green"))
    assert table.pass_("green") == table.pass_("green") == ()
    assert table.pending.id == pending.id
    assert (actions(table.pass_("blue")), table.pending) == (["red: resolve"], None)


def test_an_action_lapses_when_the_fight_is_changed_under_it():
    table = table_at("roll [6 vs 1]", blue=["potion"])
    table.act("resolve")
    assert actions(table.act("blue: play potion on troll")) == ["blue: play potion on troll"]
    assert (table.pending, table.lapsed["red"].why.reason) == (None, "table.forestalled")
    table.act("resolve")
    assert table.lapsed == {}


def test_an_action_that_is_not_touched_is_put_to_everyone_again():
    table = table_at("roll [6 vs 1]", blue=["coin"], asking="always")
    table.act("resolve")
    table.pass_("green")
    first = table.pending
    table.act("blue: play coin")
    assert (table.pending.action, table.pending.asked) == (first.action, ("blue", "green"))
    assert table.pending.id != first.id


@pytest.mark.parametrize(("asking", "asked"), [("always", ("blue", "green")), ("matters", ("blue",))])
def test_always_asks_whatever_the_hand_holds(asking, asked):
    table = table_at("roll [6 vs 1]", blue=["potion"], asking=asking)
    table.act("resolve")
    assert table.pending.asked == asked


@pytest.mark.parametrize("leave", [lambda t: t.ask("blue", "never"), lambda t: t.seat("blue", "random")])
def test_the_table_does_not_wait_for_one_who_has_left(leave):
    table = table_at("roll [6 vs 1]", blue=["potion"])
    table.act("resolve")
    assert actions(leave(table)) == ["red: resolve"]


def test_a_person_who_takes_a_seat_back_is_not_bound_by_the_bots_action():
    table = table_at("roll [6 vs 1]", blue=["potion"], bots={"red": "sensible"})
    assert (table.step(), table.pending.action.seat) == ((), "red")
    assert (table.seat("red", None), table.pending, table.step()) == ((), None, ())


@pytest.mark.parametrize("bots", [{"red": lambda view, legal, rng: legal[0]}, {}], ids=["bot", "person"])
def test_a_helpers_flight_goes_ahead_of_the_roll(bots):
    table = table_at("ask blue", "blue: accept", bots=bots)
    table.step() if bots else table.act("roll")
    assert table.pending.asked == ("blue",)
    events = table.act("blue: flee west")
    if not bots:
        assert table.pending.action.verb == "flee"
        events = table.pass_("red")
    assert actions(events) == ["blue: flee west"]


def test_of_two_flights_the_first_spoken_is_first():
    table = table_at("ask blue", "blue: accept", "ask green", "green: accept", asking="always")
    table.act("green: flee west")
    table.act("blue: flee west")
    assert actions(table.act("red: roll")) == ["green: flee west"]
    assert sorted(table.lapsed) == ["blue", "red"]


def test_one_whose_flight_lapsed_is_asked_again():
    table = table_at("ask blue", "blue: accept", green=["potion"], asking="always")
    table.ask("blue", "never")
    table.act("blue: flee west")
    table.act("green: play potion on troll")
    table.act("red: roll")
    assert "blue" in table.pending.asked


def test_what_is_pending_lapses_if_the_game_moves_without_the_table():
    table = table_at("roll [6 vs 1]", blue=["potion"])
    table.act("resolve")
    table.game.do("blue: play potion on red")
    assert (table.pending, table.lapsed["red"].why.reason) == (None, "table.overtaken")


def test_a_mistake_changes_nothing():
    table = table_at("roll [6 vs 1]", blue=["potion"], bots={"green": "sensible"})
    with pytest.raises(BadInput, match="cannot pass"):
        table.pass_("red")
    table.act("resolve")
    pending = table.pending
    for action, error in [("resolve", BadInput), ("blue: end", Refused), ("green: end", BadInput)]:
        with pytest.raises(error):
            table.act(action)
    assert table.pending == pending


@pytest.mark.parametrize(("level", "is_asked"), [(3, False), (9, True)])
def test_one_who_waits_for_their_turn_is_still_asked_about_a_rival_near_to_winning(level, is_asked):
    table = table_at(blue=["potion"])
    table.game.record(overrule(table.game.state, "red.level", level))
    table.game.do("roll [4 vs 1]")
    table.pass_("blue", until_turn=True)
    table.act("resolve")
    assert (table.pending is not None) == is_asked


@pytest.mark.parametrize(("hand", "is_asked"), [(["potion"], False), (["potion", "potion"], True)])
def test_cards_that_turn_a_round_only_together_bring_a_question(hand, is_asked):
    table = table_at(blue=hand)
    table.game.record(overrule(table.game.state, "red.level", 10))
    table.game.do("roll [6 vs 1]")
    table.act("resolve")
    assert (table.pending is not None) == is_asked
