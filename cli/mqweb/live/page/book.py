"""The names, cards and rules that a page can look up. It is sent again only when it changes."""

from hashlib import blake2b
from typing import NamedTuple

import msgspec

from mqcore.languages import Lang
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.text.names import name_of
from mqcore.views.state import Viewer, in_sight, view
from mqweb.replay import glossary


class Book(NamedTuple):
    pack: Pack
    data: bytes
    edition: str


class Books:
    def __init__(self) -> None:
        self._latest: dict[tuple[Viewer, Lang], Book] = {}

    def book(self, state: State, viewer: Viewer, lang: Lang) -> Book:
        """Only a scenario's differs from seat to seat."""
        viewer = viewer if state.is_scenario else "public"
        pack, book = in_sight(view(state, viewer)).pack, self._latest.get((viewer, lang))
        if book is None or (book.pack is not pack and book.pack != pack):
            entries = {
                "seats": [(seat, name_of(seat, state, lang)) for seat in state.seats],
                "cards": glossary.cards(pack, pack.definition, lang),
                "rules": glossary.rules(list(Rule), lang),
            }
            data = msgspec.json.encode(entries)
            book = self._latest[viewer, lang] = Book(pack, data, blake2b(data, digest_size=8).hexdigest())
        return book
