"""As little of a log as it takes to tell what it shares with another: digests of its groups, and its end."""

import os
import pickle
import zlib
from functools import cached_property
from hashlib import blake2b
from itertools import takewhile
from typing import NamedTuple, cast

import msgspec
from msgspec.structs import replace

from mqcore.history.result import Result, last_round, result_of
from mqcore.history.state_diff import ValueChange
from mqcore.model import events as ev
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.reducers.evolve import evolve
from mqcore.reducers.groups import Group, Moment, can_be_taken_back
from mqcore.storage.history import History
from mqcore.storage.log.codec import decode, encode
from mqcore.views.events import view_event
from mqcore.views.state import view
from mqcore.whatif.compare_events import facts


class Ending(Value, frozen=True):
    result: Result
    state: State
    """The public view, without the pack."""


class Step(NamedTuple):
    """One group."""

    head: ev.Head
    turn: int
    past: bytes
    """A digest of every event up to its last."""
    deed: bytes
    """One of its head, whatever its number and its brackets."""
    result: bytes
    """Likewise, of its consequences."""
    stands: bool
    changes: tuple[ValueChange, ...]
    """To the options."""

    @property
    def is_play(self) -> bool:
        return not isinstance(self.head, ev.Branched | ev.Reseeded | ev.OptionsChanged)


class Summary(NamedTuple):
    file: str
    start: bytes
    """A digest of what no branch or rebase changes in the first line."""
    ending: Ending
    packed: bytes
    """The first line and the steps. A whole shelf of games is held in this form."""


def summarise(log: History, discreet: bool) -> Summary:
    log.discreet = discreet
    log.freeze()
    steps, past, last = list[Step](), b"", None
    for group in log.groups():
        past = _digest(past, group.events)
        head, deed = group.head, b""
        if isinstance(head, ev.GameStarted):
            start, head = head, cast(ev.Head, view_event(head, "public"))
        else:
            deed = _digest(facts(head))
        head = replace(head, seed=None) if isinstance(head, ev.Undone) else head
        turn = (group.before or evolve(None, start)).turn.number
        result = _digest(*map(facts, group.events[1:]))
        steps.append(Step(head, turn, past, deed, result, group.taken_back is None, _option_changes(group)))
        last = last_round([group]) or last
    ending = Ending(result_of(group.after, last), replace(view(group.after, "public"), pack=Pack()))
    seats = [seated.seat for seated in start.seats]
    key = _digest(start.seed, seats, start.real, start.position and start.position.players)
    return Summary(log.name, key, ending, zlib.compress(pickle.dumps((encode([start]), steps)), 1))


def _digest(*values: object) -> bytes:
    return blake2b(msgspec.json.encode(values, order="deterministic"), digest_size=12).digest()


def _option_changes(group: Group) -> tuple[ValueChange, ...]:
    if not (group.before and isinstance(group.head, ev.OptionsChanged)):
        return ()
    old, new = (
        {"game.ruleset": state.ruleset, **state.options.by_rule()} for state in (group.before, group.after)
    )
    return tuple(ValueChange(name, old[name], new[name]) for name in old if old[name] != new[name])


class Outline:
    """A log, or with no `ending` what is known of one that is missing."""

    def __init__(self, file: str, first_line: bytes, steps: list[Step], ending: Ending | None) -> None:
        self.file, self.steps, self.ending = file, steps, ending
        self._first_line = first_line
        marks = [(at, step.head.parent) for at, step in enumerate(steps) if type(step.head) is ev.Branched]
        self.cut = marks[-1][0] if marks else 0
        """The index of the step that made it a branch, if one did."""
        self.parent = marks[-1][1] if marks else None
        name = os.path.basename(file)
        self.names = {name, name.removesuffix(".gz"), f"{name}.gz"}
        """What a branch may have called it."""

    @staticmethod
    def of(summary: Summary) -> "Outline":
        first_line, steps = pickle.loads(zlib.decompress(summary.packed))
        return Outline(summary.file, first_line, steps, summary.ending)

    def missing_parent(self) -> "Outline":
        return Outline(self.parent or "", self._first_line, self.steps[: self.cut], None)

    def opening(self) -> Moment:
        (start,) = decode(self._first_line.splitlines())
        return Moment(start, evolve(None, start))

    @cached_property
    def moves(self) -> list[Step]:
        """The actions and `set`s that stand, which are what a rebase keeps."""
        return _moves_in(self.steps)

    def has_past(self, other: "Outline", step: int) -> bool:
        """Whether it has every event of the other's, to the end of that step."""
        return step < len(self.steps) and self.steps[step].past == other.steps[step].past

    def has_mark_of(self, branch: "Outline") -> bool:
        """Whether it was cut from a parent of the same name after the same moves, but has another past."""
        if self.parent != branch.parent or self.has_past(branch, branch.cut - 1):
            return False
        ours, theirs = ([move.deed for move in _moves_in(log.steps[: log.cut])] for log in (self, branch))
        return ours == theirs

    def moves_shared_with(self, other: "Outline") -> int:
        """How many are the same from the start. 0 if so little may well be chance."""
        pairs = zip(self.moves, other.moves, strict=False)
        shared = list(takewhile(lambda pair: pair[0].deed == pair[1].deed, pairs))
        # Two games with one seed and other hands often begin with the same move.
        if (
            len(shared) < min(len(self.moves), len(other.moves))
            and self.steps[0].result != other.steps[0].result
        ):
            return 0
        # Real tables have no seed to tell them apart, and many begin by going north.
        if cast(ev.GameStarted, self.steps[0].head).real and not any(
            _given(ours.head) and ours.result == theirs.result for ours, theirs in shared
        ):
            return 0
        return len(shared)


def _moves_in(steps: list[Step]) -> list[Step]:
    return [step for step in steps if step.stands and can_be_taken_back(step.head)]


def _given(head: ev.Head) -> bool:
    return isinstance(head, ev.Acted) and bool(head.action.given)
