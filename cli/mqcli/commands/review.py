import click

from mqcli import flags
from mqcli.logs import open_log
from mqcli.terminal.console import echo_json, show
from mqcli.terminal.drawing.review import draw_ranking, draw_review
from mqcli.terminal.progress import progress
from mqcore.analysis.review.review import rank, review
from mqcore.languages import Lang, say
from mqcore.model.words import SEATS, Seat
from mqcore.output.review import as_data, ranking_json
from mqcore.views.state import Viewer


@click.command("review")
@click.argument("log")
@click.option("--seat", type=flags.Word(SEATS), help="Judge only this seat's choices.")
@click.option(
    "--at", type=flags.Number(min=0), metavar="N", help="Compare the legal actions after event N instead."
)
@flags.viewer
@flags.json
@flags.lang
def command(
    log: str, seat: Seat | None, at: int | None, viewer: Viewer | None, as_json: bool, lang: Lang
) -> None:
    """Show who was winning, and the choices that cost the most.

    Each choice is judged on what its seat knew, and comes with what a better one would have changed and the
    command that tries it. The chances of winning the game are estimates, from bots' games.

    \b
    Example:
      mq review game.jsonl
      mq review game.jsonl --seat red --at 42
    """
    source = open_log(log, viewer)
    if at is None:
        with progress(say(lang, "review.working")) as on_progress:
            found = review(source, seat=seat, viewer=viewer, on_progress=on_progress)
        echo_json(as_data(found)) if as_json else show(draw_review(found, log, lang))
        return
    with progress(say(lang, "review.working")) as on_progress:
        ranking = rank(source, at, seat=seat, viewer=viewer, on_progress=on_progress)
    echo_json(ranking_json(ranking)) if as_json else show(draw_ranking(ranking, lang))
