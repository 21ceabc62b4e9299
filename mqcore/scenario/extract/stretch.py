"""Finds a stretch of a game that begins at a position which a scenario can state."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Final

from msgspec.structs import replace

from mqcore.model.errors import BadInput
from mqcore.model.events import Acted, Defined, Event, FightStarted, OptionsChanged, Overruled, Undone
from mqcore.model.pack import Pack
from mqcore.model.state import Fight, State
from mqcore.model.value import Value
from mqcore.model.words import BOSS
from mqcore.reducers.amendments import with_pack
from mqcore.reducers.evolve import evolve, fold
from mqcore.rules import boss
from mqcore.rules.engine.dice import can_draw
from mqcore.rules.fighting import opponents
from mqcore.rules.presence import attackers
from mqcore.storage.history import History

Events = tuple[Event, ...]
_POSITIONS: Final = 16
"""How many are kept. Cards can bring about a position that no scenario may state, such as too much Health."""


class Stretch(Value, frozen=True):
    """A position, and the groups of the actions and `set`s that follow it."""

    start: State
    groups: tuple[Events, ...]
    correction: Defined | None = None
    """The last definition on the way that changed a card."""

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

    def from_last_positions(self) -> list["Stretch"]:
        """The stretch from each of the last few positions that come before its last group, latest first."""
        starts, state = deque([(self.start, 0)], maxlen=_POSITIONS), self.start
        for index, group in enumerate(self.groups[:-1], 1):
            state = fold(group, state)
            if can_be_stated(state):
                starts.append((state, index))
        return [Stretch(state, self.groups[index:], self.correction) for state, index in reversed(starts)]


def can_be_stated(state: State) -> bool:
    """No choice is open, and a fight is on only if it is just as it would start."""
    if state.over or state.choice or state.turn.ended:
        return False
    if state.fight is None:
        return True
    active, the_boss = state.player(state.turn.active), boss.the_boss(state)
    monsters = opponents(state, attackers(state, active))
    fresh = state.fight == Fight(active.at, active.seat, (active.seat,), monsters)
    if the_boss and the_boss.id == BOSS and (the_boss.enhancers or can_draw(state, "monster")):
        # The plain Boss is no card that a scenario could place. It has to come by itself, as it is.
        return False
    return fresh and boss.is_due(state) == (the_boss is not None)


def find_stretches(log: History, start: int, end: int | None) -> list[Stretch]:
    """From the latest position at or before `start`, or the first there is, through the group of `end`.

    After it come the same from a few earlier positions. What has been taken back by `end` is left out.
    """
    if end is not None and end < start:
        raise BadInput("extract.backwards", start=start, end=end)
    state, last = None, 0
    legs: deque[tuple[State, list[Events]]] = deque(maxlen=_POSITIONS)
    definitions: deque[tuple[Defined, Pack]] = deque(maxlen=_POSITIONS)
    for group in log.groups(end, through=True):
        head, last = group.head, group.last
        if isinstance(head, Undone) or group.taken_back:
            continue
        if state and isinstance(head, Defined):
            definitions.append((head, state.pack))
        state = fold(group.events, state)
        if legs:
            legs[-1][1].append(group.events)
        # A game may open with a choice, as when a card can answer the start of a turn.
        if not legs or ((_is_over_by(group.events, start) or legs[-1][0].choice) and can_be_stated(state)):
            legs.append((state, []))
    assert state is not None
    if start > last:
        raise log.out_of_range(start, last)
    stretches: list[Stretch] = []
    groups: list[Events] = []
    for position, leg in reversed(legs):
        groups = leg + groups
        if change := next((head for head, *_ in groups if isinstance(head, OptionsChanged)), None):
            if stretches:
                break
            raise BadInput("extract.options-change", seq=change.seq, start=position.seq).at(log.name)
        played = tuple(group for group in groups if isinstance(group[0], Acted | Overruled))
        since = [(head, before) for head, before in definitions if head.seq > position.seq]
        packs, correction = _packs_to_try(state, since)
        stretches += (Stretch(with_pack(position, pack), played, correction) for pack in packs)
    return stretches


def _packs_to_try(end: State, definitions: list[tuple[Defined, Pack]]) -> tuple[list[Pack], Defined | None]:
    """And the last definition that changed a card. Each of those given comes with the pack before it.

    A scenario has one pack. What is added on the way is there from its start, and a card that is corrected
    is tried as it became, and then as it was before each correction.
    """
    packs, correction = [end.pack], None
    for head, before in reversed(definitions):
        earlier = evolve(replace(end, pack=packs[-1]), Defined(end.seq + 1, 1, before)).pack
        if earlier != packs[-1]:
            packs.append(earlier)
            correction = correction or head
    return packs, correction


def _is_over_by(group: Iterable[Event], seq: int) -> bool:
    """A fight that has yet to start does not count: a scenario starts the one that is due."""
    return all(event.seq <= seq or isinstance(event, FightStarted) for event in group)
