"""Rules table.undo and table.define."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import mqcore
from mqcore.model.state import Snapshot
from mqcore.notation.seats import first_seats
from mqcore.rules.engine.amendments import change_options, define
from mqcore.rules.setup import start
from mqcore.rules.undoing import undo
from mqcore.storage.history import Past
from mqcore.storage.packs.merge import merge
from mqcore.views.events import view_event
from tests.conformance import strategies
from tests.conformance.playthrough import check_groups, random_play


def take_back(game, **keywords):
    return game.undo(**keywords)[0]


def add(game, **tables):
    game.record(define(game.state, merge(game.state.pack, tables)))


@pytest.fixture
def game():
    return mqcore.Game.new(players=2, seed=7)


def test_an_action_without_chance_is_taken_back_freely(game):
    before = game.state
    game.do("set red.gold = 5", "set red.level = 3")
    take_back(game)
    assert (game.state.player("red").gold, game.state.player("red").level) == (5, 1)
    take_back(game)
    assert replace(game.state, seq=before.seq) == before
    with pytest.raises(mqcore.Refused, match="no action to take back"):
        take_back(game)


def test_chance_that_was_seen_needs_a_reroll_which_a_later_undo_does_not_take_back(game):
    game.do("set red.gold = 5", "go north")
    with pytest.raises(mqcore.Refused, match="--reroll"):
        take_back(game)
    event = take_back(game, reroll=True)
    take_back(game)
    assert game.state.seed == event.seed != "7"


def test_chance_in_brackets_was_no_secret(game):
    game.do("go north [red]")
    game.do("roll [1 vs 1]")
    assert take_back(game).seed is None


def test_undoing_to_an_event_inside_an_action_takes_that_action_back_too(game):
    start_seq = game.state.seq
    events = game.do("go north [red]", "roll")
    event = take_back(game, to=start_seq + 2, reroll=True)
    assert event.to == start_seq
    marks = {moment.event.seq: moment.taken_back for moment in mqcore.story(game) if moment.taken_back}
    assert marks == {each.seq: event.seq for each in events}


def test_options_and_definitions_stay(game):
    game.do("set red.gold = 5")
    game.record(change_options(game.state, "weber", replace(game.state.options, flee_roll=2)))
    add(game, items={"spoon": {"copies": 2}})
    take_back(game)
    assert (game.state.options.flee_roll, game.state.piles.treasure.left.count("spoon")) == (2, 2)
    assert game.state.player("red").gold == 300


def test_an_undo_shows_a_seat_no_more_than_it_knew():
    def seen(seed, viewer):
        game = mqcore.Game.new(players=2, seed=seed)
        game.do("set red.hand = quack", "set red.gold = 5")
        return view_event(take_back(game, reroll=True), viewer)

    # The twins differ in the seed, in Blue's hand and in the decks.
    first, second = (replace(seen(seed, "red").restored, piles=None) for seed in (1, 2))
    assert first == second
    assert seen(1, "red").seed == "?"
    assert seen(1, "red").restored.piles.treasure.left == ()
    assert seen(1, "blue").restored.players != seen(2, "blue").restored.players


def test_a_correction_takes_effect_at_once(game):
    add(game, items={"spoon": {"slot": "hand", "bonus": 1}})
    game.do("set red.table = spoon")
    add(game, items={"spoon": {"slot": "hand", "bonus": 4}})
    assert mqcore.get(game.state, "red.strength") == 5


@pytest.mark.parametrize(
    "tables",
    [
        {"monsters": {"spoon": {"level": 1}}},
        {"items": {"spoon": {}}},
        {"items": {"spoon": {"slot": "hand", "copies": 0}}},
    ],
    ids=["another kind", "not for the table", "too few copies"],
)
def test_a_correction_may_not_make_the_position_impossible(game, tables):
    add(game, items={"spoon": {"slot": "hand"}})
    game.do("set red.table = spoon")
    with pytest.raises(mqcore.Refused) as raised:
        add(game, **tables)
    assert raised.value.rule == "table.define"


def test_a_log_opens_after_an_undo_in_a_turn_with_extra_move(game, tmp_path):
    add(game, items={"coffee": {"effects": [{"do": "moves", "n": 2}]}})
    game.do("set red.hand = coffee", "red: play coffee", "set red.gold = 5")
    take_back(game)
    game.save(tmp_path / "game.jsonl")
    assert mqcore.Game.load(tmp_path / "game.jsonl").state.turn.spent == -2


@settings(max_examples=settings().max_examples // 3)
@given(strategies.packs(), strategies.options, st.integers(0, 2**32))
def test_any_position_is_restored_whole_and_the_log_verifies(pack, options, seed):
    rng, decisions = Random(seed), [start(str(seed), first_seats(3), "weber", options, pack)]
    for _ in range(8):
        decisions += [decision for *_, decision in random_play(decisions[-1].state, rng, 10)]
        events = [event for decision in decisions for event in decision.events]
        past = Past.of(decisions[-1].state, events)
        if actions := list(past.standing())[:4]:
            to = rng.choice(actions).first - 1
            decisions.append(undo(past.end, list(past.standing(to)), reroll=True))
            (then,) = (decision.state for decision in decisions if decision.state.seq == to)
            assert Snapshot.of(decisions[-1].state) == Snapshot.of(then)
    check_groups(decisions)
