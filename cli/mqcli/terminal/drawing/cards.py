"""Cards as `mq cards` shows them."""

from collections.abc import Iterator, Sequence
from typing import Final

from mqcli.terminal.console import Line
from mqcli.terminal.drawing.document import draw
from mqcore.languages import Lang
from mqcore.model.cards import Definition
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.search.lookup import find_cards
from mqcore.text.blocks import Article, Block, Gap, Heading, Paragraph
from mqcore.text.descriptions import describe, describe_setting, kind_of
from mqcore.text.names import printed_on, title
from mqcore.text.phrases import capital, count, phrase, word
from mqcore.text.rulebook import rule_text
from mqcore.text.search_table import rows_in_words

KINDS: Final = ("room", "monster", "item", "race", "class", "curse", "special", "house")


def draw_cards(pack: Pack, words: str, lang: Lang) -> list[Line]:
    """The cards that the words find, or without words the whole pack by kind."""
    found = find_cards(pack.printed, pack.original(words.strip()))
    if not words.strip():
        return list(draw(_by_kind(found, pack, lang)))
    return list(
        draw(block for thing in found for block in (Gap(), _card(thing, pack, lang, printed_on(thing, lang))))
    )


def _by_kind(found: Sequence[Definition], pack: Pack, lang: Lang) -> Iterator[Block]:
    for kind in KINDS:
        if things := [thing for thing in found if kind_of(thing) == kind]:
            yield Heading(f"{capital(word(kind, lang))} ({len(things)})")
            yield from (_card(thing, pack, lang) for thing in things)
    if pack.search:
        yield Heading(rule_text(Rule.SEARCH_TABLE, lang).title)
        yield from (Paragraph(capital(row)) for row in rows_in_words(pack.search, lang).values())
    if pack.settings:
        yield Heading(phrase(lang, "card.settings"))
        yield from (Paragraph(describe_setting(setting, lang)) for setting in pack.settings)


def _card(thing: Definition, pack: Pack, lang: Lang, flavour: str = "") -> Article:
    key = "reference.card-named-by-id" if title(thing, lang) == thing.id else "reference.card"
    name = count(lang, key, getattr(thing, "copies", 1), name=title(thing, lang), id=thing.id)
    flavour = flavour.strip() and phrase(lang, "reference.flavour", text=flavour.strip())
    return Article(name, blocks=[Paragraph(describe(thing, pack, lang)), Paragraph(flavour, "aside")])
