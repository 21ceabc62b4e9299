"""What `mq do`, `undo` and `define` share: one change to a log, all or none, and its story."""

from collections.abc import Callable

import click

from mqcli.logs import notify
from mqcli.terminal.console import echo, echo_json, show
from mqcli.terminal.drawing.document import draw_event
from mqcore.game.game import Game
from mqcore.game.logged import MovedOn, editing
from mqcore.languages import Lang
from mqcore.model.errors import Refused
from mqcore.model.events import Defined, Event, Undone
from mqcore.output.state import standing
from mqcore.reducers.groups import unfold
from mqcore.storage.log.reader import Log
from mqcore.text.phrases import phrase
from mqcore.text.story import is_idle
from mqcore.text.waiting import waiting


def append(
    log: str, change: Callable[[Game], tuple[Event, ...]], if_seq: int | None, as_json: bool, lang: Lang
) -> None:
    try:
        with editing(log, if_seq, notify) as game:
            before, events = game.state, change(game)
    except (Refused, MovedOn) as error:
        notify(error)
        if as_json:
            rule = error.rule if isinstance(error, Refused) else None
            # Any torn tail has been warned of already.
            now = Log(log, notify=lambda _: None).state()
            echo_json({"accepted": False, "rule": rule, "events": ()} | standing(now))
        raise click.exceptions.Exit(1) from None
    if as_json:
        echo_json({"accepted": True, "rule": None, "events": events} | standing(game.state))
        return
    if not events:
        echo(phrase(lang, "playing.nothing-new"))
    for moment in unfold(before, events):
        show([] if is_idle(moment) else draw_event(moment, lang))
    if not game.state.over:
        # Whoever takes back or defines has not asked to see the cards of a secret choice.
        is_amendment = not events or isinstance(events[0], Undone | Defined)
        echo(waiting(game.view("public") if is_amendment else game.state, lang))
