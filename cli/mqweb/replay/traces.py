"""What lingers on the page although no state holds it: paths just taken, the monster die, the last round."""

from collections.abc import Iterator

from mqcore.languages import Lang
from mqcore.model import events as ev
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.words import Direction
from mqweb.replay.frames import round_frame
from mqweb.replay.pool import Change

_Leg = tuple[str, str, Direction | None]
"""From a room to a room, and the side by which it left the map if it wrapped round."""


class Traces:
    """A monster's path stays until the next monster turn, and a munchkin's until the next player's turn."""

    def __init__(self, lang: Lang) -> None:
        self._lang = lang
        self._paths: dict[str, tuple[_Leg, ...]] = {}

    def changes(self, before: State, event: ev.Event, state: State) -> Iterator[Change]:
        match event:
            case ev.Undone():
                yield from (("round", "", None), ("die", "", None))
                yield from [self._path(who, ()) for who in list(self._paths)]
            case ev.Head() | ev.FightStarted():
                yield "round", "", None
            case ev.RoundResolved():
                yield "round", "", round_frame(event, before, state, self._lang)
            case ev.TurnStarted():
                yield "round", "", None
                for seat in state.seats:
                    yield self._path(seat, ())
            case ev.MunchkinMoved(seat=seat) if before.player(seat).at != event.room:
                leg = (before.player(seat).at, event.room, None)
                yield self._path(seat, (*self._paths.get(seat, ()), leg))
            case ev.MunchkinReturned():
                yield self._path(event.seat, ())
            case ev.MonsterDieRolled():
                roaming = event.rule == Rule.ROAM_FOLLOW
                yield "die", "", {"colour": event.colour, "roaming": roaming}
                yield from (self._path(monster.id, ()) for monster in state.monsters if roaming)
            case ev.MonsterRoamed():
                yield self._path(event.monster, _legs(event))
            case ev.MonsterMoved() if monster := before.monster(event.monster):
                yield self._path(event.monster, ((monster.at, event.room, None),))
            case ev.MonsterKilled() | ev.MonsterDiscarded() | ev.MonsterPlaced():
                yield self._path(event.monster, ())

    def _path(self, who: str, legs: tuple[_Leg, ...]) -> Change:
        self._paths[who] = legs
        return "path", who, legs or None


def _legs(event: ev.MonsterRoamed) -> tuple[_Leg, ...]:
    rooms = (event.origin, *(hop.room for hop in event.hops))
    return tuple(
        (origin, hop.room, hop.direction if hop.rule == Rule.ROAM_WRAP else None)
        for origin, hop in zip(rooms, event.hops, strict=False)
    )
