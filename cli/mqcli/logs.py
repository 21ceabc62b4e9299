"""How every command opens a log, and tells of what goes wrong."""

from io import BytesIO
from itertools import islice
from typing import Final, NoReturn

import click

from mqcli import flags
from mqcli.terminal.console import complain, echo_json
from mqcore.model import limits
from mqcore.model.errors import MqError
from mqcore.storage.files.reading import open_source
from mqcore.storage.log.reader import Log

_CHUNK: Final = 2**20


def open_log(source: str, viewer: str | None = None) -> Log:
    """A log whose torn tail is a warning on standard error. With `--as`, its errors quote no secret."""
    return Log(source, discreet=viewer is not None, notify=notify)


def open_log_twice(source: str, viewer: str | None = None) -> tuple[Log, Log]:
    """The same bytes for two passes, even from standard input or a game in play. Only the second warns."""
    with open_source(source) as file:
        # Just past the limit, which the reader then reports.
        data = b"".join(islice(iter(lambda: file.read(_CHUNK), b""), limits.LOG_BYTES // _CHUNK + 1))
    discreet = viewer is not None
    quiet = Log(source, discreet=discreet, notify=lambda notice: None, file=BytesIO(data))
    return quiet, Log(source, discreet=discreet, notify=notify, file=BytesIO(data))


def fail(error: MqError, as_json: bool, record: object) -> NoReturn:
    """Status 1, which is an answer and no mistake: so with `--json` there is still a record."""
    notify(error)
    if as_json:
        echo_json(record)
    raise click.exceptions.Exit(1) from None


def notify(notice: MqError) -> None:
    from mqcore.text.errors import explain

    complain(explain(notice, flags.chosen_lang(click.get_current_context())))
