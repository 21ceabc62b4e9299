import click

from mqcli import flags
from mqcli.logs import open_log
from mqcli.terminal.console import complain, echo_json, show
from mqcli.terminal.drawing.history import draw_matches
from mqcore.history.find import find
from mqcore.languages import Lang, say
from mqcore.output.history import matches_json


@click.command("find")
@click.argument("log")
@click.argument("condition")
@click.option("--all", "every", is_flag=True, help="List every time that it becomes true.")
@flags.json
@flags.lang
def command(log: str, condition: str, every: bool, as_json: bool, lang: Lang) -> None:
    """Find the event at which a condition becomes true.

    A CONDITION is PATH OP VALUE, with one of == != < <= > >= has lacks, or several joined by `and` and `or`.
    Each line begins with the event's number. The status is 1 if the condition never holds.

    \b
    Example:
      mq find game.jsonl "red.level >= 5"
      mq find game.jsonl "fight.munchkins has blue and blue.health < 3" --all
    """
    found = find(open_log(log), condition, every=every)
    if as_json:
        echo_json(matches_json(found))
    else:
        show(draw_matches(found, lang))
    if not found.matches:
        complain(say(lang, "trace.never", condition=found.condition, seq=found.state.seq))
        raise click.exceptions.Exit(1)
