"""Plain cards for a case to define, so that it needs no card of the pack but the one that it is about."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Any, Final

import msgspec

from mqcore.model.cards import Ban, Trigger
from mqcore.model.effects import PickingCards
from mqcore.model.options import CardOptions
from mqcore.model.pack import Pack
from mqcore.model.value import Value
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
    "mallet": _item("accessory", 50),
    "vest": ("items", {"slot": "accessory", "health": 20}),
    "arms": ("items", {"slot": "accessory", "extra-hands": 4}),
    "lamp": ("items", {"slot": "accessory", "search": 5}),
    "dice": ("items", {"slot": "accessory", "dice": 4}),
    "potion": ("items", {"effects": [{"do": "boost", "n": 50}]}),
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
    "brute": _monster(4, treasures=2, bad=[_HURT]),
    "giant": _monster(40, bad=[{"do": "gold", "n": -100}]),
    "hydra": _monster(1, dice=5),
    "idler": _monster(1, options={"monster.ignores": True}),
    "trap": ("monsters", {"triggers": [{"on": "drawn", "effects": [_HURT]}]}),
    "room": ("rooms", {}),
    "yard": ("rooms", {}),
    "attic": ("rooms", {}),
    "new-room": ("rooms", {}),
    "arena": ("rooms", {"monster-dice": 4}),
    "lane": ("rooms", {"arrows": {"red": "east"}}),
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

    def __init__(self, pack: Pack, card: Any) -> None:
        starts = (f"test{number if number > 1 else ''}-" for number in count(1))
        self._start = next(
            start for start in starts if not any(name.startswith(start) for name in pack.definition)
        )
        self._props = dict(_PROPS)
        self._wanted: list[str] = []
        text = msgspec.json.encode([*_rule_words(card)]).decode()
        self.numbers = sorted(
            {near for n in re.findall(r"\b\d{1,6}\b", text) for near in range(int(n) - 1, int(n) + 2)}
        )
        """Those of the card, and their neighbours."""
        self.words = frozenset(re.findall(r"[a-z_-]+", text))
        self.tags: list[str] = []
        """Those that the card asks about."""
        if hasattr(card, "tags"):
            self._for_tags(pack, card)
            self._for_picks(card)
        self._wanted += [prop for word, prop in _COUNTED.items() if f".{word}" in text]
        self._wanted += ["dice", "hydra", "arena"] * bool(re.search(r'dice",-', text))
        if "lifts" in self.words:
            self._want("relic", _PROPS["ring"], only=self["class"])
            self._want("burden", _PROPS["ring"], bonus=-1)
            self._want("weak-race", _PROPS["race"], bonus=-1)
            self._wanted += ["log", "hat", "club"]
        for level in self.numbers if re.search(r"(foe|target)\.level|margin|total|strength", text) else ():
            if level > 0:
                self._want(f"level-{level}", _monster(level))
        self.wanted = [self[name] for name in dict.fromkeys(self._wanted)]

    def __getitem__(self, name: str) -> str:
        return self._start + name

    def tables(self) -> dict[str, Table]:
        """By section and ID."""
        tables: dict[str, Table] = {}
        for name, (section, table) in self._props.items():
            tables.setdefault(section, {})[self[name]] = table | {
                "copies": _COPIES.get(name, 6 if name in self._wanted else 3)
            }
        return tables

    def _want(self, name: str, prop: tuple[str, Table], **keys: object) -> None:
        # An ID has only so many letters.
        name = name if len(name) < 50 else f"prop-{len(self._props)}"
        self._props[name] = prop[0], prop[1] | keys
        self._wanted.append(name)

    def _for_tags(self, pack: Pack, card: Any) -> None:
        tags = Tags(pack, {}, [(card, "")])
        self.tags = [tag for tag in tags.asked if tag not in pack.definition and tag != "big"]
        self._wanted += ["log"] * ("big" in tags.asked)
        for tag in self.tags:
            for name in ("ring", "monster", "giant", "room"):
                self._want(f"{tag}-{name}", _PROPS[name], tags=[tag])
        for tag in sorted(tags.labels):
            asks = " or ".join(
                f"{path} has {tag}" for path in ("self.tags", "here.tags", "fight.monster-tags")
            )
            self._want(
                f"{tag}-charm", ("items", {"slot": "accessory"}), conditional=[{"if": asks, "bonus": 1}]
            )
            self._props[f"{tag}-theft"] = _card("curse", {"do": "lose", "from": "any", "with": tag})
            self._wanted += [f"{tag}-theft"] * (card.id in pack.playable and tag in card.tags)

    def _for_picks(self, card: Value) -> None:
        for pick in (part for part in _nested(card) if isinstance(part, PickingCards | Ban | Trigger)):
            if (
                not (kind := _OF_KIND.get(getattr(pick, "what", "")))
                or getattr(pick, "on", "") not in _PICKING
            ):
                continue
            self._wanted += [kind] + ["hat", "lasting-curse"] * (kind == "ring")
            needed, barred = (getattr(pick, field, None) for field in ("with_", "without"))
            tags = [tag for tag in (needed, barred) if tag in self.tags]
            for some in filter(None, (tags[:1], tags)):
                self._want("-".join([*some, kind]), _PROPS[kind], tags=some)
            if needed in tags and kind == "ring":
                self._want(f"{needed}-lasting-curse", _PROPS["lasting-curse"], tags=[needed])
            limits = (getattr(pick, field, None) for field in ("min_value", "max_value", "total"))
            for limit in (
                limit for limit in limits if isinstance(limit, int) and limit and _PROPS[kind][0] == "items"
            ):
                for value in range(limit - 1, limit + 2):
                    self._want(
                        f"{kind}-{value}",
                        _PROPS[kind],
                        value=value,
                        **{"tags": [needed]} if needed in tags else {},
                    )


_PICKING: Final = ("", "discard", "bonus", "play", "target")


def _nested(value: Value) -> Iterator[Value]:
    yield value
    for _, part, _ in parts_of(value, ""):
        if isinstance(part, Value):
            yield from _nested(part)


def _rule_words(card: Any) -> Iterator[object]:
    """Its keys and values, less what is only printed on it."""
    if not isinstance(card, Value):
        yield card
        return
    for value in _nested(card):
        yield value.__struct_config__.tag
        yield from value.changes() if isinstance(value, CardOptions) else ()
        for field, part, _ in parts_of(value, ""):
            if field not in ("id", "name", "text", "flavour") and not isinstance(part, Value):
                yield from (field, part)
