"""The story and the table as Markdown, ready to paste into a forum."""

from collections.abc import Iterable, Iterator

from mqcli.terminal.console import plain
from mqcli.terminal.drawing.board import draw_state
from mqcore.languages import Lang
from mqcore.model.events import Consequence, Event, GameStarted, OptionsChanged
from mqcore.model.state import State
from mqcore.reducers.groups import Moment
from mqcore.text.breakdown import working
from mqcore.text.markdown import escape, fenced
from mqcore.text.names import turn_title, whose_view
from mqcore.text.narrator import sentence


def story_markdown(moments: Iterable[Moment], lang: Lang) -> Iterator[str]:
    """A heading for each turn, and a list of its events."""
    turn = None
    for moment in moments:
        event, state = moment
        if turn != state.turn.number:
            if turn is not None:
                yield ""
            turn = state.turn.number
            yield f"### {escape(turn_title(state, lang))}"
            yield ""
        yield _item(moment, lang)
        # These name a ruleset, and their working says what the game changes in it.
        if isinstance(event, GameStarted | OptionsChanged):
            yield from _working(event, state, lang)
    if turn is not None:
        yield from _whose(state, lang)


def replay_markdown(moments: Iterable[Moment], lang: Lang) -> list[str]:
    """The events with their working, then the table in a code block, which keeps it aligned."""
    lines = []
    for moment in moments:
        event, state = moment
        lines += [_item(moment, lang), *_working(event, state, lang)]
    return [*lines, "", fenced(map(plain, draw_state(state, lang))), *_whose(state, lang)]


def _working(event: Event, state: State, lang: Lang) -> list[str]:
    return [f"  - {escape(step)}" for step in working(event, state, lang)]


def _whose(state: State, lang: Lang) -> list[str]:
    """A reader should know when there is more to the game than they are shown."""
    return ["", f"*{escape(whose_view(state.viewer, state, lang))}*"] if state.viewer else []


def _item(moment: Moment, lang: Lang) -> str:
    event, state = moment
    told = escape(sentence(event, state, lang, moment.taken_back))
    if isinstance(event, Consequence):
        return f"- `{event.seq}` {told} (`{event.rule}`)"
    return f"- `{event.seq}` **{told}**"
