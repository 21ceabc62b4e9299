"""Asks for the few numbers that matter on a card which the pack lacks. The rest is for the table to `set`."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any, Final, get_args

import msgspec
from msgspec.structs import replace

from mqcore.languages import LANGS, say
from mqcore.model import limits
from mqcore.model.cards import WORDS, Ability, Definition, Item, MonsterCard
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.model.value import Translated
from mqcore.model.words import COLOURS, DIRECTIONS, NONE, Slot, is_id
from mqcore.notation.names import find_ids
from mqcore.notation.words import normalise
from mqcore.storage.packs.merge import merge
from mqcore.storage.packs.texts import is_flavour
from mqcore.table.real.questions import Dialogue, Question

Keys = dict[str, Any]
Name = str | Definition
"""As it was typed, or the card itself if the pack has it."""

EQUIPMENT: Final[tuple[str, ...]] = get_args(Slot)
TREASURES: Final = (*EQUIPMENT, "one-shot")
ABILITIES: Final = ("race", "class", "curse", "enhancer", "special")
ASKED: Final = (
    *("kind", "slot", "bonus", "big", "value", "effects"),
    *("level", "levels", "treasures", "speed", "bad", "arrows"),
)
"""The keys that an answer can change."""
_HARMS: Final = ("health", "levels", "gold", "item", "death", "other")


def learn(table: Dialogue, name: Name, kinds: tuple[str, ...], pack: Pack) -> tuple[str, Pack]:
    """The ID, and the pack with it. `kinds` is what it may be: `room`, `monster` or kinds of cards.

    A card that is known already offers its present numbers, and keeps all that is not asked about.
    """
    thing = _fresh_id(name, pack) if isinstance(name, str) else name.id
    now: Keys = {} if isinstance(name, str) else msgspec.json.decode(msgspec.json.encode(name))
    was = kinds[0] if len(kinds) == 1 else _kind(now) if now else None
    kind = kinds[0] if len(kinds) == 1 else table.option("kind", kinds, was, name=name)
    base: Keys = {"like": thing} if now else {"name": name}
    if now and kind != was and not {kind, was} <= set(EQUIPMENT):
        base = now = {key: now[key] for key in (*WORDS, "copies", "value") if key in now}
    if kind == "monster":
        section, keys = "monsters", _monster(table, name, now)
    elif kind == "room":
        section, keys = "rooms", _room(table, name, now)
    elif kind in TREASURES:
        section, keys = "items", _treasure(table, name, kind, now)
    else:
        section, keys = "abilities", _ability(table, name, kind, now)
    changes = {key: value for key, value in keys.items() if value != now.get(key)}
    pack = merge(pack, {section: {thing: base | changes}})
    card = _noted(pack.definition[thing], None if isinstance(name, str) else name)
    cards = tuple([card if other.id == thing else other for other in getattr(pack, section)])
    return thing, replace(pack, **{section: cards})


def is_untold(text: object) -> bool:
    """Whether a card's `text` is the note that its rule was not entered."""
    return text in (_note("untold-bad-stuff"), _note("untold-effect"))


def _noted(card: Definition, old: Definition | None) -> Definition:
    """A card that by these answers does nothing has a rule that mq was not told. `text` bars rulings."""
    if not _is_blank(card):
        return replace(card, text=None) if is_untold(card.text) else card
    if (old and _is_blank(old)) or (card.text and not is_flavour(card.text)):
        return card
    note = _note("untold-bad-stuff" if isinstance(card, MonsterCard) else "untold-effect")
    return replace(card, text=note, flavour=card.flavour or card.text)


def _is_blank(card: Definition) -> bool:
    if isinstance(card, Item | Ability):
        return not (card.effects or card.works_on_table or card.triggers or getattr(card, "power", ()))
    return isinstance(card, MonsterCard) and not card.bad


def _note(key: str) -> Translated:
    return Translated({lang: say(lang, f"real.{key}") for lang in sorted(LANGS)})


def _kind(card: Keys) -> str:
    if card.get("kind") == "special" and _effect(card, "enhance"):
        return "enhancer"
    return str(card.get("kind") or card.get("slot") or "one-shot")


def _monster(table: Dialogue, name: Name, now: Keys) -> Keys:
    speed = now.get("speed", "normal")
    speeds = tuple(dict.fromkeys(("normal", "fast", "slow", speed)))
    return {
        "level": table.number("level", 1, limits.NUMBER, now.get("level"), name=name),
        "levels": table.number("levels", 0, limits.COUNT, now.get("levels", 1)),
        "treasures": table.number("treasures", 0, limits.COUNT, now.get("treasures", 1)),
        "speed": table.option("speed", speeds, speed),
        "bad": _harm(table, "bad-stuff", now.get("bad", ())),
    }


def _room(table: Dialogue, name: Name, now: Keys) -> Keys:
    present = " ".join(f"{colour} {way}" for colour, way in now.get("arrows", {}).items())
    answer = table.ask(Question("arrows", details={"name": name}, default=present or NONE))
    known = dict.fromkeys((*COLOURS, *DIRECTIONS, NONE))
    words = find_ids(re.split(r"[\s,]+", normalise(answer)), known, "real.not-an-arrow")
    arrows, colours = dict[str, str](), list[str]()
    for word in words:
        if word in COLOURS:
            colours.append(word)
        elif word != NONE:
            if not colours:
                raise BadInput("real.not-an-arrow", word=answer)
            arrows |= dict.fromkeys(colours, word)
            colours.clear()
    if colours:
        raise BadInput("real.not-an-arrow", word=answer)
    keys: Keys = {} if now and not (arrows or present) else {"arrows": arrows}
    return keys | {"bonus": table.signed("room-bonus", now.get("bonus", 0))}


def _treasure(table: Dialogue, name: Name, kind: str, now: Keys) -> Keys:
    keys: Keys
    if kind in EQUIPMENT:
        keys = {"slot": kind, "bonus": table.signed("bonus", now.get("bonus", 0), name=name)}
    else:
        n = table.signed("bonus", _effect(now, "boost").get("n", 0), name=name)
        keys = _with_effect(now, "boost", n=n)
    if kind in ("hand", "two-hands"):
        keys["big"] = table.option("big", ("no", "yes"), "yes" if "big" in now else "no") == "yes"
    return keys | {"value": table.number("value", 0, limits.NUMBER, now.get("value", 0))}


def _ability(table: Dialogue, name: Name, kind: str, now: Keys) -> Keys:
    if kind == "curse":
        return {"kind": kind, "effects": _harm(table, "curse", now.get("effects", ()))}
    if kind == "enhancer":
        effect = _effect(now, "enhance")
        n = table.signed("enhances", effect.get("n"), name=name)
        more = table.number("enriches", -limits.COUNT, limits.COUNT, effect.get("treasures", 0))
        return {"kind": "special", **_with_effect(now, "enhance", n=n, treasures=more)}
    if kind == "special":
        present = max(_effect(now, "levels").get("n", 0), 0)
        n = table.number("gives-levels", 0, limits.COUNT, present, name=name)
        return {"kind": kind, **(_with_effect(now, "levels", n=n) if n != present else {})}
    return {"kind": kind, "bonus": table.signed("bonus", now.get("bonus", 0), name=name)}


def _effect(card: Keys, do: str) -> Keys:
    """The first of that kind with a plain number, or nothing."""
    effects = card.get("effects", ())
    return next((effect for effect in effects if effect["do"] == do and isinstance(effect.get("n"), int)), {})


def _with_effect(card: Keys, do: str, **numbers: int) -> Keys:
    """The card's effects, with these numbers in that one. It goes if they are all 0."""
    effects, old = list(card.get("effects", ())), _effect(card, do)
    at = effects.index(old) if old else len(effects)
    effects[at : at + 1] = [old | {"do": do, **numbers}] if any(numbers.values()) else []
    return {"effects": effects}


def _harm(table: Dialogue, key: str, effects: Sequence[Keys]) -> list[Keys]:
    """Effects that no one answer describes are `other`, and stay if that is the answer."""
    n = effects[0].get("n", 1) if effects else 1
    n = abs(n) if isinstance(n, int) else 1
    present = [{"n": 1} | effect if effect["do"] == "hurt" else effect for effect in effects]
    was = next((harm for harm in _HARMS if _harming(harm, n) == present), "other")
    harm = table.option(key, _HARMS, was)
    if harm in ("health", "levels", "gold"):
        usual = n if harm == was else None if harm == "gold" else 1
        n = table.number("how-much", 1, limits.NUMBER, usual)
    return list(effects) if harm == was == "other" else _harming(harm, n)


def _harming(harm: str, n: int) -> list[Keys]:
    if harm in ("health", "levels", "gold"):
        return [{"do": "hurt", "n": n} if harm == "health" else {"do": harm, "n": -n}]
    return [{"do": "kill"}] if harm == "death" else [{"do": "lose", "what": "item"}] if harm == "item" else []


def _fresh_id(name: str, pack: Pack) -> str:
    stem = "-".join(re.findall(r"[^\W_]+", normalise(name).replace("'", "")))[: limits.ID_LENGTH - 10]
    ids = (f"{stem or 'card'}-{n}" if n > 1 else stem for n in count(1))
    return next(thing for thing in ids if is_id(thing) and thing not in pack.definition)
