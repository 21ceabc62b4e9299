"""Rules and cards as `mq rules` and `mq cards` show them."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from mqcli.terminal.console import Line, Styled, pad, width, wrap
from mqcli.terminal.drawing.pieces import hanging, heading, paragraph
from mqcore.languages import Lang
from mqcore.model.cards import Definition
from mqcore.model.options import RULESETS
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.text.descriptions import describe, describe_setting, kind_of
from mqcore.text.lookup import find_cards
from mqcore.text.names import printed_on, title
from mqcore.text.phrases import capital, count, phrase, word
from mqcore.text.rulebook import chapter_title, rule_parts, rule_text, ruleset_note

ID_COLUMNS: Final = max(map(len, Rule))
KINDS: Final = ("room", "monster", "item", "race", "class", "curse", "special", "house")


def draw_rule_list(lang: Lang) -> list[Line]:
    lines: list[Line] = []
    for chapter, rules in groupby(Rule, lambda rule: chapter_title(rule, lang)):
        lines.append((Styled(chapter, bold=True),))
        for rule in rules:
            text = rule_text(rule, lang)
            parts = (("rule.stated", text.stated), ("rule.ruling", text.ruling), ("rule.option", text.option))
            tags = " ".join(phrase(lang, label) for label, part in parts if part)
            lines.append(
                ("  ", Styled(pad(rule, ID_COLUMNS + 2), "cyan"), pad(text.title, 38), Styled(tags, dim=True))
            )
    lines += [(), (Styled(phrase(lang, "reference.rulesets"), bold=True),)]
    notes = [line for name in RULESETS for line in wrap(ruleset_note(name, lang), "  ", "    ")]
    return [*lines, *((line,) for line in (*notes, "", *wrap(phrase(lang, "reference.key"))))]


def draw_rule_texts(rules: Sequence[Rule], lang: Lang) -> list[Line]:
    """Each rule in full, with what is stated apart from our ruling."""
    lines: list[Line] = []
    for rule in rules:
        lines += [(), *draw_rule(rule, rule_text(rule, lang).title, rule_parts(rule, lang))]
    return lines[1:]


def draw_rule(rule: Rule, name: str, parts: Sequence[tuple[str, str]]) -> list[Line]:
    return [(Styled(rule.value, "cyan", bold=True), "  ", Styled(name, bold=True)), *labelled(parts)]


def draw_caveat(rules: Sequence[Rule], lang: Lang) -> list[Line]:
    """That `rulebook` is partial, if any of the rules describes it."""
    if not any((option := rule_text(rule, lang).option) and option.evidence for rule in rules):
        return []
    return [(), *paragraph(ruleset_note("rulebook", lang), dim=True)]


def labelled(parts: Sequence[tuple[str, str]]) -> list[Line]:
    """Paragraphs, each to the right of its label."""
    columns = max(8, *(width(label) for label, _ in parts)) + 2
    return [
        line for label, text in parts for line in hanging(("  ", Styled(pad(label, columns), dim=True)), text)
    ]


def draw_cards(pack: Pack, words: str, lang: Lang) -> list[Line]:
    """The cards that the words find, or without words the whole pack by kind."""
    found = find_cards(pack, words)
    lines: list[Line] = []
    if words.strip():
        for thing in found:
            lines += [(), *_card(thing, pack, lang), *_flavour(thing, lang)]
        return lines[1:]
    for kind in KINDS:
        if things := [thing for thing in found if kind_of(thing) == kind]:
            lines += [(), heading(f"{capital(word(kind, lang))} ({len(things)})")]
            lines += [line for thing in things for line in _card(thing, pack, lang)]
    if pack.settings:
        lines += [(), heading(phrase(lang, "card.settings"))]
        lines += [line for each in pack.settings for line in paragraph(describe_setting(each, lang))]
    return lines[1:]


def _card(thing: Definition, pack: Pack, lang: Lang) -> list[Line]:
    key = "reference.card-named-by-id" if title(thing, lang) == thing.id else "reference.card"
    name = count(lang, key, getattr(thing, "copies", 1), name=title(thing, lang), id=thing.id)
    return [*paragraph(name, bold=True), *paragraph(describe(thing, pack, lang), "  ")]


def _flavour(thing: Definition, lang: Lang) -> list[Line]:
    text = printed_on(thing, lang).strip()
    return paragraph(phrase(lang, "reference.flavour", text=text), "  ", dim=True) if text else []
