"""How every command opens a log, and tells of what goes wrong."""

import os
from io import BytesIO
from typing import NoReturn

import click

from mqcli import flags
from mqcli.terminal.console import complain, echo_json
from mqcore.model.errors import MqError
from mqcore.storage.files.reading import STDIN, open_source
from mqcore.storage.log.reader import Log, chunks_of


def open_log(source: str, viewer: str | None = None) -> Log:
    """A log whose torn tail is a warning on standard error. With `--as`, its errors quote no secret."""
    return Log(source, discreet=viewer is not None, notify=notify)


class Rereadable:
    """A log for several passes. A pipe's bytes are kept, as are a `frozen` file's, which play may add to."""

    def __init__(self, source: str, *, frozen: bool = False) -> None:
        self._source = source
        self._data = None
        if frozen or source == STDIN or not os.path.isfile(source):
            with open_source(source) as file:
                self._data = b"".join(chunks_of(file))

    def open(self, viewer: str | None, *, quiet: bool = False) -> Log:
        """As `open_log`, for one pass. Only one of the passes need warn."""
        return Log(
            self._source,
            discreet=viewer is not None,
            notify=(lambda notice: None) if quiet else notify,
            file=None if self._data is None else BytesIO(self._data),
        )


def fail(error: MqError, as_json: bool, record: object) -> NoReturn:
    """Status 1, which is an answer and no mistake: so with `--json` there is still a record."""
    notify(error)
    if as_json:
        echo_json(record)
    raise click.exceptions.Exit(1) from None


def notify(notice: MqError) -> None:
    from mqcore.text.errors import explain

    complain(explain(notice, flags.chosen_lang(click.get_current_context())))
