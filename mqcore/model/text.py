"""Names and flavour text, in one language or several."""

from collections.abc import Mapping

from msgspec.structs import force_setattr

from mqcore.model.value import FrozenDict, Value

Text = str | Mapping[str, str]


class Translated(FrozenDict[str, str]):
    """Text by language tag. A tag is also an attribute, `zh_tw` for `zh-TW`, and is None if it is lacking."""

    __slots__ = ()

    def __getattr__(self, name: str) -> str | None:
        if len(name.partition("_")[0]) not in (2, 3):
            raise AttributeError(name)
        return next((text for tag, text in self.items() if tag.lower().replace("-", "_") == name), None)


def freeze_text(value: Value, *fields: str) -> None:
    """For `__post_init__`: msgspec decodes a mapping as a plain dict, which anyone could change."""
    for field in fields:
        if type(text := getattr(value, field)) is dict:
            force_setattr(value, field, Translated(text))
