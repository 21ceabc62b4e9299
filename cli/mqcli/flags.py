"""The flags that several commands share."""

import os
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, Final, TypeVar
from unicodedata import normalize

import click

from mqcli.terminal.windows import display_language
from mqcore.languages import LANGS, Lang, lang_of
from mqcore.model.errors import BadInput, MqError
from mqcore.model.options import RULESETS
from mqcore.model.words import SEATS

Command = TypeVar("Command", bound=Callable[..., object])


class Number(click.IntRange):
    """A whole number as people type it, with full-width digits or thousands' commas."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, str) and not (value.isascii() and value.isdigit()):
            from mqcore.notation.words import parse_number

            number = parse_number(value)
            value = value if number is None else number
        return super().convert(value, param, ctx)

    def _describe_range(self) -> str:
        # For a range without bounds, click's help would say [x<=None].
        return "" if self.min is None and self.max is None else super()._describe_range()


class Word(click.Choice[str]):
    """One of some words, in any language, letter case or width."""

    def __init__(self, words: Iterable[str]) -> None:
        super().__init__(words, case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if value not in self.choices:
            from mqcore.notation.words import meaning

            value = meaning(value, self.choices) or value
        return super().convert(value, param, ctx)

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return super().normalize_choice(normalize("NFKC", str(choice)), ctx)


def locale_lang() -> Lang:
    """The language that the environment asks for, with the precedence that gettext gives its variables."""
    asked = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
    locale = next(asked, None) or display_language()
    return lang_of(locale)


def chosen_lang(context: click.Context) -> Lang:
    lang: Lang = context.meta.get("mq.lang") or locale_lang()
    return lang


def typed_lang(context: click.Context) -> Lang:
    """The language for help and for bad usage, which both come before click has read `--lang`."""
    words = [part for word in context.meta.get("mq.words", ()) for part in word.lower().split("=", 1)]
    asked = (
        lang for flag, name in pairwise(words) for lang in LANGS if (flag, name) == ("--lang", lang.lower())
    )
    return [chosen_lang(context), *asked][-1]


def _note_seed(context: click.Context, _: click.Parameter, seed: str | None) -> str | None:
    """Width matters in a seed, unlike everywhere else, since logs already hold such seeds."""
    if seed and (plain := normalize("NFKC", seed)) != seed:
        from mqcli.logs import notify

        notify(MqError("usage.wide-seed", seed=seed, plain=plain))
    return seed


def refuse_repeats(command: click.Command, words: list[str], parent: click.Context) -> None:
    """Click keeps the last of a repeated flag, where people expect the values to add up or be compared."""
    parser = command.make_parser(click.Context(command, parent, resilient_parsing=True))
    _, _, given = parser.parse_args(list(words))
    for flag in given:
        if isinstance(flag, click.Option) and not (flag.multiple or flag.is_flag) and given.count(flag) > 1:
            raise BadInput(
                "usage.second-pack" if flag.name == "pack" else "usage.repeated", flag=flag.opts[-1]
            )


def seed_for(purpose: str) -> Callable[[Command], Command]:
    return click.option("--seed", metavar="S", callback=_note_seed, help=purpose)


def pack_for(purpose: str) -> Callable[[Command], Command]:
    return click.option("--pack", metavar="FILE", help=purpose)


def check_one_form(as_json: bool, as_markdown: bool) -> None:
    if as_json and as_markdown:
        raise BadInput("story.two-forms")


def _keep_lang(context: click.Context, _: click.Parameter, lang: Lang | None) -> Lang:
    # Kept in the context too, because errors are worded after the command has gone.
    if lang:
        context.meta["mq.lang"] = lang
    return chosen_lang(context)


lang = click.option(
    "--lang",
    type=Word(LANGS),
    metavar=f"[{'|'.join(LANGS)}]",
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
    type=Number(min=0),
    metavar="N",
    help="The state after event N. By default, the end.",
)
viewer = click.option(
    "--as",
    "viewer",
    type=Word([*SEATS, "public", "all"]),
    callback=lambda _, __, viewer: None if viewer == "all" else viewer,
    help="Show only what this seat, or everyone, may know. `all` shows every secret.",
)
pack = pack_for("A pack of cards. By default, the built-in `core`.")
settings = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="OPTION=VALUE",
    help="Change one option, such as flee.roll=4. May be repeated.",
)
RULESET_NAMES: Final = ", ".join(RULESETS)
tags = click.option(
    "--tag",
    "tags",
    multiple=True,
    metavar="SEAT=TAG",
    help="A munchkin's own tag, such as red=female. Repeatable.",
)
if_seq = click.option("--if-seq", type=Number(min=0), metavar="N", help="Refuse unless the log ends at N.")
real = click.option(
    "--real",
    is_flag=True,
    help="Record a game at a real table: dice and cards are given, not drawn from a seed.",
)
