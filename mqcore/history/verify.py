"""Decides a log's actions again, and finds the first event that comes out otherwise."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from tempfile import SpooledTemporaryFile
from typing import IO

from msgspec.structs import replace

from mqcore.game.reading import as_log
from mqcore.model.actions import Given
from mqcore.model.errors import BadInput, MqError
from mqcore.model.events import (
    Acted,
    Defined,
    Event,
    GameStarted,
    Head,
    OptionsChanged,
    Overruled,
    Reseeded,
    Undone,
)
from mqcore.model.pack import SECTIONS, Pack
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.reducers.evolve import evolve
from mqcore.rules.engine.chance import ALGORITHM
from mqcore.rules.engine.decide import redecide
from mqcore.storage.files.reading import Source
from mqcore.storage.log.codec import decode, encode
from mqcore.storage.log.reader import Group, Log
from mqcore.storage.log.tail import check_tail
from mqcore.whatif.overrides import Supposition


class Departure(Value, frozen=True):
    """The first place where a log and the rules disagree."""

    seq: int
    line: int
    head: Head | None
    """The action, or other head, whose group it is in. None where the log is torn."""
    recorded: Event | None
    """None if the log's group has ended by here."""
    decided: Event | None
    """None if the rules' group has ended by here, or there is none."""
    error: MqError | None
    """Why the head cannot be decided at all: a Refused, a BadInput or a TornTail."""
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
    dealt: Given = ()
    """Chance that line one gives for setup, likewise."""
    defined: tuple[Defined, ...] = ()
    real: bool = False
    """The log records a real table, so all of its chance is given."""
    positioned: bool = False
    """It starts from a scenario's position, likewise."""
    amended: tuple[Head, ...] = ()
    """Each change of the seed or of the options, likewise."""


class _Past:
    """The events so far, which only an undo needs. Until one comes they lie in a file, for flat memory."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._events: list[Event] | None = None

    def add(self, events: Sequence[Event]) -> None:
        if self._events is None:
            self._spool.write(encode(events))
        else:
            self._events += events

    def events(self) -> Sequence[Event]:
        if self._events is None:
            self._spool.seek(0)
            self._events = list(decode(self._spool.read().splitlines()))
        return self._events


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
    with SpooledTemporaryFile(2**20) as spool:
        return _verify(as_log(log), Supposition(rules, settings, pack), _Past(spool))


def _verify(log: Log, supposition: Supposition, past: _Past) -> Verification:
    state: State | None = None
    departure = None
    actions, given, overruled, defined, amended = 0, [], [], [], list[Head]()
    for group in log.groups():
        match head := group.head:
            case Acted():
                actions += 1
                if head.action.given:
                    given.append(head)
            case Overruled():
                overruled.append(head)
            case Defined():
                defined.append(head)
            case Reseeded() | OptionsChanged() | Undone(seed=str()):
                amended.append(head)
            case GameStarted():
                supposition.check(start := head)
                if head.chance != ALGORITHM:
                    raise BadInput("verify.unknown-chance", name=head.chance).at(log.name, group.lines[0])
        if departure is None:
            outcome = _check(state, group, supposition, past)
            state, departure = (state, outcome) if isinstance(outcome, Departure) else (outcome, None)
    events = group.events[-1].seq + 1
    if state and departure is None and log.torn:
        check_tail(log, state)
        departure = Departure(events, log.torn.line or 0, None, None, None, log.torn, state)
    return Verification(
        events,
        actions,
        start.revision,
        tuple(given),
        tuple(overruled),
        departure,
        start.given,
        tuple(defined),
        start.real,
        start.position is not None,
        tuple(amended),
    )


def defined_ids(head: Defined) -> list[str]:
    return [each.id for section in SECTIONS for each in getattr(head.pack, section)]


def _check(state: State | None, group: Group, supposition: Supposition, past: _Past) -> State | Departure:
    """The state after the group, if its head brings about just what it records."""
    head = group.head
    try:
        decision = redecide(state, supposition.head(head), past.events() if isinstance(head, Undone) else ())
    except MqError as error:
        return Departure(head.seq, group.lines[0], head, head, None, error.with_traceback(None), state)
    decided = decision.events
    if _is_edited(head, decided[0], supposition):
        index = 0
    elif decided[1:] == group.events[1:]:
        past.add(decided)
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


def _is_edited(head: Head, decided: Event, supposition: Supposition) -> bool:
    """A wrong size is no fault of the head's: it follows from a consequence that is missing or extra."""
    if isinstance(head, Acted) and isinstance(decided, Acted):
        return decided.action != head.action
    # With other options or cards an undo restores another game, though play has been the same.
    return isinstance(head, Undone) and supposition.is_empty and replace(decided, size=head.size) != head
