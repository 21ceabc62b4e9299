import click

from mqcli import flags
from mqcli.appending import append
from mqcore.languages import Lang


@click.command("define")
@click.argument("log")
@click.argument("file")
@flags.if_seq
@flags.json
@flags.lang
def command(log: str, file: str, if_seq: int | None, as_json: bool, lang: Lang) -> None:
    """Add or correct cards in the middle of a game.

    FILE is a pack, which may name the game's own cards with `like` and `only`. What has happened so far
    stands as it was.

    \b
    Example:
      mq define game.jsonl box.toml
    """
    append(log, lambda game: game.define(file), if_seq, as_json, lang)
