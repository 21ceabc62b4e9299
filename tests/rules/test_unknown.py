"""Rules table.real and cards.unknown."""

from functools import partial
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import mqcore
from mqcore.model.options import RULESETS
from mqcore.model.pack import Pack
from mqcore.notation.seats import first_seats
from mqcore.rules.engine.chance import Answers
from mqcore.rules.engine.decide import advance
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.overrule import overrule
from mqcore.rules.setup import set_up, start
from mqcore.storage.log.codec import encode
from mqcore.storage.packs.merge import merge
from mqcore.views.events import view_event
from tests.conformance import strategies
from tests.conformance.playthrough import any_action, check_groups

BOX = {
    "rooms": {"shop": {"buys-items": True}},
    "monsters": {"rat": {"level": 1, "treasures": 2}},
    "items": {
        "axe": {"name": "Big Axe", "slot": "hand", "bonus": 3, "value": 600},
        "torch": {"slot": "accessory", "tags": ["fire"]},
        "charm": {"when": "cursed", "effects": [{"do": "cancel"}]},
    },
    "abilities": {
        "douse": {
            "kind": "special",
            "effects": [{"do": "lose", "from": "hand", "with": "fire", "else": [{"do": "hurt"}]}],
        },
        "filch": {"kind": "special", "effects": [{"do": "steal", "from": "hand"}]},
        "hex": {"kind": "curse", "effects": [{"do": "gold", "n": -100}]},
        "windfall": {"kind": "special", "triggers": [{"on": "drawn", "effects": [{"do": "gold", "n": 1}]}]},
    },
}
EXPLORE = "go north [shop door door door rat blue]"


def record(*actions):
    opening = start("", first_seats(2), "plain", RULESETS["plain"], merge(Pack(), BOX), real=True)
    game = mqcore.Game(opening.state, opening.events)
    game.do(*actions)
    return game


def hand(game, seat="red"):
    return game.state.player(seat).hand


def test_cards_are_dealt_unknown_and_read_as_question_marks():
    game = record()
    assert hand(game, "blue") == ("?ability",) * 3 + ("?treasure",) * 3
    assert mqcore.get(game.state, "red.hand") == ("?",) * 7


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("go north", "room"),
        ("go north [shop]", "link"),
        ("go north [shop door door door]", "monster"),
        ("end", "colour"),
    ],
)
def test_what_lies_face_up_must_be_given(typed, kind):
    game = record("equip axe", "equip axe")
    with pytest.raises(mqcore.BadInput) as raised:
        game.do(typed)
    assert raised.value.reason == f"chance.real-{kind}"


def test_a_named_card_is_one_of_the_unknown_ones_of_its_deck_however_many_copies_the_pack_has():
    game = record("equip axe", "equip axe", "equip torch")
    assert (hand(game), game.state.player("red").table) == (("?ability",) * 4, ("axe", "axe", "torch"))
    with pytest.raises(mqcore.Refused, match="not in Red's hand"):
        game.do("equip torch")


def test_a_draw_may_be_named_and_a_question_mark_holds_a_place():
    game = record(EXPLORE, "fight [6 vs 1 ? Big Axe]")
    drawn = [event.card for event in game.events if event.type == "card_drawn"]
    assert drawn[-2:] == ["?treasure", "axe"]


def test_a_gift_or_a_dropped_card_may_stay_unknown():
    game = record("end")
    with pytest.raises(mqcore.BadInput, match=r"\?ability"):
        game.do("give ? to blue")
    game.do("give ?ability to blue", "drop ?寶藏 [red]")
    assert hand(game, "blue").count("?ability") == 3 + 1 + 1
    assert mqcore.get(game.state, "entrance.floor") == ("?",)


def test_unknown_spoils_are_shared_by_name_or_not():
    game = record(EXPLORE, "ask blue treasure 2", "blue: accept", "fight [6 6 vs 1]")
    game.do("give axe to blue", "give ? to blue", "done")
    assert hand(game, "blue").count("?treasure") == 4
    assert "axe" in hand(game, "blue")


@pytest.mark.parametrize(
    ("answer", "cards", "health"), [("torch", 5, 4), ("?treasure", 5, 4), ("none", 6, 3)]
)
def test_the_table_says_whether_an_unknown_card_qualified(answer, cards, health):
    game = record("play douse on blue")
    with pytest.raises(mqcore.Refused):
        game.do("blue: choose axe")
    game.do(f"blue: choose {answer}")
    assert (len(hand(game, "blue")), game.state.player("blue").health) == (cards, health)


def test_the_table_says_which_card_was_stolen():
    game = record("play filch on blue", "blue: choose axe")
    assert ("axe" in hand(game), hand(game, "blue").count("?treasure")) == (True, 2)
    assert b"axe" in encode(game.events[1:])
    assert b"axe" not in encode([view_event(event, "public") for event in game.events[1:]])


@pytest.mark.parametrize(("answer", "gold"), [("charm", 300), ("none", 200)])
def test_whoever_holds_an_unknown_card_may_answer_a_curse(answer, gold):
    assert record("play hex on blue", f"blue: choose {answer}").state.player("blue").gold == gold


def test_only_a_named_card_acts_as_it_is_drawn():
    assert record(EXPLORE).state.player("red").gold == 300
    assert record(EXPLORE.replace("rat", "windfall rat")).state.player("red").gold == 301


def test_set_names_forgets_and_counts_a_hand_without_discarding():
    game = record("set blue.hand = ?,?,?,?,?,axe")
    assert hand(game, "blue") == ("?ability",) * 3 + ("?treasure",) * 2 + ("axe",)
    game.do("set blue.hand = ?,?,?,?,?,?", "set blue.cards = 7")
    assert hand(game, "blue") == ("?ability",) * 3 + ("?card",) + ("?treasure",) * 3
    assert game.state.piles.treasure.discards == ()


def test_a_game_from_a_seed_has_no_unknown_cards():
    game = mqcore.Game.new(seed=1)
    for typed in ("go north [?ability]", "go north [?]"):
        with pytest.raises(mqcore.BadInput, match="not in its deck"):
            game.do(typed)


class EmptyBox(Exception):
    pass


class MadeUp(Answers):
    """Whatever lies face up."""

    def __init__(self, rng):
        self.rng = rng

    def answer(self, need, state):
        if need.kind in ("ability", "treasure"):
            return None
        on_map = {*state.dungeon.room, *(monster.id for monster in state.monsters)}
        choices = (
            sorted({*state.pack.decks[need.kind]} - on_map) if need.kind in state.pack.decks else need.among
        )
        if not choices:
            raise EmptyBox
        return self.rng.choice(choices)


def supplied(decide, rng):
    """The decision, with whatever lies face up made up. None if the box has no such room or monster."""
    try:
        return decide(MadeUp(rng))
    except EmptyBox:
        return None


def set_up_by(head, chance):
    set_up(head, chance)
    return set_up(replace(head, given=chance.collect()))


@settings(max_examples=settings().max_examples // 2)
@given(strategies.packs(), strategies.options, st.integers(0, 2**32))
def test_a_record_of_any_pack_is_played_without_a_crash_and_verifies(pack, options, seed):
    rng = Random(seed)
    head = replace(record().events[0], seats=first_seats(3), options=options, pack=pack)
    decisions = [supplied(partial(set_up_by, head), rng)]
    assume(decisions[0])
    for _ in range(150):
        state = decisions[-1].state
        if state.over:
            break
        legal = legal_actions(state)
        assert any(action.seat == state.waiting for action in legal)
        action = any_action(state, rng) if rng.random() < 0.6 else rng.choice(legal)
        try:
            decisions += filter(None, [supplied(partial(advance, state, action), rng)])
        except mqcore.MqError:
            assert action not in legal
    check_groups(decisions)


def test_a_set_that_ends_the_turn_takes_the_monster_die_in_brackets():
    state = record().state
    with pytest.raises(mqcore.BadInput, match="monster die"):
        overrule(state, "red.health", 0)
    assert overrule(state, "red.health", 0, ("blue",)).state.turn.active == "blue"
