import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from mqcli import flags
from mqcli.main import INTERRUPTED
from mqcli.terminal.console import complain, echo, echo_json, show, takes_escape_codes, warn
from mqcli.terminal.drawing.simulation import draw_failures, draw_simulation
from mqcore.analysis.sim.games import Trial
from mqcore.analysis.sim.results import Simulation
from mqcore.analysis.sim.simulation import DEFAULT_GAMES, MOST_JOBS, simulate
from mqcore.bots.lineup import DEFAULT_BOT
from mqcore.game.game import DEFAULT_PLAYERS
from mqcore.languages import Lang, say
from mqcore.model.errors import BadInput
from mqcore.notation.quoting import one_line
from mqcore.output.sim import as_data, csv_header, csv_row
from mqcore.storage.files.writing import check_vacant, write_new
from mqcore.text.phrases import phrase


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
    metavar="N",
    help=f"By default, {DEFAULT_PLAYERS}.",
)
@click.option(
    "--rules",
    multiple=True,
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
@flags.seed_for("Any text; it decides every game. By default, random.")
@click.option(
    "--count",
    multiple=True,
    metavar="CONDITION",
    help="A measure of your own: how often this comes true in a game, as for mq find. It may be repeated.",
)
@click.option("--cards", is_flag=True, help="Also measure what drawing each card does for winning.")
@click.option(
    "--rotate", is_flag=True, help="Let each bot take every seat in turn, and give its share of wins."
)
@click.option(
    "--sweep",
    "sweeps",
    multiple=True,
    metavar="OPTION=A,B,C",
    help="Play the same seeds with each value of one option.",
)
@click.option("--versus-pack", metavar="FILE", help="Play the same seeds with this pack too, and compare.")
@click.option("--from", "from_", metavar="LOG@N", help="Play on from this position, with new dice and draws.")
@click.option(
    "--jobs",
    type=flags.Number(min=1, max=MOST_JOBS),
    metavar="N",
    help="How many local processes. By default, one a core.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each game instead of the statistics.")
@click.option(
    "--html", "page", metavar="OUT", help="Also write the report as a page with plots. - is standard output."
)
@flags.force
@flags.json
@flags.lang
def command(
    games: int,
    players: int | None,
    rules: tuple[str, ...],
    bots: tuple[str, ...],
    sweeps: tuple[str, ...],
    versus_pack: str | None,
    as_csv: bool,
    page: str | None,
    force: bool,
    as_json: bool,
    lang: Lang,
    **plan: Any,
) -> None:
    """Let bots play many games, and measure them.

    Two rulesets play the same seeds. The status is 1 if a bot failed in any game. Ctrl-C prints what is done.

    \b
    Example:
      mq sim --games 200 --rules plain,weber
      mq sim --rules weber,weber+flee.roll=4 --players 4 --seed 7
      mq sim --pack mine.toml --games 300 --cards --html mine.html
      mq sim --count "event.type == munchkin_died and event.seat.level >= 8"
      mq sim --bot red=expert --rotate
      mq sim --from game.jsonl@42 --sweep flee.roll=3,4,5
      mq sim --bot red=mybot:play --csv > games.csv
    """
    if as_csv and as_json:
        raise BadInput("sim.csv-or-json")
    if as_csv and plan["cards"] and page is None:
        raise BadInput("sim.csv-and-cards")
    if len(sweeps) > 1:
        raise BadInput("sim.two-sweeps")
    if page == "-" and (as_csv or as_json):
        raise BadInput("sim.html-and-more")
    _check_page(page, force)
    # Rows on the terminal are their own sign of progress, and would break the bar up.
    with _progress(games, lang, hidden=as_csv and sys.stdout.isatty()) as step:

        def on_game(trial: Trial) -> None:
            if trial[0].number == 1:
                # By now it is known which files were read, and a long run is still to come.
                _check_page(page, force)
            if as_csv:
                _print_rows(trial, with_pack=versus_pack is not None)
            step(1)

        simulation = simulate(
            games,
            players=players,
            rules=",".join(rules) if rules else None,
            bot=",".join(bots or [DEFAULT_BOT]),
            sweep=sweeps[0] if sweeps else None,
            versus_pack=versus_pack,
            on_game=on_game,
            **plan,
        )
    try:
        if page is not None:
            _write_page(simulation, page, force, lang)
    finally:
        # Even if the page cannot be written, the run is not lost.
        if as_json:
            echo_json(as_data(simulation))
        elif not as_csv and page != "-":
            show(draw_simulation(simulation, lang))
    if page and page != "-" and not (as_json or as_csv):
        show(["", phrase(lang, "sim.written", file=one_line(page))])
    sys.stdout.flush()
    if any(counted.is_loose for counted in simulation.counted):
        complain(say(lang, "query.loose"))
    for line in draw_failures(simulation, lang):
        warn(line)
    if simulation.partial:
        complain(say(lang, "sim.interrupted", played=simulation.played, games=games))
    raise click.exceptions.Exit(INTERRUPTED if simulation.partial else 1 if simulation.failed else 0)


def _check_page(page: str | None, force: bool) -> None:
    if page is not None and page != "-":
        check_vacant(page, force)
        if not os.path.isdir(folder := os.path.dirname(page) or os.curdir):
            raise BadInput("sim.no-folder", folder=folder).at(page)


def _write_page(simulation: Simulation, page: str, force: bool, lang: Lang) -> None:
    from mqweb.static_html.simulation import simulation_page

    if page == "-":
        # As bytes: the page says that it is UTF-8, whatever the terminal is.
        click.echo(simulation_page(simulation, lang), nl=False)
    else:
        write_new(page, simulation_page(simulation, lang), force)


def _print_rows(trial: Trial, with_pack: bool) -> None:
    if trial[0].number == 1:
        echo(csv_header(with_pack, trial[0].counted))
    echo("\n".join(csv_row(game, with_pack) for game in trial))
    sys.stdout.flush()


@contextmanager
def _progress(games: int, lang: Lang, hidden: bool) -> Iterator[Callable[[int], None]]:
    hidden = hidden or not takes_escape_codes(sys.stderr)
    label = say(lang, "sim.playing")
    with click.progressbar(
        length=games, label=label, show_pos=True, width=30, file=sys.stderr, hidden=hidden
    ) as bar:
        yield bar.update
