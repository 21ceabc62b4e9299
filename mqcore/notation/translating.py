"""Puts paths and conditions from any language into the words that their parsers read."""

import re
from functools import cache
from typing import Final

from mqcore.languages import LANGS, alternatives
from mqcore.model.state import State
from mqcore.notation.names import ids_by_name, seats_of
from mqcore.notation.words import foreign_spellings, normalise
from mqcore.rules.paths import FIELDS

_OPERATORS: Final = {
    "equal": "==",
    "unequal": "!=",
    "less": "<",
    "at-most": "<=",
    "more": ">",
    "at-least": ">=",
    "has": "has",
    "lacks": "lacks",
    "and": "and",
    "or": "or",
}
_EVENT_FIELDS: Final = ("type", "seq", "rule", "verb", "seat", "card", "monster", "room", "target")
_JOINTS: Final = ("and", "or")
_ENGLISH: Final = r"[=!<>]+|(?<!\S)(?:has|lacks|and|or)(?!\S)"


def dotted(text: str) -> str:
    """`紅方的等級` as `紅方.level`. Anything else comes back as it is."""
    spelt = next((each for each in _fields() if text.endswith(each)), None) if not text.isascii() else None
    if spelt is None:
        return text
    field, subject = _fields()[spelt], text.removesuffix(spelt).rstrip()
    if not subject:
        # What only the fight or the game has needs no subject.
        owners = [owner for owner, fields in FIELDS.items() if field in fields]
        return f"{owners[0]}.{field}" if owners in (["fight"], ["game"]) else text
    ending = next((each for each in (".", *foreign_spellings(["of"])) if subject.endswith(each)), "")
    return f"{subject.removesuffix(ending)}.{field}"


def in_plain_words(condition: str, state: State) -> str:
    """With its operators in English, and an ID for each name that holds one."""
    ids = ids_by_name({**seats_of(state), **state.pack.definition})
    operators = {each: sign for word, sign in _OPERATORS.items() for each in foreign_spellings([word])}
    unbroken = {*ids, *_fields(), *foreign_spellings(["any", "every"])}
    whole = [each for each in (*unbroken, *operators) if each in condition]
    # The longest comes first, so that a word inside a name or a field is not taken for an operator.
    pattern = "|".join([*map(re.escape, sorted(whole, key=len, reverse=True)), _ENGLISH])
    parts = re.split(f"({pattern})", condition)
    signs = {
        place: operators.get(part, part)
        for place, part in enumerate(parts)
        if place % 2 and part not in unbroken
    }
    last_comparison = max((place for place, sign in signs.items() if sign not in _JOINTS), default=0)
    done: list[str] = []
    side, is_value = "", False
    for place, part in enumerate(parts):
        # Comparisons and joints take turns. One that is out of turn is part of a path or a value.
        sign = signs.get(place) if place <= last_comparison else None
        if sign and side.strip() and is_value == (sign in _JOINTS):
            done += [side.strip() if is_value else dotted(side.strip()), sign]
            side, is_value = "", not is_value
        else:
            side += ids[part] if part in ids and re.search(_ENGLISH, part) else part
    return " ".join([*done, side.strip()])


def with_event_fields(condition: str) -> str:
    """`事件的座位` as `event.seat`. Alone, `事件` is the event's number."""
    if condition.isascii():
        return condition
    fields = {
        spelt: field
        for field in _EVENT_FIELDS
        for lang in LANGS[1:]
        for spelt in alternatives(lang, f"typed.event-{field}")
    }
    event, of = ("|".join(foreign_spellings([word])) for word in ("event", "of"))
    pattern = rf"(?:{event})\s*(?:\.|{of})\s*({'|'.join(sorted(fields, key=len, reverse=True))})?"
    return re.sub(pattern, lambda found: f"event.{fields.get(found[1], '')}", condition)


@cache
def _fields() -> dict[str, str]:
    """Each field by what it is called outside English, the longest first."""
    names = {name for fields in FIELDS.values() for name in fields}
    found = {spelt: name for name in sorted(names) for spelt in _spelt(name)}
    return dict(sorted(found.items(), key=lambda pair: -len(pair[0])))


def _spelt(field: str) -> list[str]:
    printed = (each for lang in LANGS[1:] for each in alternatives(lang, f"judge.field-{field}"))
    return [normalise(each) for each in (*printed, *foreign_spellings([field]))]
