"""Asks for the few numbers that matter on a card which the pack lacks. The rest is for the table to `set`."""

import re
from itertools import count
from typing import Any, Final, get_args

import msgspec

from mqcore.game.real.questions import Dialogue, Question, ask, ask_number, ask_option, option_meant
from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.model.words import COLOURS, DIRECTIONS, NONE, Slot, is_id
from mqcore.notation.names import find_ids
from mqcore.notation.words import normalise
from mqcore.storage.packs.merge import merge
from mqcore.text.names import title

Keys = dict[str, Any]

EQUIPMENT: Final[tuple[str, ...]] = get_args(Slot)
TREASURES: Final = (*EQUIPMENT, "one-shot")
ABILITIES: Final = ("race", "class", "curse", "enhancer", "special")
_HARMS: Final = ("health", "levels", "gold", "item", "death", "other")


def learn(
    name: str, kinds: tuple[str, ...], pack: Pack, known_as: str | None = None
) -> Dialogue[tuple[str, Pack]]:
    """The ID, and the pack with it. `kinds` is what it may be: `room`, `monster` or kinds of cards."""
    kind = kinds[0] if len(kinds) == 1 else (yield from ask_option("kind", kinds, name=name))
    if kind == "monster":
        section, keys = "monsters", (yield from _monster(name))
    elif kind == "room":
        section, keys = "rooms", (yield from _room(name))
    elif kind in TREASURES:
        section, keys = "items", (yield from _treasure(name, kind))
    else:
        section, keys = "abilities", (yield from _ability(name, kind))
    thing = known_as or _fresh_id(name, pack)
    own = msgspec.to_builtins(pack.definition[known_as].name) if known_as else name
    return thing, merge(pack, {section: {thing: {"name": own or name, **keys}}})


def second_copy(thing: str, pack: Pack) -> Dialogue[tuple[str, Pack]]:
    """An ID can be on the map only once, and a box may hold two of a room or monster."""
    question = Question("second", {"thing": thing}, options=("no", "yes"), is_closed=True, default="no")
    if option_meant((yield from ask(question)), question.options) == "no":
        raise BadInput("real.name-again")
    new = _fresh_id(thing, pack)
    name = f"{title(pack.definition[thing], 'en')} {new.rpartition('-')[2]}"
    return new, merge(pack, {f"{pack.deck_of[thing]}s": {new: {"like": thing, "name": name}}})


def _monster(name: str) -> Dialogue[Keys]:
    return {
        "level": (yield from ask_number("level", 1, limits.NUMBER, name=name)),
        "levels": (yield from ask_number("levels", 0, limits.COUNT, 1)),
        "treasures": (yield from ask_number("treasures", 0, limits.COUNT, 1)),
        "speed": (yield from ask_option("speed", ("normal", "fast", "slow"), "normal")),
        "bad": (yield from _harm("bad-stuff")),
    }


def _room(name: str) -> Dialogue[Keys]:
    answer = yield from ask(Question("arrows", details={"name": name}, default=NONE))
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
    return {"arrows": arrows, "bonus": (yield from _signed("room-bonus", 0))}


def _treasure(name: str, kind: str) -> Dialogue[Keys]:
    keys: Keys = {}
    bonus = yield from _signed("bonus", 0, name=name)
    if kind in EQUIPMENT:
        keys |= {"slot": kind, "bonus": bonus}
    elif bonus:
        keys["effects"] = [{"do": "boost", "n": bonus}]
    if kind in ("hand", "two-hands"):
        keys["big"] = (yield from ask_option("big", ("no", "yes"), "no")) == "yes"
    return keys | {"value": (yield from ask_number("value", 0, limits.NUMBER, 0))}


def _ability(name: str, kind: str) -> Dialogue[Keys]:
    if kind == "curse":
        return {"kind": kind, "effects": (yield from _harm("curse"))}
    if kind == "enhancer":
        n = yield from _signed("enhances", None, name=name)
        treasures = yield from ask_number("enriches", -limits.COUNT, limits.COUNT, 0)
        return {"kind": "special", "effects": [{"do": "enhance", "n": n, "treasures": treasures}]}
    if kind == "special":
        levels = yield from ask_number("gives-levels", 0, limits.COUNT, 0, name=name)
        return {"kind": kind, "effects": [{"do": "levels", "n": levels}] if levels else []}
    return {"kind": kind, "bonus": (yield from _signed("bonus", 0, name=name))}


def _harm(key: str) -> Dialogue[list[Keys]]:
    harm = yield from ask_option(key, _HARMS, "other")
    if harm in ("health", "levels", "gold"):
        n = yield from ask_number("how-much", 1, limits.NUMBER, None if harm == "gold" else 1)
        return [{"do": "hurt", "n": n} if harm == "health" else {"do": harm, "n": -n}]
    return [{"do": "kill"}] if harm == "death" else [{"do": "lose", "what": "item"}] if harm == "item" else []


def _signed(key: str, default: int | None, **details: object) -> Dialogue[int]:
    return ask_number(key, -limits.NUMBER, limits.NUMBER, default, **details)


def _fresh_id(name: str, pack: Pack) -> str:
    stem = "-".join(re.findall(r"[^\W_]+", normalise(name).replace("'", "")))[: limits.ID_LENGTH - 10]
    ids = (f"{stem or 'card'}-{n}" if n > 1 else stem for n in count(1))
    return next(each for each in ids if is_id(each) and each not in pack.definition)
