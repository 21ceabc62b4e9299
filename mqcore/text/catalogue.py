"""Looks up messages. The key `topic.name` is `MESSAGES[name]` in the module `topic` of each language.

Messages are Python modules because a command then loads only its topics, already compiled.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Final, Literal, get_args

Lang = Literal["en", "zh-TW"]
LANGS: Final[tuple[Lang, ...]] = get_args(Lang)
PACKAGES: Final[Mapping[Lang, str]] = {"en": "mqcore.text.en", "zh-TW": "mqcore.text.zh_tw"}


@cache
def messages(lang: Lang, topic: str) -> Mapping[str, str]:
    found: Mapping[str, str] = import_module(f"{PACKAGES[lang]}.{topic}").MESSAGES
    return found


def say(lang: Lang, key: str, /, **details: object) -> str:
    """The message, with its `{placeholders}` filled in. Details are never read as templates themselves."""
    topic, _, name = key.partition(".")
    return messages(lang, topic)[name].format_map(details)
