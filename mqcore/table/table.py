"""The table: whose say it is, and in what order. It never blocks: it is told of an action or a pass.

Passing is not logged, so what bots do must never depend on who has passed. Each of their steps is worked
out from the state and this turn's actions, and so any log resumes into the game that it would have been.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import accumulate
from typing import Any, Final, Literal, NamedTuple, Self, get_args

from mqcore.bots.bot import Bot, BotFailed, consult
from mqcore.bots.lineup import find_bot
from mqcore.game.arguments import check_playing
from mqcore.game.entering import read_action
from mqcore.game.game import Game
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.errors import BadInput, MqError, Refused
from mqcore.model.events import Event
from mqcore.model.state import State
from mqcore.model.unasked import check_entered
from mqcore.model.value import Value
from mqcore.model.words import SEATS, Seat
from mqcore.notation.actions import format_action
from mqcore.notation.words import one_of
from mqcore.reducers.evolve import evolve
from mqcore.rules.engine.amendments import change_options
from mqcore.rules.engine.decide import advance, carry_out, objection
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.setup import opening_options
from mqcore.table.stepping_in import (
    could_matter,
    invites_say,
    is_urgent,
    might_step_in,
    question,
    stakes,
    which_fight,
)
from mqcore.views.sample import check_all_known

LAST_TURN: Final = 1000
"""Bots give up as this turn starts, unless they were told how many turns to play."""
ACTIONS_IN_A_TURN: Final = 100
"""After so many, a bot is no longer consulted until the next turn."""
ENDLESS_TURN: Final = 1000
"""A bot that has had to act so often in one turn is caught in a loop, such as rooms that pass it round."""

Stop = Literal["over", "waiting", "turns", "gave-up"]
"""The game has ended; it waits on a person; the turns asked for are played; `LAST_TURN`."""
Asking = Literal["always", "matters", "never"]
"""When a person is offered a say. A hand is read only by `matters`, for a person alone among bots."""

_ONWARD: Final = (
    act.Resolve, act.Roll, act.End, act.Flee, act.Done, act.Decline, act.Choose, act.Drop, act.Give, act.Pay
)  # fmt: skip


class Pending(Value, frozen=True):
    """An action that waits while others have their say."""

    id: int
    """It changes whenever all are asked anew, and tells nothing of who is asked."""
    action: Action
    asked: tuple[Seat, ...]
    """Those who have yet to pass, in turn order. Of a person alone among bots, this tells on their hand."""


class Forestalled(MqError):
    """The game changed while an action waited. Unlike other causes of a lapse, anyone may be told it."""


class Lapse(Value, frozen=True):
    """A person's action that waited and was not taken."""

    action: Action
    why: MqError


class _Intent(NamedTuple):
    action: Action
    stakes: object
    """None for a bot, which thinks again after anything that another does."""
    then: Action | None = None


class Table:
    """A game with people and bots at it. Whatever moves the game on returns the events that followed."""

    def __init__(
        self, game: Game, bots: Mapping[Any, Bot | str] | None = None, *, asking: Asking = "matters"
    ) -> None:
        check_playing(game.state, *bots or ())
        self.game = game
        if bots:
            check_all_known(game.state)
        if not game.state.real:
            check_entered(game.state.pack)
        self.bots: dict[Seat, Bot] = {seat: find_bot(bot) for seat, bot in (bots or {}).items()}
        self.asking: dict[Seat, Asking] = dict.fromkeys(game.state.seats, _checked(asking))
        self.lapsed: dict[Seat, Lapse] = {}
        """Each stands until its seat next acts or passes."""
        self.has_absentee = False
        """Whether a rival looks on while a bot stands in for them. The table is then shared all the same."""
        self.stop: Stop | None = None
        """Why `play` last stopped."""
        self._queue: list[_Intent] = []
        """The pending action first, and that of the seat which the game waits on last."""
        self._asked: list[Seat] | None = None
        """None until the first in the queue has been put to the others."""
        self._skipped: dict[Seat, object] = {}
        self._passed: dict[Seat, tuple[State, Action]] = {}
        """What each last let pass. The question turns on their hand, so a shared table does not read it."""
        self._resting: set[Seat] = set()
        self._known = game.state

    @property
    def people(self) -> tuple[Seat, ...]:
        """The seats that no bot plays, in turn order."""
        return tuple(seat for seat in self.game.state.seats if seat not in self.bots)

    @property
    def is_shared(self) -> bool:
        """Whether two people or more are at it, who would read a pause. Bots read none."""
        return self.has_absentee or len(self.game.state.seats) - len(self.bots) > 1

    @property
    def pending(self) -> Pending | None:
        self._keep_up()
        if not self._queue:
            return None
        action = self._queue[0].action
        return Pending(
            self._known.seq * len(SEATS) + SEATS.index(action.seat), action, (*(self._asked or ()),)
        )

    def act(self, action: str | Action) -> tuple[Event, ...]:
        """A person's action. A roll, resolve, flight or `end` waits until all who are asked have passed."""
        pending, state = self.pending, self.game.state
        action = read_action(action, state)
        if action.seat in self.bots:
            raise BadInput("table.bots-seat", seat=action.seat)
        if pending and pending.action.seat == action.seat:
            raise BadInput("table.own-pending", seat=action.seat)
        if refusal := objection(state, action):
            raise Refused(refusal, state, action.seat)
        if action.given:
            advance(state, action)  # Bad brackets are reported now, and not after everyone has passed.
        self.lapsed.pop(action.seat, None)
        return self._proceed(action)

    def pass_(self, seat: Seat, *, whole_fight: bool = False, until_turn: bool = False) -> tuple[Event, ...]:
        """Let the pending action go ahead. A seat that is not asked may pass too, to no effect.

        `until_turn` lasts to the seat's next turn, but for its own fights and a leader's.
        """
        pending, state = self.pending, self.game.state
        check_playing(state, seat)
        if pending is None and seat == state.waiting:
            raise BadInput("table.cannot-pass", seat=seat)
        if whole_fight:
            self._skipped[seat] = which_fight(state)
        if until_turn:
            self._resting.add(seat)
        if pending and seat in pending.asked:
            self._passed[seat] = state, pending.action
            self.lapsed.pop(seat, None)
        return self._excuse(seat)

    def step(self) -> tuple[Event, ...]:
        """The bot that the game waits on acts, or its action becomes pending. Otherwise nothing happens."""
        self._keep_up()
        state = self._known
        if self._queue or (seat := state.waiting) is None or seat not in self.bots:
            return ()
        if (so_far := self.game.actions_this_turn(seat)) >= ENDLESS_TURN:
            raise BotFailed("bot.endless-turn", seat=seat, turn=state.turn.number, limit=ENDLESS_TURN)
        if so_far >= ACTIONS_IN_A_TURN:
            return self._proceed(_onward(legal_actions(state, seat)))
        return self._proceed(consult(self.bots[seat], state, seat))

    def play(self, turns: int | None = None) -> Iterator[tuple[Event, ...]]:
        """Bots step on, through so many turn endings or to the end. `stop` then says why they stopped."""
        game = self.game
        last = LAST_TURN if turns is None else game.state.turn.number + turns
        while game.state.turn.number < last and (events := self.step()):
            yield events
        if game.state.over:
            self.stop = "over"
        elif game.state.turn.number < last:
            self.stop = "waiting"
        else:
            self.stop = "gave-up" if turns is None else "turns"

    def ask(self, seat: Seat, when: Asking) -> tuple[Event, ...]:
        """Set when a person is offered a say. `never` also passes on what is pending."""
        check_playing(self.game.state, seat)
        self.asking[seat] = _checked(when)
        self._skipped.pop(seat, None)
        self._resting.discard(seat)
        return self._excuse(seat) if when == "never" else ()

    def seat(self, seat: Seat, bot: Bot | str | None) -> tuple[Event, ...]:
        """Hand a seat to a bot, or with None to a person. Whoever leaves takes their waiting action along."""
        check_playing(self.game.state, seat)
        was_shared = self.is_shared
        if bot is None:
            self.bots.pop(seat, None)
        else:
            check_all_known(self.game.state)
            self.bots[seat] = find_bot(bot)
        self.lapsed.pop(seat, None)
        if (pending := self.pending) and (pending.action.seat == seat or self.is_shared > was_shared):
            self._asked = None
        self._withdraw(seat)
        return self._excuse(seat)

    def ask_all_for_answers(self) -> tuple[Event, ...]:
        """At a shared table, give the game the option `cards.answer` that a new one would have.

        Being asked to answer a curse is in the log, so only an option of the game can stop its telling.
        """
        state = self.game.state
        options = opening_options(state.options, state.pack)
        if not self.is_shared or state.real or state.over or options == state.options:
            return ()
        return self.game.record(change_options(state, state.ruleset, options))

    def __repr__(self) -> str:
        """Who is asked is left out, since that can tell on a hand."""
        # Not `pending`, which would change the table if the game had moved on.
        is_pending = self._queue and self._known == self.game.state
        pending = f"; pending: {format_action(self._queue[0].action)}" if is_pending else ""
        return f"<Table {self.game.state.summary()}; bots: {', '.join(self.bots) or 'none'}{pending}>"

    def __copy__(self) -> Self:
        """Two tables at one game would each drop what waits at the other."""
        return deepcopy(self)

    def _excuse(self, seat: Seat) -> tuple[Event, ...]:
        self._keep_up()
        self._asked = self._asked and [other for other in self._asked if other != seat]
        return self._proceed(None)

    def _proceed(self, action: Action | None) -> tuple[Event, ...]:
        """Take the action or queue it, and then all that nobody is left to answer."""
        try:
            events = self._offer(action) if action else ()
            while self._queue and not self._asked:
                if self._asked is not None:
                    events += self._take_first()
                elif cutting_in := self._bots_say(self._queue[0].action):
                    events += self._offer(cutting_in)
                else:
                    self._asked = self._people_to_ask(self._queue[0].action)
        except MqError as error:
            self._drop_all(error)
            raise
        return events

    def _offer(self, action: Action) -> tuple[Event, ...]:
        if not invites_say(action):
            return self._take(action)
        seat, state, then = action.seat, self._known, None
        if isinstance(action, act.RollAndResolve) and not action.given:
            action, then = act.Roll(seat), act.Resolve(seat)
        self._withdraw(seat)
        # Those who step in go in the order in which they spoke, so that two cannot forestall each other.
        place = sum(state.waiting == seat or state.waiting != intent.action.seat for intent in self._queue)
        self._queue.insert(place, _Intent(action, None if seat in self.bots else stakes(state, seat), then))
        self._asked = [other for other in self._asked or () if other != seat] if place else None
        return ()

    def _take_first(self) -> tuple[Event, ...]:
        action, _, then = self._queue[0]
        events = self._take(action, was_queued=True)
        if then and not objection(self._known, then):
            self._offer(then)
        return events

    def _take(self, action: Action, was_queued: bool = False) -> tuple[Event, ...]:
        """The action is legal. A person's waiting one survives it, unless it touches them or the fight."""
        before = self._known
        events = self.game.record(carry_out(before, action))
        self._known = state = self.game.state
        self._resting.discard(state.turn.active)
        waiting, self._queue, self._asked = self._queue[was_queued:], [], None
        for intent in waiting:
            seat = intent.action.seat
            if intent.stakes is None or state.over:
                continue
            if refusal := objection(state, intent.action):
                why = Forestalled("table.refused-now", cause=Refused(refusal, state))
                self.lapsed[seat] = Lapse(intent.action, why)
            elif stakes(state, seat) != intent.stakes or _touches_hand(before, events, seat):
                self.lapsed[seat] = Lapse(intent.action, Forestalled("table.forestalled"))
            else:
                self._queue.append(intent)
        return events

    def _bots_say(self, intended: Action) -> Action | None:
        """What the first bot in turn order does ahead of this action."""
        state = self._known
        steps_in = intended.seat != (waiting := state.waiting)
        if steps_in and intended.seat in self.bots:
            return None
        for seat in state.seats_from(intended.seat)[1:]:
            # The bot that the game waits on could not pass. Its own action comes after this one.
            if seat in self.bots and seat != waiting:
                has_say = self.game.actions_this_turn(seat) < ACTIONS_IN_A_TURN
                action = consult(self.bots[seat], state, seat) if has_say else None
                if action and not (steps_in and invites_say(action)):
                    return action
        return None

    def _people_to_ask(self, intended: Action) -> list[Seat]:
        others = self._known.seats_from(intended.seat)[1:]
        return [seat for seat in others if seat not in self.bots and self._wants_say(seat, intended)]

    def _wants_say(self, seat: Seat, intended: Action) -> bool:
        state = self._known
        if state.real:  # The table has had its say before anyone types.
            return False
        if state.fight and seat in self.lapsed:
            return True
        if self.asking[seat] == "never" or (state.fight and self._skipped.get(seat) == which_fight(state)):
            return False
        is_routine = not is_urgent(state, seat)
        if is_routine and seat in self._resting:
            return False
        if self.asking[seat] == "always":
            return True
        if self.is_shared:
            return might_step_in(state, seat, intended)
        if is_routine and seat in self._passed:
            then, passed = self._passed[seat]
            if question(then, seat, passed) == question(state, seat, intended):
                return False
        return could_matter(state, seat, intended)

    def _withdraw(self, seat: Seat) -> None:
        self._queue = [intent for intent in self._queue if intent.action.seat != seat]

    def _keep_up(self) -> None:
        """The game may have moved without the table: by an undo, a correction or another writer."""
        # A copied table knows a copy of the state, which is equal to its game's but not the same object.
        if self.game.state is not self._known and self.game.state != self._known:
            self._drop_all(Forestalled("table.overtaken"))
        self._known = self.game.state

    def _drop_all(self, why: MqError) -> None:
        people = (intent.action for intent in self._queue if intent.stakes is not None)
        self.lapsed.update((action.seat, Lapse(action, why)) for action in people)
        self._known, self._queue, self._asked = self.game.state, [], None


def _checked(asking: Asking) -> Asking:
    return asking if asking in get_args(Asking) else one_of(asking, get_args(Asking))


def _touches_hand(before: State, events: Sequence[Event], seat: Seat) -> bool:
    """Whether anyone could see cards leave or join it, even if it ends as large as it began."""
    return len({len(state.player(seat).hand) for state in accumulate(events, evolve, initial=before)}) > 1


def _onward(legal: Sequence[Action]) -> Action:
    """The action that brings the turn's end nearest."""
    onward = [action for action in legal if type(action) in _ONWARD]
    return min(onward, key=lambda action: (_ONWARD.index(type(action)), -getattr(action, "gold", 0)))
