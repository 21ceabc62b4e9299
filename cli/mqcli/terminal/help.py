"""`--help` and click's complaints, in a language other than English.

English help is each command's docstring and `help=`. A translation is the catalogue's topic `help`, with the
keys `COMMAND` and `COMMAND --flag`, or `--flag` for what commands share. Examples are not translated.
"""

import re
from collections.abc import Iterator
from inspect import cleandoc

import click

from mqcli.terminal.console import pad, width, wrap
from mqcore.languages import Lang, messages, say

_WIDEST_TERM = 28


def help_text(context: click.Context, lang: Lang, commands: list[click.Command]) -> str:
    command = context.command
    lines = [_usage(context, lang)]
    for paragraph in _about(command, lang).split("\n\n"):
        lines += ["", *wrap(paragraph, "  ")]
    for paragraph in cleandoc(command.help or "").split("\n\n"):
        if paragraph.startswith("\b\n"):
            lines += ["", *(f"  {_translated(line, lang)}" for line in paragraph.splitlines()[1:])]
    lines += _table(say(lang, "usage.options"), list(_flags(context, lang)))
    if commands:
        rows = [(str(each.name), _about(each, lang).partition("\n")[0]) for each in commands]
        lines += _table(say(lang, "usage.commands"), rows)
    return "\n".join(lines)


def usage_error(error: click.UsageError, context: click.Context, lang: Lang) -> str:
    context = error.ctx or context
    hint = say(lang, "usage.try", command=context.command_path)
    cause = say(lang, "usage.error", cause=_translated(error.format_message(), lang))
    return f"{_usage(context, lang)}\n{hint}\n\n{cause}"


def flag_key(command: click.Command, flag: click.Option, lang: Lang) -> str:
    own = f"{command.name} {(name := max(flag.opts, key=lambda name: name.startswith('--')))}"
    return own if own in messages(lang, "help") else name


def _about(command: click.Command, lang: Lang) -> str:
    """What a translation lacks is shown in English."""
    paragraphs = (each for each in cleandoc(command.help or "").split("\n\n") if not each.startswith("\b"))
    english = "\n\n".join(each.replace("\n", " ") for each in paragraphs)
    return messages(lang, "help").get(str(command.name), english)


def _usage(context: click.Context, lang: Lang) -> str:
    words = " ".join([context.command_path, *context.command.collect_usage_pieces(context)])
    return say(lang, "usage.usage", words=words)


def _flags(context: click.Context, lang: Lang) -> Iterator[tuple[str, str]]:
    for flag in context.command.get_params(context):
        if isinstance(flag, click.Option) and (record := flag.get_help_record(context)):
            text = messages(lang, "help").get(flag_key(context.command, flag, lang), flag.help or "")
            extra = flag.get_help_extra(context)
            notes = [*filter(None, [extra.get("range")]), *[say(lang, "usage.required")] * flag.required]
            yield record[0], text + "".join(f" [{note}]" for note in notes)


def _table(title: str, rows: list[tuple[str, str]]) -> Iterator[str]:
    column = max(width(term) for term, _ in rows if width(term) <= _WIDEST_TERM) + 4
    yield from ("", title)
    for term, text in rows:
        if width(term) > _WIDEST_TERM:
            yield f"  {term}"
            term = ""
        yield from wrap(text, pad(f"  {term}", column), " " * column)


def _translated(text: str, lang: Lang) -> str:
    """click words its complaints before the language is known, so they are recognised by their English."""
    for key, english in messages("en", "usage").items():
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(english))
        if key.startswith("click-") and (found := re.fullmatch(pattern, text, re.DOTALL)):
            details = {name: _translated(part, lang) for name, part in found.groupdict().items()}
            return messages(lang, "usage")[key].format_map(details)
    return text
