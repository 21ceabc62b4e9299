"""How every command opens a log, and tells of what goes wrong."""

from typing import NoReturn

import click

from mqcli import flags
from mqcli.terminal.console import complain, echo_json
from mqcore.model.errors import MqError
from mqcore.storage.log.reader import Log


def open_log(source: str, viewer: str | None = None) -> Log:
    """A log whose torn tail is a warning on standard error. With `--as`, its errors quote no secret."""
    return Log(source, discreet=viewer is not None, notify=notify)


def fail(error: MqError, as_json: bool, record: object) -> NoReturn:
    """Status 1, which is an answer and no mistake: so with `--json` there is still a record."""
    notify(error)
    if as_json:
        echo_json(record)
    raise click.exceptions.Exit(1) from None


def notify(notice: MqError) -> None:
    from mqcore.text.errors import explain

    complain(explain(notice, flags.chosen_lang(click.get_current_context())))
