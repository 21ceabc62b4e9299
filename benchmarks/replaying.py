"""`mq replay`: its start-up, and what a longer log costs."""

import sys
from typing import Final

from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row, milliseconds
from benchmarks.processes import MQ, mq_here, peak_megabytes, run


def _start_up(fixtures: Fixtures) -> Pair:
    return (
        milliseconds(lambda: run(MQ, "replay", fixtures.usual.path, "--to", 42)),
        milliseconds(lambda: run(sys.executable, "-c", "import click, msgspec")),
    )


def _time(fixtures: Fixtures) -> Pair:
    long, usual = fixtures.long, fixtures.usual
    return (
        milliseconds(lambda: mq_here("replay", long.path, "--to", 10 * usual.events - 1)),
        milliseconds(lambda: mq_here("replay", usual.path)),
    )


def _memory(fixtures: Fixtures) -> Pair:
    long, usual = fixtures.long, fixtures.usual
    return lambda: peak_megabytes(MQ, "replay", long.path), lambda: peak_megabytes(MQ, "replay", usual.path)


ROWS: Final = (
    Row(
        "replay-start",
        "mq replay game.jsonl --to 42, whole process",
        'python -c "import click, msgspec"',
        "ms",
        _start_up,
        rounds=21,
    ),
    Row(
        "replay-long-time",
        "Replaying a log ten times as long, without start-up",
        "the usual one",
        "ms",
        _time,
    ),
    Row(
        "replay-long-memory",
        "Replaying a log ten times as long, peak memory",
        "the usual one",
        "MB",
        _memory,
        rounds=3,
    ),
)
