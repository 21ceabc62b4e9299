"""A pack as subjects, such as `items.sword` or `options.flee.roll`, and how two versions of one differ."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from mqcore.model.cards import WORDS
from mqcore.model.options import RULESETS, Options
from mqcore.model.pack import SECTIONS, Find, LinkWeights, Pack
from mqcore.model.rule import Rule
from mqcore.model.value import Value
from mqcore.notation.options import apply_settings
from mqcore.rules.conditions import format_value
from mqcore.storage.packs.merge import KINDS
from mqcore.storage.packs.origins import keyed
from mqcore.storage.packs.shapes import below

Subjects = dict[str, Any]

OPTIONS: Final = "options"
TYPES: Final[Mapping[str, Any]] = {**KINDS, OPTIONS: str, "search": tuple[Find, ...], "links": LinkWeights}
"""Of a subject, by its section. An option's value is as it is typed."""


class PackChange(Value, frozen=True):
    subject: str
    key: str
    """Within the subject, as `bad[0].n`. Empty where the whole of it changes, comes or goes."""
    old: object
    """As a pack would have it, or None if it has none."""
    new: object
    wiped: bool = False
    """It is gone because a table without `like` has replaced the whole card."""

    @property
    def is_wording(self) -> bool:
        """Then no rule reads it."""
        return self.key.rpartition(".")[2] in WORDS


def subjects(pack: Pack) -> Subjects:
    """All that the rules read of it."""
    settings = (setting.partition("=") for setting in pack.settings)
    return {
        **{key: card for card, key in keyed(pack)},
        **{f"{OPTIONS}.{name}": value for name, _, value in settings},
        "search": pack.search_table,
        "links": pack.links,
    }


def card_of(subject: str) -> str | None:
    """The ID, if the subject is a card, a room or a house rule."""
    section, _, name = subject.partition(".")
    return name if section in SECTIONS else None


def with_subject(pack: Pack, subject: str, value: Any) -> Pack:
    """A value of None takes a card or an option out."""
    section, _, name = subject.partition(".")
    if section == OPTIONS:
        others = [setting for setting in pack.settings if setting.partition("=")[0] != name]
        return replace(pack, settings=tuple(sorted(others + [f"{name}={value}"] * (value is not None))))
    if section in SECTIONS:
        cards = [card for card in getattr(pack, section) if card.id != name] + [value] * (value is not None)
        value = tuple(sorted(cards, key=lambda card: card.id))
    return replace(pack, **{section: value})


def option_value(subject: str, typed: str | None) -> object:
    """Where a pack does not set it, it is the default ruleset's."""
    name = subject.partition(".")[2]
    return apply_settings(Options(), [f"{name}={typed}"] * (typed is not None)).by_rule()[name]


def changes_of(subject: str, old: Any, new: Any) -> list[PackChange]:
    if subject.startswith(f"{OPTIONS}.") and old != new:
        was, now = option_value(subject, old), option_value(subject, new)
        if was != now:
            return [PackChange(subject, "", was, now)]
        # To set the default's own value matters only where a game would otherwise start with another.
        name = subject.partition(".")[2]
        matters = name == Rule.CARDS_ANSWER or any(each.by_rule()[name] != now for each in RULESETS.values())
        return [PackChange(subject, "", old and was, new and now)] * matters
    if subject == "search":
        old, new = ({format_value(total): row for total, row in enumerate(rows, 1)} for rows in (old, new))
    return [
        PackChange(subject, key, as_data(was), as_data(now)) for key, was, now in _differences("", old, new)
    ]


def _differences(key: str, old: Any, new: Any) -> Iterator[tuple[str, object, object]]:
    if old == new:
        return
    pairs: list[tuple[str, object, object]]
    if isinstance(old, Value) and type(old) is type(new):
        fields = zip(old.__struct_fields__, old.__struct_encode_fields__, strict=True)
        pairs = [(below(key, name), getattr(old, field), getattr(new, field)) for field, name in fields]
    elif isinstance(old, dict) and isinstance(new, dict) and not _is_text(old) and not _is_text(new):
        pairs = [(below(key, row), old.get(row), new.get(row)) for row in {**old, **new}]
    elif isinstance(old, tuple) and isinstance(new, tuple) and isinstance((old or new)[0], Value):
        pairs = [*_entries(key, old, new)]
    else:
        yield key, old, new
        return
    for pair in pairs:
        yield from _differences(*pair)


def _is_text(table: Mapping[str, object]) -> bool:
    return any(isinstance(value, str) for value in table.values())


def _entries(key: str, old: tuple[Any, ...], new: tuple[Any, ...]) -> Iterator[tuple[str, object, object]]:
    """Paired so that one more entry is one change. Each has its new place, or else its old one."""
    if hasattr((old or new)[0], "id"):
        was, now = ({entry.id: entry for entry in entries} for entries in (old, new))
        yield from ((below(key, name), was.get(name), now.get(name)) for name in {**was, **now})
        return
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for offset, (one, other) in enumerate(zip_longest(old[start:end], new[new_start:new_end])):
            yield f"{key}[{(start if other is None else new_start) + offset}]", one, other


def as_data(value: object) -> object:
    data = msgspec.json.decode(msgspec.json.encode(value))
    if isinstance(value, Value):
        data.pop("id", None)
    return data
