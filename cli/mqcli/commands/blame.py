import click

from mqcli import flags
from mqcli.logs import open_log
from mqcli.terminal.console import echo_json, show
from mqcli.terminal.drawing.history import draw_blame
from mqcore.history.blame import blame, trace
from mqcore.languages import Lang
from mqcore.output.history import blame_json
from mqcore.text.narrator import sentence


@click.command("blame")
@click.argument("log")
@click.argument("path")
@flags.at
@flags.json
@flags.lang
def command(log: str, path: str, at: int | None, as_json: bool, lang: Lang) -> None:
    """List every event that changed a value.

    Each has its number, the old and the new value, and its rule. A PATH is as for `mq get`.

    \b
    Example:
      mq blame game.jsonl red.level
      mq blame game.jsonl blue.hand --at 42
    """
    if as_json:
        echo_json(blame_json(blame(open_log(log), path, at=at)))
        return
    sentences: list[str] = []
    found = trace(
        open_log(log), path, at, lambda event, state: sentences.append(sentence(event, state, lang))
    )
    show(draw_blame(found, sentences, lang))
