from contextlib import suppress

import click

from mqcli import flags
from mqcli.logs import log_and_event, open_log
from mqcli.terminal.console import complain, echo_json, show
from mqcli.terminal.drawing.history import draw_explanation, draw_trial
from mqcore.history.why import why
from mqcore.languages import Lang, say
from mqcore.model.errors import BadInput
from mqcore.output.history import explanation_json, trial_json
from mqcore.views.state import Viewer


@click.command("why")
@click.argument("log")
@click.argument("n", type=flags.Number(min=0), required=False)
@flags.at
@click.option("--try", "action", metavar="ACTION", help="Say whether this action would be legal.")
@flags.viewer
@flags.json
@flags.lang
def command(
    log: str,
    n: int | None,
    at: int | None,
    action: str | None,
    viewer: Viewer | None,
    as_json: bool,
    lang: Lang,
) -> None:
    """Explain an event, or say whether an action would be legal.

    For event N: its causes back to the action, with their working, and then the rules, each marked as
    stated by the source or as our ruling. With --try nothing is written, and the status is 1 unless the
    action is legal.

    \b
    Example:
      mq why game.jsonl 42
      mq why game.jsonl --at 20 --try "red: search"
    """
    if n is not None and at not in (None, n):
        raise BadInput("why.two-events")
    log, at = log_and_event(log, at if n is None else n)
    if action is not None:
        _try(log, action, at, viewer, as_json, lang)
    elif at is None:
        raise BadInput("why.needs-event")
    elif as_json:
        echo_json(explanation_json(why(open_log(log, viewer), at, viewer=viewer)))
    else:
        show(draw_explanation(why(open_log(log, viewer), at, viewer=viewer), lang))


def _try(log: str, action: str, at: int | None, viewer: Viewer | None, as_json: bool, lang: Lang) -> None:
    from mqcore.history.try_action import try_action

    trial = try_action(open_log(log, viewer), action, at=at, viewer=viewer)
    if at not in (None, trial.state.seq):
        complain(say(lang, "why.moved-back", n=at, seq=trial.state.seq))
    with suppress(BrokenPipeError):
        if as_json:
            echo_json(trial_json(trial))
        else:
            show(draw_trial(trial, lang))
    if not trial.legal:
        raise click.exceptions.Exit(1)
