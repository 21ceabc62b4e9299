"""The model behind the chances, and the code that fits it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.review.fitting import Network, Pass
from mqcore.analysis.review.chances import _weights, chances, predict
from mqcore.analysis.review.signs import SIGNS, Assets, Threat
from tests.bots.games import position

CARDS = """
items.mail = { slot = "body", bonus = 18 }
abilities.demotion = { kind = "curse", effects = [{ do = "levels", n = -1 }] }
"""
tables = st.lists(st.lists(st.floats(0, 2), min_size=len(SIGNS), max_size=len(SIGNS)), min_size=2, max_size=4)


@pytest.mark.parametrize("better", ["level = 6", 'table = ["mail"]', "gold = 900", 'hand = ["demotion"]'])
def test_more_of_a_good_thing_is_a_better_chance(better):
    def chance(red):
        return chances(position(f"{CARDS}players.red = {{ {red} }}\nplayers.blue = {{}}"))

    assert chance(better)["red"] > chance("")["red"]
    assert chance(better)["blue"] < chance("")["blue"]


@given(tables)
def test_no_asset_or_threat_ever_harms_its_owner_or_helps_a_rival(seats):
    own, *rivals = predict(seats)
    for name in (*Assets._fields, *Threat._fields):
        more = [sign + 0.5 * (each == name) for each, sign in zip(SIGNS, seats[0], strict=True)]
        richer, *others = predict([more, *seats[1:]])
        assert richer.chance >= own.chance - 1e-9, name
        assert all(now.chance <= was.chance + 1e-9 for now, was in zip(others, rivals, strict=True)), name


def shipped_network():
    weights = _weights()
    return Network(*(np.array(units).T for units in (weights.first, weights.second, [weights.last])))


def as_arrays(seats):
    signs = np.ones((1, 4, len(SIGNS)))
    signs[0, : len(seats)] = seats
    return signs, np.arange(4)[None] < len(seats)


@given(tables)
def test_the_network_that_is_fitted_is_the_one_that_is_used(seats):
    fitted = Pass(shipped_network(), *as_arrays(seats)).chances[0, : len(seats)]
    assert fitted == pytest.approx([each.chance for each in predict(seats)], abs=1e-5)


def test_the_fit_follows_the_slope_of_its_loss():
    network, rng = shipped_network(), np.random.default_rng(0)
    signs, seated = as_arrays(rng.random((3, len(SIGNS))))
    won = np.array([[1, 0, 1, 0]])

    def loss(network):
        said = Pass(network, signs, seated).chances
        return -np.log(np.where(won, said, 1 - said))[seated].sum()

    for name, slope in Pass(network, signs, seated).slopes(won)._asdict().items():
        step = rng.normal(0, 1e-7, slope.shape)
        moved = network._replace(**{name: getattr(network, name) + step})
        assert loss(moved) - loss(network) == pytest.approx((slope * step).sum(), rel=1e-3)
