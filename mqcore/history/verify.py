"""Decides a log's actions again, and finds the first event that comes out otherwise."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import cast

from msgspec.structs import replace

from mqcore.game.arguments import LogOrGame, history_of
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
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.reducers.evolve import fold
from mqcore.reducers.groups import Group
from mqcore.rules.engine.chance import ALGORITHM
from mqcore.storage.history import Block, History
from mqcore.storage.log.reader import Log, check_tail
from mqcore.whatif.deciding_again import decide_again
from mqcore.whatif.overrides import Overrides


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


def verify(
    log: LogOrGame,
    *,
    rules: str | None = None,
    pack: "Pack | LogOrGame | None" = None,
    settings: Iterable[str] = (),
) -> Verification:
    """Compare each group with what its head brings about. The keywords replace the game's own throughout.

    The recorded consequences are never folded, so an edit is a departure however impossible it is. Damage
    anywhere in the log, also after a departure, raises BadInput.
    """
    history, overrides = history_of(log), Overrides(rules, settings, pack)
    history.freeze()  # An undo that was added after the look ahead would find its past let go.
    heads = _Heads(history, overrides)
    groups = iter(heads)
    state = departure = None
    for recorded, decided in decide_again(groups, overrides.head, history.undos()):
        if departure := _departure(state, recorded, decided, overrides):
            break
        state = cast(Group, decided).after
    deque(groups, maxlen=0)
    if state and departure is None and isinstance(history, Log) and history.torn:
        check_tail(history, state)
        departure = Departure(heads.events, history.torn.line or 0, None, None, None, history.torn, state)
    start, trusted = heads.start, heads.trusted
    return Verification(
        events=heads.events,
        actions=heads.actions,
        revision=start.revision,
        given=tuple(head for head in trusted if isinstance(head, Acted)),
        overruled=tuple(head for head in trusted if isinstance(head, Overruled)),
        departure=departure,
        dealt=start.given,
        defined=tuple(head for head in trusted if isinstance(head, Defined)),
        real=start.real,
        positioned=start.position is not None,
        amended=tuple(head for head in trusted if isinstance(head, Reseeded | OptionsChanged | Undone)),
    )


class _Heads:
    """A pass over the recorded groups, which counts them and notes what has to be taken on trust."""

    def __init__(self, history: History, overrides: Overrides) -> None:
        self._history, self._overrides = history, overrides
        self.start: GameStarted
        self.events = self.actions = 0
        self.trusted: list[Head] = []

    def __iter__(self) -> Iterator[Block]:
        for group in self._history.recorded_groups():
            self.events += len(group.events)
            match head := group.events[0]:
                case Acted():
                    self.actions += 1
                    if head.action.given:
                        self.trusted.append(head)
                case Overruled() | Defined() | Reseeded() | OptionsChanged() | Undone(seed=str()):
                    self.trusted.append(head)
                case GameStarted():
                    self.start = head
                    self._overrides.check(head)
                    if head.chance != ALGORITHM:
                        error = BadInput("verify.unknown-chance", name=head.chance)
                        raise error.at(self._history.name, group.lines[0])
            yield group


def _departure(
    state: State | None, group: Block, outcome: Group | MqError, overrides: Overrides
) -> Departure | None:
    head = cast(Head, group.events[0])
    if isinstance(outcome, MqError):
        return Departure(head.seq, group.lines[0], head, head, None, outcome, state)
    decided = outcome.events
    if _is_edited(head, decided[0], overrides):
        index = 0
    elif decided[1:] == tuple(group.events[1:]):
        return None
    else:
        pairs = enumerate(zip_longest(group.events, decided))
        index = next(index for index, (ours, theirs) in pairs if index and ours != theirs)
    return Departure(
        seq=head.seq + index,
        line=group.lines[index] if index < len(group.lines) else group.lines[-1] + 1,
        head=head,
        recorded=group.events[index] if index < len(group.events) else None,
        decided=decided[index] if index < len(decided) else None,
        error=None,
        state=fold(decided[: index + 1], state),
    )


def _is_edited(head: Head, decided: Event, overrides: Overrides) -> bool:
    """A wrong size is no fault of the head's: it follows from a consequence that is missing or extra."""
    if isinstance(head, Acted) and isinstance(decided, Acted):
        return decided.action != head.action
    # With other options or cards an undo restores another game, though play has been the same.
    return isinstance(head, Undone) and overrides.is_empty and replace(decided, size=head.size) != head
