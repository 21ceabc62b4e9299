"""The word that opens a line which is no action: a command at the prompt, or `set` and `expect`."""

from collections.abc import Iterable

from mqcore.languages import LANGS, Lang, alternatives
from mqcore.model.state import State
from mqcore.notation.actions import speakers
from mqcore.notation.words import normalise, pieces


def split_keyword(text: str, keywords: Iterable[str], state: State | None = None) -> tuple[str | None, str]:
    """The keyword that the line opens with, in any language, and the rest. Without one, None and the line.

    Given the game, a player whose name opens with a keyword is not taken for it.
    """
    line = " ".join(normalise(text).split())
    if state and any(":" in line[: len(line) - len(rest)] for _, rest in speakers(line, state)):
        return None, line
    ends = {piece.end() for piece in pieces(line)}
    opening = [
        (len(spelling), keyword)
        for keyword in keywords
        for spelling in (keyword, *(each for lang in LANGS for each in keyword_spellings(keyword, lang)))
        if line.startswith(spelling) and len(spelling) in ends and line[len(spelling) :][:1] not in (":", ".")
    ]
    length, found = max(opening, default=(0, None))
    return found, line[length:].strip()


def keyword_spellings(keyword: str, lang: Lang) -> list[str]:
    """How a keyword is typed in one language. The first is the one to show."""
    return alternatives(lang, f"typed.keyword-{keyword}") or [keyword]
