"""Games under each changed value of the source's numbers."""

from random import Random

import pytest
from msgspec.structs import replace

from mqcore.model.actions import Give, Pay
from mqcore.model.events import Acted
from mqcore.model.options import Options
from mqcore.notation.seats import first_seats
from mqcore.rules.setup import start
from mqcore.storage.packs.load import load_pack
from tests.bots.games import position, said, table_of
from tests.conformance.playthrough import check_groups, checked_play
from tests.conformance.strategies import TUNED

CHANGES = [(name, value) for name, values in TUNED.items() for value in values]


def opening(name, value):
    options = replace(Options(setup_level=7), **{name: value})
    return start(f"{name} {value}", first_seats(3), "weber", options, load_pack("deep"))


@pytest.mark.parametrize(("name", "value"), CHANGES)
def test_random_play_keeps_every_invariant(name, value):
    first = opening(name, value)
    check_groups([first, *checked_play(first.state, Random(name), 80)])


@pytest.mark.parametrize("bot", ["sensible", "expert"])
@pytest.mark.parametrize(("name", "value"), CHANGES)
def test_bots_finish_the_game(name, value, bot):
    table = table_of(opening(name, value).state, bot)
    list(table.play(400))
    assert table.game.state.over


@pytest.mark.parametrize("bot", ["sensible", "expert"])
def test_a_bot_does_not_keep_trying_a_flight_that_is_free_and_hopeless(bot):
    state = position("""
        options = { flee.fail = 0, flee.die = 4 }
        players = { red.at = "nook", blue = {} }
        rooms.nook.at = [1, 0]
        monsters.ogre = { level = 19, at = "nook" }
    """)
    assert said(table_of(state, bot).step()) == "red: roll"


@pytest.mark.parametrize("bot", ["sensible", "expert"])
def test_a_bot_gives_nothing_away_unasked(bot):
    table = table_of(opening("deal_trade", True).state, bot)
    before, gifts = table.game.state, []
    for events in table.play(400):
        if isinstance(head := events[0], Acted) and isinstance(head.action, Give | Pay):
            gifts.append(before.choice)
        before = table.game.state
    assert gifts
    assert all(gifts)
