"""The search table in words."""

from itertools import groupby

from mqcore.languages import Lang
from mqcore.model.pack import Find
from mqcore.text.phrases import count, phrase, series, word


def rows_in_words(table: tuple[Find, ...], lang: Lang) -> dict[range, str]:
    """By their totals. Neighbours that are alike make one row."""
    rows, first = {}, 1
    for find, alike in groupby(table):
        last = first + len([*alike]) - 1
        if last == len(table):
            span = "any" if first == 1 else "highest"
        else:
            span = "lowest" if first == 1 else "one" if first == last else "several"
        rows[range(first, last + 1)] = phrase(
            lang, f"working.row-{span}", first=first, last=last, find=_find(find, lang)
        )
        first = last + 1
    return rows


def _find(find: Find, lang: Lang) -> str:
    parts = [
        count(lang, "phrase.gold", find.gold) if find.gold else "",
        count(lang, "phrase.treasures", find.treasures) if find.treasures else "",
        word(find.marker, lang) if find.marker != "none" else "",
        phrase(lang, "working.find-monster") if find.monster else "",
    ]
    return series(filter(None, parts), lang) or phrase(lang, "working.find-nothing")
