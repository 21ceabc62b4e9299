"""What is counted in a game as it is played: its turns, fights and deaths, and the cards that it draws."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from msgspec.structs import asdict

from mqcore.analysis.sim.house import acts
from mqcore.analysis.sim.race import Levels, Standings
from mqcore.model import events
from mqcore.model.events import CardDrawn, CardShown, Event
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.reducers.evolve import evolve

WHOLE_WIN: Final = 12
"""Any number of winners can share it in whole parts."""
_CERTAIN: Final = 2**24
"""Chances are whole numbers out of this, so that sums of them are the same on every machine."""


class Counts(Value, frozen=True):
    turns: int = 0
    actions: int = 0
    events: int = 0
    deaths: int = 0
    fights: int = 0
    fights_won: int = 0
    fights_helped: int = 0
    monster_turns: int = 0
    """The monsters on the map as each turn opened, added up. The Boss only visits, and is left out."""


class Counting:
    def __init__(
        self,
        state: State | None = None,
        so_far: Counts | None = None,
        standings: Iterable[Levels] = (),
        acted: Mapping[str, int] | None = None,
    ) -> None:
        """From a position, give its state and what was counted up to there."""
        self._state = state
        self._counts: Counter[str] = Counter(asdict(so_far) if so_far else ())
        self._helped = bool(state and state.fight and state.fight.promises)
        self.standings = Standings(standings)
        self.acted = Counter(acted)

    def see(self, new: Sequence[Event], state: State) -> None:
        self.standings.see(new)
        for rule in acts(new, self._state, state):
            self.acted[rule] += 1
        self._state = state
        counts = self._counts
        for event in new:
            kind = type(event)
            if kind is events.Acted:
                counts["actions"] += 1
            elif kind is events.TurnStarted:
                counts["turns"] += 1
                counts["monster_turns"] += sum(not monster.boss for monster in state.monsters)
            elif kind is events.MunchkinDied:
                counts["deaths"] += 1
            elif kind is events.FightStarted:
                counts["fights"] += 1
                self._helped = False
            elif kind is events.HelperJoined and not self._helped:
                counts["fights_helped"] += 1
                self._helped = True
            elif type(event) is events.FightEnded and event.outcome == "won":
                counts["fights_won"] += 1
        counts["events"] = state.seq + 1

    def counts(self) -> Counts:
        return Counts(**self._counts)


class CardDraws(NamedTuple):
    """One card in one game, as two parts and their wholes. A part is the drawers' shares of the win."""

    chances_won: int
    chances: int
    """Every draw that could have brought the card, weighted by its chance of doing so."""
    draws_won: int
    draws: int
    """The draws that did, each counted as `WHOLE_WIN`."""


class DrawWatcher:
    """Follows each draw of a treasure or an ability card as a lottery: which came, and which might have.

    Monsters and rooms are drawn for nobody's good.
    """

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
            card: CardDraws(*ratio(chances), *ratio(self._draws[card]))
            for card, chances in self._chances.items()
        }
