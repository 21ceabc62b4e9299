"""The race for levels: who led, who came from behind, and how close it was."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from mqcore.model.events import Event, GameStarted, LevelChanged, TurnStarted
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.reducers.evolve import evolve

Levels = Mapping[Seat, int]


class Race(Value, frozen=True):
    """None is for a game that has no such figure."""

    lead_changes: int = 0
    from_last: bool | None = None
    """Whether a winner was in last place at half time."""
    runner_up_gap: int | None = None
    """By how many levels the best of the losers ended behind the winners."""


class Standings:
    """The levels as the game opened, after each turn with its monster turn, and last as they are now."""

    def __init__(self, so_far: Iterable[Levels] = ()) -> None:
        self.levels = [dict(levels) for levels in so_far]

    def see(self, new: Iterable[Event]) -> None:
        # The state after a group would not do: the next turn's triggers may have changed a level by then.
        for event in new:
            if type(event) is LevelChanged:
                self.levels[-1][event.seat] = event.level
            elif type(event) is TurnStarted and event.number > 1:
                self.levels.append(dict(self.levels[-1]))
            elif type(event) is GameStarted:
                opening = evolve(None, event)
                self.levels = [_levels(opening), _levels(opening)]


def _levels(state: State) -> dict[Seat, int]:
    return {player.seat: player.level for player in state.players}


def race(standings: Sequence[Levels], winners: Sequence[Seat]) -> Race:
    leaders = [seats[0] for levels in standings if len(seats := _at(max(levels.values()), levels)) == 1]
    changes = sum(was != now for was, now in pairwise(leaders))
    if not winners:
        return Race(changes)
    half_time, end = standings[(len(standings) - 1) // 2], standings[-1]
    last = _at(min(half_time.values()), half_time)
    from_last = len(last) < len(half_time) and any(seat in last for seat in winners)
    losers = [level for seat, level in end.items() if seat not in winners]
    return Race(changes, from_last, end[winners[0]] - max(losers) if losers else None)


def _at(level: int, levels: Levels) -> list[Seat]:
    return [seat for seat in levels if levels[seat] == level]
