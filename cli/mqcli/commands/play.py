import os
from typing import Any, get_args

import click

from mqcli import flags
from mqcli.logs import notify
from mqcli.new_games import bot_seats, check_setup, chooses_answers, game_for, opening, seating_flags
from mqcli.terminal.console import show, warn, wrap
from mqcli.terminal.play.scorekeeping import Scorekeeping
from mqcli.terminal.play.session import Session, ask_for_bots
from mqcore import Table
from mqcore.bots.lineup import seat_bots
from mqcore.game.logged import LoggedGame
from mqcore.languages import Lang
from mqcore.notation.quoting import one_line
from mqcore.storage.files.endings import finishing_with
from mqcore.storage.files.reading import STDIN
from mqcore.table.table import Asking
from mqcore.text.names import mentions
from mqcore.text.phrases import count, phrase, prose


@click.command("play")
@click.argument("log")
@click.option(
    "--ask",
    type=click.Choice(get_args(Asking)),
    default="matters",
    help="When people are asked to step in. By default, when it matters.",
)
@seating_flags
@flags.pack
@flags.lang
@click.pass_context
def command(
    context: click.Context, /, log: str, bots: str | None, bot: str, ask: Asking, lang: Lang, **new: Any
) -> None:
    """Play in the terminal, with people and bots.

    If there is no LOG yet, a game starts as with `mq new`. Each action is saved as it is made: Ctrl-C
    leaves, and the same command resumes. Without --bots, people play every seat of a new game, and
    resuming asks who plays each. Type `help` at the prompt. With --real it keeps score for a game on a
    real table, and asks for each die and card.

    \b
    Example:
      mq play game.jsonl --bots blue,green
      mq play friday.jsonl --seats red=Ann,blue=Bo,green --bots green
      mq play box.jsonl --real --seats red=Ann,blue=Bo
    """
    is_new = log != STDIN and not os.path.lexists(log)
    if is_new:
        game_for(bot_seats(bots), bot, new).save(log)
    game = LoggedGame(log, notify)
    if not is_new:
        check_setup(game, log, context)
        if bots is None and (bots := ask_for_bots(game.state, lang)) is None:
            show(["", *wrap(phrase(lang, "play.left", log=one_line(log)))])
            return
    table = Table(game, seat_bots(bot, game.state.seats, bot_seats(bots)), asking=ask)
    if not chooses_answers(context):
        table.ask_all_for_answers()
    show(wrap(_greeting(table, opening(log, is_new, game.state, lang), lang)))
    with finishing_with(game.check_log):
        outcome = (Scorekeeping(game, lang) if game.state.real else Session(game, table, lang)).run()
    if outcome == "left":
        show(["", *wrap(phrase(lang, "play.left", log=one_line(log)))])
    elif outcome == "gave-up":
        warn("mq: ", phrase(lang, "play.gave-up", turn=f"{game.state.turn.number:,}"))
        context.exit(1)


def _greeting(table: Table, sentences: list[str], lang: Lang) -> str:
    state = table.game.state
    if bots := table.bots:
        sentences.append(count(lang, "play.bots", len(bots), seats=mentions(bots, state, lang)))
    if table.people and not state.over:
        sentences.append(phrase(lang, "real.hint" if state.real else "play.hint"))
    return prose(sentences, lang)
