"""Two packs: what one has otherwise than the other, and what its tables without `like` have wiped."""

import os
from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec.structs import replace

from mqcore.game.arguments import LogOrGame, pack_of
from mqcore.model.cards import WORDS
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.model.value import Value
from mqcore.storage.files.toml import Document
from mqcore.storage.packs.changes import PackChange, changes_of, subjects
from mqcore.storage.packs.doubts import read_over, warn
from mqcore.storage.packs.load import base_of, is_built_in, is_log, read_pack
from mqcore.storage.packs.origins import Origins, top_key


class PackDiff(Value, frozen=True, gc=True):
    a: Pack
    b: Pack
    changes: tuple[PackChange, ...]

    _in_repr = ("same", "changes")

    @property
    def same(self) -> bool:
        return not self.changes


def names_a_pack(name: str) -> bool:
    """Any other word is taken for a log, so that a damaged one is told as a log's damage."""
    return name.lower().endswith((".toml", ".toml.gz")) or (is_built_in(name, name) and not is_log(name))


def diff_packs(a: "Pack | LogOrGame", b: "Pack | LogOrGame | None" = None) -> PackDiff:
    """From `a` to `b`, each a pack or a log's. Alone, `a` is compared with what it extends."""
    sources: list[Document] = []
    if b is not None:
        old, new = _read(a, []), _read(b, sources)
    else:
        new = _read(a, sources)
        if not sources:
            raise BadInput("diff.one-pack")
        old = base_of(sources[-1])
    # A pack's own name is not inherited, so to have none is no change.
    words = [word for word in WORDS if getattr(old, word) and getattr(new, word)]
    was, now = (
        {word: getattr(pack, word) for word in words} | {"tags": pack.declared} | subjects(pack)
        for pack in (old, new)
    )
    changes = (change for key in {**was, **now} for change in changes_of(key, was.get(key), now.get(key)))
    return PackDiff(old, new, tuple(mark_wiped(changes, sources)))


def _read(source: "Pack | LogOrGame", sources: list[Document]) -> Pack:
    if not isinstance(source, str | os.PathLike) or is_log(source):
        return pack_of(source)
    pack = read_pack(source, sources)
    warn(read_over(sources, pack, {}))
    return pack


def mark_wiped(changes: Iterable[PackChange], sources: Sequence[Document]) -> Iterator[PackChange]:
    """`sources` are the files of the newer pack."""
    origins, bases = Origins(sources), dict[str, dict[str, object]]()
    for change in changes:
        document = origins.leaving_out(change.subject, key := top_key(change.key))
        if document and document.file not in bases:
            bases[document.file] = subjects(base_of(document))
        # With `like`, it would have what the card that it replaces has.
        replaced = bases[document.file].get(change.subject) if document else None
        yield replace(change, wiped=True) if replaced and key in msgspec.to_builtins(replaced) else change
