"""A card's `text`: words that may hold a rule, which mq does not apply until it is written as data."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Final

from mqcore.languages import LANGS, say
from mqcore.model.cards import Definition, Item, MonsterCard
from mqcore.model.errors import Doubt
from mqcore.model.pack import Pack
from mqcore.model.unasked import NotEntered
from mqcore.model.value import Text, Translated
from mqcore.notation.words import bare, normalise, singulars
from mqcore.storage.packs.load import built_in
from mqcore.storage.packs.origins import Origins, keyed

if TYPE_CHECKING:
    from mqcore.storage.files.toml import Document

_MOST: Final = 10
_AGAINST: Final = (
    r"(?P<n>[+-]\d{1,4}) (?:against|vs|versus) (?:an? |the )?(?P<whom>[\w' -]+)",
    r"(?:對抗|對上|面對|對) ?(?P<whom>\w+?)時?,? ?(?P<n>[+-]\d{1,4})",
)
_TO_FLEE: Final = (r"(?P<n>[+-]\d\d?) to (?:run away|flee|escape)", r"(?:逃跑|逃走)時?,? ?(?P<n>[+-]\d\d?)")


def text_doubts(documents: "Sequence[Document] | None", pack: Pack, among: Iterable[str]) -> list[Doubt]:
    """One for each unapplied text on these cards. `among` is read only if there are any.

    A pack that lies in a log has no `documents`.
    """
    origins, doubts = Origins(documents or ()), list[Doubt]()
    texts = [*(_texts_in_log(pack) if documents is None else unapplied_texts(origins, pack))]
    wanted = set(among if texts else ())
    for card, key, text in [found for found in texts if found[0].id in wanted][:_MOST]:
        words = _words(text)[0]
        as_data = _as_data(card, text, pack) if text is card.text else ()
        doubt = Doubt("pack.text", card=card.id, text=words, as_data=bool(as_data))
        doubt.add = (*as_data, *_as_flavour(text))
        doubts.append(doubt.at(key=key) if documents is None else origins.place(doubt, key))
    return doubts


def unasked_doubt(documents: "Sequence[Document] | None", pack: Pack, card: str, name: str) -> Doubt:
    """That the value of this key was never entered."""
    key = next(f"{start}.unasked" for thing, start in keyed(pack) if thing.id == card)
    doubt = Doubt(NotEntered(card, name).reason, card=card, name=name)
    return doubt.at(key=key) if documents is None else Origins(documents).place(doubt, key)


def refuse_unasked(documents: "Sequence[Document]", pack: Pack) -> None:
    """As `check_entered`, with the file and line."""
    if pack.unasked:
        from mqcore.storage.packs.doubts import refuse_doubts

        refuse_doubts([unasked_doubt(documents, pack, *pack.unasked[0])])


def note(key: str, **details: object) -> Translated:
    """What the scorekeeper writes on a card, in every language."""
    return Translated({lang: say(lang, f"real.{key}", **details) for lang in sorted(LANGS)})


def is_untold(text: object) -> bool:
    """Whether a card's `text` is the note that its rule was not entered."""
    return text is not None and text in (note("untold-bad-stuff"), note("untold-effect"))


def unapplied_texts(origins: Origins, pack: Pack) -> Iterator[tuple[Definition, str, Text]]:
    """Each that the files give a card, or a use or deal on it, after its key."""
    for card, start in origins.written(pack):
        for key, text in _texts(card, start):
            if origins.find(key) and not is_flavour(text):
                yield card, key, text


def _texts_in_log(pack: Pack) -> Iterator[tuple[Definition, str, Text]]:
    return (
        (card, key, text)
        for card, start in keyed(pack)
        for key, text in _texts(card, start)
        if not is_flavour(text)
    )


def example_rule(card: Definition) -> str:
    """How a rule is written on a card of this kind."""
    if isinstance(card, MonsterCard):
        return 'conditional = [{ class = "wizard", bonus = 3 }]'
    if _is_played(card):
        return 'effects = [{ do = "boost", n = 3 }]'
    return 'conditional = [{ if = "fight.monster-tags has undead", bonus = 3 }]'


def _is_played(card: Definition) -> bool:
    return not card.slot if isinstance(card, Item) else getattr(card, "kind", "") in ("curse", "special")


def is_flavour(text: Text) -> bool:
    """What the built-in cards say holds no rule, wherever it has been copied to."""
    return all(words in _built_in_words() for words in _words(text))


@cache
def _built_in_words() -> frozenset[str]:
    cards = (found for pack in built_in() for found in keyed(pack))
    return frozenset(words for card, key in cards for _, text in _texts(card, key) for words in _words(text))


def _texts(card: Definition, start: str) -> Iterator[tuple[str, Text]]:
    parts = [(start, card.text)]
    parts += (
        (f"{start}.{key}.{part.id}", part.text)
        for key in ("uses", "deals")
        for part in getattr(card, key, ())
    )
    return ((f"{key}.text", text) for key, text in parts if text)


def _words(text: Text) -> list[str]:
    """In each language that has any."""
    translations = [text] if isinstance(text, str) else text.values()
    return [" ".join(words.split()) for words in translations if words.strip()]


def _as_flavour(text: Text) -> Iterator[str]:
    import json

    by_key = (
        {f"flavour.{lang}": text[lang] for lang in text} if isinstance(text, Mapping) else {"flavour": text}
    )
    return (f"{key} = {json.dumps(words, ensure_ascii=False)}" for key, words in by_key.items())


def _as_data(card: Definition, text: Text, pack: Pack) -> tuple[str, ...]:
    """The lines for the commonest rules, if they are all that the text says and the card has none of them."""
    if card.conditional or card.flee or _is_played(card):
        return ()
    entries, lines = list[str](), list[str]()
    for sentence in filter(None, re.split(r" ?[.;!] ?", normalise(_words(text)[0]).replace("vs.", "vs"))):
        if (found := _match(_AGAINST, sentence)) and (proviso := _proviso(card, found["whom"], pack)):
            entries.append(f"{{ {proviso}, bonus = {int(found['n'])} }}")
        elif (found := _match(_TO_FLEE, sentence)) and not lines:
            lines.append(f"flee = {int(found['n'])}")
        else:
            return ()
    return (*([f"conditional = [{', '.join(entries)}]"] if entries else ()), *lines)


def _match(patterns: Iterable[str], sentence: str) -> re.Match[str] | None:
    return next(filter(None, (re.fullmatch(pattern, sentence) for pattern in patterns)), None)


def _proviso(card: Definition, whom: str, pack: Pack) -> str | None:
    """A monster is against a race or class, and anything else is against a kind of monster."""
    meant = singulars(whom)
    if not isinstance(card, MonsterCard):
        tags = (tag for monster in pack.monsters for tag in sorted(pack.tags[monster.id]))
        return next((f'if = "fight.monster-tags has {tag}"' for tag in tags if bare(tag) in meant), None)
    for ability in pack.abilities:
        names = map(bare, (ability.id, *_words(ability.name or "")))
        if ability.kind in ("race", "class") and not meant.isdisjoint(names):
            return f'{ability.kind} = "{ability.id}"'
    return None
