import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import click

from mqcli import flags
from mqcli.logs import notify, open_log
from mqcli.terminal.console import echo_json, show, wrap
from mqcli.terminal.drawing.comparing import draw_rebase, rebase_words
from mqcli.terminal.progress import reading_logs
from mqcore.bots.lineup import DEFAULT_BOT
from mqcore.history.many_logs import names_in, read_each
from mqcore.history.rebase import rebase
from mqcore.languages import Lang
from mqcore.model.errors import BadInput
from mqcore.notation.quoting import one_line
from mqcore.output.history import errors_json, rebase_json
from mqcore.output.state import Json
from mqcore.storage.history import History
from mqcore.storage.packs.load import pack_in
from mqcore.text.phrases import phrase
from mqcore.whatif.overrides import Overrides


@click.command("rebase")
@click.argument("logs", metavar="LOG...", nargs=-1, required=True)
@click.option("-o", "--output", "new", metavar="NEW", help="The new log. For several, a folder.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
@flags.pack_for("Play with this pack instead of the one in the log.")
@click.option("--rules", metavar="NAME", help=f"Play under this ruleset instead: {flags.RULESET_NAMES}.")
@flags.settings
@click.option("--finish", is_flag=True, help="Let bots play on to the end, where a game has to be cut.")
@click.option("--bot", metavar="NAME", help="Who finishes it, as for `mq auto`. It implies --finish.")
@flags.force
@flags.json
@flags.lang
def command(
    logs: tuple[str, ...],
    new: str | None,
    dry_run: bool,
    pack: str | None,
    finish: bool,
    bot: str | None,
    as_json: bool,
    lang: Lang,
    **changes: Any,
) -> None:
    """Play the same game under other rules or cards.

    The new log has the same actions, with the same dice and cards where they still apply. Sums that changed
    harmlessly are told apart from changes of outcome. At the first action that is now refused it stops with
    status 1, and keeps what came before, unless bots are to finish the game. Each LOG may be a folder.

    \b
    Example:
      mq rebase game.jsonl -o kinder.jsonl --set flee.roll=4
      mq rebase games --pack house.toml --dry-run
      mq rebase games --pack house.toml -o rebased --finish
    """
    if new is None and not dry_run:
        raise BadInput("rebase.needs-output")
    new = None if dry_run else new
    cards = None if pack is None else pack_in(pack, notify, for_new_game=True)
    changes |= {"pack": cards, "finish": bot or (DEFAULT_BOT if finish else None)}
    if len(logs) > 1 or os.path.isdir(logs[0]):
        Overrides(changes["rules"], changes["settings"])  # A mistake in a flag is told once.
        names = {} if new is None else names_in(new, logs, changes["force"])
        raise click.exceptions.Exit(
            _several(logs, partial(_report, changes, names, as_json, lang), as_json, lang)
        )
    made = rebase(open_log(logs[0]), new, **changes)
    with suppress(BrokenPipeError):
        if as_json:
            echo_json(rebase_json(made))
        else:
            show(draw_rebase(made, new, lang))
    raise click.exceptions.Exit(int(made.is_cut))


class _Report(NamedTuple):
    """Ready to print, since states are too large to send between processes."""

    is_cut: bool
    record: Json
    words: str


def _report(
    changes: Mapping[str, Any], names: Mapping[str, str], as_json: bool, lang: Lang, log: History
) -> _Report:
    made = rebase(log, new := names.get(log.name), **changes)
    if as_json:
        return _Report(made.is_cut, {"file": log.name, "new": new} | rebase_json(made), "")
    return _Report(made.is_cut, {}, rebase_words(made, new, lang))


def _several(logs: tuple[str, ...], work: Callable[[History], _Report], as_json: bool, lang: Lang) -> int:
    reports, errors = list[_Report](), list[BadInput]()
    for file, report, error in reading_logs(partial(read_each, logs, work), lang):
        if error:
            notify(error)
            errors.append(error)
        elif report:
            reports.append(report)
            # Every log is still written if nobody reads the report to its end.
            with suppress(BrokenPipeError):
                show(() if as_json else [one_line(file), *wrap(report.words, "  ")])
    cut = sum(report.is_cut for report in reports)
    with suppress(BrokenPipeError):
        if as_json:
            records = [report.record for report in reports]
            complete = not errors and all(record["complete"] for record in records)
            echo_json({"complete": complete, "logs": records, "errors": errors_json(errors)})
        else:
            show(
                wrap(phrase(lang, "rebase.total", logs=len(reports) + len(errors), whole=len(reports) - cut))
            )
    return 2 if errors else int(cut > 0)
