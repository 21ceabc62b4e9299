"""How long people have to step in or to answer a curse: a short window, unless one holds the game."""

from collections.abc import Collection

from mqcore.model.value import Value
from mqcore.model.words import Seat


class Clock(Value, frozen=True):
    deadline: float
    seconds: float
    """How long before the deadline it was set."""
    holders: frozenset[Seat] = frozenset()


class Countdown:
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
