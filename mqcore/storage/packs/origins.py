"""Where in the user's files a part of a pack was written, through `extends` and `like`."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from mqcore.model.cards import Definition
from mqcore.model.errors import MqError
from mqcore.model.pack import SECTIONS, Pack
from mqcore.notation.words import normalise

if TYPE_CHECKING:
    from mqcore.storage.files.toml import Document

Error = TypeVar("Error", bound=MqError)


class Origins:
    def __init__(self, documents: "Sequence[Document]") -> None:
        """Each of the documents builds on the one before it."""
        self.documents = documents
        self._tables = [document.members for document in documents]

    def written(self, pack: Pack) -> Iterator[tuple[Definition, str]]:
        """The definitions that come from these files, each with its key."""
        return (found for found in keyed(pack) if any(found[1] in tables for tables in self._tables))

    def find(self, key: str) -> "tuple[Document, str] | None":
        """The file that has a key such as `monsters.troll.text`, and its key there. None if built in."""
        section, name, inner = key.split(".", 2)
        for document, tables in zip(reversed(self.documents), reversed(self._tables), strict=True):
            if (table := tables.get(f"{section}.{name}")) is not None:
                if top_key(inner) in table or "like" not in table:
                    return document, f"{section}.{name}.{inner}"
                name = normalise(str(table["like"]))
        return None

    def leaving_out(self, card: str, key: str) -> "Document | None":
        """The file whose table for a card, such as `items.sword`, has neither this key nor `like`."""
        for document, tables in zip(reversed(self.documents), reversed(self._tables), strict=True):
            if (table := tables.get(card)) is not None:
                if key in table or normalise(str(table.get("like", ""))) not in ("", card.partition(".")[2]):
                    return None
                if "like" not in table:
                    return document
        return None

    def place(self, error: Error, *keys: str) -> Error:
        """The error, at the first of the keys that a file has."""
        for document, key in filter(None, map(self.find, keys)):
            return error.at(document.file, document.line_of(key), key)
        return error


def top_key(key: str) -> str:
    """`bad`, of `bad[0].n`."""
    return re.split(r"[.\[]", key)[0]


def keyed(pack: Pack) -> Iterator[tuple[Definition, str]]:
    """Each definition with the key of its table."""
    return ((thing, f"{section}.{thing.id}") for section in SECTIONS for thing in getattr(pack, section))
