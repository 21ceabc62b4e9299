"""`python -m tests.game.soak N`: with each pack, records N whole games, and samples all their positions."""

import sys

from tests.game.onlooker import record
from tests.game.test_sample import check_samples

if __name__ == "__main__":
    seeds = range(int(sys.argv[1]))
    for pack in ("core", "deep"):
        records = [record(pack, seed, rules=("weber", "rulebook")[seed % 2]) for seed in seeds]
        actions = sum(event.type == "action" for each in records for event in each.events)
        print(f"{pack}: {len(records)} games of {actions:,} actions in all were recorded", flush=True)
        for seed in seeds:
            check_samples(pack, seed, "sensible", None, play_out_every=50)
        print(f"{pack}: every position of {len(seeds)} games was sampled for every viewer", flush=True)
