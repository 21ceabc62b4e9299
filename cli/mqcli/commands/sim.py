import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from mqcli import flags
from mqcli.main import INTERRUPTED
from mqcli.terminal.console import complain, echo, echo_json, show, warn
from mqcli.terminal.drawing.statistics import draw_failures, draw_simulation
from mqcore.analysis.sim.games import Trial
from mqcore.analysis.sim.simulation import DEFAULT_GAMES, MOST_JOBS, simulate
from mqcore.bots.lookup import DEFAULT_BOT
from mqcore.game.game import DEFAULT_PLAYERS
from mqcore.model.errors import BadInput
from mqcore.model.options import DEFAULT_RULESET
from mqcore.output.sim import CSV_HEADER, as_data, csv_row
from mqcore.text.catalogue import Lang, say


@click.command("sim")
@click.option(
    "--games",
    type=flags.Number(min=1),
    default=DEFAULT_GAMES,
    metavar="N",
    help=f"How many to play under each ruleset. By default, {DEFAULT_GAMES}.",
)
@click.option(
    "--players",
    type=flags.Number(min=2, max=4),
    default=DEFAULT_PLAYERS,
    metavar="N",
    help=f"By default, {DEFAULT_PLAYERS}.",
)
@click.option(
    "--rules",
    default=DEFAULT_RULESET,
    metavar="A,B",
    help=f"One of {flags.RULESET_NAMES}, or two to compare. NAME+OPTION=VALUE changes that one alone, "
    "where --set changes both.",
)
@flags.settings
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="NAME",
    help="sensible (the default), expert, random, or module:function. For each seat its own: "
    "random,sensible,sensible or red=random.",
)
@flags.pack
@click.option(
    "--seed",
    metavar="S",
    callback=flags.note_seed,
    help="Any text; it decides every game. By default, random.",
)
@click.option(
    "--jobs",
    type=flags.Number(min=1, max=MOST_JOBS),
    metavar="N",
    help="How many local processes. By default, one a core.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each game instead of the statistics.")
@flags.json
@flags.lang
def command(
    games: int,
    players: int,
    rules: str,
    settings: tuple[str, ...],
    bots: tuple[str, ...],
    pack: str | None,
    seed: str | None,
    jobs: int | None,
    scheduler: str | None,
    as_csv: bool,
    as_json: bool,
    lang: Lang,
) -> None:
    """Let bots play many games, and measure them.

    Two rulesets play the same seeds. The status is 1 if a bot failed in any game. Ctrl-C prints what is done.

    \b
    Example:
      mq sim --games 200 --rules plain,weber
      mq sim --rules weber,weber+flee.roll=4 --players 4 --seed 7
      mq sim --bot red=mybot:play --csv > games.csv
    """
    if as_csv and as_json:
        raise BadInput("sim.csv-or-json")
    # Rows on the terminal are their own sign of progress, and would break the bar up.
    with _progress(games, lang, hidden=as_csv and sys.stdout.isatty()) as step:

        def on_game(trial: Trial) -> None:
            if as_csv:
                _print_rows(trial)
            step(1)

        simulation = simulate(
            games,
            players=players,
            rules=rules,
            settings=settings,
            bot=",".join(bots or [DEFAULT_BOT]),
            pack=pack,
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
            on_game=on_game,
        )
    if as_json:
        echo_json(as_data(simulation))
    elif not as_csv:
        show(draw_simulation(simulation, lang))
    sys.stdout.flush()
    for line in draw_failures(simulation, lang):
        warn(line)
    if simulation.partial:
        complain(say(lang, "sim.interrupted", played=simulation.played, games=games))
    raise click.exceptions.Exit(INTERRUPTED if simulation.partial else 1 if simulation.failed else 0)


def _print_rows(trial: Trial) -> None:
    if trial[0].number == 1:
        echo(CSV_HEADER)
    echo("\n".join(map(csv_row, trial)))
    sys.stdout.flush()


@contextmanager
def _progress(games: int, lang: Lang, hidden: bool) -> Iterator[Callable[[int], None]]:
    hidden = hidden or not sys.stderr.isatty() or os.environ.get("TERM") == "dumb"
    label = say(lang, "sim.playing")
    with click.progressbar(
        length=games, label=label, show_pos=True, width=30, file=sys.stderr, hidden=hidden
    ) as bar:
        yield bar.update
