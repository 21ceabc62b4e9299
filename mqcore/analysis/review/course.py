"""The moments of a log that a review looks at."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from mqcore.game.reading import check_playing
from mqcore.model.actions import StoredAction
from mqcore.model.errors import BadInput
from mqcore.model.events import Acted, TurnEnded
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.reducers.evolve import fold
from mqcore.reducers.groups import Group
from mqcore.storage.history import History
from mqcore.views.sample import check_all_known
from mqcore.views.state import Viewer


def standing_groups(history: History) -> list[Group]:
    """From the setup on, without what an undo took back."""
    groups = list(history.groups())
    for group in groups:
        check_all_known(group.after)
    return [group for group in groups if group.taken_back is None]


def turn_ends(groups: Sequence[Group]) -> list[State]:
    """Each turn as it ends, or as the game does."""
    turns: dict[int, State] = {}
    for group in groups:
        for count, event in enumerate(group.events, 1):
            if type(event) is TurnEnded:
                ended = fold(group.events[:count], group.before)
                turns[ended.turn.number] = ended
    turns[groups[-1].after.turn.number] = groups[-1].after
    return list(turns.values())


def choices_in(groups: Iterable[Group]) -> list[tuple[State, StoredAction]]:
    """Each action, after the state in which it was chosen. Its brackets are no part of the choice."""
    return [
        (group.before, replace(group.head.action, given=()))
        for group in groups
        if group.before and type(group.head) is Acted
    ]


def judged_seat(state: State, seat: Seat | None, viewer: Viewer | None) -> Viewer | None:
    """A better action may name a card in the hand, so a viewer is shown no choices but their own."""
    check_playing(state, seat, viewer)
    if viewer and state.is_scenario:
        raise BadInput("review.scenario-secrets")
    if seat and viewer and seat != viewer:
        raise BadInput("review.not-theirs", seat=seat)
    return seat or viewer
