"""Rule table.undo: taking actions back, by an event that restores the game as it was before them."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import takewhile
from typing import NamedTuple

from mqcore.model.errors import BadInput, Refused, refusal
from mqcore.model.events import Acted, Event, Head, Overruled, Undone
from mqcore.model.rule import Rule
from mqcore.model.state import Snapshot, State
from mqcore.reducers.amendments import with_pack
from mqcore.reducers.evolve import fold
from mqcore.rules.engine.groups import decide_group
from mqcore.rules.engine.play import Decision
from mqcore.rules.engine.recorded_chance import from_seed


class Standing(NamedTuple):
    """An action or a `set` that has not been taken back, with all that it caused."""

    head: Acted | Overruled
    events: tuple[Event, ...]


def standing(events: Iterable[Event]) -> list[Standing]:
    """What could still be taken back, oldest first. A branch's changes and definitions never are."""
    found: list[Standing] = []
    group: list[Event] = []
    for event in events:
        if isinstance(event, Head):
            head, group = event, []
        group.append(event)
        if type(event) is Undone:
            while found and found[-1].head.seq > event.to:
                found.pop()
        elif isinstance(head, Acted | Overruled) and len(group) == head.size:
            found.append(Standing(head, tuple(group)))
    return found


def taken_back(events: Iterable[Event]) -> dict[int, int]:
    """For the `seq` of each event that was taken back, that of the undo which did it."""
    undone: dict[int, int] = {}
    actions: list[range] = []
    for event in events:
        if isinstance(event, Acted | Overruled):
            actions.append(range(event.seq, event.seq + event.size))
        while type(event) is Undone and actions and actions[-1].start > event.to:
            undone.update(dict.fromkeys(actions.pop(), event.seq))
    return undone


def to_take_back(events: Iterable[Event], to: int | None = None) -> list[Standing]:
    """The last action that stands, or each that does not end by event `to`."""
    actions = standing(events)
    return actions[-1:] if to is None else [each for each in actions if each.events[-1].seq > to]


def undo(
    state: State,
    events: Sequence[Event],
    to: int | None = None,
    reroll: bool = False,
    fresh_seed: str | None = None,
) -> Decision:
    """`events` are all of the game's. The seed, the options and the definitions are not taken back.

    A finished game's log gets passed round, so one that reopens takes `fresh_seed`, which no copy can give.
    """
    if to is not None and not 0 <= to <= state.seq:
        raise (
            BadInput("logfile.past-end", n=to, last=state.seq)
            if to > 0
            else BadInput("logfile.before-start", n=to)
        )
    going = to_take_back(events, to)
    if not going:
        raise Refused(refusal(Rule.TABLE_UNDO, "refusal.nothing-to-undo"), state)
    if not reroll and any(from_seed(each.events) for each in going):
        raise Refused(refusal(Rule.TABLE_UNDO, "refusal.chance-seen"), state)
    last = going[0].head.seq - 1
    before = with_pack(fold(takewhile(lambda event: event.seq <= last, events)), state.pack)
    seq = state.seq + 1
    seed = _next_seed(state.seed, seq) if reroll and not state.real else None
    if fresh_seed and state.over and not (state.real or state.is_scenario):
        seed = fresh_seed
    heads = tuple([each.head.seq for each in going])
    return decide_group(state, Undone(seq, 1, last, heads, Snapshot.of(before), seed))


def _next_seed(seed: str, seq: int) -> str:
    return blake2b(f"{seq}:{seed}".encode(), digest_size=16, person=b"mq reroll").hexdigest()
