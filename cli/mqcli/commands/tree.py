from contextlib import suppress

import click

from mqcli import flags
from mqcli.logs import asked_view, notify
from mqcli.terminal.console import echo_json, show
from mqcli.terminal.drawing.tree import draw_tree
from mqcli.terminal.progress import progress
from mqcore.history.tree import tree
from mqcore.languages import Lang
from mqcore.output.history import tree_json
from mqcore.text.phrases import phrase
from mqcore.views.state import Viewer


@click.command("tree")
@click.argument("logs", metavar="LOG...", nargs=-1, required=True)
@flags.viewer
@flags.json
@flags.lang
def command(logs: tuple[str, ...], viewer: Viewer | None, as_json: bool, lang: Lang) -> None:
    """Draw how branches and rebases are related.

    Shows where each log parts, by what action, and how it ended. Logs are related by their events, so they
    may have been renamed or moved. Each LOG may be a folder. A family with a game still in play shows only
    what is public, unless --as says otherwise. The status is 2 if any log cannot be read.

    \b
    Example:
      mq tree games
    """
    with progress(phrase(lang, "logfile.reading")) as on_progress:
        found = tree(logs, viewer=asked_view(viewer), on_progress=on_progress)
    with suppress(BrokenPipeError):
        if as_json:
            echo_json(tree_json(found))
        else:
            show(draw_tree(found, lang))
    for error in found.errors:
        notify(error)
    if found.errors:
        raise click.exceptions.Exit(2)
