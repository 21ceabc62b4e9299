import click

from mqcli import flags
from mqcli.appending import append
from mqcore.languages import Lang
from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.storage.files.reading import STDIN, read_text


@click.command("do")
@click.argument("log")
@click.argument("actions", metavar="ACTION...", nargs=-1, required=True)
@flags.if_seq
@click.option("--strict", is_flag=True, help="Refuse chance that is not given in brackets.")
@flags.json
@flags.lang
def command(
    log: str, actions: tuple[str, ...], if_seq: int | None, strict: bool, as_json: bool, lang: Lang
) -> None:
    """Append actions and their consequences.

    If any action is refused, none is appended. `mq moves` lists the legal ones. An ACTION of - reads
    actions from standard input, one a line.

    \b
    Example:
      mq do game.jsonl "red: go north"
      mq do game.jsonl "red: fight [3 vs 2]" --if-seq 27
      mq do game.jsonl "set red.level = 4"
    """
    lines = _gather(actions)
    append(log, lambda game: game.do(*lines, strict=strict), if_seq, as_json, lang)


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
