"""The table: whose say it is, and in what order.

Passing is not logged, so the table must never depend on who has passed. Every step is worked out afresh
from the state and from this turn's actions, and so any log resumes into the game that it would have been.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final, Literal

from mqcore.bots.bot import Bot, consult
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.errors import BadInput
from mqcore.model.events import Acted, Event, TurnStarted
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.rules.engine.decide import advance
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.engine.play import Decision

LAST_TURN: Final = 1000
"""Bots give up as this turn starts, unless they were told how many turns to play."""
ACTIONS_IN_A_TURN: Final = 100
"""After so many, a bot is no longer consulted until the next turn."""
ENDLESS_TURN: Final = 1000
"""A bot that has had to act so often in one turn is caught in a loop, such as rooms that pass it round."""

Stop = Literal["over", "waiting", "turns", "gave-up"]
"""The game has ended; it waits on a seat with no bot; the turns asked for are played; `LAST_TURN`."""

_DECISIVE: Final = (act.Roll, act.Resolve, act.RollAndResolve, act.Flee, act.End)
_ONWARD: Final = (
    act.Resolve, act.Roll, act.End, act.Flee, act.Done, act.Decline, act.Choose, act.Drop, act.Give, act.Pay
)  # fmt: skip


def invites_say(action: Action) -> bool:
    """Whether the other seats are offered their say before it."""
    return isinstance(action, _DECISIVE)


class Table:
    """A game in play, with bots at some or all of its seats."""

    def __init__(self, state: State, bots: Mapping[Seat, Bot], history: Iterable[Event] = ()) -> None:
        """`history` is the events that led to the state. Only those of the present turn matter."""
        self.state = state
        self.bots = bots
        self.stop: Stop | None = None
        """Why `play` last stopped."""
        self._actions: Counter[Seat] = Counter()
        self._count(history)

    def play(self, turns: int | None = None) -> Iterator[Decision]:
        """Bots play on, through so many turn endings or to the end. `stop` then says why they stopped."""
        last = LAST_TURN if turns is None else self.state.turn.number + turns
        while self.state.turn.number < last and (decision := self.step()):
            yield decision
        if self.state.over:
            self.stop = "over"
        elif self.state.turn.number < last:
            self.stop = "waiting"
        else:
            self.stop = "gave-up" if turns is None else "turns"

    def step(self) -> Decision | None:
        """One bot's action, or None if the game is over or waits on a seat with no bot."""
        intended = self.intention()
        return None if intended is None else self.act(self.interjection(intended) or intended)

    def intention(self) -> Action | None:
        """What the bot that the game waits on means to do, if it waits on one. Nothing is done yet."""
        seat = self.state.waiting
        if seat is None or seat not in self.bots:
            return None
        if self._actions[seat] >= ENDLESS_TURN:
            raise BadInput("bot.endless-turn", seat=seat, turn=self.state.turn.number, limit=ENDLESS_TURN)
        if self._actions[seat] >= ACTIONS_IN_A_TURN:
            return _onward(legal_actions(self.state, seat))
        return consult(self.bots[seat], self.state, seat)

    def interjection(self, intended: Action) -> Action | None:
        """What the first other bot in turn order does ahead of this action. Nothing is done yet.

        After an interjection the intention lapses: its seat thinks again, and all get their say again.
        """
        if invites_say(intended):
            for seat in self.state.seats_from(intended.seat)[1:]:
                has_say = seat in self.bots and self._actions[seat] < ACTIONS_IN_A_TURN
                if has_say and (action := consult(self.bots[seat], self.state, seat)):
                    return action
        return None

    def act(self, action: Action) -> Decision:
        """Take anyone's action, with no say for the others."""
        decision = advance(self.state, action)
        self.state = decision.state
        self._count(decision.events)
        return decision

    def _count(self, events: Iterable[Event]) -> None:
        for event in events:
            if type(event) is Acted:
                self._actions[event.action.seat] += 1
            elif type(event) is TurnStarted:
                self._actions.clear()


def _onward(legal: Sequence[Action]) -> Action:
    """The action that brings the turn's end nearest."""
    onward = [action for action in legal if type(action) in _ONWARD]
    return min(onward, key=lambda action: (_ONWARD.index(type(action)), -getattr(action, "gold", 0)))
