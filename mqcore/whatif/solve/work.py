"""Work is counted and never timed, so that an answer is the same on any machine."""

from collections.abc import Callable
from typing import Final

DECIDING: Final = 10
"""The work of deciding one way of one action. To weigh a position is 1."""
_TOLD_EVERY: Final = 10_000


class OutOfWork(Exception):
    pass


class Work:
    def __init__(self, on_work: Callable[[int], None] | None) -> None:
        self.spent = self._allowed = self._told = 0
        self._on_work = on_work
        self.has_run_out = False

    def allow(self, more: float) -> None:
        """In place of whatever is left."""
        self._allowed = self.spent + int(more)

    def check(self, work: int) -> None:
        if self.spent + work > self._allowed:
            self.has_run_out = True
            raise OutOfWork

    def spend(self, work: int) -> None:
        self.check(work)
        self.spent += work
        if self.spent > self._told + _TOLD_EVERY and self._on_work:
            self._told = self.spent
            self._on_work(self.spent)
