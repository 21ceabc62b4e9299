"""Plain cards for a case to define, so that it needs no card of the pack but the one that it is about."""

import re
from collections.abc import Iterator
from itertools import count, product
from typing import Any, Final

from mqcore.model import limits
from mqcore.model.cards import WORDS, Ban, Definition, Trigger
from mqcore.model.effects import PickingCards
from mqcore.model.options import CardOptions
from mqcore.model.pack import Pack
from mqcore.model.value import Value
from mqcore.storage.packs.changes import card_of
from mqcore.storage.packs.doubts import Tags
from mqcore.storage.packs.shapes import parts_of
from mqcore.storage.packs.writing import Table

_COPIES: Final = {
    "treasure": 24,
    "ability": 10,
    "club": 7,
    "log": 4,
    "curse": 4,
    "monster": 4,
    "new-room": 3,
    "theft": 3,
}
"""While a case is sought. Each makes a position slower to set up, and its file has as many as it needs."""


def _card(kind: str, *effects: Table, **keys: object) -> tuple[str, Table]:
    return "abilities", {"kind": kind, **keys} | ({"effects": list(effects)} if effects else {})


def _item(slot: str, bonus: int, **keys: object) -> tuple[str, Table]:
    return "items", {"slot": slot, "bonus": bonus, **keys}


def _monster(level: int, **keys: object) -> tuple[str, Table]:
    return "monsters", {"level": level, "treasures": 0, **keys}


_HURT: Final = {"do": "hurt"}
_PROPS: Final[dict[str, tuple[str, Table]]] = {
    "treasure": ("items", {"value": 100}),
    "hat": _item("head", 1, value=300),
    "coat": _item("body", 2, value=200),
    "boots": _item("feet", 3, value=100),
    "club": _item("hand", 4, value=400),
    "log": _item("hand", 1, big=True),
    "ring": _item("accessory", 5, value=500),
    "charm": ("items", {"slot": "accessory"}),
    "mallet": _item("accessory", 50),
    "vest": ("items", {"slot": "accessory", "health": 20}),
    "arms": ("items", {"slot": "accessory", "extra-hands": 4}),
    "lamp": ("items", {"slot": "accessory", "search": 5}),
    "dice": ("items", {"slot": "accessory", "dice": 4}),
    "potion": ("items", {"effects": [{"do": "boost", "n": 50}]}),
    "fan": ("items", {"once": False, "effects": [{"do": "gold", "n": 100}]}),
    "tonic": ("items", {"effects": [{"do": "heal", "n": 30}]}),
    "ability": _card("special"),
    "race": _card("race"),
    "other-race": _card("race"),
    "class": _card("class", power=[{"do": "gold", "n": 100}]),
    "other-class": _card("class"),
    "curse": _card("curse", _HURT),
    "lasting-curse": _card("curse", bonus=-1),
    "drawn-curse": _card("curse", triggers=[{"on": "drawn", "effects": [_HURT]}]),
    "death": _card("curse", {"do": "kill"}),
    "theft": _card("curse", {"do": "lose"}),
    "level": _card("special", {"do": "levels", "n": 1}),
    "gamble": _card("special", {"do": "roll", "table": {"4-6": [_HURT]}}),
    "enhancer": _card("special", {"do": "enhance", "n": 5, "treasures": 1}),
    "monster": _monster(1),
    "brute": _monster(4, levels=2, treasures=2, bad=[_HURT]),
    "giant": _monster(40, bad=[{"do": "gold", "n": -100}]),
    "runner": _monster(1, speed="fast"),
    "crawler": _monster(1, speed="slow"),
    "hydra": _monster(1, dice=5),
    "idler": _monster(1, options={"monster.ignores": True}),
    "trap": ("monsters", {"triggers": [{"on": "drawn", "effects": [_HURT]}]}),
    "room": ("rooms", {}),
    "yard": ("rooms", {}),
    "cellar": ("rooms", {}),
    "attic": ("rooms", {}),
    "new-room": ("rooms", {}),
    "arena": ("rooms", {"monster-dice": 4}),
    "lane": ("rooms", {"arrows": {"red": "east"}}),
    "alley": ("rooms", {"arrows": {"red": "east"}}),
    "shop": ("rooms", {"buys-items": True}),
}
_OF_KIND: Final = {
    "card": "ring", "item": "ring", "accessory": "ring", "head": "hat", "body": "coat", "feet": "boots",
    "weapon": "club", "race": "race", "class": "class", "curse": "lasting-curse",
}  # fmt: skip
_COUNTED: Final = {
    "items": "ring", "worth": "ring", "bonus": "ring", "weapons": "club", "headgear": "hat", "armour": "coat",
    "footwear": "boots", "curses": "lasting-curse", "race": "race", "races": "race", "class": "class",
    "classes": "class",
}  # fmt: skip


class Props:
    """Those that any case may use, and those that are made for one card, which are `wanted`."""

    def __init__(self, pack: Pack, subject: str, value: Any) -> None:
        starts = (f"test{number if number > 1 else ''}-" for number in count(1))
        self._start = next(
            start for start in starts if not any(name.startswith(start) for name in pack.definition)
        )
        self._props, self._wanted = dict(_PROPS), list[str]()
        text = " ".join(map(str, _rule_words(value) if card_of(subject) else (subject, value)))
        self.words = frozenset(re.findall(r"[a-z_-]+", text))
        self.numbers = numbers_near(text)
        self.tags: list[str] = []
        """Those that the card asks about."""
        if card_of(subject):
            self._for_tags(pack, value)
            self._for_sums(text)
            for part in _nested(value):
                if isinstance(part, PickingCards | Ban) or (
                    isinstance(part, Trigger) and part.on == "discard"
                ):
                    self._for_pick(part)
        self.wanted = [self[name] for name in dict.fromkeys(self._wanted)]

    def __getitem__(self, name: str) -> str:
        return self._start + name

    def tables(self) -> dict[str, Table]:
        """By section and ID."""
        tables: dict[str, Table] = {}
        for name, (section, table) in self._props.items():
            copies = _COPIES.get(name, 6 if name in self._wanted else 3)
            tables.setdefault(section, {})[self[name]] = table | {"copies": copies}
        return tables

    def _want(self, name: str, like: str, **keys: object) -> None:
        name = name if len(self[name]) <= limits.ID_LENGTH else f"{like}-{len(self._props)}"
        section, table = _PROPS[like]
        self._props[name] = section, table | {key: value for key, value in keys.items() if value != []}
        self._wanted.append(name)

    def _for_tags(self, pack: Pack, card: Definition) -> None:
        """What carries each tag that it asks about, and what asks about each that it carries."""
        tags = Tags(pack, {}, [(card, "")])
        self.tags = [tag for tag in tags.asked if tag not in pack.definition and tag != "big"]
        self._wanted += ["log"] * ("big" in tags.asked)
        for tag, like in product(self.tags, ("ring", "monster", "giant", "room")):
            self._want(f"{tag}-{like}", like, tags=[tag])
        for tag in sorted(tags.labels):
            asks = " or ".join(
                f"{path} has {tag}" for path in ("self.tags", "here.tags", "fight.monster-tags")
            )
            self._want(f"{tag}-charm", "charm", conditional=[{"if": asks, "bonus": 1}])
            if card.id in pack.playable and tag in card.tags:
                self._want(f"{tag}-theft", "theft", effects=[{"do": "lose", "from": "any", "with": tag}])

    def _for_sums(self, text: str) -> None:
        self._wanted += [prop for word, prop in _COUNTED.items() if f".{word}" in text]
        self._wanted += ["dice", "hydra", "arena"] * ("dice -" in text)
        if re.search(r"(foe|target)\.level|margin|total|strength", text):
            for level in (number for number in self.numbers if 0 < number <= limits.NUMBER):
                self._want(f"level-{level}", "monster", level=level)
        if "lifts" in self.words:
            self._want("relic", "ring", only=self["class"])
            self._want("burden", "ring", bonus=-1)
            self._want("weak-race", "race", bonus=-1)
            self._wanted += ["log", "hat", "club"]

    def _for_pick(self, pick: Any) -> None:
        """Cards that it would pick, and cards that it would only just not."""
        if not (like := _OF_KIND.get(pick.what)):
            return
        likes = ["ring", "hat", "lasting-curse"] if like == "ring" else [like]
        self._wanted += likes
        needed, barred = (
            [tag] * (tag in self.tags)
            for tag in (getattr(pick, "with_", None), getattr(pick, "without", None))
        )
        for tags, kind in product(filter(None, (needed, needed + barred)), likes):
            self._want("-".join([*tags, kind]), kind, tags=tags)
        for limit in (getattr(pick, field, None) for field in ("min_value", "max_value", "total")):
            if isinstance(limit, int) and 0 < limit < limits.NUMBER and _PROPS[like][0] == "items":
                for value in (limit - 1, limit, limit + 1):
                    self._want(f"{like}-{value}", like, value=value, tags=needed)


def numbers_near(text: str) -> list[int]:
    """Those in the text, and their neighbours."""
    stated = map(int, re.findall(r"\b\d{1,6}\b", text))
    return sorted({near for number in stated for near in (number - 1, number, number + 1)})


def _nested(value: Value) -> Iterator[Value]:
    yield value
    for _, part, _ in parts_of(value, ""):
        if isinstance(part, Value):
            yield from _nested(part)


def _rule_words(card: Definition) -> Iterator[object]:
    """Its keys and values, less what is only printed on it."""
    for value in _nested(card):
        yield value.__struct_config__.tag
        yield from value.changes() if isinstance(value, CardOptions) else ()
        for field, part, _ in parts_of(value, ""):
            if field not in ("id", *WORDS) and not isinstance(part, Value):
                yield from (field, part)
