import click

from mqcli import flags
from mqcli.logs import fail
from mqcli.terminal.console import echo_json, show
from mqcli.terminal.drawing.rules import draw_findings, draw_index
from mqcore.languages import Lang
from mqcore.search.examples import Findings, look_up
from mqcore.search.lookup import NotFound


@click.command("rules")
@click.argument("words", metavar="[ID_OR_WORDS]...", nargs=-1)
@flags.json
@flags.lang
def command(words: tuple[str, ...], as_json: bool, lang: Lang) -> None:
    """Look up rules and players' questions.

    A rule shows what the source states apart from our ruling, and by its ID also its worked example. Words
    or a question, in either language, find rules and questions, the most relevant first. With none, all are
    listed. The status is 1 if nothing is found.

    \b
    Example:
      mq rules fight.compare
      mq rules helper dice
      mq rules what happens when I die
    """
    wanted = " ".join(words).strip()
    try:
        found = look_up(wanted)
    except NotFound as nothing:
        fail(nothing, as_json, _record(Findings()) if as_json else None)
    if as_json:
        echo_json(_record(found))
    else:
        show(draw_findings(found, lang) if wanted else draw_index(found, lang))


def _record(found: Findings) -> object:
    from mqcore.output.lookups import findings_record

    return findings_record(found)
