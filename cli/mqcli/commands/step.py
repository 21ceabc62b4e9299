import os
import sys

import click

from mqcli import flags
from mqcli.logs import log_and_event
from mqcli.terminal.console import takes_escape_codes
from mqcore.languages import Lang
from mqcore.model.errors import BadInput
from mqcore.storage.files.reading import STDIN
from mqcore.views.state import Viewer


@click.command("step")
@click.argument("log")
@click.option(
    "--at",
    "--to",
    "at",
    type=flags.Number(min=0),
    metavar="N",
    help="Start at event N. By default, after setup, or at the end of a game in play.",
)
@flags.viewer
@click.option("--force", is_flag=True, help="Let a branch or a scenario that is saved overwrite a file.")
@flags.lang
def command(log: str, at: int | None, viewer: Viewer | None, force: bool, lang: Lang) -> None:
    """Step through a game on a full screen.

    Go forwards and backwards, ask why, watch values, and try other actions on a branch. The keys are on the
    screen, and ? explains them. LOG may be LOG@N, as `mq find` prints it. The log is followed as it grows,
    and is never written.

    \b
    Example:
      mq step game.jsonl
      mq step game.jsonl --at 681 --as red
    """
    source, at = log_and_event(log, at)
    if not (takes_escape_codes(sys.stdout) and sys.stderr.isatty() and (source == STDIN or os.isatty(0))):
        raise BadInput("step.no-terminal")
    from mqcli.terminal.step.controls import Controls
    from mqcli.terminal.step.debugger import Debugger

    debugger = Debugger(source, viewer, lang)
    timeline = debugger.main.timeline
    if at is not None and at > timeline.last and debugger.trouble:
        raise debugger.trouble
    debugger.main.go(timeline.pause(0) if at is None and timeline.state().over else timeline.state(at).seq)
    if source == STDIN:
        # The log has used standard input up, and the keys have to come from somewhere.
        os.dup2(os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR), 0)
    from mqcli.terminal.step.app import StepApp

    app = StepApp(Controls(debugger, force))
    app.run()
    raise click.exceptions.Exit(app.return_code or 0)
