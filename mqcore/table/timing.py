"""Time at a live table: how long people have to step in or to answer, and how long an action is shown."""

from collections.abc import Collection, Sequence
from typing import Final

from mqcore.model import events as ev
from mqcore.model.rule import Rule
from mqcore.model.value import Value
from mqcore.model.words import Seat

CONSENT_SECONDS: Final = 60
"""How long people have to agree to an undo."""
_TO_NOTICE: Final = 0.7
_TO_READ_A_LINE: Final = 0.4
_LONGEST: Final = 4
_BOOKKEEPING: Final = (
    ev.MoveSpent, ev.ChoiceOffered, ev.ChoiceClosed, ev.TurnEnded, ev.MunchkinMoved, ev.FightStarted,
    ev.FightEnded, ev.ItemUsed, ev.CardUsed,
    # These repeat what the action's own line says.
    ev.CardEquipped, ev.CardUnequipped, ev.CardPlayed, ev.CardDropped, ev.CardGiven, ev.HelpAsked,
    ev.LootShared, ev.GoldShared,
)  # fmt: skip
_WORTH_A_LOOK: Final = (ev.DiceRolled, ev.RoundResolved, ev.FleeRolled, ev.CardPlayed, ev.MunchkinDied)


class Clock(Value, frozen=True):
    deadline: float
    seconds: float
    """How long before the deadline it was set."""
    holders: frozenset[Seat] = frozenset()


class Countdown:
    """A short window in which to step in or to answer a curse, unless someone holds the game."""

    def __init__(self, window: float, hold: float) -> None:
        self.clock: Clock | None = None
        self._window, self._hold = min(window, hold), hold
        self._question: object = None

    def follow(self, question: object, asked: Collection[Seat], is_held: bool, now: float) -> None:
        """A new question starts the clock, for all who are `asked` as if they held it if `is_held`."""
        clock = self.clock
        if not asked:
            self.clock = None
        elif clock is None or question != self._question:
            seconds = self._hold if is_held else self._window
            self.clock = Clock(now + seconds, seconds, frozenset(asked if is_held else ()))
        elif clock.holders and clock.holders.isdisjoint(asked):
            # The rest may have been thinking on another's time, so they get a window in which to hold.
            self.clock = Clock(min(clock.deadline, now + self._window), self._window)
        self._question = question

    def hold(self, seat: Seat, now: float) -> None:
        """To hold a game that is already held adds no time, so that nobody can stall it."""
        if clock := self.clock:
            deadline = clock.deadline if clock.holders else now + self._hold
            self.clock = Clock(deadline, self._hold, clock.holders | {seat})


def is_told(event: ev.Event) -> bool:
    """Whether the caption has room for it. The story has every line."""
    stays_put = isinstance(event, ev.MonsterRoamed) and not event.hops
    is_for_a_base = isinstance(event, ev.MonsterDieRolled) and event.rule == Rule.MONSTER_BASE
    is_idle = isinstance(event, ev.NothingHappened) and event.reason == "cannot_apply"
    return not (stays_put or is_idle or is_for_a_base or isinstance(event, _BOOKKEEPING))


def seconds_for(group: Sequence[ev.Event]) -> float:
    """How long an action stays on a page before the next, so that it can be followed."""
    looks = sum(isinstance(event, _WORTH_A_LOOK) for event in group)
    return round(min(_TO_NOTICE * (1 + looks) + _TO_READ_A_LINE * sum(map(is_told, group[1:])), _LONGEST), 2)
