from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import click

from mqcli import flags
from mqcli.logs import notify
from mqcli.terminal.console import Line, echo, echo_json_list, show
from mqcli.terminal.drawing.comparing import draw_verification
from mqcli.terminal.progress import reading_logs
from mqcore.history.many_logs import read_each
from mqcore.history.verify import Verification, verify
from mqcore.languages import Lang
from mqcore.model.options import Options
from mqcore.notation.options import apply_settings, ruleset_options
from mqcore.output.history import unreadable_json, verification_json
from mqcore.output.state import Json
from mqcore.storage.history import History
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
    where the game would first have gone differently; `mq rebase` goes on from there. Each LOG may be a
    folder. The status is 1 if any log departs or is cut short, and 2 if any is damaged.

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
    work = partial(
        _report, partial(verify, rules=rules, pack=cards, settings=settings), supposed, as_json, lang
    )
    statuses = Counter[int]()

    def reports() -> Iterator[_Report]:
        for file, report, error in reading_logs(partial(read_each, logs, work, once=False), lang):
            if error:
                notify(error)
                report = _Report(2, unreadable_json(file, error), [])
            assert report is not None
            statuses[report.status] += 1
            yield report

    if as_json:
        with suppress(BrokenPipeError):
            records = (report.record for report in reports())
            echo_json_list("logs", records, lambda: {"verified": not max(statuses)})
    else:
        for report in reports():
            # The status has to speak for every log, even if nobody reads the report to its end.
            with suppress(BrokenPipeError):
                show(report.lines)
        with suppress(BrokenPipeError):
            if statuses.total() > 1:
                echo(phrase(lang, "verify.total", passed=statuses[0], logs=statuses.total()))
    raise click.exceptions.Exit(max(statuses))


class _Report(NamedTuple):
    """Ready to print, since a departure's state is too large to send between processes."""

    status: int
    record: Json
    lines: list[Line | str]


def _report(
    check: Callable[[History], Verification], supposed: str, as_json: bool, lang: Lang, log: History
) -> _Report:
    found = check(log)
    status = 1 if found.departure else 0
    if as_json:
        return _Report(status, verification_json(log.name, found), [])
    return _Report(status, {}, list(draw_verification(log.name, found, supposed, lang)))
