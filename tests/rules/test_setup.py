"""The setup rules, which a scenario skips by stating its position."""

import pytest

from mqcore.model.errors import BadInput
from mqcore.model.events import Seated
from mqcore.model.options import Options
from mqcore.notation.options import apply_settings
from mqcore.notation.seats import parse_seats
from mqcore.rules.modifiers import moves_left
from mqcore.rules.setup import start
from mqcore.storage.packs.load import load_pack


def opening(seats="red,blue", *settings):
    return start("7", parse_seats(seats), "weber", apply_settings(Options(), settings), load_pack()).state


def dealt(state, seat):
    """How many ability cards and how many treasures are in the hand."""
    hand = state.player(seat).hand
    return sum(card in state.pack.ability for card in hand), sum(card in state.pack.item for card in hand)


def numbers(state):
    return {(each.level, each.health, moves_left(state, each), each.gold) for each in state.players}


@pytest.mark.parametrize("seats", ["red,blue", "green,red,yellow", "yellow,blue,green,red"])
def test_two_to_four_play_and_the_first_seat_given_starts(seats):
    state = opening(seats)
    assert state.seats == tuple(seats.split(","))
    assert (state.turn.number, state.waiting) == (1, state.seats[0])


@pytest.mark.parametrize("seats", [["red"], ["red", "blue", "green", "yellow", "red"]])
def test_one_player_is_too_few_and_five_too_many(seats):
    with pytest.raises(BadInput) as raised:
        start("7", tuple(map(Seated, seats)), "weber", Options(), load_pack())
    assert raised.value.reason == "notation.player-count"


def test_everyone_starts_in_the_entrance_with_level_1_and_4_health_3_move_and_300_gold():
    state = opening("red,blue,green,yellow")
    assert numbers(state) == {(1, 4, 3, 300)}
    assert {(player.at, player.table) for player in state.players} == {("entrance", ())}


def test_the_map_is_the_entrance_alone_with_four_passages_and_no_monster():
    state = opening()
    (entrance,) = state.dungeon.rooms
    assert (entrance.id, entrance.at, state.monsters) == ("entrance", (0, 0), ())
    assert {entrance.link(side) for side in ("north", "east", "south", "west")} == {"passage"}


def test_the_options_change_the_starting_numbers():
    state = opening("red,blue", "setup.level=2", "setup.health=6", "setup.moves=5", "setup.gold=0")
    assert numbers(state) == {(2, 6, 5, 0)}


@pytest.mark.parametrize(
    ("settings", "abilities", "treasures"),
    [((), 3, 3), (("setup.abilities=1",), 1, 3), (("setup.treasures=0",), 3, 0)],
)
def test_each_player_is_dealt_as_many_cards_as_the_options_say(settings, abilities, treasures):
    state = opening("red,blue,green", *settings)
    assert dealt(state, "blue") == dealt(state, "green") == (abilities, treasures)
    # The first turn has opened, with its draw.
    assert dealt(state, "red") == (abilities + 1, treasures)
