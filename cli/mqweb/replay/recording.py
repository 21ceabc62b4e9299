"""A whole game as the data that the page reads."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

from mqcore.game.arguments import check_playing
from mqcore.history.result import last_round, result_of
from mqcore.languages import Lang
from mqcore.model import events as ev
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.reducers.groups import Group, Moment
from mqcore.storage.history import History
from mqcore.text.names import name_of, turn_title
from mqcore.text.phrases import count, series
from mqcore.text.result import ResultWords, result_words
from mqcore.views.events import Onlooker
from mqcore.views.state import Viewer
from mqweb.replay import glossary
from mqweb.replay.frames import Frames, Traces
from mqweb.replay.lines import StoryLine, lines, rules_of
from mqweb.replay.pool import Pool, Tracks

_OUTCOMES: Final = {"won": "won", "no_munchkin": "lost"}
"""Any other fight is left open: its monsters went away, or the log ends in it."""
_BATCH: Final = 200


class Recording(NamedTuple):
    data: dict[str, object]
    state: State
    """After the last event, as the viewer sees it."""
    story: list[StoryLine]
    taken_back: set[int]
    """The events that an undo took back."""
    result: ResultWords
    tally: str


def record(log: History, viewer: Viewer | None, lang: Lang) -> Recording:
    """With a viewer, nothing here ever holds a secret: all of it is made from their view of each moment."""
    pool, onlooker = Pool(), Onlooker(viewer)
    tracks, frames, traces, timeline = Tracks(pool), Frames(lang), Traces(lang), _Timeline(lang)
    told: list[StoryLine] = []
    taken_back: set[int] = set()
    cited: set[Rule] = set()
    corrected: list[tuple[int, Pack]] = []
    last: State | None = None
    latest_round = None
    for groups in _batches(log, viewer):
        seen = [list(map(onlooker.sees, group.moments())) for group in groups]
        moments = [moment for each in seen for moment in each]
        steps = list(zip([last, *[state for _, state in moments]], moments, strict=False))
        for each in seen:
            told += lines(each, last, lang)
            cited.update(filter(None, rules_of(each)))
            last = state = each[-1].state
        framed = [list(frames.changes(moment.state)) for moment in moments]
        traced = [list(traces.changes(before, *moment)) if before else [] for before, moment in steps]
        for moment, frame, trace in zip(moments, framed, traced, strict=True):
            tracks.record(moment.event.seq, frame + trace)
        for before, moment in steps:
            timeline.note(before, moment, told[moment.event.seq])
            if before and type(moment.event) is ev.Defined:
                corrected.append((moment.event.seq, before.pack))
        timeline.pauses += [group.last for group in groups]
        taken_back.update(event.seq for group in groups if group.taken_back for event in group.events)
        latest_round = last_round(groups) or latest_round
    numbered = [pool.number(line) for line in told]
    data: dict[str, object] = {
        "seats": [(seat, name_of(seat, state, lang)) for seat in state.seats],
        "cards": glossary.cards(state.pack, pool.ids, lang),
        "corrections": glossary.corrections(corrected, state.pack, pool.ids, lang),
        "rules": glossary.rules(cited, lang),
        "timeline": timeline.stored(),
        "lines": numbered,
        "tracks": tracks.stored(),
        "pool": pool.entries,
    }
    result = result_words(result_of(state, latest_round), state, lang)
    return Recording(data, state, told, taken_back, result, timeline.tally(state))


def _batches(log: History, viewer: Viewer | None) -> Iterator[list[Group]]:
    """To do each job for many events running is about a fifth quicker than to do all the jobs for each."""
    batch = []
    for group in log.groups():
        check_playing(group.after, viewer)
        batch.append(group)
        if len(batch) == _BATCH:
            yield batch
            batch = []
    yield batch


class _Timeline:
    """The whole game at a glance: where its actions, turns, fights and deaths fall, and everyone's levels."""

    def __init__(self, lang: Lang) -> None:
        self._lang = lang
        self.pauses: list[int] = []
        """The last event of each group."""
        self._turns: list[dict[str, object]] = []
        self._monster_turns: list[int] = []
        self._fights: list[dict[str, object]] = []
        self._standing = Counter[object]()
        """The events that were not taken back, by their type, or for a fight's end by its outcome."""
        self._deaths: list[int] = []
        self._branches: list[int] = []
        self._undos: list[dict[str, object]] = []
        self._levels: dict[str, list[tuple[int, int]]] = {}

    def note(self, before: State | None, moment: Moment, line: StoryLine) -> None:
        event, state = moment
        seq = event.seq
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
        if moment.taken_back is None:
            self._standing[event.outcome if isinstance(event, ev.FightEnded) else type(event)] += 1
        for player in () if before and before.players is state.players else state.players:
            levels = self._levels.setdefault(player.seat, [])
            if not levels or levels[-1][1] != player.level:
                levels.append((seq, player.level))

    def tally(self, state: State) -> str:
        """Such as `25 turns, 31 fights (24 won), 2 deaths`."""
        fights, won, deaths = (self._standing[kind] for kind in (ev.FightStarted, "won", ev.MunchkinDied))
        parts = [count(self._lang, "page.turns", state.turn.number)]
        parts += [count(self._lang, "page.fights", fights, won=won)] if fights else []
        parts += [count(self._lang, "page.deaths", deaths)] if deaths else []
        return series(parts, self._lang)

    def stored(self) -> object:
        return {
            "pauses": self.pauses,
            "turns": self._turns,
            "monsterTurns": self._monster_turns,
            "fights": self._fights,
            "deaths": self._deaths,
            "branches": self._branches,
            "undos": self._undos,
            "levels": self._levels,
        }
