"""The whole game at a glance: where its actions, turns, fights and deaths fall, and everyone's levels."""

from collections import Counter
from typing import Final

from mqcore.languages import Lang
from mqcore.model import events as ev
from mqcore.model.state import State
from mqcore.text.names import turn_title
from mqcore.text.phrases import count, series
from mqweb.replay.lines import StoryLine

_OUTCOMES: Final = {"won": "won", "no_munchkin": "lost"}
"""Any other fight is left open: its monsters went away, or the log ends in it."""


class Timeline:
    def __init__(self, lang: Lang) -> None:
        self._lang = lang
        self._pauses: list[int] = []
        self._turns: list[dict[str, object]] = []
        self._monster_turns: list[int] = []
        self._fights: list[dict[str, object]] = []
        self._standing: list[ev.FightStarted | ev.FightEnded | ev.MunchkinDied] = []
        """What the tally counts: those that have not been taken back."""
        self._deaths: list[int] = []
        self._branches: list[int] = []
        self._undos: list[dict[str, object]] = []
        self._levels: dict[str, list[tuple[int, int]]] = {}

    def note(self, before: State | None, event: ev.Event, state: State, line: StoryLine) -> None:
        seq = event.seq
        if isinstance(event, ev.Head):
            self._pauses.append(seq + event.size - 1)
        if before is None or before.turn.number != state.turn.number or isinstance(event, ev.Undone):
            seat = state.turn.active if state.turn.number else None
            title = turn_title(state, self._lang)
            self._turns.append({"seq": seq, "number": state.turn.number, "seat": seat, "title": title})
        elif line["heading"]:
            self._monster_turns.append(seq)
        if before and before.fight:
            self._fights[-1]["to"] = seq
            if isinstance(event, ev.FightEnded):
                self._fights[-1]["outcome"] = _OUTCOMES.get(event.outcome, "open")
        elif state.fight:
            self._fights.append({"from": seq, "to": seq, "outcome": "open"})
        match event:
            case ev.MunchkinDied():
                self._deaths.append(seq)
            case ev.Branched():
                self._branches.append(seq)
            case ev.Undone():
                self._undos.append({"seq": seq, "heads": event.heads})
                self._standing = [each for each in self._standing if each.seq <= event.to]
        if isinstance(event, ev.FightStarted | ev.FightEnded | ev.MunchkinDied):
            self._standing.append(event)
        for player in state.players:
            levels = self._levels.setdefault(player.seat, [])
            if not levels or levels[-1][1] != player.level:
                levels.append((seq, player.level))

    def tally(self, state: State) -> str:
        """Such as `25 turns, 31 fights (24 won), 2 deaths`."""
        kinds = Counter(getattr(each, "outcome", type(each)) for each in self._standing)
        fights, deaths = kinds[ev.FightStarted], kinds[ev.MunchkinDied]
        parts = [count(self._lang, "page.turns", state.turn.number)]
        parts += [count(self._lang, "page.fights", fights, won=kinds["won"])] if fights else []
        parts += [count(self._lang, "page.deaths", deaths)] if deaths else []
        return series(parts, self._lang)

    def stored(self) -> object:
        return {
            "pauses": self._pauses,
            "turns": self._turns,
            "monsterTurns": self._monster_turns,
            "fights": self._fights,
            "deaths": self._deaths,
            "branches": self._branches,
            "undos": self._undos,
            "levels": self._levels,
        }
