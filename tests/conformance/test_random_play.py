from random import Random
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from mqcore.model.events import EVENT_TYPES, Consequence, DiceRolled
from mqcore.model.options import RULESETS
from mqcore.notation.seats import first_seats
from mqcore.rules.engine.decide import advance
from mqcore.rules.engine.recorded_chance import ByChance
from mqcore.rules.setup import start
from mqcore.storage.packs.load import load_pack
from mqcore.views.events import _PARTLY_SECRET, FACE_UP
from tests.conformance import strategies
from tests.conformance.playthrough import check_groups, check_secrecy, checked_play, random_play


def check_game(opening, rng, limit):
    return check_groups([opening, *checked_play(opening.state, rng, limit)])


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("level", [1, 9])
def test_random_play_keeps_every_invariant(ruleset, players, level):
    seed = f"{ruleset} {players} {level}"
    options = replace(RULESETS[ruleset], setup_level=level)
    check_game(start(seed, first_seats(players), ruleset, options, load_pack()), Random(seed), 500)


@pytest.mark.parametrize("pack", ["core", "deep"])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_whatever_is_listed_can_be_carried_out(ruleset, pack):
    opening = start("listed", first_seats(4), ruleset, RULESETS[ruleset], load_pack(pack))
    for state, legal, _, _ in random_play(opening.state, Random(ruleset), 150):
        for action in legal:
            assert advance(state, action).events[0].action == action


@given(strategies.packs(), strategies.options, st.integers(2, 4), st.integers(0, 2**32))
def test_any_valid_pack_and_options_play_without_a_crash_a_dead_end_or_a_leak(pack, options, players, seed):
    groups = check_game(start(str(seed), first_seats(players), "weber", options, pack), Random(seed), 100)
    check_secrecy(groups[:40], "blue")


@pytest.mark.parametrize("ruleset", ["weber", "rulebook"])
def test_random_play_with_deep_keeps_every_invariant_and_secret(ruleset):
    opening = start("deep", first_seats(4), ruleset, RULESETS[ruleset], load_pack("deep"))
    check_secrecy(check_game(opening, Random(ruleset), 500)[:150], "blue")


def test_every_type_of_event_is_either_face_up_or_has_a_view():
    assert sorted(map(str, [*FACE_UP, *_PARTLY_SECRET])) == sorted(map(str, EVENT_TYPES.values()))


def test_every_type_of_event_that_can_be_given_is_known_to_hold_chance():
    consequences = [kind for kind in EVENT_TYPES.values() if issubclass(kind, Consequence)]
    assert {DiceRolled, *(kind for kind in consequences if "given" in kind.__struct_fields__)} == {
        *get_args(ByChance)
    }
