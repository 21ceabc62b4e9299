import pytest

from tests.history.games import fight_log, save
from tests.log.games import small_game


@pytest.fixture
def fight(mq):
    """fight.jsonl, the log of the scenario FIGHT."""
    return save(fight_log(), "fight.jsonl")


@pytest.fixture
def game(mq):
    """game.jsonl, six turns of bots with all their chance from the seed."""
    return save(small_game(turns=6))
