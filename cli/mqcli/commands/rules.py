import click

from mqcli import flags
from mqcli.console import show
from mqcli.drawing.reference import draw_rules
from mqcore.text.catalogue import Lang


@click.command("rules")
@click.argument("words", metavar="[ID_OR_WORDS]...", nargs=-1)
@flags.lang
def command(words: tuple[str, ...], lang: Lang) -> None:
    """Look up the rules."""
    show(draw_rules(" ".join(words), lang))
