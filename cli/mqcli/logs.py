"""How every command opens a log."""

import click

from mqcli import flags
from mqcli.terminal.console import complain
from mqcore.model.errors import MqError
from mqcore.storage.log.reader import Log


def open_log(source: str, viewer: str | None = None) -> Log:
    """A log whose torn tail is a warning on standard error. With `--as`, its errors quote no secret."""
    return Log(source, discreet=viewer is not None, notify=notify)


def notify(notice: MqError) -> None:
    from mqcore.text.errors import explain

    complain(explain(notice, flags.chosen_lang(click.get_current_context())))
