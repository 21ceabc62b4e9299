from contextlib import suppress

import click

from mqcli import flags
from mqcli.logs import asked_view, notify
from mqcli.terminal.console import complain, echo_json, show
from mqcli.terminal.progress import progress
from mqcore.languages import Lang
from mqcore.notation.quoting import one_line
from mqcore.output.export import export
from mqcore.output.history import errors_json
from mqcore.text.phrases import count, phrase
from mqcore.views.state import Viewer


@click.command("export")
@click.argument("logs", metavar="LOG...", nargs=-1, required=True)
@click.option(
    "-o", "--output", required=True, metavar="FOLDER", help="For the tables. It is made if need be."
)
@flags.viewer
@flags.force
@flags.json
@flags.lang
def command(
    logs: tuple[str, ...], output: str, viewer: Viewer | None, force: bool, as_json: bool, lang: Lang
) -> None:
    """Write games as tables, for SQL, pandas or a spreadsheet.

    They are games.csv, players.csv, turns.csv, fights.csv and events.csv. Each LOG may be a folder. What was
    taken back is left out. A game still in play shows only what is public, unless --as says otherwise. A
    log that cannot be read is named and left out, and the status is 2.

    \b
    Example:
      mq export games -o tables
    """
    with progress(phrase(lang, "logfile.reading")) as on_progress:
        made = export(logs, output, viewer=asked_view(viewer), force=force, on_progress=on_progress)
    for error in made.errors:
        notify(error)
    with suppress(BrokenPipeError):
        if as_json:
            echo_json({"rows": made.rows, "in_play": made.in_play, "errors": errors_json(made.errors)})
        else:
            show(count(lang, "export.rows", n, table=one_line(table)) for table, n in made.rows.items())
    if made.in_play:
        complain(count(lang, "export.in-play", made.in_play))
    if made.errors:
        left_out = count(lang, "export.left-out", len(made.errors))
        complain(left_out if made.rows else phrase(lang, "export.nothing"))
        raise click.exceptions.Exit(2)
