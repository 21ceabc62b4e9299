"""`mq sim`, as a whole process."""

from typing import Final

from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row, Side, per_second
from benchmarks.processes import MQ, peak_megabytes, run

SIM: Final = (MQ, "sim", "--seed", 7)


def _jobs(fixtures: Fixtures) -> Pair:
    games = 60

    def side(jobs: int) -> Side:
        def play() -> int:
            run(*SIM, "--games", games, "--jobs", jobs)
            return games

        return per_second(play)

    return side(2), side(1)


def _memory(fixtures: Fixtures) -> Pair:
    return lambda: peak_megabytes(*SIM, "--games", 200), lambda: peak_megabytes(*SIM, "--games", 20)


ROWS: Final = (
    Row(
        "sim-jobs",
        "mq sim --games 60 --jobs 2",
        "--jobs 1",
        "games/s",
        _jobs,
        rounds=5,
    ),
    Row(
        "sim-memory",
        "mq sim --games 200, peak memory of its largest process",
        "--games 20",
        "MB",
        _memory,
        rounds=1,
    ),
)
