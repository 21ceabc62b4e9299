from contextlib import suppress
from typing import Any

import click

from mqcli import flags
from mqcli.logs import notify, open_log
from mqcli.terminal.console import echo_json, show
from mqcli.terminal.drawing.comparing import draw_rebase
from mqcore.history.rebase import rebase
from mqcore.languages import Lang
from mqcore.output.history import rebase_json
from mqcore.storage.packs.load import pack_in


@click.command("rebase")
@click.argument("log")
@click.option("-o", "--output", "new", required=True, metavar="NEW", help="The new log.")
@flags.pack_for("Play with this pack instead of the one in the log.")
@click.option("--rules", metavar="NAME", help=f"Play under this ruleset instead: {flags.RULESET_NAMES}.")
@flags.settings
@flags.force
@flags.json
@flags.lang
def command(log: str, new: str, pack: str | None, as_json: bool, lang: Lang, **changes: Any) -> None:
    """Play the same game under other rules or cards.

    The new log has the same actions, with the same dice and cards where they still apply. Sums that changed
    harmlessly are told apart from changes of outcome. At the first action that is now refused it stops with
    status 1, and keeps what came before.

    \b
    Example:
      mq rebase game.jsonl -o kinder.jsonl --set flee.roll=4
      mq rebase game.jsonl -o rulebook.jsonl --rules rulebook
    """
    cards = None if pack is None else pack_in(pack, notify, for_new_game=True)
    made = rebase(open_log(log), new, pack=cards, **changes)
    with suppress(BrokenPipeError):
        if as_json:
            echo_json(rebase_json(made))
        else:
            show(draw_rebase(made, new, lang))
    if made.stop:
        raise click.exceptions.Exit(1)
