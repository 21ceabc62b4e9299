"""The base of every value in the model, and text in one language or several."""

from collections.abc import Callable, Mapping
from typing import ClassVar, NoReturn, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

K = TypeVar("K")
V = TypeVar("V")


class Value(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, and so free of cycles. A default is left out of logs, so it may never change."""

    _in_repr: ClassVar[tuple[str, ...]] = ()
    """The attributes that `repr` shows, where the fields would miss the point or tell the seed."""

    def __repr__(self) -> str:
        """A few lines at most, so it is no way to compare values or to search them."""
        from mqcore.model.reprs import short_repr

        return short_repr(self)


class Drawn:
    """What draws itself in Jupyter."""

    __slots__ = ()

    _as_html: ClassVar[Callable[["Drawn"], str]]
    """The package sets it, since the drawings lie in a higher layer."""

    def _repr_html_(self) -> str:
        return Drawn._as_html(self)


class FrozenDict(dict[K, V]):
    """Unlike a mapping proxy, it can be hashed, pickled and encoded."""

    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a game's state cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type, tuple[dict[K, V]]]:
        return type(self), (dict(self),)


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
