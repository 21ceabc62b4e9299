"""Passes over the moments at which some paths cannot have changed, which is quicker than reading them."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Final

from mqcore.model.events import Event
from mqcore.model.state import State
from mqcore.model.words import DIRECTIONS
from mqcore.rules.paths import FIELDS, Path
from mqcore.views.watch import SumWatch

Moments = Iterable[tuple[Event, State]]

_OF_A_PLAYER: Final = {
    **{name: name for name in ("level", "health", "gold", "at", "hand", "table", "spares", "belt", "seat")},
    **dict.fromkeys(("race", "class"), "table"),
    "cards": "hand",
    "own-tags": "tags",
}
"""A seat's paths that read one field of the player, and nothing else but the pack."""
_OF_A_STATE: Final = {
    **{("fight", name): "fight" for name, field in FIELDS["fight"].items() if field.read},
    **{("room", name): "dungeon" for name in ("marker", "floor", *DIRECTIONS)},
    **dict.fromkeys((("monster", "at"), ("monster", "base"), ("game", "monsters")), "monsters"),
    **dict.fromkeys((("game", "turn"), ("game", "active")), "turn"),
    **dict.fromkeys((("game", "over"), ("game", "winners")), "winners"),
    **dict.fromkeys((("game", "lowest-level"), ("game", "highest-level")), "players"),
    ("game", "seq"): "seq",
}
_IN_PLAY: Final = ("players", "fight", "turn", "monsters", "dungeon", "choice", "winners", "die", "options")
"""All that any other path can read, since a sum may hang on any card's condition."""
_STRENGTHS: Final = ("strength", "bonus")
"""`SumWatch` knows more closely when these can change."""


class Sieve:
    def __init__(self, paths: Iterable[Path]) -> None:
        fields, parts = set[str](), {"pack"}
        self._sums: SumWatch | None = None
        for path in paths:
            if path.owner == "seat" and path.name in _OF_A_PLAYER:
                fields.add(_OF_A_PLAYER[path.name])
            elif path.name in _STRENGTHS:
                self._sums = SumWatch()
            else:
                parts.update([part] if (part := _OF_A_STATE.get((path.owner, path.name))) else _IN_PLAY)
        self._fields_of = attrgetter(*fields) if fields and "players" not in parts else None
        self._parts_of = attrgetter("seats", *parts)
        self._seen: tuple[object, object] = None, None

    def may_change(self, moments: Moments) -> Iterator[tuple[Event, State]]:
        """The very first, and each that may differ from the one before. A call goes on from the last."""
        parts_of, fields_of, sums = self._parts_of, self._fields_of, self._sums
        (old_parts, old_fields), players = self._seen, None
        fields = old_fields
        for event, state in moments:
            if fields_of and state.players is not players:
                fields = [*map(fields_of, players := state.players)]
            is_stale = sums and sums.stale(state)
            if (parts := parts_of(state)) != old_parts or fields != old_fields or is_stale:
                self._seen = old_parts, old_fields = parts, fields
                yield event, state
