import click

from mqcli import flags
from mqcli.terminal.console import echo, echo_json
from mqcore.languages import Lang
from mqcore.notation.quoting import shell_word
from mqcore.scenario.files import template, write_template
from mqcore.storage.files.reading import STDIN
from mqcore.text.phrases import phrase


@click.command("scenario")
@click.argument("file")
@flags.force
@flags.json
@flags.lang
def command(file: str, force: bool, as_json: bool, lang: Lang) -> None:
    """Write a commented scenario to start from.

    It passes `mq judge` as it is. A FILE of - prints it instead.

    \b
    Example:
      mq scenario dispute.toml
      mq judge dispute.toml
    """
    if file == STDIN and not as_json:
        # As bytes: TOML is UTF-8, whatever the terminal is.
        click.echo(template(lang).encode(), nl=False)
        return
    write_template(file, lang, force)
    if as_json:
        echo_json({"file": file})
    else:
        echo(phrase(lang, "judge.written", file=file, quoted=shell_word(file)))
