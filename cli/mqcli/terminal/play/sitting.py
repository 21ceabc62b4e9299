"""A table and its log, and what each person at it may be told."""

from collections import deque
from typing import Final

from mqcli.terminal.play.menu import Numbering
from mqcore.game.logged import LoggedGame, MovedOn
from mqcore.game.reactions import is_urgent, which_fight
from mqcore.game.table import Table
from mqcore.history.story import Moment, seen_by, unfold
from mqcore.model.actions import Action, Resolve
from mqcore.model.events import Acted
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.views.state import Viewer
from mqcore.views.visible_pack import in_sight

REMEMBERED: Final = 2000
"""Events that can be told again: many rounds of turns."""


class Sitting:
    def __init__(self, game: LoggedGame, table: Table) -> None:
        self.game = game
        self.table = table
        self.numbering = {seat: Numbering() for seat in game.state.seats}
        self._let_go: dict[Seat, tuple[object, object]] = {}
        self._moments: deque[Moment] = deque(maxlen=REMEMBERED)

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.state.seats if seat not in self.table.bots)

    def has_let_one_go(self, seat: Seat, intended: Action | None) -> bool:
        """Whether the seat has passed on another fight since it last acted, with the cards that it still has.

        Enter then passes until its turn: whoever is saving a card would otherwise be asked at every fight.
        """
        if not isinstance(intended, Resolve) or self.table.asking[seat] != "matters":
            return False
        player, fight = self._let_go.get(seat, (None, None))
        is_same_hand = player == (self.state.player(seat).hand, self.before_last_action(seat))
        return is_same_hand and fight != which_fight(self.state) and not is_urgent(self.state, seat)

    def let_go(self, seat: Seat) -> None:
        player = self.state.player(seat).hand, self.before_last_action(seat)
        if self._let_go.get(seat, (None,))[0] != player:
            self._let_go[seat] = player, which_fight(self.state)

    def check(self) -> None:
        """Raise MovedOn if the game is no longer the one that was shown."""
        if self.game.refresh():
            raise MovedOn("play.overtaken")

    def since(self, seq: int, viewer: Viewer) -> list[Moment]:
        """What the viewer may know of the events after this one."""
        return [seen_by(event, state, viewer) for event, state in self._recent() if event.seq > seq]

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
        """Unfolding goes on where it stopped, unless another game has been put in the log's place."""
        if self._moments:
            last, state = self._moments[-1]
            if (events := self.game.since(last.seq - 1))[:1] == (last,):
                self._moments.extend(unfold(state, events[1:]))
                return self._moments
        self._moments = deque(unfold(None, self.game.events), maxlen=REMEMBERED)
        return self._moments
