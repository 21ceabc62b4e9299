"""How a game came out: who won it, and by which round."""

from collections.abc import Iterable
from typing import Literal

from mqcore.model.events import RoundResolved
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.reducers.groups import Group


class Result(Value, frozen=True):
    how: Literal["boss-killed", "all-dead", "unfinished"]
    winners: tuple[Seat, ...] = ()
    helpers: tuple[Seat, ...] = ()
    """Those who fought the Boss beside the winners, but were not at the top level."""
    totals: tuple[int, int] | None = None
    """The munchkins' and the monsters', in the round that won the game."""


def last_round(groups: Iterable[Group]) -> RoundResolved | None:
    """Of those that were not taken back."""
    events = (event for group in groups if group.taken_back is None for event in group.events)
    return next(reversed([event for event in events if type(event) is RoundResolved]), None)


def result_of(end: State, last: RoundResolved | None) -> Result:
    """Only a round against the Boss can win a game, so that round is the last."""
    if not (end.winners and last):
        return Result("all-dead" if end.over else "unfinished")
    side = [strength.who for strength in last.munchkins]
    helpers = tuple([seat for seat in end.seats if seat in side and seat not in end.winners])
    return Result("boss-killed", end.winners, helpers, (last.munchkin_total, last.monster_total))
