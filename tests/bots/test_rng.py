import copy
import pickle
from random import Random

import pytest

from mqcore.bots.bot import rng_for
from tests.bots.games import opening

STATE = opening().state
USES = {
    "random": lambda rng: (rng.random(), rng.random()),
    "choice": lambda rng: [rng.choice(range(1000)) for _ in range(9)],
    "gauss": lambda rng: [rng.gauss(0, 1) for _ in range(3)],
    "bytes": lambda rng: rng.randbytes(8),
    "seed": lambda rng: (rng.seed(3), rng.random()),
    "setstate": lambda rng: (rng.setstate(Random(3).getstate()), rng.random()),
    "copy": lambda rng: copy.deepcopy(rng).random(),
    "pickle": lambda rng: pickle.loads(pickle.dumps(rng)).random(),
}


@pytest.mark.parametrize("use", USES)
def test_a_bots_rng_is_like_any_other_whatever_it_is_first_used_for(use):
    plain = Random()
    plain.setstate(rng_for(STATE, "red").getstate())
    assert USES[use](rng_for(STATE, "red")) == USES[use](plain)


def test_it_gives_what_the_last_release_gave():
    assert rng_for(STATE, "red").random() == 0.8663337466096379
