"""The commands that refit the model and measure the review."""

from collections import defaultdict
from itertools import islice
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from time import process_time

import click
import msgspec

from benchmarks.review.blunders import BLUNDERS, planted
from benchmarks.review.fitting import Sample, by_levels_alone, fit, samples_of
from benchmarks.review.games import finished_games
from mqcore.analysis.review.chances import WEIGHTS_FILE, chances
from mqcore.analysis.review.review import review

Forecast = tuple[float, float, bool]
"""The model's chance, that by levels alone, and whether the seat won."""


@click.group()
def main() -> None:
    """Fit and measure `mq review`."""


@main.command("fit")
@click.option("--games", default=480, show_default=True)
def refit(games: int) -> None:
    """Fit the model to bots' games, and write its weights into the package."""
    samples = [each for _, course in finished_games("fitted", games) for each in samples_of(course.turns)]
    Path(str(WEIGHTS_FILE)).write_bytes(msgspec.json.format(msgspec.json.encode(fit(samples))) + b"\n")
    click.echo(f"Fitted to {len(samples):,} positions.")


@main.command()
@click.option("--games", default=400, show_default=True)
def calibration(games: int) -> None:
    """On unseen games: each tenth's chances against its wins, and the Brier score against levels alone."""
    samples: list[Sample] = []
    groups, ours = [], []
    for pack, course in finished_games("unseen", games):
        samples += samples_of(course.turns)
        for state in course.turns[:-1]:
            ours += chances(state).values()
            groups += [f"{pack}, {len(state.seats)} players"] * len(state.seats)
    # The yardstick is fitted to these very games, which can only flatter it.
    won = [each for sample in samples for each in sample.won.values()]
    forecasts = list(zip(ours, by_levels_alone(samples, samples), won, strict=True))
    tenths, kinds = defaultdict(list), defaultdict(list)
    for forecast, group in zip(forecasts, groups, strict=True):
        tenths[min(int(10 * forecast[0]), 9)].append(forecast)
        kinds[group].append(forecast)
    click.echo("Chance     Positions   Said    Won")
    for tenth, rows in sorted(tenths.items()):
        said, _, wins = map(fmean, zip(*rows, strict=True))
        click.echo(f"{10 * tenth:>2} to {10 * tenth + 10:<3}{len(rows):>11,}{said:>7.1%}{wins:>7.1%}")
    click.echo("\nBrier score        Review  Levels alone")
    for group, rows in [*sorted(kinds.items()), ("all", forecasts)]:
        model, levels = (fmean([(row[column] - row[2]) ** 2 for row in rows]) for column in (0, 1))
        click.echo(f"{group:<18}{model:>7.4f}{levels:>8.4f}{model / levels - 1:>+7.1%}")


@main.command()
@click.option("--games", default=10, show_default=True, help="For each kind of blunder.")
@click.option("--seed", default="planted", show_default=True)
def blunders(games: int, seed: str) -> None:
    """How often a planted blunder is among the three costliest choices, and the CPU that a review takes."""
    seconds = []
    with TemporaryDirectory() as folder:
        log = Path(folder, "game.jsonl")
        for name, blunder in BLUNDERS.items():
            of_seat = of_game = 0
            for game, seat, seq in islice(planted(blunder, seed), games):
                game.save(log, force=True)
                start = process_time()
                mistakes = review(log).mistakes
                seconds.append(process_time() - start)
                of_seat += seq in [each.seq for each in mistakes if each.seat == seat][:3]
                of_game += seq in [each.seq for each in mistakes[:3]]
            click.echo(f"{name}: {of_seat} of {games} in its seat's top three, {of_game} in the whole game's")
    click.echo(f"CPU for a review: median {median(seconds):.1f} s, at most {max(seconds):.1f} s")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.review")
