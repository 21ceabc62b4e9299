"""Random play under the invariants, for far longer than the tests: `python -m tests.conformance.soak`."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random

import click
from msgspec.structs import replace

from mqcore.model.options import RULESETS
from mqcore.notation.seats import first_seats
from mqcore.rules.setup import start
from mqcore.storage.packs.load import load_pack
from tests.conformance.playthrough import checked_play

BATCH = 20_000
GAME = 2_500
TABLES = list(product(RULESETS, (2, 3, 4), (1, 5, 9), ("core", "deep")))


def play_batch(batch):
    """Exactly BATCH actions, over as many games as that takes."""
    ruleset, players, level, pack = TABLES[batch % len(TABLES)]
    options = replace(RULESETS[ruleset], setup_level=level)
    tally = Counter()
    while left := BATCH - tally["actions"]:
        seed = f"{batch}-{tally['games']}"
        state = start(seed, first_seats(players), ruleset, options, load_pack(pack)).state
        try:
            for decision in checked_play(state, Random(seed), min(GAME, left)):
                state = decision.state
                tally["actions"] += 1
        except Exception as fault:
            fault.add_note(
                f"seed {seed}, {pack}, {ruleset}, {players} players at level {level}, event {state.seq}"
            )
            raise
        tally.update(games=1, events=state.seq, ended=int(state.over))
    return tally


@click.command()
@click.option("--actions", default=10_000_000)
@click.option("--jobs", type=int)
def soak(actions, jobs):
    started, tally = time.monotonic(), Counter()
    with ProcessPoolExecutor(jobs) as pool:
        for done, batch in enumerate(pool.map(play_batch, range(-(-actions // BATCH))), 1):
            tally += batch
            if done % 25 == 0:
                print(f"{tally['actions']:,} actions", flush=True)
    figures = ", ".join(f"{count:,} {what}" for what, count in tally.items())
    print(f"No fault in {figures}, in {time.monotonic() - started:.0f} s.")


if __name__ == "__main__":
    soak()
