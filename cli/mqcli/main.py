"""The entry point: finds the command, and turns errors into messages and exit statuses."""

import os
import sys
from importlib import import_module
from typing import Final

import click

from mqcli import flags
from mqcli.terminal.console import complain
from mqcore.model.errors import BadInput, MqError, Refused

COMMANDS: Final = (
    "new", "moves", "do", "auto", "play",
    "replay", "get", "log", "view",
    "branch", "diff", "why", "blame", "find", "verify",
    "judge", "extract", "scenario",
    "rules", "cards", "sim",
)  # fmt: skip

INTERRUPTED: Final = 130


class Commands(click.Group):
    """Loads `mqcli.commands.NAME.command` only when it is wanted, so that each pays for its own imports."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(f"mqcli.commands.{cmd_name}").command
            return command
        if not ctx.resilient_parsing:
            error = BadInput("error.no-command", name=cmd_name).suggest(cmd_name, COMMANDS)
            _report(ctx, error)
            ctx.exit(2)
        return None

    def invoke(self, ctx: click.Context) -> None:
        try:
            try:
                super().invoke(ctx)
            finally:
                _flush()
        except BrokenPipeError:
            _drop_output()
        except MqError as error:
            _report(ctx, error)
            ctx.exit(1 if isinstance(error, Refused) else 2)
        except OSError as error:
            _report(ctx, BadInput("error.system", cause=error.strerror or error).at(error.filename))
            _drop_output()
            ctx.exit(2)
        except KeyboardInterrupt:
            _report(ctx, MqError("error.interrupted"))
            ctx.exit(INTERRUPTED)


def _report(context: click.Context, error: MqError) -> None:
    from mqcore.text.errors import explain

    complain(explain(error, flags.chosen_lang(context)))


def _flush() -> None:
    """A reader that has gone away is no error, and must not hide the command's own status."""
    try:
        sys.stdout.flush()
    except BrokenPipeError:
        _drop_output()


def _drop_output() -> None:
    """Python flushes standard output again as it exits, and would complain again."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())


@click.group("mq", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mq", message="mq %(version)s")
@flags.lang
def main(lang: str) -> None:
    """A rules engine for Munchkin Quest, and git for its games.

    \b
    Example:
      mq new game.jsonl --players 3 --seed 7
      mq auto game.jsonl
      mq replay game.jsonl --to 42

    Exit status: 0 yes; 1 no (refused, differs, not found, failed); 2 bad usage or unreadable input.
    """
