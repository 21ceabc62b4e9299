"""Measures the rows, and prints each as a ratio."""

import os
import platform
import shutil
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

import click

from benchmarks import (
    bots,
    covering,
    engine,
    environment,
    live,
    many_logs,
    replaying,
    scaling,
    simulating,
    solving,
    stepping,
    undoing,
)
from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Result, Row, measure

ROWS: Final = (
    *engine.ROWS,
    *environment.ROWS,
    *bots.ROWS,
    *replaying.ROWS,
    *simulating.ROWS,
    *many_logs.ROWS,
    *stepping.ROWS,
    *scaling.ROWS,
    *undoing.ROWS,
    *live.ROWS,
    *solving.ROWS,
    *covering.ROWS,
)
PEERS: Final = {
    "fold-eventsourcing": "eventsourcing",
    "random-play": "catanatron",
    "env-core": "pettingzoo",
    "env-deep": "pettingzoo",
    "many-type-duckdb": "duckdb",
    "many-state-duckdb": "duckdb",
}


@click.command(epilog="\b\nRows:\n" + "\n".join(f"  {row.name}" for row in ROWS))
@click.argument("names", nargs=-1)
@click.option("--rounds", type=click.IntRange(min=1), help="How often to run each pair.")
@click.option(
    "--seeds",
    type=(click.IntRange(min=0), click.IntRange(min=1)),
    default=(0, 20),
    metavar="FIRST COUNT",
    help="The games that the solve rows take their fights from: 0 20 by default.",
)
@click.option("--pack", default="deep", metavar="FILE", help="That of the cover rows: deep by default.")
def main(names: tuple[str, ...], rounds: int | None, seeds: tuple[int, int], pack: str) -> None:
    """Measure every row, or those whose names begin with one of NAMES.

    \b
    Example:
      python -m benchmarks fold replay-start
    """
    rows = _chosen(names)
    click.echo(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores")
    click.echo("Each ratio is the median of alternating rounds, with the least and the greatest.")
    with TemporaryDirectory() as folder:
        fixtures = Fixtures(Path(folder), range(seeds[0], sum(seeds)), pack)
        for row in rows:
            click.echo(_report(row, measure(row.prepare(fixtures), rounds or row.rounds)))


def _chosen(names: tuple[str, ...]) -> list[Row]:
    for name in names:
        if not any(row.name.startswith(name) for row in ROWS):
            raise click.UsageError(f"No row's name begins with {name}.")
    rows = [row for row in ROWS if row.name.startswith(names or "")]
    for row in rows:
        if row.name in PEERS and not find_spec(PEERS[row.name]):
            raise click.UsageError(f'{row.name} needs {PEERS[row.name]}: pip install ".[bench]"')
        if row.name.endswith("-jq") and not shutil.which("jq"):
            raise click.UsageError(f"{row.name} needs jq on PATH")
    return rows


def _report(row: Row, result: Result) -> str:
    ratio = f"{result.ratio:.2f}x ({result.least:.2f} to {result.greatest:.2f})"
    return (
        f"\n{row.name:<20}{ratio}\n"
        f"{_figure(result.work):>11} {row.unit:<10}{row.work}\n"
        f"{_figure(result.beside):>11} {row.unit:<10}{row.beside}"
    )


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
