"""How every command opens a log, whose view of it is passed round, and how trouble is told."""

from typing import NoReturn

import click
from click.core import ParameterSource

from mqcli import flags
from mqcli.terminal.console import complain, echo_json
from mqcore.game.arguments import split_moment
from mqcore.model.errors import BadInput, MqError
from mqcore.storage.log.reader import Log
from mqcore.views.state import Asked, Viewer, has_secrets_to_keep


def open_log(source: str, viewer: str | None = None) -> Log:
    """A log whose torn tail is a warning on standard error. With `--as`, its errors quote no secret."""
    return Log(source, discreet=viewer is not None, notify=notify)


def log_and_event(word: str, at: int | None) -> tuple[str, int | None]:
    """`LOG@N`, as `mq find` prints it, is as good as `LOG --at N`."""
    log, seq = split_moment(word)
    if seq is not None and at not in (None, seq):
        raise BadInput("why.two-events")
    return log, at if seq is None else seq


def fail(error: MqError, as_json: bool, record: object) -> NoReturn:
    """Status 1, which is an answer and no mistake: so with `--json` there is still a record."""
    notify(error)
    if as_json:
        echo_json(record)
    raise click.exceptions.Exit(1) from None


def notify(notice: MqError) -> None:
    from mqcore.text.errors import explain

    complain(explain(notice, flags.chosen_lang(click.get_current_context())))


def open_to_share(source: str, viewer: Viewer | None) -> tuple[Log, Viewer | None]:
    """For whoever `--as` names. Without it, for the public if a seeded game is in play, or else for all."""
    if _is_chosen():
        return open_log(source, viewer), viewer
    log = open_log(source, "public")
    log.freeze()
    log.discreet = _has_secrets_to_keep(log)
    return log, "public" if log.discreet else None


def asked_view(viewer: Viewer | None) -> Asked:
    """What `--as` says, for a function that has a default of its own for each log."""
    return (viewer or "all") if _is_chosen() else None


def tell_of_the_rest(viewer: Viewer | None) -> None:
    """On standard error, so that it is not passed round too."""
    if viewer and not _is_chosen():
        notify(MqError("view.in-play"))


def _is_chosen() -> bool:
    return click.get_current_context().get_parameter_source("viewer") is not ParameterSource.DEFAULT


def _has_secrets_to_keep(log: Log) -> bool:
    """By the log's end, whatever part of it is shown. A game whose end cannot be read may be in play."""
    try:
        return has_secrets_to_keep(log.state(0)) and has_secrets_to_keep(log.state())
    except BadInput:
        return True
