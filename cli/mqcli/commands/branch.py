from typing import Any

import click

from mqcli import flags
from mqcli.logs import fail, log_and_event, open_log
from mqcli.terminal.console import complain, echo_json, show, wrap
from mqcli.terminal.drawing.document import draw_event
from mqcli.terminal.drawing.pieces import from_to
from mqcore.history.branch import branch
from mqcore.languages import Lang, say
from mqcore.model.errors import Refused
from mqcore.notation.quoting import one_line
from mqcore.output.state import standing
from mqcore.text.narrator import typed
from mqcore.text.waiting import waiting


@click.command("branch")
@click.argument("log")
@flags.at
@click.option("-o", "--output", "new", required=True, metavar="NEW", help="The new log.")
@click.option("--do", "actions", multiple=True, metavar="ACTION", help="Then act. May be repeated.")
@click.option("--rules", metavar="NAME", help=f"Go on under another ruleset: {flags.RULESET_NAMES}.")
@flags.settings
@flags.seed_for("Go on with another seed. By default the same dice are to come.")
@flags.force
@flags.json
@flags.lang
def command(log: str, at: int | None, new: str, as_json: bool, lang: Lang, **changes: Any) -> None:
    """Start a new log that shares another's past.

    It has the parent's lines up to the last whole action at or before N, a record of where it came from,
    and then what is asked for here. If an action is refused, no file is written. The parent is never
    touched.

    \b
    Example:
      mq branch game.jsonl --at 42 -o kinder.jsonl --set flee.roll=4 --seed again
      mq branch game.jsonl --at 20 -o south.jsonl --do "red: go south"
    """
    log, at = log_and_event(log, at)
    parent = open_log(log)
    try:
        made = branch(parent, new, at=at, **changes)
    except Refused as error:
        fail(error, as_json, {"accepted": False, "rule": error.rule, "events": ()})
    shared, changed = made.before.seq, made.changed_options()
    if at not in (None, shared):
        complain(say(lang, "branch.moved-back", n=at, seq=shared))
    if as_json:
        options = [{"name": rule, "old": old, "new": new} for rule, (old, new) in changed.items()]
        summary = {"accepted": True, "rule": None, "at": shared, "events": made.events, "options": options}
        echo_json(summary | standing(made.state))
        return
    show(wrap(one_line(say(lang, "branch.made", new=new, parent=parent.name, seq=shared))))
    for moment in made.moments():
        show(draw_event(moment, lang))
    if changes["rules"] or changes["settings"]:
        key = "branch.options" if changed else "branch.same-options"
        show(wrap(say(lang, key, parent=one_line(parent.name))))
        show(f"  {rule} {from_to(typed(old), typed(new))}" for rule, (old, new) in changed.items())
    show(wrap(waiting(made.state, lang)))
