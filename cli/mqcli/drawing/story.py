"""Events as numbered lines, each consequence under its action and beside its rule."""

from collections.abc import Iterable, Iterator
from typing import Final

from mqcli.console import COLUMNS, Line, Styled, pad, width, wrap
from mqcli.drawing.pieces import COLOURS, heading
from mqcore.model.events import Acted, Consequence, Event
from mqcore.model.state import State
from mqcore.text.catalogue import Lang
from mqcore.text.names import turn_title
from mqcore.text.narrator import sentence
from mqcore.text.working import working

NUMBER_COLUMNS: Final = 4


def draw_story(moments: Iterable[tuple[Event, State]], lang: Lang) -> Iterator[Line]:
    """The events under the headings of their turns, as they come."""
    turn = None
    for event, state in moments:
        if turn != state.turn.number:
            if turn is not None:
                yield ()
            turn = state.turn.number
            yield heading(turn_title(state, lang))
        yield from draw_event(event, state, lang, with_working=False)


def draw_event(event: Event, state: State, lang: Lang, *, with_working: bool = True) -> list[Line]:
    """The event, given the state after it."""
    number = Styled(f"{event.seq:>{NUMBER_COLUMNS}}", dim=True)
    margin = len(number.text)
    if not isinstance(event, Consequence):
        colour = COLOURS[event.action.seat] if isinstance(event, Acted) else None
        first, *rest = wrap(sentence(event, state, lang), "  ", "    ", COLUMNS - margin)
        lines: list[Line] = [(number, Styled(first, colour, bold=True))]
        lines += [(" " * margin, Styled(line, colour, bold=True)) for line in rest]
    else:
        columns = COLUMNS - margin - width(event.rule) - 2
        first, *rest = wrap(sentence(event, state, lang), "    ", columns=columns)
        lines = [(number, pad(first, columns + 2), Styled(event.rule.value, dim=True))]
        lines += [(" " * margin, line) for line in rest]
    if with_working:
        for step in working(event, state, lang):
            lines += [
                (Styled(line, dim=True),) for line in wrap(step, " " * (margin + 6), " " * (margin + 8))
            ]
    return lines
