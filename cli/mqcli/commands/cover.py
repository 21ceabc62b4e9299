from contextlib import suppress

import click

from mqcli import flags
from mqcli.logs import notify
from mqcli.terminal.console import echo_json, show
from mqcli.terminal.drawing.coverage import draw_coverage
from mqcli.terminal.progress import progress
from mqcore.languages import Lang, say
from mqcore.model.errors import BadInput


@click.command("cover")
@click.argument("folder")
@click.option("--pack", required=True, metavar="FILE", help="The pack: its file, or a built-in one's name.")
@click.option("--write", is_flag=True, help="Add a small scenario for what is missing. No file is replaced.")
@click.option("--own", is_flag=True, help="Leave out what is just as in the built-in pack that it extends.")
@flags.json
@flags.lang
def command(folder: str, pack: str, write: bool, own: bool, as_json: bool, lang: Lang) -> None:
    """Show which parts of a pack the cases in a folder exercise.

    A part of a card counts only if changing it would change the facts of a scenario or log there. What cannot
    be covered is named, with the reason. The status is 1 if a part that could be covered is not, and 2 if a
    case cannot be read.

    \b
    Example:
      mq cover cases --pack house.toml --write
      mq cover cases --pack house.toml
    """
    from mqcore.testing.cover.cover import cover, coverage_json

    with progress(say(lang, "cover.working")) as on_progress:
        found = cover(folder, pack=pack, write=write, own=own, lang=lang, on_progress=on_progress)
    for error in found.errors:
        notify(error)
    with suppress(BrokenPipeError):
        if as_json:
            echo_json(coverage_json(found))
        else:
            show(draw_coverage(found, folder, lang, with_covered=not write))
    is_unread = any(isinstance(error, BadInput) for error in found.errors)
    raise click.exceptions.Exit(2 if is_unread else int(not found.complete))
