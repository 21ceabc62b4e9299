"""One way of a script, with the names taken off whatever open chance drew."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from mqcore.languages import Lang
from mqcore.model import events as ev
from mqcore.model.pack import SECTIONS, Pack
from mqcore.model.words import HIDDEN
from mqcore.reducers.groups import Moment
from mqcore.scenario.verdict import Verdict
from mqcore.text.phrases import count


def nameless_moments(verdict: Verdict, lang: Lang) -> Iterator[Moment]:
    """In their states, each such card is called `a monster`, `a room`, and so on."""
    if not verdict.unnamed:
        yield from verdict.moments()
        return
    pack = _nameless(verdict.state.pack, verdict.unnamed, lang)
    for event, state in verdict.moments():
        if isinstance(event, ev.CardDrawn) and event.card in verdict.unnamed:
            event = replace(event, card=HIDDEN)
        yield Moment(event, replace(state, pack=pack))


def _nameless(pack: Pack, unnamed: Collection[str], lang: Lang) -> Pack:
    sections = {
        section: tuple(
            replace(card, name=count(lang, f"phrase.some-{pack.deck_of[card.id]}", 1))
            if card.id in unnamed
            else card
            for card in getattr(pack, section)
        )
        for section in SECTIONS
    }
    return replace(pack, **sections)


def describes(event: ev.Event, unnamed: Collection[str]) -> bool:
    """Whether the event's sentence would tell what is written on one of these cards."""
    if isinstance(event, ev.TriggerFired | ev.ConditionChecked | ev.CardUsed):
        return event.card in unnamed or getattr(event, "who", None) in unnamed
    return isinstance(event, ev.DealMade) and event.room in unnamed
