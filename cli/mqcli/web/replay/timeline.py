"""The whole game at a glance: where its actions, turns, fights and deaths fall, and everyone's levels."""

from mqcore.model import events as ev
from mqcore.model.state import State
from mqcore.text.catalogue import Lang
from mqcore.text.names import turn_title


class Timeline:
    def __init__(self, lang: Lang) -> None:
        self._lang = lang
        self._pauses: list[int] = []
        self._turns: list[dict[str, object]] = []
        self._fights: list[list[int]] = []
        self._deaths: list[tuple[int, str]] = []
        self._levels: dict[str, list[tuple[int, int]]] = {}

    def note(self, before: State | None, event: ev.Event, state: State) -> None:
        seq = event.seq
        if isinstance(event, ev.Head):
            self._pauses.append(seq + event.size - 1)
        if before is None or before.turn.number != state.turn.number:
            seat = state.turn.active if state.turn.number else None
            title = turn_title(state, self._lang)
            self._turns.append({"seq": seq, "number": state.turn.number, "seat": seat, "title": title})
        if before and before.fight:
            self._fights[-1][1] = seq
        elif state.fight:
            self._fights.append([seq, seq])
        if isinstance(event, ev.MunchkinDied):
            self._deaths.append((seq, event.seat))
        for player in state.players:
            levels = self._levels.setdefault(player.seat, [])
            if not levels or levels[-1][1] != player.level:
                levels.append((seq, player.level))

    def stored(self) -> object:
        return {
            "pauses": self._pauses,
            "turns": self._turns,
            "fights": self._fights,
            "deaths": self._deaths,
            "levels": self._levels,
        }
