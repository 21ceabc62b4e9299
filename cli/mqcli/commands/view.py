import click

from mqcli import flags
from mqcli.logs import open_log, open_log_twice
from mqcli.terminal.console import echo, echo_json
from mqcore.languages import Lang
from mqcore.model.errors import BadInput
from mqcore.storage.files.reading import source_name
from mqcore.storage.files.writing import check_vacant, would_overwrite, write_new
from mqcore.text.phrases import phrase
from mqcore.text.safety import one_line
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

    It is one file, and needs no server or network. It shows every hand unless you give --as, which leaves
    the secrets out of the file. game.html#42 opens at event 42.

    \b
    Example:
      mq view game.jsonl -o game.html
      mq view game.jsonl -o reviewed.html --review
      mq view game.jsonl -o for-everyone.html --as public --lang zh-TW
    """
    from mqcli.web.replay.document import document
    from mqcli.web.replay.recording import record

    _check_output(output, source_name(log), force, as_json)
    source, notes = open_log(log, viewer), None
    if reviewed:
        from mqcli.terminal.progress import progress
        from mqcli.web.replay.reviewing import review_notes
        from mqcore.analysis.review.review import review

        first, source = open_log_twice(log, viewer)
        with progress(phrase(lang, "review.working")) as on_progress:
            notes = review_notes(review(first, viewer=viewer, on_progress=on_progress), lang)
    recording = record(source, viewer, lang)
    page = document(recording, viewer, lang, notes)
    if output == "-":
        # As bytes: the page says that it is UTF-8, whatever the terminal is.
        click.echo(page, nl=False)
        return
    write_new(output, page, force)
    if as_json:
        echo_json({"seq": recording.state.seq, "bytes": len(page)})
    else:
        echo(phrase(lang, "view.written", file=one_line(output), last=recording.state.seq))


def _check_output(output: str, log_name: str, force: bool, as_json: bool) -> None:
    if output == "-":
        if as_json:
            raise BadInput("view.two-outputs")
    elif would_overwrite(output, log_name):
        raise BadInput("view.over-log").at(output)
    else:
        check_vacant(output, force)
