"""A whole game as the data that the page reads."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mqcore.history.story import story
from mqcore.languages import Lang
from mqcore.model.events import Defined, Head
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.reducers.groups import Moment
from mqcore.storage.history import History
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase
from mqcore.text.waiting import waiting
from mqcore.views.state import Viewer
from mqweb.replay import glossary
from mqweb.replay.frames import state_changes
from mqweb.replay.lines import StoryLine, lines, rules_of
from mqweb.replay.pool import Pool, Tracks
from mqweb.replay.timeline import Timeline
from mqweb.replay.traces import Traces


class Recording(NamedTuple):
    data: dict[str, object]
    state: State
    """After the last event, as the viewer sees it."""
    story: list[StoryLine]
    result: str
    tally: str


def record(log: History, viewer: Viewer | None, lang: Lang) -> Recording:
    """With a viewer, nothing here ever holds a secret: all of it is made from their view of each moment."""
    pool = Pool()
    tracks, traces, timeline = Tracks(pool), Traces(lang), Timeline(lang)
    told: list[StoryLine] = []
    cited: set[Rule] = set()
    corrected: list[tuple[int, Pack]] = []
    before = None
    for group in _groups(story(log, viewer=viewer)):
        told += lines(group, before, lang)
        cited.update(filter(None, rules_of(group)))
        for event, state in group:
            tracks.record(event.seq, state_changes(before, state, lang))
            if before:
                tracks.record(event.seq, traces.changes(before, event, state))
            if before and isinstance(event, Defined):
                corrected.append((event.seq, before.pack))
            timeline.note(before, event, state, told[event.seq])
            before = state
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
    result = (
        waiting(state, lang) if state.over else phrase(lang, "page.unfinished", waiting=waiting(state, lang))
    )
    return Recording(data, state, told, result, timeline.tally(state))


def _groups(moments: Iterable[Moment]) -> Iterator[list[Moment]]:
    group: list[Moment] = []
    for moment in moments:
        if group and isinstance(moment.event, Head):
            yield group
            group = []
        group.append(moment)
    yield group
