"""The entry point: finds the command, and turns errors into messages and exit statuses."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, Final

import click

from mqcli import flags
from mqcli.terminal.console import complain
from mqcli.terminal.streams import prepare_streams
from mqcli.terminal.windows import expand_file_names
from mqcore.model.errors import BadInput, MqError, Notice, Refused
from mqcore.storage.files.overwrite_guard import identity, touched, tracking_files

COMMANDS: Final = {
    "new": "Start a game in a new log.",
    "moves": "List the legal actions, each ready for `mq do`.",
    "do": "Append actions and their consequences.",
    "undo": "Take back the last action.",
    "define": "Add or correct cards in the middle of a game.",
    "auto": "Let bots play on, to the end by default.",
    "play": "Play in the terminal, with people and bots.",
    "serve": "Serve a live table, to play on phones and laptops.",
    "replay": "Show the game as it stood after an event.",
    "step": "Step through a game on a full screen.",
    "get": "Print values from the game, one a line.",
    "log": "Tell the game's story, turn by turn.",
    "view": "Write a page to step through a game in a browser.",
    "branch": "Start a new log that shares another's past.",
    "rebase": "Play the same game under other rules or cards.",
    "diff": "Compare two logs, two moments of one, or two packs.",
    "why": "Explain an event, or say whether an action would be legal.",
    "blame": "List every event that changed a value.",
    "find": "Find the event at which a condition becomes true.",
    "verify": "Decide every action again, and report the first departure.",
    "tree": "Draw how branches and rebases are related.",
    "export": "Write games as tables, for SQL, pandas or a spreadsheet.",
    "judge": "Run scenarios and give the ruling.",
    "solve": "Find the best play for a goal, and its exact chance.",
    "extract": "Cut a scenario out of a game.",
    "scenario": "Write a commented scenario to start from.",
    "cover": "Show which parts of a pack the cases in a folder exercise.",
    "rules": "Look up rules and players' questions.",
    "cards": "Look up cards, monsters and rooms.",
    "sim": "Let bots play many games, and measure them.",
    "review": "Show who was winning, and the choices that cost the most.",
}
"""Each with the first line of its docstring, so that `mq --help` imports none. A test holds the two alike."""

INTERRUPTED: Final = 130


class Context(click.Context):
    def get_help(self) -> str:
        if (lang := flags.typed_lang(self)) == "en":
            return super().get_help()
        from mqcli.terminal.help import help_text

        return help_text(self, lang, _listed() if self.command is main else [])


def _listed() -> list[click.Command]:
    """Stand-ins for the commands, with only a name and a summary."""
    return [click.Command(name, help=summary) for name, summary in COMMANDS.items()]


class Commands(click.Group):
    """Loads `mqcli.commands.NAME.command` only when it is wanted, so that each pays for its own imports."""

    context_class = Context

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        room = formatter.width - 6 - max(map(len, COMMANDS))
        with formatter.section("Commands"):
            formatter.write_dl([(str(each.name), each.get_short_help_str(room)) for each in _listed()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(f"mqcli.commands.{cmd_name}").command
            command.context_class = Context
            expand_file_names(command)
            return command
        if not ctx.resilient_parsing:
            error = BadInput("error.no-command", name=cmd_name).suggest(cmd_name, COMMANDS)
            _report(ctx, error)
            ctx.exit(2)
        return None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, words = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            flags.refuse_repeats(command, words, ctx)
        return name, command, words

    def main(self, *args: Any, **kwargs: Any) -> Any:
        prepare_streams(_on_failed_output)
        with tracking_files() as files:
            files.printed_to = identity(sys.stdout)
            return super().main(*args, **kwargs, windows_expand_args=False)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["mq.words"] = tuple(args)
        with _reporting(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        with _reporting(ctx), _printing_notices(ctx):
            super().invoke(ctx)


@contextmanager
def _reporting(context: click.Context) -> Iterator[None]:
    try:
        try:
            yield
        finally:
            # A reader that has gone away is no error, and must not hide the command's own status.
            with suppress(BrokenPipeError):
                sys.stdout.flush()
    except BrokenPipeError:
        context.exit(0)
    except click.UsageError as error:
        if (lang := flags.typed_lang(context)) == "en" or isinstance(
            error, click.exceptions.NoArgsIsHelpError
        ):
            raise
        from mqcli.terminal.help import usage_error

        click.echo(usage_error(error, context, lang), err=True)
        context.exit(2)
    except MqError as error:
        _report(context, error)
        context.exit(1 if isinstance(error, Refused) else 2)
    except OSError as error:
        _report(context, BadInput("error.system", cause=error.strerror or error).at(error.filename))
        context.exit(2)
    except KeyboardInterrupt:
        _report(context, MqError("error.interrupted"))
        context.exit(INTERRUPTED)


@contextmanager
def _printing_notices(context: click.Context) -> Iterator[None]:
    """mq's own warnings are worded like its errors, and each is told once. Others stay Python's."""
    told: set[str] = set()
    show_others = warnings.showwarning

    def show(message: Warning | str, *where: Any) -> None:
        if not isinstance(message, Notice):
            show_others(message, *where)
        elif str(message) not in told:
            told.add(str(message))
            _report(context, message)

    with warnings.catch_warnings(action="always", category=Notice):
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def _on_failed_output(error: OSError) -> None:
    """Once a file is saved the command has done its work. A failure would invite a retry, to act twice."""
    if isinstance(error, BrokenPipeError):
        raise error
    if touched().saved is None:
        raise OSError(error.errno, error.strerror, "<stdout>")
    notice = MqError("error.saved-unprinted", cause=error.strerror).at(touched().saved)
    _report(click.get_current_context(), notice)


def _report(context: click.Context, error: MqError) -> None:
    from mqcore.text.errors import explain

    complain(explain(error, flags.chosen_lang(context)))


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
