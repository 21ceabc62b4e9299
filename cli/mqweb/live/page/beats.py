"""An action as the page shows it: its lines of the story, and how the frame changes."""

from collections.abc import Iterator, Sequence

from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.reducers.groups import Moment
from mqcore.text.names import turn_title
from mqcore.views.state import Viewer, view
from mqweb.live.chronicle import Passage
from mqweb.live.pace import is_told, seconds_for
from mqweb.replay.frames import state_changes
from mqweb.replay.lines import lines
from mqweb.replay.pool import Change
from mqweb.replay.traces import Traces


def beat(passage: Passage, viewer: Viewer, lang: Lang, *, whole: bool, to: int | None = None) -> object:
    """The frame after event `to`, or the last. A `whole` one needs no frame before it."""
    before, moments = _seen(passage, viewer)
    shown = [each for each in moments if to is None or each.event.seq <= to]
    state = shown[-1].state
    # In one table, since the page applies them all at once and only the last of each matters.
    changes = {(kind, which): value for kind, which, value in _traces(before, shown, lang)}
    changes |= {
        (kind, which): value for kind, which, value in state_changes(None if whole else before, state, lang)
    }
    return {
        "seq": state.seq,
        "whole": whole,
        "changes": [(*thing, value) for thing, value in changes.items()],
        "title": turn_title(state, lang),
        "first": passage.first,
        "lines": list(lines(moments, before, lang)),
        "told": [event.seq for event, _ in (shown if before else shown[:1]) if is_told(event)],
        "seconds": seconds_for(passage.events),
    }


def story(passages: Sequence[Passage], viewer: Viewer, lang: Lang) -> object:
    seen = (_seen(passage, viewer) for passage in passages)
    told = [line for before, moments in seen for line in lines(moments, before, lang)]
    return {"first": passages[0].first, "lines": told}


def _seen(passage: Passage, viewer: Viewer) -> tuple[State | None, list[Moment]]:
    return passage.before and view(passage.before, viewer), passage.moments(viewer)


def _traces(before: State | None, moments: Sequence[Moment], lang: Lang) -> Iterator[Change]:
    traces = Traces(lang)
    for event, state in moments:
        if before:
            yield from traces.changes(before, event, state)
        before = state
