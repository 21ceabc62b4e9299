from collections import Counter
from random import Random

import pytest

from mqcore import Game, Table, sample
from mqcore.model.state import whereabouts
from mqcore.views.state import view
from tests.bots.games import position


def cards(state):
    on_the_map = [*state.dungeon.room, *(monster.id for monster in state.monsters)]
    return Counter([*(card for card, _ in whereabouts(state)), *on_the_map])


def check_samples(pack, seed, bot, turns, play_out_every):
    """At every position of a game, for every viewer."""
    game, rng = Game.new(players=2 + seed % 3, seed=seed, pack=pack), Random(seed)
    for n, _ in enumerate(Table(game, dict.fromkeys(game.state.seats, bot)).play(turns)):
        for viewer in (*game.state.seats, "public"):
            seen = game.view(viewer)
            state = sample(seen, rng)
            assert view(state, viewer) == seen
            assert cards(state) == cards(game.state)
            assert viewer == "public" or Game(state).moves(viewer) == game.moves(viewer)
        if n % play_out_every == 0:
            assert Game(state).auto().over


@pytest.mark.parametrize("pack", ["core", "deep"])
@pytest.mark.parametrize(("seed", "bot", "turns"), [(3, "sensible", 30), (2, "random", 4)])
def test_a_sample_looks_like_its_view_conserves_cards_and_plays_to_the_end(pack, seed, bot, turns):
    check_samples(pack, seed, bot, turns, play_out_every=100)


def test_a_sample_depends_on_the_view_and_the_rng_alone():
    twins = [position(f"players.red = {{}}\nplayers.blue.hand = ['{card}']") for card in ("slipper", "quack")]
    first, second = (sample(view(twin, "red"), Random(1)) for twin in twins)
    assert first == second != sample(view(twins[0], "red"), Random(2))


def test_any_unseen_card_may_be_dealt():
    seen, rng = view(position("players.red = {}\nplayers.blue.hand = ['slipper']"), "red"), Random(1)
    assert {sample(seen, rng).player("blue").hand[0] for _ in range(2000)} == set(seen.pack.card)


@pytest.mark.parametrize("curse", ["hex", "pickpocket"])
def test_a_secret_choice_has_answers_that_lie_in_the_sampled_hand(curse):
    game = Game(
        position("""
        players.red.hand = ["hex", "pickpocket"]
        players.blue.hand = ["amulet", "slipper"]
        items.amulet = { when = "cursed", tags = ["shiny"], effects = [{ do = "cancel" }] }
        abilities.hex = { kind = "curse", effects = [{ do = "levels", n = -1 }] }
        abilities.pickpocket = { kind = "curse", effects = [{ do = "lose", from = "hand", with = "shiny" }] }
        """)
    )
    game.do(f"play {curse} on blue")
    seen = game.view("red")
    for seed in range(5):
        state = sample(seen, Random(seed))
        assert (view(state, "red"), cards(state)) == (seen, cards(game.state))
        assert "amulet" in state.player("blue").hand
        assert Game(state).do("blue: choose amulet")
