import click

from mqcli import flags
from mqcli.logs import open_log
from mqcli.terminal.console import echo, echo_json
from mqcore.game.queries import values
from mqcore.languages import Lang
from mqcore.notation.quoting import one_line
from mqcore.rules.conditions import format_value
from mqcore.views.state import Viewer


@click.command("get")
@click.argument("log")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@flags.at
@flags.viewer
@flags.json
@flags.lang
def command(
    log: str, paths: tuple[str, ...], at: int | None, viewer: Viewer | None, as_json: bool, lang: Lang
) -> None:
    """Print values from the game, one a line.

    A PATH is such as red.level, troll.at, crypt.marker, fight.monster-total or game.turn. With --as, a
    secret card is printed as ?.

    \b
    Example:
      mq get game.jsonl red.level red.hand --at 42
    """
    state = open_log(log, viewer).state(at)
    found = values(state, paths, viewer)
    if as_json:
        echo_json({"seq": state.seq, "values": dict(found)})
        return
    for _, value in found:
        echo(one_line(format_value(value)))
