"""Fills in the catalogue's messages."""

from mqcore.languages import LANGS, PACKAGES, Lang, messages

__all__ = ["LANGS", "PACKAGES", "Lang", "messages", "say"]


def say(lang: Lang, key: str, /, **details: object) -> str:
    """The message, with its `{placeholders}` filled in. Details are never read as templates themselves."""
    topic, _, name = key.partition(".")
    return messages(lang, topic)[name].format_map(details)
