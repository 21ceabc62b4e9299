import click

from mqcli import flags
from mqcli.logs import open_log
from mqcli.terminal.console import complain, echo, echo_json
from mqcore.game.queries import last_pause, legal_moves
from mqcore.languages import Lang, say
from mqcore.model.words import SEATS, Seat
from mqcore.notation.quoting import one_line
from mqcore.views.state import Viewer


@click.command("moves")
@click.argument("log")
@flags.at
@click.option("--seat", type=flags.Word(SEATS), help="List only this seat's actions.")
@flags.viewer
@flags.json
@flags.lang
def command(
    log: str, at: int | None, seat: Seat | None, viewer: Viewer | None, as_json: bool, lang: Lang
) -> None:
    """List the legal actions, each ready for `mq do`.

    The seat that the game waits on comes first. With --as SEAT the list is that seat's own; with --as
    public, it leaves out whatever depends on a hand. An N amid an action's consequences goes back to the
    last whole action.

    \b
    Example:
      mq moves game.jsonl --seat red
    """
    state = last_pause(open_log(log, viewer), at)
    actions = legal_moves(state, seat, viewer) if state else ()
    if state is None:
        complain(say(lang, "playing.in-setup", n=at))
    elif at not in (None, state.seq):
        complain(say(lang, "playing.moved-back", n=at, seq=state.seq))
    elif state.over:
        complain(say(lang, "playing.no-moves"))
    if as_json:
        echo_json({"seq": state.seq if state else at, "waiting": state and state.waiting, "actions": actions})
        return
    for action in actions:
        echo(one_line(action))
