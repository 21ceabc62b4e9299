"""What the page can look up: the cards that it shows and the rules that it cites, and no others."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from mqcore.languages import Lang
from mqcore.model.cards import Definition, MonsterCard, RoomCard
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.words import COLOURS
from mqcore.notation.safety import printable
from mqcore.text.descriptions import facts, kind_of
from mqcore.text.names import printed_on, title
from mqcore.text.rulebook import rule_parts, rule_text
from mqweb.looks import monster_look, name_lines, room_look


def cards(pack: Pack, shown: Collection[str], lang: Lang) -> list[object]:
    """In the order of their IDs: the pack's own order could tell of a scenario's hands."""
    return [_card(pack.definition[each], pack, lang) for each in sorted(shown) if each in pack.definition]


def corrections(
    packs: Sequence[tuple[int, Pack]], last: Pack, shown: Collection[str], lang: Lang
) -> list[tuple[int, list[object]]]:
    """From the pack before each `define`: the cards as they were until that event, if it changed them."""
    found = []
    for (seq, old), (_, new) in pairwise([*packs, (0, last)]):
        changed = [each for each in shown if old.definition.get(each) != new.definition.get(each)]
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
    if isinstance(thing, RoomCard):
        card["arrows"] = [
            (colour, side) for colour in COLOURS if (side := getattr(thing.arrows, colour, None))
        ]
        card["shop"] = thing.buys_items or bool(thing.deals)
        card["look"], card["lines"] = room_look(thing.id), name_lines(title(thing, lang))
    elif isinstance(thing, MonsterCard):
        card["speed"], card["look"] = thing.speed, monster_look(thing.id)
    return card
