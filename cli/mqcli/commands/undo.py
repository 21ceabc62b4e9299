import click

from mqcli import flags
from mqcli.appending import append
from mqcore.languages import Lang


@click.command("undo")
@click.argument("log")
@click.option("--to", type=flags.Number(min=0), metavar="N", help="Take back every action after event N.")
@click.option("--reroll", is_flag=True, help="Go back past a die or a draw, and change the seed.")
@flags.if_seq
@flags.json
@flags.lang
def command(log: str, to: int | None, reroll: bool, if_seq: int | None, as_json: bool, lang: Lang) -> None:
    """Take back the last action.

    The log keeps the mistake, and gains an event that takes it back. Past a die or a draw from the seed it
    is refused without --reroll, so that nobody gains by peeking. A real table's record needs no --reroll.

    \b
    Example:
      mq undo game.jsonl
      mq undo game.jsonl --to 40 --reroll
    """
    append(log, lambda game: game.undo(to=to, reroll=reroll), if_seq, as_json, lang)
