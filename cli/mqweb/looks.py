"""How a room or a monster looks: always the same for an ID, so that any pack's can be told apart."""

import re
from typing import Final

from mqcore.model.words import ENTRANCE

_NAME_EMS: Final = 6.2
"""How much of a name fits across a room."""


def room_look(room: str) -> dict[str, str]:
    """The class of its ground, and the drawing of its floor."""
    if room == ENTRANCE:
        return {"ground": "ground-entrance", "floor": "floor-entrance"}
    return _drawn(room, ground=6, floor=5)


def monster_look(monster: str) -> dict[str, str]:
    """The class of its hide, and the drawings of its body and face."""
    return _drawn(monster, hide=7, body=6, face=3)


def name_lines(name: str) -> list[str]:
    """A room's name on at most two lines, since SVG does not wrap text."""
    lines = [""]
    for piece in re.findall(r"[^\s\u2e80-\uffff]{1,14}\s*|.", name):
        ems = sum(1 if letter > "\u2e7f" else 0.54 for letter in (lines[-1] + piece).strip())
        if lines[-1] and ems > _NAME_EMS:
            lines.append("")
        lines[-1] += piece
    return [lines[0], f"{lines[1].strip()}…"] if len(lines) > 2 else lines


def _drawn(thing: str, **traits: int) -> dict[str, str]:
    return {trait: f"{trait}-{(_hash(trait + thing) >> 8) % n}" for trait, n in traits.items()}


def _hash(text: str) -> int:
    """FNV-1a."""
    value = 2166136261
    for letter in text:
        value = (value ^ ord(letter)) * 16777619 % 2**32
    return value
