import click

from mqcli import flags
from mqcli.logs import notify
from mqcli.terminal.console import complain, echo, echo_json
from mqcore.bots.lineup import DEFAULT_BOT
from mqcore.languages import Lang, say
from mqcore.output.state import standing
from mqcore.table.auto import run_bots
from mqcore.text.phrases import count
from mqcore.text.waiting import waiting


@click.command("auto")
@click.argument("log")
@click.option(
    "--bot",
    default=DEFAULT_BOT,
    metavar="NAME",
    help="sensible (the default), expert, random or module:function. For a bot at each seat: "
    "random,sensible or red=random.",
)
@click.option("--turns", type=flags.Number(min=0), metavar="N", help="Stop once N more turns have ended.")
@click.option("--seats", metavar="blue,green", help="Play only these seats, until the game waits on another.")
@flags.json
@flags.lang
def command(log: str, bot: str, turns: int | None, seats: str | None, as_json: bool, lang: Lang) -> None:
    """Let bots play on, to the end by default.

    Without --turns, they give up at the game's turn 1,000, with status 1.

    \b
    Example:
      mq auto game.jsonl
      mq auto game.jsonl --seats blue,green --bot random
    """
    run = run_bots(log, bot, turns, seats, notify)
    state = run.state
    if as_json:
        echo_json(standing(state) | {"actions": run.actions, "stop": run.stop})
    else:
        echo(count(lang, "playing.played", run.actions, seq=state.seq, turn=state.turn.number))
        echo(waiting(state, lang))
    if run.stop == "gave-up":
        complain(say(lang, "playing.gave-up", turn=state.turn.number))
        raise click.exceptions.Exit(1)
