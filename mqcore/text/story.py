"""A game's events as a document."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import attrgetter
from typing import Final

from mqcore.languages import Lang
from mqcore.model.events import (
    Acted,
    ChoiceClosed,
    Consequence,
    GameStarted,
    NothingHappened,
    OptionsChanged,
    RoundResolved,
)
from mqcore.model.state import State
from mqcore.reducers.groups import Moment
from mqcore.text.blocks import Block, Entries, Entry, Heading, Paragraph
from mqcore.text.breakdown import working
from mqcore.text.names import turn_title, whose_view
from mqcore.text.narrator import sentence

_NAMING_RULES: Final = (GameStarted, OptionsChanged)
"""Their working says what the game changes in its ruleset, so it is never left out."""


def story_blocks(moments: Iterable[Moment], lang: Lang) -> Iterator[Block]:
    """The events under the headings of their turns, as they come."""
    for _, turn in groupby(moments, attrgetter("state.turn.number")):
        first = next(turn)
        yield Heading(turn_title(first.state, lang))
        yield Entries(
            (story_entry(moment, lang, with_working=False) for moment in chain([first], turn)), lang
        )


def story_entry(moment: Moment, lang: Lang, *, with_working: bool = True, numbered: bool = True) -> Entry:
    event, state = moment
    told, number = sentence(event, state, lang, moment.taken_back), event.seq if numbered else None
    steps = working(event, state, lang) if with_working or type(event) in _NAMING_RULES else ()
    if isinstance(event, Consequence):
        return Entry("event", told, number, event.rule, steps, type(event) is RoundResolved)
    return Entry(
        "head", told, number, working=steps, seat=event.action.seat if isinstance(event, Acted) else None
    )


def is_idle(moment: Moment) -> bool:
    """Whether the event tells a player nothing. A log's own story keeps it all the same."""
    event, state = moment
    if isinstance(event, NothingHappened) and event.reason == "cannot_apply" and event.who in state.seats:
        # What is left of a card, or of Bad Stuff, once it has killed.
        player = state.player(event.who)
        return player.doomed or not player.health
    return isinstance(event, ChoiceClosed)


def view_note(state: State, lang: Lang) -> list[Block]:
    """For what is passed on: its reader should know when there is more to the game than they are shown."""
    return [Paragraph(whose_view(state.viewer, state, lang), "aside")] if state.viewer else []
