"""Questions over a folder of 100 games, beside `jq` and DuckDB."""

import os
import shutil
import sys
from functools import cache, partial
from pathlib import Path
from typing import Final

import mqcore
from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row, milliseconds
from benchmarks.processes import MQ, peak_megabytes, run

_QUESTIONS: Final = {
    "type": "event.type == munchkin_died",
    "state": "any.level >= 8 and same.hand has smoke-bomb",
}
# Neither peer can fold a game, so both are always given the question about a type.
_JQ: Final = 'select(.type == "munchkin_died") | [input_filename, .seq]'
_DUCKDB: Final = """
import duckdb, sys
found = "SELECT filename, json->>'seq' FROM read_ndjson_objects(?, filename = true) WHERE json->>'type' = ?"
for row in duckdb.execute(found, [sys.argv[1] + "/*.jsonl", "munchkin_died"]).fetchall():
    print(row)
"""


@cache
def _shelf(folder: Path) -> Path:
    (shelf := folder / "shelf").mkdir()
    for seed in range(100):
        game = mqcore.Game.new(players=2 + seed % 3, seed=f"shelf-{seed}")
        game.auto()
        game.save(shelf / f"{seed:03}.jsonl")
    return shelf


def _find(question: str, peer: str, fixtures: Fixtures) -> Pair:
    shelf = _shelf(fixtures.folder)
    theirs = (
        ("jq", "-c", _JQ, *sorted(shelf.iterdir()))
        if peer == "jq"
        else (sys.executable, "-c", _DUCKDB, shelf)
    )
    if run(*theirs).count("\n") != run(MQ, "find", shelf, _QUESTIONS["type"], "--all").count("\n"):
        raise RuntimeError(f"mq and {peer} found other deaths")
    return milliseconds(lambda: run(MQ, "find", shelf, _QUESTIONS[question], "--all")), milliseconds(
        lambda: run(*theirs)
    )


def _memory(fixtures: Fixtures) -> Pair:
    shelf, many = _shelf(fixtures.folder), fixtures.folder / "many"
    for copy in range(10):
        shutil.copytree(shelf, many / str(copy), copy_function=os.link)
    ten_times, once = (
        partial(peak_megabytes, MQ, "find", logs, _QUESTIONS["type"], "--all") for logs in (many, shelf)
    )
    return ten_times, once


ROWS: Final = (
    *(
        Row(
            f"many-{question}-{peer}",
            f'mq find "{text}" --all',
            f"{peer}, for the deaths",
            "ms",
            partial(_find, question, peer),
        )
        for question, text in _QUESTIONS.items()
        for peer in ("jq", "duckdb")
    ),
    Row("many-memory", "mq find in 1,000 logs", "in 100", "MB", _memory, rounds=1),
)
