"""What the learning environment costs, beside the rules alone."""

from functools import partial
from itertools import count
from random import Random
from typing import Final

from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row, per_second
from mqcore import Game
from mqcore.rules.engine.decide import advance
from mqcore.rules.engine.legal import legal_actions

_GAMES: Final = 3
_TURNS: Final = 40


def _stepping_and_playing(pack: str, fixtures: Fixtures) -> Pair:
    from mqcore.env import env

    table = env(players=3, pack=pack, max_turns=_TURNS)
    # Each round has new games, since the environment keeps parts of what it has observed.
    ours, theirs = count(), count()

    def step() -> int:
        steps = 0
        for _ in range(_GAMES):
            table.reset(seed=(seed := next(ours)))
            rng = Random(seed)
            for _ in table.agent_iter():
                seen, _, terminated, truncated, _ = table.last()
                assert seen
                table.step(None if terminated or truncated else rng.choice(seen["action_mask"].nonzero()[0]))
                steps += 1
        return steps

    def play() -> int:
        actions = 0
        for _ in range(_GAMES):
            state = Game.new(players=3, seed=(seed := next(theirs)), pack=pack).state
            rng = Random(seed)
            while (seat := state.waiting) and state.turn.number <= _TURNS:
                state = advance(state, rng.choice(legal_actions(state, seat))).state
                actions += 1
        return actions

    return per_second(step), per_second(play)


ROWS: Final = tuple(
    Row(
        f"env-{pack}",
        f"The PettingZoo environment with `{pack}`: observe, pick at random, step",
        "bare random play, in which nobody observes or is asked to pass",
        "steps/s",
        partial(_stepping_and_playing, pack),
        5,
    )
    for pack in ("core", "deep")
)
