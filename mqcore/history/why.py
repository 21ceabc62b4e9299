"""Why an event happened: its causes back to the action, and the rules and cards that had a part."""

from collections.abc import Iterator, Mapping
from typing import Final

from mqcore.game.arguments import LogOrGame, check_playing, history_of
from mqcore.model import events as ev
from mqcore.model.breakdown import Term
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.reducers.groups import Moment, Undos, unfold
from mqcore.storage.history import History
from mqcore.views.events import seen_by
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


def why(log: LogOrGame, seq: int, *, viewer: Viewer | None = None) -> Explanation:
    """Explain event `seq`, with only what the viewer may know."""
    log = history_of(log, viewer)
    undos = log.undos()
    state, events = _episode(log, seq, viewer, undos)
    wanted, stray = _causes(events)
    chain = [seen_by(moment, viewer) for moment in unfold(state, events) if moment.event.seq in wanted]
    links = [event for event, _ in reversed(chain) if isinstance(event, ev.Consequence)]
    amendment = _AMENDING.get(type(events[-1]), ())
    return Explanation(
        chain=tuple(chain),
        rules=(*amendment, *dict.fromkeys(rule for event in links for rule in _rules(event))),
        sources=tuple(dict.fromkeys(source for event in links for source in _sources(event) if source)),
        stray=next((event for event in links if event.seq == stray), None),
        taken_back=undos.of(events[-1]),
    )


def _episode(
    log: History, seq: int, viewer: Viewer | None, undos: Undos
) -> tuple[State | None, list[ev.Event]]:
    """The events up to `seq` that may have caused it, and the state before them.

    Only an open choice carries a cause from one group to the next, so all that came before the last action
    taken with no choice open can be let go, unless an undo may reopen an earlier choice.
    """
    before: State | None = None
    latest: State | None = None
    events: list[ev.Event] = []
    for event, state in log.states(seq):
        if latest is None:
            check_playing(state, viewer)
        elif (
            latest.choice is None
            and isinstance(event, ev.Head)
            and not (type(event) is ev.Undone or undos.go_back_past(event.seq))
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
        return tuple([term for strength in event.munchkins + event.monsters for term in strength.terms])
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
