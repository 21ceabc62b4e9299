"""The commands that refit the model and measure the review."""

import os
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Final

import click
import msgspec
import numpy as np

from benchmarks.review.blunders import BLUNDERS
from benchmarks.review.fitting import PASSES, fit
from benchmarks.review.positions import BATCH, Positions, positions
from benchmarks.review.yardstick import by_levels_alone
from mqcore.analysis.review.chances import WEIGHTS_FILE, predict
from mqcore.analysis.review.review import review

_GAMES: Final = f"Rounded up to a multiple of {BATCH}."
_RESAMPLINGS: Final = 2000

_keep = click.option(
    "--keep",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder that keeps the games for the next run. Empty it when the rules or the bots change.",
)


@click.group()
def main() -> None:
    """Fit and measure `mq review`."""


@main.command("fit")
@click.option("--games", type=click.IntRange(min=1), default=15_000, show_default=True, help=_GAMES)
@_keep
def refit(games: int, keep: Path | None) -> None:
    """Fit the model to bots' games, and write its weights into the package."""
    known = positions("g", games, keep)
    with click.progressbar(length=PASSES, label="Fitting") as bar:
        weights = fit(known, lambda: bar.update(1))
    Path(str(WEIGHTS_FILE)).write_bytes(msgspec.json.encode(weights).replace(b"],", b"],\n") + b"\n")
    click.echo(f"Fitted to {len(known.won):,} turns of {known.game[-1] + 1:,} games.")


@main.command()
@click.option("--games", type=click.IntRange(min=1), default=4000, show_default=True, help=_GAMES)
@_keep
def calibration(games: int, keep: Path | None) -> None:
    """On unseen games: each tenth's chances against its wins, and the Brier score against levels alone."""
    unseen = positions("held-out", games, keep)
    sizes, said = unseen.seated.sum(axis=1), np.zeros(unseen.won.shape)
    for row, (signs, size) in enumerate(zip(unseen.signs, sizes, strict=True)):
        said[row, :size] = [found.chance for found in predict(signs[:size].tolist())]
    click.echo("Chance     Positions   Said    Won")
    for tenth in range(10):
        if (among := unseen.seated & ((10 * said).astype(int) == tenth)).any():
            figures = f"{among.sum():>11,}{said[among].mean():>7.1%}{unseen.won[among].mean():>7.1%}"
            click.echo(f"{10 * tenth:>2} to {10 * tenth + 10:<3}{figures}")
    click.echo("\nBrier score        Games  Review  Levels  Difference (95% interval)")
    errors = [((chance - unseen.won) ** 2).sum(axis=1) for chance in (said, by_levels_alone(unseen))]
    for pack in np.unique(unseen.pack):
        for size in np.unique(sizes):
            click.echo(
                _brier(f"{pack}, {size} players", unseen, errors, (unseen.pack == pack) & (sizes == size))
            )
        click.echo(_brier(pack, unseen, errors, unseen.pack == pack))
    click.echo(_brier("all", unseen, errors, sizes > 0))


def _brier(name: str, unseen: Positions, errors: list[np.ndarray], rows: np.ndarray) -> str:
    """The interval comes from resampling whole games, since the turns of one share its outcome."""
    _, game = np.unique(unseen.game[rows], return_inverse=True)
    ours, levels = (np.bincount(game, error[rows]) for error in errors)
    drawn = np.random.default_rng(0).integers(len(ours), size=(_RESAMPLINGS, len(ours)))
    least, most = np.quantile(ours[drawn].sum(axis=1) / levels[drawn].sum(axis=1) - 1, (0.025, 0.975))
    count = unseen.seated[rows].sum()
    scores = f"{ours.sum() / count:>8.4f}{levels.sum() / count:>8.4f}"
    difference = f"{ours.sum() / levels.sum() - 1:>+7.1%} ({least:+.1%} to {most:+.1%})"
    return f"{name:<17}{len(ours):>7,}{scores}{difference}"


@main.command()
@click.option("--games", default=10, show_default=True, help="For each kind of blunder.")
@click.option("--seed", default="planted", show_default=True)
def blunders(games: int, seed: str) -> None:
    """How often a planted blunder is among the three costliest choices, and the time that a review takes."""
    cpu, waits = [], []
    with TemporaryDirectory() as folder:
        log = Path(folder, "game.jsonl")
        for name, planted in BLUNDERS.items():
            of_seat = of_game = 0
            for game, seat, seq in islice(planted(seed), games):
                game.save(log, force=True)
                used, start = _cpu(), perf_counter()
                mistakes = review(log).mistakes
                cpu.append(_cpu() - used)
                waits.append(perf_counter() - start)
                of_seat += seq in [mistake.seq for mistake in mistakes if mistake.seat == seat][:3]
                of_game += seq in [mistake.seq for mistake in mistakes[:3]]
            click.echo(f"{name}: {of_seat} of {games} in its seat's top three, {of_game} in the whole game's")
    for name, seconds in (("CPU", cpu), ("Wait", waits)):
        click.echo(f"{name} for a review: median {median(seconds):.1f} s, at most {max(seconds):.1f} s")


def _cpu() -> float:
    """With that of workers that have ended, which Windows does not tell."""
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.review")
