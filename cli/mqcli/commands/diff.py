import os
from contextlib import suppress

import click

from mqcli import flags
from mqcli.logs import open_log
from mqcli.terminal.console import echo_json, show
from mqcli.terminal.drawing.comparing import draw_diff, draw_pack_diff
from mqcore.game.arguments import split_moment
from mqcore.history.diff import diff
from mqcore.languages import Lang
from mqcore.output.history import diff_json, pack_diff_json
from mqcore.storage.log.reader import is_log_name


# Unknown options are let through, and refused below, only because `-@42` looks like one.
@click.command("diff", context_settings={"ignore_unknown_options": True})
@click.argument("a", metavar="A[@N]")
@click.argument("b", metavar="[B[@N]]", required=False)
@flags.json
@flags.lang
def command(a: str, b: str | None, as_json: bool, lang: Lang) -> None:
    """Compare two logs, two moments of one, or two packs.

    Shows where the histories part and what each did next, then how the states differ. Without @N a log is
    taken at its end, and without B the other log is A too. A file whose name ends in @ and a number is
    taken for that file. The status is 1 if they differ.

    If either is a pack, it lists each key that differs, and what a table without `like` has wiped. One pack
    alone is compared with what it extends.

    \b
    Example:
      mq diff game.jsonl@20 game.jsonl@42
      mq diff game.jsonl@42
      mq diff core house.toml
    """
    if any(map(_is_pack, filter(None, (a, b)))):
        from mqcore.history.pack_diff import diff_packs

        packs = diff_packs(a, b)
        with suppress(BrokenPipeError):
            if as_json:
                echo_json(pack_diff_json(packs))
            else:
                show(draw_pack_diff(packs, a, b, lang))
        raise click.exceptions.Exit(int(not packs.same))
    (name_a, at_a), (name_b, at_b) = _moment(a), _moment(b or "")
    found = diff(open_log(name_a), open_log(name_b or name_a), at_a=at_a, at_b=at_b)
    with suppress(BrokenPipeError):
        if as_json:
            echo_json(diff_json(found))
        else:
            show(draw_diff(found, lang))
    if not found.same:
        raise click.exceptions.Exit(1)


def _is_pack(word: str) -> bool:
    """A plain log's name is told without loading all that reads packs."""
    if is_log_name(split_moment(word)[0]):
        return False
    from mqcore.history.pack_diff import names_a_pack

    return names_a_pack(word)


def _moment(word: str) -> tuple[str, int | None]:
    name, at = split_moment(word)
    if name.startswith("-") and name != "-" and not os.path.exists(name):
        raise click.NoSuchOption(word, ctx=click.get_current_context())
    return name, at
