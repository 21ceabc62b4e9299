"""The moments of a log that a review looks at."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from mqcore.game.reading import check_playing, whole_groups
from mqcore.model.actions import StoredAction
from mqcore.model.errors import BadInput
from mqcore.model.events import Acted, Event, TurnEnded
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.reducers.evolve import fold
from mqcore.rules.undoing import taken_back
from mqcore.storage.log.reader import Log
from mqcore.views.sample import check_all_known
from mqcore.views.state import Viewer


class Course(NamedTuple):
    start: State
    turns: list[State]
    """Each turn as it ends, or as the log does."""
    choices: list[tuple[State, StoredAction]]
    """Each action, after the state in which it was chosen."""

    @property
    def end(self) -> State:
        return self.turns[-1]


def course_of(log: Log) -> Course:
    """What an undo took back is left out."""
    groups = [(group.events, state) for group, state in whole_groups(log, None)]
    for _, state in groups:
        check_all_known(state)
    undone = taken_back(event for events, _ in groups for event in events)
    return course_through([(events, state) for events, state in groups if events[0].seq not in undone])


def course_through(groups: Iterable[tuple[tuple[Event, ...], State]]) -> Course:
    """`groups` are each group's events with the state after them, from the setup on."""
    groups = iter(groups)
    _, start = next(groups)
    before, turns, choices = start, dict[int, State](), list[tuple[State, StoredAction]]()
    for events, after in groups:
        if type(head := events[0]) is Acted:
            # Chance in brackets is what befell the action, and no part of the choice.
            choices.append((before, replace(head.action, given=())))
        for count, event in enumerate(events, 1):
            if type(event) is TurnEnded:
                ended = fold(events[:count], before)
                turns[ended.turn.number] = ended
        before = after
    turns[before.turn.number] = before
    return Course(start, list(turns.values()), choices)


def judged_seat(state: State, seat: Seat | None, viewer: Viewer | None) -> Viewer | None:
    """A better action may name a card in the hand, so a viewer is shown no choices but their own."""
    check_playing(state, seat, viewer)
    if viewer and state.is_scenario:
        raise BadInput("review.scenario-secrets")
    if seat and viewer and seat != viewer:
        raise BadInput("review.not-theirs", seat=seat)
    return seat or viewer
