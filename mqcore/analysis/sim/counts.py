"""What is counted in a game, as it is played."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import asdict

from mqcore.model import events
from mqcore.model.state import State
from mqcore.model.value import Value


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


class Scorer:
    def __init__(self, so_far: Counts | None = None, helped: bool = False) -> None:
        """`helped` says that the fight in progress is already counted as one with help."""
        self._counts: Counter[str] = Counter(asdict(so_far) if so_far else ())
        self._helped = helped

    def see(self, new: Iterable[events.Event], state: State) -> None:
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
