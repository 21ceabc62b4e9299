"""Finds a stretch of a game that begins at a position which a scenario can state."""

from collections.abc import Iterable, Iterator

from mqcore.model.errors import BadInput
from mqcore.model.events import Acted, Event, FightStarted, OptionsChanged, Overruled
from mqcore.model.state import Fight, State
from mqcore.model.value import Value
from mqcore.model.words import BOSS
from mqcore.reducers.evolve import evolve, fold
from mqcore.rules import boss
from mqcore.rules.engine.dice import can_draw
from mqcore.scenario.enhancers import can_be_listed
from mqcore.storage.log.reader import Log

Events = tuple[Event, ...]


class Stretch(Value, frozen=True):
    """A position, and the groups of the actions and `set`s that follow it."""

    start: State
    groups: tuple[Events, ...]

    @property
    def end(self) -> State:
        return fold((event for group in self.groups for event in group), self.start)

    def moments(self) -> Iterator[tuple[int, Event, State]]:
        """Each event with its group's index and the state after it."""
        state = self.start
        for index, group in enumerate(self.groups):
            for event in group:
                state = evolve(state, event)
                yield index, event, state

    def from_last_position(self) -> "Stretch":
        """The stretch from the latest position that comes before its last group."""
        latest, state = self, self.start
        for index, group in enumerate(self.groups[:-1], 1):
            state = fold(group, state)
            if can_be_stated(state):
                latest = Stretch(state, self.groups[index:])
        return latest


def can_be_stated(state: State) -> bool:
    """No choice is open, and a fight is on only if it is just as it would start."""
    if state.over or state.choice or state.turn.ended:
        return False
    if not all(can_be_listed(monster, state.pack) for monster in state.monsters):
        return False
    if state.fight is None:
        return True
    active, the_boss = state.player(state.turn.active), boss.the_boss(state)
    monsters = tuple(monster.id for monster in state.monsters_in(active.at))
    fresh = state.fight == Fight(active.at, active.seat, (active.seat,), monsters)
    if the_boss and the_boss.id == BOSS and (the_boss.enhancers or can_draw(state, "monster")):
        # The plain Boss is no card that a scenario could place. It has to come by itself, as it is.
        return False
    return fresh and boss.is_due(active) == (the_boss is not None)


def find_stretch(log: Log, start: int, end: int | None) -> Stretch:
    """From the latest position at or before `start`, or the first there is, through the group of `end`."""
    if end is not None and end < start:
        raise BadInput("extract.backwards", start=start, end=end)
    state = position = None
    groups: list[Events] = []
    for group in log.groups(end):
        state = log.fold(state, group)
        if position is None or (_is_over_by(group.events, start) and can_be_stated(state)):
            position, groups = state, []
        else:
            groups.append(group.events)
    assert state is not None
    assert position is not None
    if start > state.seq:
        raise log.past_end(start, state.seq)
    for head, *_ in groups:
        if isinstance(head, OptionsChanged):
            raise BadInput("extract.options-change", seq=head.seq, start=position.seq).at(log.name)
    return Stretch(position, tuple(group for group in groups if isinstance(group[0], Acted | Overruled)))


def _is_over_by(group: Iterable[Event], seq: int) -> bool:
    """A fight that has yet to start does not count: a scenario starts the one that is due."""
    return all(event.seq <= seq or isinstance(event, FightStarted) for event in group)
