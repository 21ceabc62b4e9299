"""What has changed in a pack, in the words that `mq diff` and the golden files' summary share."""

from collections.abc import Iterator, Sequence
from typing import Final

from mqcore.languages import Lang
from mqcore.model.pack import Pack
from mqcore.notation.quoting import one_line
from mqcore.storage.packs.changes import PackChange, card_of
from mqcore.storage.packs.writing import inline
from mqcore.text.names import title
from mqcore.text.phrases import phrase

_LONGEST: Final = 200


def subject_words(subject: str, lang: Lang, *packs: Pack) -> str:
    """Its key, after its name in the first of the packs that gives it one."""
    cards = (pack.definition.get(card_of(subject) or "") for pack in packs)
    card = next((card for card in cards if card and card.name), None)
    return one_line(phrase(lang, "diff.subject", name=title(card, lang), key=subject) if card else subject)


def changes_words(changes: Sequence[PackChange], lang: Lang) -> Iterator[str]:
    """A line for each change to one subject."""
    yield from (_change(change, lang) for change in changes if not change.wiped)
    if wiped := [change for change in changes if change.wiped]:
        yield phrase(lang, "diff.wiped", id=card_of(wiped[0].subject))
        yield from (f"  {_change(change, lang)}" for change in wiped)


def _change(change: PackChange, lang: Lang) -> str:
    if not change.key and card_of(change.subject):
        return phrase(lang, "diff.card-added" if change.old is None else "diff.card-removed")
    kind = "added" if change.old is None else "removed" if change.new is None else "changed"
    old, new = (None if value is None else value_words(value) for value in (change.old, change.new))
    told = phrase(lang, f"diff.{kind}", old=old, new=new)
    return phrase(lang, "diff.keyed", key=one_line(change.key), change=told) if change.key else told


def value_words(value: object) -> str:
    """As it is written in a pack."""
    text = one_line(inline(value).as_string())
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."
