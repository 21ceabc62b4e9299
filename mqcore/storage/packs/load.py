"""Finds a pack by name or path. What reads TOML is imported late, since a built-in pack is cached."""

import io
import os
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Final

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.notation.words import normalise
from mqcore.storage.cache import cached
from mqcore.storage.files.reading import STDIN, Content, Source, open_source
from mqcore.storage.log.reader import Log, Notify, warn_in_python

if TYPE_CHECKING:
    from mqcore.storage.files.toml import Document

CORE: Final = "core"
_HERE: Final = os.path.dirname(__file__)
_LOADED: Final[dict[str, Pack]] = {}


def load_pack(name_or_path: Source = CORE, *, for_new_game: bool = False) -> Pack:
    """A built-in pack, or the pack in a TOML file (`-` for standard input)."""
    sources: list[Document] = []
    pack = read_pack(name_or_path, sources)
    if sources:
        from mqcore.storage.packs.doubts import read_over, refuse_doubts, warn

        (refuse_doubts if for_new_game else warn)(read_over(sources, pack, {}))
    return pack


def built_in() -> list[Pack]:
    return [built_in_pack(name) for name in built_in_packs()]


def no_cards() -> Pack:
    return Pack(links=built_in_pack(CORE).links)


def read_pack(name_or_path: Source, sources: "list[Document]") -> Pack:
    """Adds its files to `sources`, for a caller who knows the players' own tags to `read_over`."""
    source = os.fspath(name_or_path)
    if is_built_in(source, source):
        return built_in_pack(normalise(source))
    from mqcore.storage.packs.resolving import read_pack_file

    return read_pack_file(source, (), sources)


def pack_named_in(
    file: str, name: str, key: str, sources: "list[Document]", extended_by: tuple[str, ...] = ()
) -> Pack:
    """The pack that a key of another file names: a built-in one, or a path from that file's folder."""
    path = os.path.join(os.path.dirname(file) or (os.curdir if name == "-" else ""), name)
    if is_built_in(name, path):
        return built_in_pack(normalise(name))
    if not os.path.isfile(path):
        raise BadInput("pack.not-found", path=path).suggest(name, built_in_packs()).at(key=key)
    if os.path.realpath(path) in extended_by:
        raise BadInput("pack.cycle", path=path).at(key=key)
    if len(extended_by) >= limits.NESTING:
        raise BadInput("pack.long-chain", limit=limits.NESTING).at(key=key)
    from mqcore.storage.packs.resolving import read_pack_file

    return read_pack_file(path, extended_by, sources)


def resolve_alone(document: "Document") -> tuple[Pack, Pack]:
    """What a file from somebody's phone extends, and what it comes to. No other file is read."""
    from mqcore.storage.packs.resolving import over_built_in

    return over_built_in(document)


def base_of(document: "Document") -> Pack:
    """What a pack's file, which has been read without fault, extends."""
    from mqcore.storage.packs.resolving import extended, tables_of

    return extended(document.file, tables_of(document), (), [])


def built_in_pack(name: str) -> Pack:
    def resolve() -> Pack:
        from mqcore.storage.packs.resolving import resolve_built_in

        return resolve_built_in(name)

    return _LOADED.get(name) or _LOADED.setdefault(name, cached(f"pack-{name}", Pack, resolve))


def built_in_name(pack: Pack) -> str | None:
    """If this very pack came from `built_in_pack`. A copy, as in a log, has none."""
    return next((name for name, loaded in [*_LOADED.items()] if loaded is pack), None)


@cache
def built_in_packs() -> tuple[str, ...]:
    """Each is a TOML file beside this one, or a folder of them."""
    names = (
        name for name in os.listdir(_HERE) if not name.startswith(("_", ".")) and not name.endswith(".py")
    )
    return tuple(sorted(name.removesuffix(".toml") for name in names))


def is_built_in(name: str, path: str) -> bool:
    """A file of the user's wins over any pack but `core`, so that a new built-in one hides nothing."""
    return normalise(name) == CORE or (normalise(name) in built_in_packs() and not os.path.isfile(path))


def pack_in(source: Source, notify: Notify = warn_in_python, *, for_new_game: bool = False) -> Pack:
    """As `load_pack`, or a log's pack as it stands at the log's end."""
    if is_log(source):
        return Log(source, notify=notify).state().pack
    return load_pack(source, for_new_game=for_new_game)


def is_log(source: Source) -> bool:
    """It only peeks, since standard input cannot be read twice. No TOML begins with a brace."""
    if source != STDIN and not os.path.isfile(source):
        return False
    with suppress(BadInput), open_source(source) as file:
        if isinstance(file, io.BufferedReader):
            start = file.peek()
        else:
            start = file.read(io.DEFAULT_BUFFER_SIZE)
            file.seek(0)
        return next(iter(Content(io.BytesIO(start), limits.LOG_BYTES))).lstrip().startswith(b"{")
    return False
