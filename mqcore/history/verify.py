"""Decides a log's actions again, and finds the first event that comes out otherwise."""

from collections.abc import Iterable
from itertools import zip_longest

from mqcore.game.reading import as_log
from mqcore.history.supposing import Supposition
from mqcore.model.errors import BadInput, MqError
from mqcore.model.events import Acted, Event, GameStarted, Head, Overruled
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.reducers.evolve import evolve
from mqcore.rules.engine.chance import ALGORITHM
from mqcore.rules.engine.decide import redecide
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Group, Log
from mqcore.storage.log.tail import check_tail


class Departure(Value, frozen=True):
    """The first place where a log and the rules disagree."""

    seq: int
    line: int
    head: Head
    """The action, or other head, whose group it is in."""
    recorded: Event | None
    """None if the log's group has ended by here."""
    decided: Event | None
    """None if the rules' group has ended by here, or there is none."""
    error: MqError | None
    """Why the head cannot be decided at all: a Refused, or a BadInput."""
    state: State | None
    """The game as the rules have it, up to and with `decided`. None if it cannot even be set up."""


class Verification(Value, frozen=True):
    events: int
    actions: int
    revision: int
    """That of the rules under which the game began."""
    given: tuple[Acted, ...]
    """The actions with chance in brackets, which has to be taken on trust."""
    overruled: tuple[Overruled, ...]
    """What the table set by its own decision, likewise."""
    departure: Departure | None


def verify(
    log: Log | Source,
    *,
    rules: str | None = None,
    pack: Pack | Source | None = None,
    settings: Iterable[str] = (),
) -> Verification:
    """Compare each group with what its head brings about. The keywords replace the game's own throughout.

    The recorded consequences are never folded, so an edit is a departure however impossible it is. Damage
    anywhere in the log, also after a departure, raises BadInput.
    """
    log = as_log(log)
    supposition = Supposition(rules, settings, pack)
    state: State | None = None
    departure = None
    actions, given, overruled = 0, [], []
    for group in log.groups():
        match head := group.head:
            case Acted():
                actions += 1
                if head.action.given:
                    given.append(head)
            case Overruled():
                overruled.append(head)
            case GameStarted():
                revision = head.revision
                if head.chance != ALGORITHM:
                    raise BadInput("verify.unknown-chance", name=head.chance).at(log.name, group.lines[0])
        if departure is None:
            outcome = _check(state, group, supposition)
            state, departure = (state, outcome) if isinstance(outcome, Departure) else (outcome, None)
    if state and departure is None:
        check_tail(log, state)
    events = group.events[-1].seq + 1
    return Verification(events, actions, revision, tuple(given), tuple(overruled), departure)


def _check(state: State | None, group: Group, supposition: Supposition) -> State | Departure:
    """The state after the group, if its head brings about just what it records."""
    head = group.head
    try:
        decision = redecide(state, supposition.head(head))
    except MqError as error:
        return Departure(head.seq, group.lines[0], head, head, None, error.with_traceback(None), state)
    decided = decision.events
    # A wrong size is no departure of the head's: it follows from a consequence that is missing or extra.
    if isinstance(head, Acted) and isinstance(decided[0], Acted) and decided[0].action != head.action:
        index = 0
    elif decided[1:] == group.events[1:]:
        return decision.state
    else:
        pairs = enumerate(zip_longest(group.events, decided))
        index = next(index for index, (ours, theirs) in pairs if index and ours != theirs)
    for event in decided[: index + 1]:
        state = evolve(state, event)
    return Departure(
        seq=head.seq + index,
        line=group.lines[index] if index < len(group.lines) else group.lines[-1] + 1,
        head=head,
        recorded=group.events[index] if index < len(group.events) else None,
        decided=decided[index] if index < len(decided) else None,
        error=None,
        state=state,
    )
