"""A table and its log, and what each person at it may be told."""

from collections import Counter, deque
from typing import Final

from mqcli.terminal.play.menu import Numbering
from mqcore.game.logged import LoggedGame, MovedOn
from mqcore.model.events import Acted
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.reducers.groups import Moment, unfold
from mqcore.table.stepping_in import is_urgent
from mqcore.table.table import Table
from mqcore.views.events import seen_by
from mqcore.views.state import Viewer, in_sight

REMEMBERED: Final = 2000
"""Events that can be told again: many rounds of turns."""
PASSES_BEFORE_WAITING: Final = 2


class Sitting:
    def __init__(self, game: LoggedGame, table: Table) -> None:
        self.game = game
        self.table = table
        self.numbering = {seat: Numbering() for seat in game.state.seats}
        self.enters: Counter[Seat] = Counter()
        """How often in a row each seat has answered an offer with a bare Enter."""
        self._moments: deque[Moment] = deque(maxlen=REMEMBERED)

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.state.seats if seat not in self.table.bots)

    def is_saving_cards(self, seat: Seat) -> bool:
        """Whether the seat keeps passing with Enter, and nothing much hangs on this fight.

        Enter then passes until its turn: whoever saves a strong card would otherwise be asked at every fight.
        """
        is_routine = self.table.asking[seat] == "matters" and not is_urgent(self.state, seat)
        return is_routine and not self.table.is_shared and self.enters[seat] >= PASSES_BEFORE_WAITING

    def check(self) -> None:
        """Raise MovedOn if the game is no longer the one that was shown."""
        if self.game.refresh():
            raise MovedOn("play.overtaken")

    def since(self, seq: int, viewer: Viewer) -> list[Moment]:
        """What the viewer may know of the events after this one."""
        return [seen_by(moment, viewer) for moment in self._recent() if moment.event.seq > seq]

    def before_last_action(self, seat: Seat) -> int:
        """The `seq` that the seat's last action followed, or -1."""
        events = (moment.event for moment in reversed(self._recent()))
        return (
            next((each.seq for each in events if isinstance(each, Acted) and each.action.seat == seat), 0) - 1
        )

    def known_to(self, viewer: Viewer) -> State:
        """The view that typed names are read against. A scenario's pack would give its hands away."""
        return in_sight(self.game.view(viewer))

    def _recent(self) -> deque[Moment]:
        """Unfolding goes on where it stopped, since a logged game only grows."""
        state = self._moments[-1].state if self._moments else None
        self._moments.extend(unfold(state, self.game.since(state.seq if state else -1)))
        return self._moments
