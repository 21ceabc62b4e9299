"""The languages. Both what mq says and what it reads come from their catalogues, one file for each.

A catalogue is named for its language tag, as `zh_TW.py` is. The key `topic.name` is `TOPIC[name]` in it, and
`LOCALES` may list the system locales that it serves. It is Python because that loads already compiled.
"""

import os
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any, Final

Lang = str
_FILES: Final = (name[:-3] for name in sorted(os.listdir(__path__[0])) if name.endswith(".py"))
LANGS: Final = ("en", *(name.replace("_", "-") for name in _FILES if name not in ("en", "__init__")))
"""English comes first."""


class _Translation(dict[str, Any]):
    """What a catalogue lacks is said in English."""

    topic: str

    def __missing__(self, name: str) -> Any:
        return messages("en", self.topic)[name]


def _part(lang: Lang, name: str) -> Any:
    if lang not in LANGS:
        raise ValueError(f"lang must be one of {LANGS}")
    return getattr(import_module(f"{__name__}.{lang.replace('-', '_')}"), name, {})


@cache
def messages(lang: Lang, topic: str) -> Mapping[str, str]:
    found: Mapping[str, str] = _part(lang, topic.upper())
    if lang != "en":
        found = _Translation(found)
        found.topic = topic
    return found


def say(lang: Lang, key: str, /, **details: object) -> str:
    """The message, with its `{placeholders}` filled in. Details are never read as templates themselves."""
    topic, _, name = key.partition(".")
    return messages(lang, topic)[name].format_map(details)


def alternatives(lang: Lang, key: str) -> list[str]:
    """A message that lists words, as `this|that`. There are none if the catalogue lacks the key."""
    topic, _, name = key.partition(".")
    return [each for each in messages(lang, topic).get(name, "").split("|") if each]


def rule_entry(lang: Lang, rule: str) -> Mapping[str, str]:
    """The parts of a rule's text."""
    entry: Mapping[str, str] = _part(lang, "RULES").get(rule) or _part("en", "RULES")[rule]
    return entry


def lang_of(locale: str) -> Lang:
    """The language for a system's locale, such as `zh_HK.UTF-8`."""
    locale = locale.lower().replace("-", "_")
    for lang in LANGS[1:]:
        # A catalogue is loaded only if it may be the one.
        is_kin = locale.partition("_")[0].partition(".")[0] == lang.partition("-")[0]
        if is_kin and locale.startswith(tuple(_part(lang, "LOCALES")) or lang.lower().replace("-", "_")):
            return lang
    return "en"
