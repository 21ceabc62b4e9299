"""How a replay is stored: each distinct value once, and for each thing on the page, when it changed."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Final

from msgspec import msgpack

_Entry = str | float | bool | tuple[int, ...] | dict[int, tuple[int, ...]] | None
_pack: Final = msgpack.Encoder(enc_hook=str.encode).encode
"""An `Id` is packed as bytes, so that it is not taken for the same word as plain text."""


class Id(str):
    """The ID of something that the page shows, and so has to define."""

    __slots__ = ()


_id: Final = lru_cache(maxsize=4096)(Id)


def ids(things: Iterable[str]) -> list[Id]:
    return list(map(_id, things))


class Pool:
    """Numbers values, and their parts, so that what a game repeats costs a few digits each time.

    A list is stored as the numbers of its items. A record is `{number of its keys: numbers of its values}`.
    """

    def __init__(self) -> None:
        self.entries: list[_Entry] = []
        self.ids: set[str] = set()
        self._numbers: dict[object, int] = {}
        self._seen: dict[bytes, int] = {}

    def number(self, value: object) -> int:
        """Most values have come before, and msgspec finds that out far sooner than a walk through them."""
        if (number := self._seen.get(packed := _pack(value))) is None:
            number = self._seen[packed] = self._walk(value)
        return number

    def _walk(self, value: object) -> int:
        if isinstance(value, dict):
            keys, values = self.number(tuple(value)), self._numbered(value.values())
            return self._enter((keys, values), {keys: values})
        if isinstance(value, list | tuple):
            items = self._numbered(value)
            return self._enter(items, items)
        assert value is None or isinstance(value, str | int | float)
        if isinstance(value, Id):
            self.ids.add(value)
        # Python takes True for 1 as a key.
        entry = str(value) if isinstance(value, str) else value
        return self._enter((type(entry), entry), entry)

    def _numbered(self, values: Collection[object]) -> tuple[int, ...]:
        known = map(self._seen.get, map(_pack, values))
        return tuple([self.number(value) if n is None else n for value, n in zip(values, known, strict=True)])

    def _enter(self, key: object, entry: _Entry) -> int:
        number = self._numbers.setdefault(key, len(self.entries))
        if number == len(self.entries):
            self.entries.append(entry)
        return number


Change = tuple[str, str, object]
"""A kind of thing, which one of that kind, and what it now is. None takes it off the page."""


class Tracks:
    """For each thing, the events at which it changed and what it became.

    A jump to any event is then one binary search a thing, and costs what a step costs.
    """

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._tracks: dict[tuple[str, str], tuple[list[int], list[int]]] = {}
        self._latest: dict[tuple[str, str], object] = {}

    def record(self, seq: int, changes: Iterable[Change]) -> None:
        """Many of the changes turn out to be none."""
        for kind, which, value in changes:
            if (thing := (kind, which)) not in self._latest or self._latest[thing] != value:
                self._latest[thing] = value
                seqs, values = self._tracks.setdefault(thing, ([], []))
                seqs.append(seq)
                values.append(self._pool.number(value))

    def stored(self) -> list[tuple[str, str, list[int], list[int]]]:
        return [(*thing, *track) for thing, track in self._tracks.items()]
