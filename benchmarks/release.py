"""This checkout beside version 0.1.0, each in a process of its own, through the public functions alone."""

import subprocess
import sys
import tarfile
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Final

from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row, Side
from benchmarks.processes import run

RELEASE: Final = "3eee9dc69eeedb69103523a63e0e43c062dd60d0"
CHECKOUT: Final = Path(__file__).parents[1]

# Each prints what it did for each second of CPU. The first game only warms up.
_PROGRAM: Final = """
import sys, time
sys.path.insert(0, sys.argv[1])
import mqcore

def work(seed, bot, turns):
    log = sys.argv[2]
    mqcore.new_game(log, players=3, seed=str(seed), force=True)
    start = time.process_time()
    mqcore.auto(log, bot=bot, turns=turns)
    spent = time.process_time() - start
    return open(log, "rb").read().count(b'"type":"action"'), spent

actions, seconds = map(sum, zip(*[work(seed, sys.argv[3], 60) for seed in range(13)][1:]))
print(actions / seconds)
"""


def _released(fixtures: Fixtures) -> Path:
    folder = fixtures.folder / "release"
    if not folder.exists():
        archive = subprocess.check_output(["git", "-C", CHECKOUT, "archive", RELEASE, "mqcore"])
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder


def _bots(bot: str, fixtures: Fixtures) -> Pair:
    def side(source: Path) -> Side:
        return lambda: float(run(sys.executable, "-c", _PROGRAM, source, fixtures.folder / "bots.jsonl", bot))

    return side(CHECKOUT), side(_released(fixtures))


ROWS: Final = tuple(
    Row(
        f"release-{bot}",
        f"mqcore.auto with `{bot}` and `core`",
        "version 0.1.0",
        "actions/s",
        partial(_bots, bot),
        5,
    )
    for bot in ("sensible", "random")
)
