"""Events as numbered lines, each consequence under its action and beside its rule."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

from mqcli.terminal.console import COLUMNS, Line, Styled, is_utf8, pad, wrap
from mqcli.terminal.drawing.pieces import BETWEEN_TERMS, COLOURS, heading
from mqcore.languages import Lang
from mqcore.model.events import Acted, Consequence, GameStarted, OptionsChanged, RoundResolved
from mqcore.model.rule import Rule
from mqcore.model.words import Seat
from mqcore.reducers.groups import Moment
from mqcore.text.breakdown import working
from mqcore.text.names import turn_title
from mqcore.text.narrator import sentence

NUMBER_COLUMNS: Final = 4


def draw_story(moments: Iterable[Moment], lang: Lang) -> Iterator[Line]:
    """The events under the headings of their turns, as they come."""
    turn = None
    for moment in moments:
        state = moment.state
        if turn != state.turn.number:
            if turn is not None:
                yield ()
            turn = state.turn.number
            yield heading(turn_title(state, lang))
        yield from draw_event(moment, lang, with_working=False)


def draw_event(moment: Moment, lang: Lang, *, with_working: bool = True) -> list[Line]:
    event, state = moment
    number = Styled(str(event.seq).rjust(NUMBER_COLUMNS), dim=True)
    margin = len(number.text)
    told = sentence(event, state, lang, moment.taken_back)
    if isinstance(event, Consequence):
        first, *rest = _consequence(told, event.rule, margin, is_utf8())
    else:
        first, *rest = _head(told, event.action.seat if isinstance(event, Acted) else None, margin, is_utf8())
    lines = [(number, *first), *rest]
    # Where the ruleset is named, so is what the game changes in it.
    if with_working or isinstance(event, GameStarted | OptionsChanged):
        at = BETWEEN_TERMS if isinstance(event, RoundResolved) else None
        for step in working(event, state, lang):
            wrapped = wrap(step, " " * (margin + 6), " " * (margin + 8), at=at)
            lines += [(Styled(line, dim=True),) for line in wrapped]
    return lines


# A game says the same things over and over, so their layouts are kept, for each kind of terminal.


@lru_cache(maxsize=2048)
def _head(told: str, seat: Seat | None, margin: int, _utf8: bool) -> tuple[Line, ...]:
    lines = wrap(told, " " * (margin + 2), " " * (margin + 4))
    lines[0] = lines[0][margin:]
    return tuple((Styled(line, seat and COLOURS[seat], bold=True),) for line in lines)


@lru_cache(maxsize=2048)
def _consequence(told: str, rule: Rule, margin: int, _utf8: bool) -> tuple[Line, ...]:
    columns = COLUMNS - margin - len(rule)
    first, *rest = wrap(told, "    ", columns=columns - 2)
    return (pad(first, columns), Styled(rule.value, dim=True)), *((" " * margin, line) for line in rest)
