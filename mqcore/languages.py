"""The languages, and their catalogues. Both what mq says and what it reads come from these.

The key `topic.name` is `MESSAGES[name]` in the module `topic` of each language. Messages are Python modules
because a command then loads only its topics, already compiled.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Final, Literal, get_args

Lang = Literal["en", "zh-TW"]
LANGS: Final[tuple[Lang, ...]] = get_args(Lang)
"""English comes first."""
PACKAGES: Final[Mapping[Lang, str]] = {"en": "mqcore.text.en", "zh-TW": "mqcore.text.zh_tw"}


@cache
def messages(lang: Lang, topic: str) -> Mapping[str, str]:
    found: Mapping[str, str] = import_module(f"{PACKAGES[lang]}.{topic}").MESSAGES
    return found


def alternatives(lang: Lang, key: str) -> list[str]:
    """A message that lists words, as `this|that`. There are none if the catalogue lacks the key."""
    topic, _, name = key.partition(".")
    return [each for each in messages(lang, topic).get(name, "").split("|") if each]
