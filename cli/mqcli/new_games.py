"""What `mq play` and `mq serve` share: bots at some seats, and a game that is started if there is none."""

from typing import Any, Final

import click
from click.core import ParameterSource

from mqcli import flags
from mqcore.bots.lookup import DEFAULT_BOT
from mqcore.game.game import DEFAULT_PLAYERS, Game
from mqcore.game.lineup import seat_bots
from mqcore.game.table import Table
from mqcore.languages import Lang
from mqcore.model.errors import BadInput
from mqcore.model.options import DEFAULT_RULESET
from mqcore.model.words import SEATS
from mqcore.notation.seats import parse_seat_list
from mqcore.text.phrases import count, phrase, series
from mqcore.text.safety import one_line

_FOR_A_NEW_GAME: Final = ("players", "seats", "seed", "rules", "settings", "pack", "tags")
_FLAGS: Final = (
    click.option(
        "--bots", default="", metavar="blue,green", help="The seats that bots play. By default, none."
    ),
    click.option(
        "--bot", default=DEFAULT_BOT, metavar="NAME", help="Which bot plays them, as for `mq auto`."
    ),
    click.option(
        "--players",
        type=flags.Number(),
        metavar="N",
        help=f"For a new game: 2 to 4. By default, {DEFAULT_PLAYERS}.",
    ),
    click.option(
        "--seats", metavar="red=Ann,blue", help="For a new game: the seats in turn order, and names."
    ),
    flags.seed_for("For a new game: any text. By default, long and random."),
    click.option(
        "--rules",
        default=DEFAULT_RULESET,
        metavar="NAME",
        help=f"For a new game: one of {flags.RULESET_NAMES}.",
    ),
    flags.settings,
    flags.tags,
    flags.real,
)


def seating_flags(command: flags.Command) -> flags.Command:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def game_for(bots: str, bot: str, new: dict[str, Any]) -> Game:
    """A game with a seat for each bot. It is not saved."""
    if new["players"] is None and new["seats"] is None:
        new["players"] = max([DEFAULT_PLAYERS, *(SEATS.index(seat) + 1 for seat in parse_seat_list(bots))])
    game = Game.new(**new)
    # A mistake in these must leave no log behind, or the corrected command would resume the wrong game.
    Table(game, seat_bots(bot, game.state.seats, bots))
    return game


def check_real(game: Game, log: str, is_wanted: bool) -> None:
    """Unlike a new game's other flags, `--real` cannot go unused: the seed would roll the table's dice."""
    if is_wanted and not game.state.real:
        raise BadInput("playing.not-real").at(log)


def opening(log: str, is_new: bool, context: click.Context, lang: Lang) -> list[str]:
    """Sentences that say whether the game was started or resumed, and which flags therefore went unused."""
    if is_new:
        return [phrase(lang, "play.started", log=one_line(log))]
    unused = [
        option.opts[0]
        for option in context.command.params
        if option.name in _FOR_A_NEW_GAME
        and context.get_parameter_source(option.name) is ParameterSource.COMMANDLINE
    ]
    resumed = phrase(lang, "play.resumed", log=one_line(log))
    return (
        [resumed, count(lang, "play.unused", len(unused), flags=series(unused, lang))]
        if unused
        else [resumed]
    )
