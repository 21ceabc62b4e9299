import os
from typing import Any, get_args

import click

from mqcli import flags
from mqcli.logs import notify
from mqcli.new_games import check_real, game_for, opening, seating_flags
from mqcli.terminal.console import show, warn, wrap
from mqcli.terminal.play.scorekeeping import Scorekeeping
from mqcli.terminal.play.session import Session
from mqcli.terminal.play.sitting import Sitting
from mqcore.game.lineup import seat_bots
from mqcore.game.logged import LoggedGame
from mqcore.game.table import Asking, Table
from mqcore.languages import Lang
from mqcore.storage.files.reading import STDIN
from mqcore.text.names import mentions
from mqcore.text.phrases import count, phrase, prose
from mqcore.text.safety import one_line


@click.command("play")
@click.argument("log")
@click.option(
    "--ask",
    type=click.Choice(get_args(Asking)),
    default="matters",
    help="When people are asked to step in. By default, when it matters; `always` tells nothing of a hand.",
)
@seating_flags
@flags.pack
@flags.lang
@click.pass_context
def command(
    context: click.Context, /, log: str, bots: str, bot: str, ask: Asking, lang: Lang, **new: Any
) -> None:
    """Play in the terminal, with people and bots.

    If there is no LOG yet, a game starts as with `mq new`. Each action is saved as it is made: Ctrl-C
    leaves, and the same command resumes. Type `help` at the prompt. With --real it keeps score
    for a game on a real table, and asks for each die and card.

    \b
    Example:
      mq play game.jsonl --bots blue,green
      mq play friday.jsonl --seats red=Ann,blue=Bo,green --bots green
      mq play box.jsonl --real --seats red=Ann,blue=Bo
    """
    is_new = log != STDIN and not os.path.lexists(log)
    if is_new:
        game_for(bots, bot, new).save(log)
    game = LoggedGame(log, notify)
    check_real(game, log, new["real"])
    sitting = Sitting(game, Table(game, seat_bots(bot, game.state.seats, bots), asking=ask))
    show(wrap(_greeting(sitting, opening(log, is_new, context, lang), lang)))
    outcome = (Scorekeeping if game.state.real else Session)(sitting, lang).run()
    if outcome == "left":
        show(["", *wrap(phrase(lang, "play.left", log=one_line(log)))])
    elif outcome == "gave-up":
        warn("mq: ", phrase(lang, "play.gave-up", turn=f"{sitting.state.turn.number:,}"))
        context.exit(1)


def _greeting(sitting: Sitting, sentences: list[str], lang: Lang) -> str:
    state = sitting.state
    if bots := sitting.table.bots:
        sentences.append(count(lang, "play.bots", len(bots), seats=mentions(bots, state, lang)))
    if sitting.people and not state.over:
        sentences.append(phrase(lang, "real.hint" if state.real else "play.hint"))
    return prose(sentences, lang)
