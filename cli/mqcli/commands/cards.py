import click

from mqcli import flags
from mqcli.logs import fail, notify
from mqcli.terminal.console import echo_json, show
from mqcli.terminal.drawing.cards import draw_cards
from mqcore.languages import Lang
from mqcore.output.state import definitions
from mqcore.search.lookup import NotFound, find_cards
from mqcore.storage.packs.load import pack_in


@click.command("cards")
@click.argument("words", metavar="[ID_OR_WORDS]...", nargs=-1)
@flags.pack_for("A pack, or a log for the pack it holds. By default, `core`.")
@flags.json
@flags.lang
def command(words: tuple[str, ...], pack: str | None, as_json: bool, lang: Lang) -> None:
    """Look up cards, monsters and rooms.

    Give an ID, a name, or words in either language; with none, the whole pack is listed. The status is 1
    if nothing is found.

    \b
    Example:
      mq cards pawnshop
      mq cards fast monster
    """
    loaded = pack_in(pack or "core", notify)
    try:
        if as_json:
            echo_json(definitions(loaded, {thing.id for thing in find_cards(loaded, " ".join(words))}))
        else:
            show(draw_cards(loaded, " ".join(words), lang))
    except NotFound as nothing:
        fail(nothing, as_json, definitions(loaded, ()))
