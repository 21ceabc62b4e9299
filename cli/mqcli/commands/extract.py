import sys
from typing import Any

import click

from mqcli import flags
from mqcli.logs import fail, open_log
from mqcli.terminal.console import echo_json, show, wrap
from mqcore.languages import Lang, say
from mqcore.notation.quoting import one_line
from mqcore.scenario.extract.extract import NeverTrue, extract


@click.command("extract")
@click.argument("log")
@click.option(
    "--from", "start", type=flags.Number(min=0), required=True, metavar="N", help="Start at event N."
)
@click.option(
    "--to", "--at", "to", type=flags.Number(min=0), metavar="N", help="End with the action of event N."
)
@click.option("-o", "--output", required=True, metavar="FILE", help="The scenario, or - for standard output.")
@click.option("--shrink", metavar="CONDITION", help="Keep only what this needs to come true in the same way.")
@flags.pack_for("Name this pack in the scenario instead of copying its cards.")
@flags.force
@flags.json
@flags.lang
def command(log: str, output: str, as_json: bool, lang: Lang, **cut: Any) -> None:
    """Cut a scenario out of a game.

    It has the latest position at or before N that a scenario can state, the actions with all their chance
    in brackets, and `expect` lines for what changed.

    \b
    Example:
      mq extract game.jsonl --from 120 --to 180 -o fight.toml
      mq extract game.jsonl --from 0 -o level.toml --shrink "red.level == 5"
    """
    file = None if output == "-" else output
    try:
        made = extract(open_log(log), file, lang=lang, **cut)
    except NeverTrue as error:
        fail(error, as_json, {"found": False})
    lines = made.text.count("\n")
    if as_json:
        summary = {"found": True, "from": made.start, "to": made.end, "actions": made.actions, "lines": lines}
        echo_json(summary | {"file": file, "text": None if file else made.text})
    elif file is None:
        # TOML is UTF-8 whatever the terminal is, and spells control characters out by itself.
        sys.stdout.buffer.write(made.text.encode())
    else:
        written = say(lang, "extract.written", file=file, start=made.start, end=made.end, lines=lines)
        show(wrap(one_line(written)))
