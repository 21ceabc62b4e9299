import click

from mqcli import flags
from mqcli.logs import open_to_share, tell_of_the_rest
from mqcli.terminal.console import echo, echo_json
from mqcore.languages import Lang
from mqcore.model.errors import BadInput
from mqcore.notation.quoting import one_line
from mqcore.storage.files.reading import source_name
from mqcore.storage.files.writing import check_vacant, would_overwrite, write_new
from mqcore.text.phrases import phrase
from mqcore.views.state import Viewer


@click.command("view")
@click.argument("log")
@click.option(
    "-o", "--output", required=True, metavar="FILE.html", help="The page to write, or - for standard output."
)
@click.option(
    "--review", "reviewed", is_flag=True, help="Draw the chances of winning, and mark the mistakes."
)
@flags.viewer
@flags.force
@flags.json
@flags.lang
def command(
    log: str, output: str, reviewed: bool, viewer: Viewer | None, force: bool, as_json: bool, lang: Lang
) -> None:
    """Write a page to step through a game in a browser.

    It is one file, and needs no server or network. Of a game still in play it holds only what is public,
    unless --as says otherwise. game.html#42 opens at event 42.

    \b
    Example:
      mq view game.jsonl -o game.html
      mq view game.jsonl -o reviewed.html --review
      mq view game.jsonl -o every-hand.html --as all --lang zh-TW
    """
    from mqweb.replay.page import document
    from mqweb.replay.recording import record

    _check_output(output, source_name(log), force, as_json)
    source, viewer = open_to_share(log, viewer)
    source.freeze()
    notes = None
    if reviewed:
        from mqcli.terminal.progress import progress
        from mqcore.analysis.review.review import review
        from mqcore.text.review import review_notes

        with progress(phrase(lang, "review.working")) as on_progress:
            found = review(source, viewer=viewer, on_progress=on_progress)
        notes = review_notes(found, lang)
    recording = record(source, viewer, lang)
    page = document(recording, viewer, lang, notes)
    if output == "-":
        # As bytes: the page says that it is UTF-8, whatever the terminal is.
        click.echo(page, nl=False)
    else:
        write_new(output, page, force)
        if as_json:
            echo_json({"seq": recording.state.seq, "bytes": len(page)})
        else:
            echo(phrase(lang, "view.written", file=one_line(output), last=recording.state.seq))
    tell_of_the_rest(viewer)


def _check_output(output: str, log_name: str, force: bool, as_json: bool) -> None:
    if output == "-":
        if as_json:
            raise BadInput("view.two-outputs")
    elif would_overwrite(output, log_name):
        raise BadInput("view.over-log").at(output)
    else:
        check_vacant(output, force)
