"""Why an event happened: its causes back to the action, and the rules and cards that had a part."""

from collections.abc import Iterator, Mapping
from typing import Final

from mqcore.game.reading import as_log, check_playing
from mqcore.history.story import Moment, seen_by, unfold
from mqcore.history.taken_back import TakenBack
from mqcore.model import events as ev
from mqcore.model.breakdown import Term
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Log
from mqcore.views.state import Viewer

_AMENDING: Final[Mapping[type, tuple[Rule]]] = {
    ev.Undone: (Rule.TABLE_UNDO,),
    ev.Defined: (Rule.TABLE_DEFINE,),
}


class Explanation(Value, frozen=True):
    chain: tuple[Moment, ...]
    """From the action to the event, with any answer to a choice that came between."""
    rules: tuple[Rule, ...]
    """The event's own first."""
    sources: tuple[str, ...]
    """The cards, monsters, rooms and house rules that acted."""
    stray: ev.Consequence | None
    """In an edited log, the event at which the chain breaks, because its cause cannot be one."""
    taken_back: int | None = None
    """The `seq` of the undo that took the event back."""


def why(log: Log | Source, seq: int, *, viewer: Viewer | None = None) -> Explanation:
    """Explain event `seq`, with only what the viewer may know."""
    log = as_log(log, viewer)
    undos = log.undos()
    state, events = _episode(log, seq, viewer, undos)
    wanted, stray = _causes(events)
    chain = [seen_by(*moment, viewer) for moment in unfold(state, events) if moment.event.seq in wanted]
    links = [event for event, _ in reversed(chain) if isinstance(event, ev.Consequence)]
    amendment = _AMENDING.get(type(events[-1]), ())
    return Explanation(
        chain=tuple(chain),
        rules=(*amendment, *dict.fromkeys(rule for event in links for rule in _rules(event))),
        sources=tuple(dict.fromkeys(source for event in links for source in _sources(event) if source)),
        stray=next((event for event in links if event.seq == stray), None),
        taken_back=TakenBack(undos).by(events[-1]),
    )


def _episode(
    log: Log, seq: int, viewer: Viewer | None, undos: list[ev.Undone]
) -> tuple[State | None, list[ev.Event]]:
    """The events up to `seq` that may have caused it, and the state before them.

    Only an open choice carries a cause from one group to the next, so all that came before the last action
    taken with no choice open can be let go, unless an undo is to reopen an earlier choice.
    """
    reopening = [undo for undo in undos if undo.restored.choice and undo.seq <= seq]
    before: State | None = None
    latest: State | None = None
    events: list[ev.Event] = []
    for event, state in log.states(seq):
        if latest is None:
            check_playing(state, viewer)
        elif (
            latest.choice is None
            and isinstance(event, ev.Head)
            and not any(undo.to < event.seq <= undo.seq for undo in reopening)
        ):
            before, events = latest, []
        events.append(event)
        latest = state
    return before, events


def _causes(events: list[ev.Event]) -> tuple[set[int], int | None]:
    """The `seq` of each link from the last event back and of its group's head, and of a stray link."""
    first = events[0].seq
    heads = [event.seq for event in events if isinstance(event, ev.Head)]
    event, wanted = events[-1], set()
    while True:
        while heads[-1] > event.seq:
            heads.pop()
        wanted |= {event.seq, heads[-1]}
        if not isinstance(event, ev.Consequence):
            return wanted, None
        if not first <= event.cause.seq < event.seq:
            return wanted, event.seq
        event = events[event.cause.seq - first]


def _sources(event: ev.Consequence) -> Iterator[str | None]:
    """What caused it, what it tells of a card's moment or use, and what counted in it on a condition."""
    yield event.cause.source
    if isinstance(event, ev.TriggerFired | ev.ConditionChecked | ev.CardUsed | ev.CardShown):
        yield event.card
    if isinstance(event, ev.LoopEnded):
        yield from event.cards
    yield from (term.source for term in _terms(event) if term.condition or term.kind in ("monster", "house"))


def _terms(event: ev.Consequence) -> tuple[Term, ...]:
    if isinstance(event, ev.RoundResolved):
        return tuple([term for each in event.munchkins + event.monsters for term in each.terms])
    return event.terms if isinstance(event, ev.FleeRolled | ev.RoomSearched) else ()


def _rules(event: ev.Consequence) -> Iterator[Rule]:
    """The rule that it cites, and those that its working rests on."""
    yield event.rule
    match event:
        case ev.MonsterRoamed():
            yield from (hop.rule for hop in event.hops)
        case ev.RoundResolved():
            yield Rule.FIGHT_STRENGTH
        case ev.RoomSearched():
            yield Rule.SEARCH_TABLE
