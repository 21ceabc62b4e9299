"""Whose view goes into what is made for passing round: the replay page, and Markdown."""

import click
from click.core import ParameterSource

from mqcli.logs import Rereadable, notify, open_log
from mqcore.model.errors import BadInput, MqError
from mqcore.storage.log.reader import Log
from mqcore.views.state import Viewer


def audience(log: Rereadable, viewer: Viewer | None) -> Viewer | None:
    """Whoever `--as` names. Without it, the public for a seeded game in play, and otherwise every secret."""
    if _is_chosen():
        return viewer
    return "public" if _has_secrets_to_keep(log) else None


def open_to_share(source: str, viewer: Viewer | None) -> tuple[Log, Viewer | None]:
    if _is_chosen():
        return open_log(source, viewer), viewer
    log = Rereadable(source)
    viewer = audience(log, viewer)
    return log.open(viewer), viewer


def tell_of_the_rest(viewer: Viewer | None) -> None:
    """On standard error, so that it is not passed round too."""
    if viewer and not _is_chosen():
        notify(MqError("view.in-play"))


def _is_chosen() -> bool:
    return click.get_current_context().get_parameter_source("viewer") is not ParameterSource.DEFAULT


def _has_secrets_to_keep(log: Rereadable) -> bool:
    """By the log's end, whatever part of it is shown. A game whose end cannot be read may be in play."""
    try:
        opening = log.open("public", quiet=True).state(0)
        return not (opening.is_scenario or opening.real or log.open("public", quiet=True).state().over)
    except BadInput:
        return True
