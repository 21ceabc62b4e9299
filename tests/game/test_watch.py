"""What is kept from one state to the next is what would have been worked out anew."""

from random import Random

import pytest
from msgspec.structs import replace

from mqcore import Game
from mqcore.model.options import Options
from mqcore.notation.seats import first_seats
from mqcore.reducers.groups import unfold
from mqcore.rules.modifiers import allowance, full_health
from mqcore.rules.setup import start
from mqcore.rules.strength import dice_due, monster_strength, munchkin_strength, ties_win
from mqcore.storage.packs.load import load_pack
from mqcore.views.events import Onlooker, seen_by
from mqcore.views.state import view
from mqcore.views.watch import SumWatch
from tests.conformance.language import random_pack
from tests.conformance.playthrough import random_play


def moments(pack, seed, actions, **options):
    opening = start(str(seed), first_seats(3), "weber", replace(Options(), **options), pack)
    yield from unfold(None, opening.events)
    for before, _, _, decision in random_play(opening.state, Random(seed), actions):
        yield from unfold(before, decision.events)


def sums(state):
    found = {each.id: (monster_strength(state, each), dice_due(state, each.id)) for each in state.monsters}
    for player in state.players:
        limits = allowance(state, player), full_health(state, player)
        found[player.seat] = munchkin_strength(state, player.seat), dice_due(state, player.seat), limits
    return found


def check_watch(states):
    watch, old, old_ties = SumWatch(), {}, None
    for state in states:
        new, stale = sums(state), watch.stale(state)
        assert {who for who in old | new if old.get(who) != new.get(who)} <= stale
        ties = state.fight and (state.fight, ties_win(state))
        if ties and old_ties and ties[0] == old_ties[0] and ties != old_ties:
            assert stale.intersection(state.fight.munchkins)
        old, old_ties = new, ties


@pytest.mark.parametrize("help_dice", ["one", Options().help_dice])
def test_whoever_has_new_sums_is_stale_in_any_order_of_states(help_dice):
    states = [state for _, state in moments(load_pack("deep"), 1, 100, help_dice=help_dice)]
    check_watch(states + Random(1).sample(states, 100))


@pytest.mark.parametrize("seed", range(4))
def test_that_holds_whatever_the_cards_ask(seed):
    check_watch(state for _, state in moments(random_pack(Random(seed)), seed, 40))


def test_gold_makes_nobody_stale_unless_a_card_asks_about_it():
    game, watch = Game.new(seed=1, pack="deep"), SumWatch()
    assert watch.stale(game.state) == {*game.state.seats}
    game.do("set red.gold = 900")
    assert watch.stale(game.state) == set()


@pytest.mark.parametrize("viewer", ["blue", "public", None])
def test_an_onlooker_sees_each_moment_as_it_would_be_seen_alone(viewer):
    onlooker = Onlooker(viewer)
    for moment in moments(load_pack("deep"), 2, 40):
        assert onlooker.sees(moment) == seen_by(moment, viewer)


def test_a_view_takes_nothing_from_another_viewers():
    state = Game.new(seed=1).state
    assert view(state, "blue", (state, view(state, "red"))) == view(state, "blue")
