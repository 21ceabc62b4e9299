"""Each draw of a game as a lottery: which card came, and which might have."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from mqcore.model.events import CardDrawn, CardShown, Event
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.reducers.evolve import evolve

WHOLE_WIN: Final = 12
"""Any number of winners can share it in whole parts."""
_CERTAIN: Final = 2**24
"""Chances are whole numbers out of this, so that sums of them are the same on every machine."""


class CardDraws(NamedTuple):
    """One card in one game, as two parts and their wholes. A part is the drawers' shares of the win."""

    chances_won: int
    chances: int
    """Every draw that could have brought the card, weighted by its chance of doing so."""
    draws_won: int
    draws: int
    """The draws that did, each counted as `WHOLE_WIN`."""


class DrawWatcher:
    """Follows the draws of treasures and ability cards. Monsters and rooms are drawn for nobody's good."""

    def __init__(self, state: State | None) -> None:
        self._state = state
        self._chances: defaultdict[str, Counter[Seat]] = defaultdict(Counter)
        self._draws: defaultdict[str, Counter[Seat]] = defaultdict(Counter)

    def see(self, new: Sequence[Event], after: State) -> None:
        state, self._state = self._state, after
        if not any(type(event) in (CardDrawn, CardShown) for event in new):
            return
        for event in new:
            if state and isinstance(event, CardDrawn | CardShown) and event.card in state.pack.card:
                left = state.pile(event.deck).left
                for card, copies in Counter(left).items():
                    self._chances[card][event.seat] += copies * _CERTAIN // len(left)
                self._draws[event.card][event.seat] += 1
            state = evolve(state, event)

    def cards(self, winners: Sequence[Seat]) -> Mapping[str, CardDraws]:
        def ratio(seats: Counter[Seat]) -> tuple[int, int]:
            return sum(seats[seat] * WHOLE_WIN // len(winners) for seat in winners), seats.total() * WHOLE_WIN

        return {
            card: CardDraws(*ratio(each), *ratio(self._draws[card])) for card, each in self._chances.items()
        }
