import click

from mqcli import flags
from mqcli.logs import notify
from mqcli.terminal.console import echo, echo_json, show
from mqcli.terminal.drawing.story import draw_event
from mqcore.game.logged import MovedOn, editing
from mqcore.history.story import unfold
from mqcore.model import limits
from mqcore.model.errors import BadInput, Refused
from mqcore.output.standing import standing
from mqcore.storage.files.reading import STDIN, read_text
from mqcore.storage.log.reader import Log
from mqcore.text.catalogue import Lang
from mqcore.text.waiting import waiting


@click.command("do")
@click.argument("log")
@click.argument("actions", metavar="ACTION...", nargs=-1, required=True)
@click.option("--if-seq", type=flags.Number(min=0), metavar="N", help="Refuse unless the log ends at N.")
@click.option("--strict", is_flag=True, help="Refuse chance that is not given in brackets.")
@flags.json
@flags.lang
def command(
    log: str,
    actions: tuple[str, ...],
    if_seq: int | None,
    strict: bool,
    as_json: bool,
    lang: Lang,
) -> None:
    """Append actions and their consequences.

    If any action is refused, none is appended. `mq moves` lists the legal ones. An ACTION of - reads
    actions from standard input, one a line.

    \b
    Example:
      mq do game.jsonl "red: go north"
      mq do game.jsonl "red: fight [3 vs 2]" --if-seq 27
    """
    lines = _gather(actions)
    try:
        with editing(log, if_seq, notify) as game:
            before, events = game.state, game.do(*lines, strict=strict)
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
    for event, state in unfold(before, events):
        show(draw_event(event, state, lang))
    if not game.state.over:
        echo(waiting(game.state, lang))


def _gather(arguments: tuple[str, ...]) -> list[str]:
    actions = []
    for argument in arguments:
        if argument == STDIN:
            lines = map(str.strip, read_text(STDIN, limits.TOML_BYTES).splitlines())
            actions += [line for line in lines if line and not line.startswith("#")]
        else:
            actions.append(argument)
    if not actions:
        raise BadInput("playing.no-actions")
    if len(actions) > limits.SCRIPT_LINES:
        raise BadInput("playing.many-actions", limit=limits.SCRIPT_LINES)
    return actions
