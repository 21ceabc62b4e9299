"""What the page can look up: the cards that it shows and the rules that it cites, and no others."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from mqcore.languages import Lang
from mqcore.model.cards import Definition, MonsterCard
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.notation.quoting import printable
from mqcore.text.descriptions import facts, kind_of
from mqcore.text.names import printed_on, title
from mqcore.text.rulebook import rule_parts, rule_text
from mqweb.figures import creature


def cards(pack: Pack, shown: Collection[str], lang: Lang) -> list[object]:
    """In the order of their IDs: the pack's own order could tell of a scenario's hands."""
    return [_card(pack.definition[card], pack, lang) for card in sorted(shown) if card in pack.definition]


def corrections(
    packs: Sequence[tuple[int, Pack]], last: Pack, shown: Collection[str], lang: Lang
) -> list[tuple[int, list[object]]]:
    """From the pack before each `define`: the cards as they were until that event, if it changed them."""
    found = []
    for (seq, old), (_, new) in pairwise([*packs, (0, last)]):
        changed = [card for card in shown if old.definition.get(card) != new.definition.get(card)]
        found.append((seq, cards(old, changed, lang)))
    return found


def rules(cited: Collection[Rule], lang: Lang) -> list[object]:
    return [
        {"id": rule.value, "title": rule_text(rule, lang).title, "parts": rule_parts(rule, lang)}
        for rule in sorted(cited)
    ]


def _card(thing: Definition, pack: Pack, lang: Lang) -> object:
    card: dict[str, object] = {
        "id": thing.id,
        "kind": kind_of(thing),
        "name": title(thing, lang),
        "facts": facts(thing, pack, lang),
        "text": printable(printed_on(thing, lang)),
    }
    if isinstance(thing, MonsterCard):
        card["speed"], card["creature"] = thing.speed, creature(thing.id)
    return card
