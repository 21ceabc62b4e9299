"""How alike two events are, when they belong to different logs of one game.

Fields are known by their names in the log, so that a new type of event needs nothing here. Whatever is not
listed counts as outcome.
"""

from typing import Final

import msgspec

from mqcore.model import events as ev

_NUMBERING: Final = frozenset(("seq", "size", "since"))
"""`since` is the event from which a waiting `else` looks for a change."""
_WORKING: Final = _NUMBERING | {"rule", "steps", "terms", "total", "needs", "at_most", "worth"}
_MORE_WORKING: Final[dict[type[ev.Event], set[str]]] = {
    ev.RoundResolved: {"munchkins", "monsters", "munchkin_total", "monster_total"},
    ev.RoomSearched: {"row"},
    ev.DiceRolled: {"munchkins", "monsters"},
    ev.Boosted: {"n"},
    ev.MonsterEnhanced: {"n"},
}
_RUNNING_TOTALS: Final = frozenset(("level", "health", "gold"))
_SEQUENCES: Final = (list, tuple)
_NESTED: Final = frozenset((dict, *_SEQUENCES))


def facts(event: ev.Event) -> object:
    """All but the event's numbers in its log, and whether its chance came from brackets."""
    return _without(msgspec.to_builtins(event), _NUMBERING)


def news(event: ev.Event) -> object:
    """Its facts, less the total that follows from `by`. That stays different once it has differed."""
    return _without(msgspec.to_builtins(event), _NUMBERING | _running_total(event))


def outcome(event: ev.Event) -> object:
    """Its news, less the sums that led to it. None if it only explains, or prepares, what follows."""
    if isinstance(
        event, ev.ConditionChecked | ev.TriggerFired | ev.DieRolled | ev.DieKept | ev.DeckReshuffled
    ):
        return None
    working = _WORKING | _running_total(event) | _MORE_WORKING.get(type(event), set())
    return _without(msgspec.to_builtins(event), working)


def _running_total(event: ev.Event) -> frozenset[str]:
    return _RUNNING_TOTALS if hasattr(event, "by") else frozenset()


def _without(value: object, fields: frozenset[str]) -> object:
    if isinstance(value, dict):
        kept = []
        for name, part in value.items():
            if name not in fields and not name.startswith("given"):
                kept.append((name, _without(part, fields) if type(part) in _NESTED else part))
        return tuple(kept)
    return tuple([_without(part, fields) for part in value]) if isinstance(value, _SEQUENCES) else value
