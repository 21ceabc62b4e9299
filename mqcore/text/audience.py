"""Whose view of a game an output holds, in words."""

from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase


def whose_view(viewer: str | None, state: State, lang: Lang) -> str:
    if viewer is None or viewer == "public":
        return phrase(lang, "page.as-public" if viewer else "page.as-all")
    return phrase(lang, "page.as-seat", seat=name_of(viewer, state, lang))
