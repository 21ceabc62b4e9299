"""How a replay is stored: each distinct value once, and for each thing on the page, when it changed."""

from collections.abc import Iterable

_Entry = str | float | bool | tuple[int, ...] | dict[int, tuple[int, ...]] | None


class Id(str):
    """The ID of something that the page shows, and so has to define."""

    __slots__ = ()


def ids(things: Iterable[str]) -> list[Id]:
    return [Id(thing) for thing in things]


class Pool:
    """Numbers values, and their parts, so that what a game repeats costs a few digits each time.

    A list is stored as the numbers of its items. A record is `{number of its keys: numbers of its values}`.
    """

    def __init__(self) -> None:
        self.entries: list[_Entry] = []
        self.ids: set[str] = set()
        self._numbers: dict[object, int] = {}
        self._atoms: dict[type, dict[object, int]] = {}
        self._shapes: dict[tuple[str, ...], int] = {}

    def number(self, value: object) -> int:
        if isinstance(value, dict):
            if (keys := self._shapes.get(names := tuple(value))) is None:
                keys = self._shapes[names] = self.number(names)
            values = self._numbered(value.values())
            return self._enter((keys, values), {keys: values})
        if isinstance(value, list | tuple):
            items = self._numbered(value)
            return self._enter(items, items)
        assert value is None or isinstance(value, str | int | float)
        if isinstance(value, Id):
            self.ids.add(value)
        # Python takes True for 1 as a key.
        entry = str(value) if isinstance(value, str) else value
        number = self._enter((type(entry), entry), entry)
        self._atoms.setdefault(type(value), {})[value] = number
        return number

    def _numbered(self, values: Iterable[object]) -> tuple[int, ...]:
        """Nearly all of a game's values are strings and numbers that it has had before."""
        numbers = []
        for value in values:
            known = self._atoms.get(type(value))
            numbers.append(known[value] if known and value in known else self.number(value))
        return tuple(numbers)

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
            seqs, values = self._tracks.setdefault((kind, which), ([], []))
            if not values or self._latest[kind, which] != value:
                self._latest[kind, which] = value
                seqs.append(seq)
                values.append(self._pool.number(value))

    def stored(self) -> list[tuple[str, str, list[int], list[int]]]:
        return [(*thing, *track) for thing, track in self._tracks.items()]
