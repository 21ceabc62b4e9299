"""Whose view goes into what is made for passing round: the replay page, and Markdown."""

import click
from click.core import ParameterSource

from mqcli.logs import notify, open_log
from mqcore.model.errors import BadInput, MqError
from mqcore.storage.log.reader import Log
from mqcore.views.state import Viewer


def open_to_share(source: str, viewer: Viewer | None) -> tuple[Log, Viewer | None]:
    """For whoever `--as` names. Without it, for the public if a seeded game is in play, or else for all."""
    if _is_chosen():
        return open_log(source, viewer), viewer
    log = open_log(source, "public")
    log.freeze()
    log.discreet = _has_secrets_to_keep(log)
    return log, "public" if log.discreet else None


def tell_of_the_rest(viewer: Viewer | None) -> None:
    """On standard error, so that it is not passed round too."""
    if viewer and not _is_chosen():
        notify(MqError("view.in-play"))


def _is_chosen() -> bool:
    return click.get_current_context().get_parameter_source("viewer") is not ParameterSource.DEFAULT


def _has_secrets_to_keep(log: Log) -> bool:
    """By the log's end, whatever part of it is shown. A game whose end cannot be read may be in play."""
    try:
        opening = log.state(0)
        return not (opening.is_scenario or opening.real or log.state().over)
    except BadInput:
        return True
