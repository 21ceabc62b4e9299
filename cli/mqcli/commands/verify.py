from contextlib import suppress

import click

from mqcli import flags
from mqcli.logs import notify, open_log
from mqcli.terminal.console import echo, echo_json, show
from mqcli.terminal.drawing.comparing import draw_verification
from mqcore.history.verify import verify
from mqcore.languages import Lang
from mqcore.model.errors import BadInput
from mqcore.model.options import Options
from mqcore.notation.options import apply_settings, ruleset_options
from mqcore.output.history import unreadable_json, verification_json
from mqcore.storage.packs.load import pack_in
from mqcore.text.phrases import phrase


@click.command("verify")
@click.argument("logs", metavar="LOG...", nargs=-1, required=True)
@click.option("--rules", metavar="NAME", help=f"Decide under this ruleset instead: {flags.RULESET_NAMES}.")
@flags.pack_for("Decide with this pack instead of the one in the log.")
@flags.settings
@flags.json
@flags.lang
def command(
    logs: tuple[str, ...],
    rules: str | None,
    pack: str | None,
    settings: tuple[str, ...],
    as_json: bool,
    lang: Lang,
) -> None:
    """Decide every action again, and report the first departure.

    An edited, removed or inserted event is a departure. With --rules, --set or --pack, the departure is
    where the game would first have gone differently; `mq rebase` goes on from there. The status is 1 if any
    log departs or is cut short, and 2 if any is damaged.

    \b
    Example:
      mq verify game.jsonl
      mq verify game.jsonl --rules rulebook
    """
    rules = None if rules is None else ruleset_options(rules)[0]
    # A mistake in a flag is told once, and not for each log.
    apply_settings(Options(), settings)
    cards = None if pack is None else pack_in(pack, notify, for_new_game=True)
    asked = [("--rules", rules), *(("--set", each) for each in settings), ("--pack", pack)]
    supposed = " ".join(f"{flag} {value}" for flag, value in asked if value)
    entries, statuses = [], []
    for log in map(open_log, logs):
        try:
            found = verify(log, rules=rules, pack=cards, settings=settings)
        except BadInput as error:
            notify(error)
            entries.append(unreadable_json(log.name, error))
            statuses.append(2)
            continue
        statuses.append(1 if found.departure else 0)
        if as_json:
            entries.append(verification_json(log.name, found))
        else:
            # The status has to speak for every log, even if nobody reads the report to its end.
            with suppress(BrokenPipeError):
                show(draw_verification(log.name, found, supposed, lang))
    with suppress(BrokenPipeError):
        if as_json:
            echo_json({"verified": not any(statuses), "logs": entries})
        elif len(logs) > 1:
            echo(phrase(lang, "verify.total", passed=statuses.count(0), logs=len(logs)))
    raise click.exceptions.Exit(max(statuses))
