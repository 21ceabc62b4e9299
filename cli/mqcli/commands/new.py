from typing import Any

import click

from mqcli import flags
from mqcli.terminal.console import echo, echo_json
from mqcore.game.game import DEFAULT_PLAYERS
from mqcore.game.logged import new_game
from mqcore.languages import Lang
from mqcore.model.options import DEFAULT_RULESET
from mqcore.notation.quoting import one_line
from mqcore.output.state import standing
from mqcore.text.breakdown import changes_to_rules
from mqcore.text.names import mentions
from mqcore.text.phrases import phrase
from mqcore.text.waiting import waiting


@click.command("new")
@click.argument("log")
@click.option("--players", type=flags.Number(), metavar="N", help=f"2 to 4. By default, {DEFAULT_PLAYERS}.")
@click.option("--seats", metavar="red=Ann,blue", help="The seats in turn order, with names if you like.")
@flags.seed_for("Any text; it decides all chance. By default, long and random.")
@click.option(
    "--rules",
    default=DEFAULT_RULESET,
    metavar="NAME",
    help=f"One of {flags.RULESET_NAMES}. By default, {DEFAULT_RULESET}.",
)
@flags.settings
@flags.pack
@flags.tags
@flags.real
@flags.force
@flags.json
@flags.lang
def command(log: str, as_json: bool, lang: Lang, **setup: Any) -> None:
    """Start a game in a new log.

    \b
    Example:
      mq new game.jsonl --players 3 --seed 7
      mq new friday.jsonl --seats red=Ann,blue=Bo --set flee.roll=4
    """
    state = new_game(log, **setup)
    if as_json:
        rules = {"ruleset": state.ruleset, "options": state.options.by_rule(), "house": state.pack.house_ids}
        echo_json(standing(state) | {"seats": state.seats} | rules)
        return
    names = mentions(state.seats, state, lang)
    echo(phrase(lang, "playing.started", log=one_line(log), players=names, ruleset=state.ruleset))
    for change in changes_to_rules(state, lang):
        echo(change)
    echo(waiting(state, lang))
