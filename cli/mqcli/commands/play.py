import os
from typing import Any, Final

import click
from click.core import ParameterSource

from mqcli import flags
from mqcli.logs import notify
from mqcli.terminal.console import show, warn, wrap
from mqcli.terminal.play.session import Session
from mqcli.terminal.play.sitting import Sitting
from mqcore.bots.lookup import DEFAULT_BOT
from mqcore.game.game import DEFAULT_PLAYERS, Game
from mqcore.game.lineup import seat_bots
from mqcore.game.logged import LoggedGame
from mqcore.game.table import Table
from mqcore.model.options import DEFAULT_RULESET
from mqcore.model.words import SEATS
from mqcore.notation.seats import parse_seat_list
from mqcore.storage.files.reading import STDIN
from mqcore.text.catalogue import Lang
from mqcore.text.names import mentions
from mqcore.text.phrases import count, phrase, prose, series
from mqcore.text.safety import one_line

_FOR_A_NEW_GAME: Final = ("players", "seats", "seed", "rules", "settings", "pack")


@click.command("play")
@click.argument("log")
@click.option("--bots", default="", metavar="blue,green", help="The seats that bots play. By default, none.")
@click.option("--bot", default=DEFAULT_BOT, metavar="NAME", help="Which bot plays them, as for `mq auto`.")
@click.option(
    "--players",
    type=flags.Number(),
    metavar="N",
    help=f"For a new game: 2 to 4. By default, {DEFAULT_PLAYERS}.",
)
@click.option("--seats", metavar="red=Ann,blue", help="For a new game: the seats in turn order, and names.")
@click.option(
    "--seed",
    metavar="S",
    callback=flags.note_seed,
    help="For a new game: any text. By default, long and random.",
)
@click.option(
    "--rules", default=DEFAULT_RULESET, metavar="NAME", help=f"For a new game: one of {flags.RULESET_NAMES}."
)
@flags.settings
@flags.pack
@flags.lang
@click.pass_context
def command(context: click.Context, /, log: str, bots: str, bot: str, lang: Lang, **new: Any) -> None:
    """Play in the terminal, with people and bots.

    If there is no LOG yet, a game starts as with `mq new`. Each action is saved as it is made: Ctrl-C
    leaves, and the same command resumes. Type `help` at the prompt.

    \b
    Example:
      mq play game.jsonl --bots blue,green
      mq play friday.jsonl --seats red=Ann,blue=Bo,green --bots green
    """
    is_new = log != STDIN and not os.path.lexists(log)
    if is_new:
        _start(log, bots, bot, new)
    game = LoggedGame(log, notify)
    sitting = Sitting(game, Table(game, seat_bots(bot, game.state.seats, bots)))
    show(wrap(_greeting(sitting, lang, is_new, () if is_new else _given(context))))
    outcome = Session(sitting, lang).run()
    if outcome == "left":
        show(["", *wrap(phrase(lang, "play.left", log=one_line(log)))])
    elif outcome == "gave-up":
        warn("mq: ", phrase(lang, "play.gave-up", turn=f"{sitting.state.turn.number:,}"))
        context.exit(1)


def _start(log: str, bots: str, bot: str, new: dict[str, Any]) -> None:
    if new["players"] is None and new["seats"] is None:
        new["players"] = max([DEFAULT_PLAYERS, *(SEATS.index(seat) + 1 for seat in parse_seat_list(bots))])
    game = Game.new(**new)
    # A mistake in these must leave no log behind, or the corrected command would resume the wrong game.
    seat_bots(bot, game.state.seats, bots)
    game.save(log)


def _given(context: click.Context) -> tuple[str, ...]:
    return tuple(
        option.opts[0]
        for option in context.command.params
        if option.name in _FOR_A_NEW_GAME
        and context.get_parameter_source(option.name) is ParameterSource.COMMANDLINE
    )


def _greeting(sitting: Sitting, lang: Lang, is_new: bool, unused: tuple[str, ...]) -> str:
    state = sitting.state
    sentences = [phrase(lang, "play.started" if is_new else "play.resumed", log=one_line(sitting.game.path))]
    if unused:
        sentences.append(count(lang, "play.unused", len(unused), flags=series(unused, lang)))
    if bots := sitting.table.bots:
        sentences.append(count(lang, "play.bots", len(bots), seats=mentions(bots, state, lang)))
    if sitting.people and not state.over:
        sentences.append(phrase(lang, "play.hint"))
    return prose(sentences, lang)
