"""People at the table."""

import copy
import pickle
from random import Random

import pytest

from mqcore import BadInput, Game, Refused, Table, find_bot, format_action, sample
from mqcore.bots.bot import consult
from mqcore.rules.overrule import overrule
from tests.bots.games import position

FIGHT = """
pack = "none"
players.red = {{ at = "crypt", level = 3, hand = {red} }}
players.blue = {{ hand = {blue} }}
players.green = {{ hand = {green} }}
rooms.crypt.at = [1, 0]
monsters.troll = {{ level = 4, at = "crypt" }}
items.potion = {{ copies = 3, effects = [{{ do = "boost", n = 9 }}] }}
items.coin = {{ copies = 2, effects = [{{ do = "gold", n = 100 }}] }}
items.net = {{ effects = [{{ do = "move" }}] }}
"""


ANVIL = 'items.anvil = { when = "before-roll", effects = [{ do = "boost", n = 1 }] }'


def passive(view, legal, rng):
    return legal[0] if view.waiting == legal[0].seat else None


ALONE = {"red": passive, "green": passive}
"""Blue is the only person."""


def table_at(*script, red=(), blue=(), green=(), more="", **keywords):
    game = Game(position(FIGHT.format(red=list(red), blue=list(blue), green=list(green)) + more))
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
    table = table_at(blue=hand, bots=ALONE)
    table.game.record(overrule(table.game.state, "red.level", 10))
    table.game.do("roll [6 vs 1]")
    table.step()
    assert (table.pending is not None) == is_asked


def questions(table, *script):
    """Each action that waited, and for whom, as everyone passes."""
    asked = []
    for action in script:
        table.act(action)
        while pending := table.pending:
            asked.append((pending.action.verb, pending.asked))
            for seat in pending.asked:
                table.pass_(seat)
    return asked


@pytest.mark.parametrize("hand", [["potion"], ["coin"], ["anvil"]])
@pytest.mark.parametrize(
    ("script", "verbs"),
    [
        (["roll [6 vs 1]", "resolve", "end"], ["roll", "resolve"]),
        (
            ["roll [1 vs 2]", "resolve", "roll [1 vs 2]", "resolve", "flee west"],
            ["roll", "resolve"] * 2 + ["flee"],
        ),
    ],
)
def test_people_are_asked_alike_whatever_they_hold_and_never_before_the_turns_end(hand, script, verbs):
    table = table_at(blue=hand, green=["coin"], more=ANVIL)
    assert questions(table, *script) == [(verb, ("blue", "green")) for verb in verbs]


@pytest.mark.parametrize(
    ("more", "is_asked"),
    [
        ("", False),
        (ANVIL, True),
        ('abilities.bard = { kind = "class", uses.sing = { when = "before-roll" } }', True),
    ],
)
def test_a_roll_waits_for_a_hand_only_if_the_pack_has_something_for_that_moment(more, is_asked):
    table = table_at(blue=["potion"], more=more)
    assert questions(table, "roll") == [("roll", ("blue",))] * is_asked


def test_an_empty_hand_is_skipped_unless_something_face_up_could_be_used():
    more = 'abilities.heckler = { kind = "class", power = [{ do = "boost", n = 5 }] }'
    table = table_at("blue: play heckler", "roll [6 vs 1]", blue=["heckler"], more=more)
    assert questions(table, "resolve") == [("resolve", ("blue",))]


def test_a_second_person_ends_the_reading_of_hands_at_once():
    table = table_at("roll [6 vs 1]", blue=["potion"], green=["coin"], bots=ALONE)
    table.step()
    assert table.pending.asked == ("blue",)
    table.seat("green", None)
    assert table.pending.asked == ("blue", "green")


@pytest.mark.parametrize("deck", ["coin", "net"])
def test_an_action_lapses_when_a_hand_is_changed_even_for_the_same_card(deck):
    more = f"""
items.swap = {{ effects = [{{ do = "lose", from = "hand" }}, {{ do = "draw", deck = "treasure", n = 1 }}] }}
play.deck = ["{deck}"]
"""
    table = table_at("roll [6 vs 1]", red=["coin"], blue=["swap"], more=more)
    table.act("resolve")
    table.act("blue: play swap on red")
    assert table.game.state.player("red").hand == (deck,)
    assert table.lapsed["red"].why.reason == "table.forestalled"


@pytest.mark.parametrize("pack", ["core", "deep"])
def test_all_through_a_game_other_hands_would_bring_the_same_pauses(pack):
    game, bot, pauses = Game.new(seed=5, pack=pack), find_bot("sensible"), 0
    while (state := game.state).turn.number < 10:
        action = consult(bot, state, state.waiting)
        if action.verb in ("roll", "resolve", "flee", "end"):
            twins = [Table(Game(twin)) for twin in (state, sample(game.view("public"), Random(state.seq)))]
            for table in twins:
                table.act(action)
            assert twins[0].pending == twins[1].pending
            pauses += twins[0].pending is not None
        game.do(action)
    assert pauses > 10


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_keeps_what_is_pending_and_goes_its_own_way(duplicate):
    table = table_at("roll [6 vs 1]", blue=["potion", "potion"], bots={"green": "sensible"})
    table.act("resolve")
    pending, twin = table.pending, duplicate(table)
    assert (twin.pending, twin.lapsed) == (pending, {})
    assert actions(twin.pass_("blue")) == ["red: resolve"]
    assert (table.pending, table.lapsed) == (pending, {})
    table.act("blue: play potion on troll")
    assert duplicate(table).lapsed["red"].why.reason == "table.forestalled"
