"""The flags that several commands share."""

import os
from typing import Final

import click

from mqcore.model.options import RULESETS
from mqcore.model.words import SEATS
from mqcore.text.catalogue import LANGS, Lang

_TRADITIONAL: Final = ("zh_tw", "zh_hk", "zh_mo", "zh_hant")


def locale_lang() -> Lang:
    """The language that the environment asks for, with the precedence that gettext gives its variables."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if locale := os.environ.get(variable):
            return "zh-TW" if locale.lower().replace("-", "_").startswith(_TRADITIONAL) else "en"
    return "en"


def chosen_lang(context: click.Context) -> Lang:
    lang: Lang = context.meta.get("mq.lang") or locale_lang()
    return lang


def _keep_lang(context: click.Context, _: click.Parameter, lang: Lang | None) -> Lang:
    # Kept in the context too, because errors are worded after the command has gone.
    if lang:
        context.meta["mq.lang"] = lang
    return chosen_lang(context)


lang = click.option(
    "--lang",
    type=click.Choice(LANGS, case_sensitive=False),
    metavar="[en|zh-TW]",
    callback=_keep_lang,
    is_eager=True,
    help="The language of the output. By default, the locale's.",
)
json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
markdown = click.option("--markdown", is_flag=True, help="Print Markdown, ready to paste into a forum.")
force = click.option("--force", is_flag=True, help="Overwrite the file if it exists.")
at = click.option(
    "--at",
    "--to",
    "at",
    type=click.IntRange(min=0),
    metavar="N",
    help="The state after event N. By default, the end.",
)
viewer = click.option(
    "--as",
    "viewer",
    type=click.Choice([*SEATS, "public"], case_sensitive=False),
    help="Show only what this seat, or everyone, may know.",
)
pack = click.option("--pack", metavar="FILE", help="A pack of cards. By default, the built-in `core`.")
settings = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="OPTION=VALUE",
    help="Change one option, such as flee.roll=4. May be repeated.",
)
RULESET_NAMES: Final = ", ".join(RULESETS)
