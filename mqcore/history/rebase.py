"""The same actions, with the same dice and cards, under other rules or another pack."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, cast

from msgspec.structs import replace

from mqcore.bots.lineup import Lineup, seat_bots
from mqcore.game.arguments import LogOrGame, history_of
from mqcore.game.game import Game
from mqcore.model.errors import BadInput, MqError
from mqcore.model.events import Acted, Event, GameStarted, Head, Reseeded, Undone
from mqcore.model.pack import Pack
from mqcore.model.rule import REVISION
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.reducers.groups import Group, Moment
from mqcore.rules.engine.chance import ALGORITHM
from mqcore.storage.files.overwrite_guard import tracking_files
from mqcore.storage.files.reading import Source
from mqcore.storage.files.writing import check_vacant
from mqcore.storage.log.writer import create_log
from mqcore.whatif import compare_events
from mqcore.whatif.deciding_again import decide_again
from mqcore.whatif.overrides import Overrides


class ChangedGroup(Value, frozen=True):
    """An action, or setup, that came out differently."""

    kind: Literal["sum", "outcome"]
    """`sum` if only the working differs, as when a round is won by less."""
    head: Moment
    """As the old log has it."""
    old: tuple[Moment, ...]
    """The consequences that only the old log has."""
    new: tuple[Moment, ...]


class RefusedGroup(Value, frozen=True, gc=True):
    head: Moment
    line: int
    error: MqError
    """A Refused, or a BadInput, as for a card that the pack lacks."""


class Rebase(Value, frozen=True, gc=True):
    actions: int
    """How many were carried over."""
    changes: tuple[ChangedGroup, ...]
    stop: RefusedGroup | None
    state: State
    """Where the new log ends."""
    finished: int | None = None
    """How many actions bots added, if they were to finish the game and it needed that."""

    @property
    def is_cut(self) -> bool:
        """Whether it ends early: at a refusal or, where bots were to finish it, short of the game's end."""
        return self.stop is not None if self.finished is None else not self.state.over


@tracking_files()
def rebase(
    log: LogOrGame,
    new: Source | None,
    *,
    pack: "Pack | LogOrGame | None" = None,
    rules: str | None = None,
    settings: Iterable[str] = (),
    finish: Lineup | None = None,
    force: bool = False,
) -> Rebase:
    """Write a new log of the game's actions, decided again, as far as the first that is now refused.

    What was taken back is left out. With no `new`, nothing is written. The bots of `finish` play on where
    an action is refused, or where the game is no longer over.
    """
    log = history_of(log)
    overrides = Overrides(rules, settings, pack)
    log.freeze()
    overrides.check(start := cast(GameStarted, next(log.events(0))))
    if finish is not None:
        # A wrong name is told even if no bot is needed.
        seat_bots(finish, tuple(seated.seat for seated in start.seats), None)
    if new is not None:
        check_vacant(new, force)
    groups = (group for group in log.groups() if group.taken_back is None)
    state = stop = None
    events: list[Event] = []
    changes: list[ChangedGroup] = []
    for old, decided in decide_again(
        groups, lambda head: _carried_over(overrides.head(head)), keep_chance=True
    ):
        if isinstance(decided, Group):
            if decided.events[1:] != old.events[1:]:
                changes += _change(old.moments(), decided.moments())
            state = decided.after
            events += decided.events
        elif state is None:
            raise BadInput("rebase.no-setup", cause=decided).at(log.name)
        else:
            stop = RefusedGroup(old.moments()[0], old.line, decided)
    deque(groups, maxlen=0)  # Damage after the stop is reported too.
    assert state is not None
    actions, finished = sum(isinstance(event, Acted) for event in events), None
    if finish is not None and (stop or old.after.over) and not state.real:
        game = Game(state, events)
        state, events = game.auto(bot=finish), [*game.events]
        finished = sum(isinstance(event, Acted) for event in events) - actions
    if new is not None:
        create_log(new, events, force, secrets_of=log.name or None)
    return Rebase(actions, tuple(changes), stop, state, finished)


def _carried_over(head: Head) -> Head | None:
    """The new log is made by today's rules. Of an undo, only a new seed is left."""
    match head:
        case GameStarted():
            return replace(head, revision=REVISION, chance=ALGORITHM)
        case Undone():
            return None if head.seed is None else Reseeded(head.seq, 1, head.seed)
        case _:
            return head


def _change(old: Sequence[Moment], new: Sequence[Moment]) -> list[ChangedGroup]:
    """The change, if there is one. A change of outcome shows the sums that changed with it."""
    head, old, new = old[0], old[1:], new[1:]

    def differ(seen: Callable[[Event], object]) -> bool:
        ours, theirs = (filter(None, (seen(moment.event) for moment in side)) for side in (old, new))
        return list(ours) != list(theirs)

    if not differ(compare_events.news):
        return []
    gone, come = _lacking(old, new), _lacking(new, old)
    if not gone and not come:
        # The same things happened, in another order.
        gone, come = tuple(old), tuple(new)
    return [ChangedGroup("outcome" if differ(compare_events.outcome) else "sum", head, gone, come)]


def _lacking(ours: Sequence[Moment], theirs: Sequence[Moment]) -> tuple[Moment, ...]:
    spare = Counter(compare_events.news(moment.event) for moment in theirs)
    lacking = []
    for moment in ours:
        spare[told := compare_events.news(moment.event)] -= 1
        if spare[told] < 0:
            lacking.append(moment)
    return tuple(lacking)
