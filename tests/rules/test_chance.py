"""Every source of chance answers the same needs, and a log can hold what it gave."""

from collections import Counter
from fractions import Fraction
from functools import partial
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import mqcore
from mqcore.model import events as ev
from mqcore.notation.seats import first_seats
from mqcore.rules.engine.decide import advance, redecide
from mqcore.rules.odds import winning_chance
from mqcore.rules.setup import start
from mqcore.whatif.compare_events import facts
from mqcore.whatif.recording import Recording
from mqcore.whatif.ways import every_way
from tests.conformance import strategies
from tests.conformance.playthrough import random_play

TROLL = """
pack = "none"
players.red = {{ level = 4, at = "crypt" }}
players.blue = {{}}
rooms.crypt = {{ at = [1, 0] }}
monsters.troll = {{ level = 1, dice = {dice}, at = "crypt", treasures = 0 }}
play.script = "{script}"
"""


def judged(tmp_path, dice, script=""):
    (path := tmp_path / "troll.toml").write_text(TROLL.format(dice=dice, script=script))
    return mqcore.judge(path)


def test_every_way_of_a_round_adds_up_to_its_exact_odds(tmp_path):
    state = judged(tmp_path, dice=2).state
    roll = partial(advance, state, mqcore.parse_action("roll", state))
    ways = [(way.chance, rolled) for way, rolled in every_way(roll)]
    assert Counter(chance for chance, _ in ways) == {Fraction(1, 216): 216}
    assert sum(chance * winning_chance(way.state) for chance, way in ways) == winning_chance(state)


def test_every_way_of_a_draw_counts_each_copy():
    game = mqcore.Game.new(seed=3, rules="plain", settings=["turn.charity=20", "monster.die-card=false"])
    end, left = mqcore.parse_action("end", game.state), game.state.piles.ability.left
    chances = Counter()
    for way, ended in every_way(partial(advance, game.state, end), lambda need, _: need.odds()):
        (drawn,) = (event.card for event in ended.events if type(event) is ev.CardDrawn)
        chances[drawn] += way.chance
    assert chances == {card: Fraction(copies, len(left)) for card, copies in Counter(left).items()}


def test_a_recorded_die_stays_with_its_roller_when_another_rolls_more(tmp_path):
    recorded = [
        event for event in judged(tmp_path, 1, "roll [2 vs 5]").events if type(event) is ev.DiceRolled
    ]
    state = judged(tmp_path, dice=3).state
    head, rolled = advance(state, mqcore.parse_action("roll", state), Recording(recorded)).events
    assert (rolled.munchkins[0].dice, rolled.monsters[0].dice[0], len(rolled.monsters[0].dice)) == (
        (2,),
        5,
        3,
    )
    assert head.action.given == (2, "vs", 5)


def test_a_recorded_draw_is_not_taken_for_a_pick_of_another_copy(tmp_path):
    (path := tmp_path / "swap.toml").write_text("""
    pack = "none"
    seed = "1"
    players.red.hand = ["swap", "coin"]
    players.blue = {}
    items.coin.copies = 2
    items.swap.effects = [{ do = "lose", from = "hand", pick = "random" }, { do = "draw", deck = "treasure" }]
    play.deck = ["coin"]
    """)
    state = mqcore.judge(path).state
    events = advance(state, mqcore.parse_action("play swap", state)).events
    assert [event.card for event in events if type(event) is ev.CardDrawn] == ["coin"]
    assert [*map(facts, redecide(state, events[0], Recording(events)).events)] == [*map(facts, events)]


@settings(max_examples=settings().max_examples // 3)
@given(strategies.packs(), strategies.options, st.integers(0, 2**32))
def test_a_recording_brings_any_action_about_again_under_another_seed(pack, options, seed):
    state = start(str(seed), first_seats(3), "weber", options, pack).state
    for *_, decision in random_play(state, Random(seed), 60):
        again = redecide(replace(state, seed="another"), decision.events[0], Recording(decision.events))
        assert [*map(facts, again.events)] == [*map(facts, decision.events)]
        state = decision.state
