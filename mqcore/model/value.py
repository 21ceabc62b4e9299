"""The base of every value in the model."""

from typing import NoReturn, TypeVar

from msgspec import Struct

K = TypeVar("K")
V = TypeVar("V")


class Value(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, and so free of cycles. A default is left out of logs, so it may never change."""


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
