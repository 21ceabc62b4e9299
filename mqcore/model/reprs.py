"""A value's `repr`, cut to a few lines. A result holds whole states, and those hold every card of a pack."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from itertools import zip_longest
from typing import Final

from msgspec import NODEFAULT

from mqcore.model.value import Value

LONGEST: Final = 320
_NEVER_CUT: Final = 24
"""Enough for a number, or the usual ID."""
_MORE: Final = len(", ... 1000 more")


def short_repr(thing: object, room: int = LONGEST) -> str:
    """As much as fits in so many characters. With no room, only its kind or its size is left."""
    if isinstance(thing, Value) and type(thing).__repr__ is Value.__repr__:
        return fields_repr(type(thing).__name__, _fields(thing), room)
    if isinstance(thing, Mapping):
        pairs = (f"{short_repr(key)}: {short_repr(item, room - _MORE)}" for key, item in thing.items())
        return _items("{}", pairs, len(thing), room)
    if isinstance(thing, tuple | list | frozenset) and not hasattr(thing, "_fields"):
        return _items("()", (short_repr(item, room - _MORE) for item in thing), len(thing), room)
    most = max(room, _NEVER_CUT)
    if isinstance(thing, str):
        text = repr(thing.value if isinstance(thing, StrEnum) else thing)
        return text if len(text) <= most else f"{text[: most - 4]}...{text[-1]}"
    return text if len(text := repr(thing)) <= most else f"{type(thing).__name__}(...)"


def fields_repr(kind: str, fields: Mapping[str, object], room: int = LONGEST) -> str:
    """Each field is named if there is room. They share what is left, the shortest first."""
    if room <= 0:
        return f"{kind}(...)"
    parts = {name: f"{name}={short_repr(field, 0)}" for name, field in fields.items()}

    def joined() -> str:
        return f"{kind}({', '.join([*parts.values(), *(['...'] if len(parts) < len(fields) else [])])})"

    while parts and len(joined()) > room:
        parts.popitem()
    by_need = sorted(
        parts, key=lambda name: len(f"{name}={short_repr(fields[name], room - len(kind))}") - len(parts[name])
    )
    for done, name in enumerate(by_need):
        own = len(parts[name]) + (room - len(joined())) // (len(parts) - done)
        if len(part := f"{name}={short_repr(fields[name], own - len(name) - 1)}") <= own:
            parts[name] = part
    return joined()


def _fields(value: Value) -> dict[str, object]:
    """Those that its class picks, or else all that are not at their defaults."""
    if value._in_repr:
        return {name: getattr(value, name) for name in value._in_repr}
    pairs = zip_longest(value.__struct_fields__[::-1], value.__struct_defaults__[::-1], fillvalue=NODEFAULT)
    defaults = dict(pairs)
    fields = {name: getattr(value, name) for name in value.__struct_fields__}
    return {name: field for name, field in fields.items() if field != defaults[name]}


def _items(brackets: str, texts: Iterable[str], count: int, room: int) -> str:
    shown: list[str] = []
    for text in texts:
        if len(", ".join([*shown, text])) + (len("(,)") if len(shown) + 1 == count else _MORE) > room:
            break
        shown.append(text)
    if count and not shown:
        return f"<{count} item{'s' * (count > 1)}>"
    end = (
        f", ... {count - len(shown)} more" if len(shown) < count else "," * (count == 1 and brackets == "()")
    )
    return f"{brackets[0]}{', '.join(shown)}{end}{brackets[1]}"
