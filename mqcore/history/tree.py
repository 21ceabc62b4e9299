"""How logs are related. Their events decide, since files get renamed, copied and played on."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import Literal

from msgspec.structs import replace

from mqcore.history.many_logs import Sources, read_each
from mqcore.history.outline import Ending, Outline, Step, Summary, summarise
from mqcore.history.state_diff import ValueChange, setup_changes
from mqcore.model.errors import BadInput
from mqcore.model.events import Head, Reseeded
from mqcore.model.value import Value
from mqcore.views.events import seen_by, view_event
from mqcore.views.state import Asked, Viewer, has_secrets_to_keep

Relation = Literal["branch", "same-past", "copy", "same-actions", "same-start"]


class Move(Value, frozen=True):
    """What one log has where two part: setup, an action, a `set`, an undo or a definition."""

    head: Head
    turn: int


class Link(Value, frozen=True):
    """How a log stands to the one that it is drawn under. Only a `branch` is known to come from it."""

    relation: Relation
    to: str
    parent: str | None = None
    """The name that a branch has for its parent."""
    seq: int | None = None
    """The last event that a branch took from its parent."""
    turn: int | None = None
    reseeded: bool = False
    changes: tuple[ValueChange, ...] = ()
    """The options that a branch changed, or else how the two were set up differently."""
    actions: int | None = None
    """How many actions and `set`s are the same from the start, where neither is the other's branch."""
    ours: Move | None = None
    """Where play first differs. None if this log has ended by then."""
    theirs: Move | None = None
    same_move: bool = False
    """Both did the same there, and it came out differently."""


class Member(Value, frozen=True):
    file: str
    depth: int
    link: Link | None
    ending: Ending | None
    """None for a missing parent, which is known only by the name and the past that its branches have."""


class Tree(Value, frozen=True, gc=True):
    families: tuple[tuple[Member, ...], ...]
    """Each from the top down, as it is drawn. An unrelated game is a family of one."""
    errors: tuple[BadInput, ...]
    """One for each log that is left out."""


def tree(
    logs: Sources, *, viewer: Asked = None, on_progress: Callable[[float], object] | None = None
) -> Tree:
    """Sort these logs, and folders of logs, into families. No seed is ever given away.

    Without a `viewer`, a family with a seeded game still in play shows only what is public.
    """
    alike, errors = defaultdict[bytes, list[Summary]](list), []
    order: dict[str, int] = {}
    work = partial(summarise, discreet=viewer != "all")
    for _, summary, error in read_each(logs, work, on_progress or (lambda _: None)):
        errors += [error] if error else []
        if summary:
            alike[summary.start].append(summary)
            order[summary.file] = len(order)
    families: list[tuple[Member, ...]] = []
    for summaries in alike.values():
        # A finished branch holds the secrets of a parent that is still in play.
        is_secret = any(has_secrets_to_keep(summary.ending.state) for summary in summaries)
        seen_as = None if viewer == "all" else viewer or ("public" if is_secret else None)
        families += _Kin(list(map(Outline.of, summaries)), seen_as).families()
    families.sort(key=lambda family: min(order[member.file] for member in family if member.ending))
    return Tree(tuple(families), tuple(errors))


class _Kin:
    """Logs with the same seed and seats. Each is put under at most one other."""

    def __init__(self, logs: list[Outline], viewer: Viewer | None) -> None:
        self.logs, self.viewer = logs, viewer
        self.above: dict[Outline, tuple[Outline, Link]] = {}
        self._link_copies()
        # The latest cut comes first, since it tells the most of a parent that is missing.
        branches = sorted(
            (log for log in logs if log.cut and log not in self.above), key=lambda log: -log.cut
        )
        orphans = [branch for branch in branches if not self._link_to_parent(branch)]
        setups = Counter(log.steps[0].past for log in logs)
        while orphans:
            # One whose setup no other has may be a rebase of another orphan, so it waits for that.
            orphans.sort(key=lambda log: (setups[log.steps[0].past] == 1, -log.cut))
            orphans += self._place_orphan(orphans.pop(0))
        below, placed = self._below(), list[Outline]()
        roots = [log for log in logs if log not in self.above]
        for root in sorted(roots, key=lambda log: (log not in below, -len(log.moves))):
            self._link_by_actions(root, placed)
            placed += [log for log, _ in _from_the_top(root, below)]

    def families(self) -> Iterator[tuple[Member, ...]]:
        below = self._below()
        for root in (log for log in self.logs if log not in self.above):
            yield tuple(
                Member(log.file, depth, self.above[log][1] if depth else None, log.ending)
                for log, depth in _from_the_top(root, below)
            )

    def _below(self) -> dict[Outline, list[Outline]]:
        """Branches come first, by where they were cut."""
        below = defaultdict(list)
        for log in sorted(self.logs, key=lambda log: (not log.cut, log.cut)):
            if log in self.above:
                below[self.above[log][0]].append(log)
        return below

    def _descends(self, log: Outline, ancestor: Outline) -> bool:
        while log is not ancestor and log in self.above:
            log = self.above[log][0]
        return log is ancestor

    def _link_copies(self) -> None:
        parents, first = {log.parent for log in self.logs}, dict[bytes, Outline]()
        for log in sorted(self.logs, key=lambda log: parents.isdisjoint(log.names)):
            if (original := first.setdefault(log.steps[-1].past, log)) is not log:
                self.above[log] = original, Link("copy", original.file)

    def _link_to_parent(self, branch: Outline, *, by_any_name: bool = False) -> bool:
        """A log only grows, so a parent still has all that its branch took, and not the branch's own mark."""
        holders = [
            log
            for log in self.logs
            if log.has_past(branch, branch.cut - 1)
            and not log.has_past(branch, branch.cut)
            and not self._descends(log, branch)
        ]
        # One that was cut later from a parent of that name is rather a sibling which has taken the name.
        named = [
            log
            for log in holders
            if branch.parent in log.names and not (log.cut >= branch.cut and log.parent == branch.parent)
        ]
        # With another name, only the log in which that past was played: its later branches have it too.
        others = [log for log in holders if by_any_name and log.cut < branch.cut and log.ending]
        if not (named or others):
            return False
        folder = os.path.dirname(branch.file)
        parent = min(named or others, key=lambda log: os.path.dirname(log.file) != folder)
        self.above[branch] = parent, self._branching(branch, parent, "branch" if named else "same-past")
        return True

    def _place_orphan(self, branch: Outline) -> list[Outline]:
        """The missing parent that this calls for, if that is an orphan in its turn."""
        if self._link_to_parent(branch, by_any_name=True):
            return []
        # A rebase of a branch keeps the mark, but never had a parent with its own past.
        rebases = [log for log in self.above if log.has_mark_of(branch) and not self._descends(log, branch)]
        if self._link_by_actions(branch, rebases):
            return []
        self.logs.append(parent := branch.missing_parent())
        self.above[branch] = parent, self._branching(branch, parent, "branch")
        return [parent] if parent.cut else []

    def _branching(self, branch: Outline, parent: Outline, relation: Relation) -> Link:
        mark, *own = branch.steps[branch.cut :]
        link = Link(
            relation,
            parent.file,
            branch.parent,
            seq=mark.head.seq - 1,
            turn=mark.turn,
            reseeded=any(type(step.head) is Reseeded for step in own),
            changes=tuple(change for step in own for change in step.changes),
        )
        ours, theirs = (
            [step for step in log.steps[branch.cut :] if step.is_play] for log in (branch, parent)
        )
        return self._with_parting(link, ours, theirs)

    def _link_by_actions(self, log: Outline, others: Sequence[Outline]) -> bool:
        """Nothing marks a rebase, or a copy that was played on, so this says only what the two share."""
        other = max(others, key=log.moves_shared_with, default=None)
        if other is None or not (shared := log.moves_shared_with(other)):
            return False
        starts = [outline.opening() for outline in (other, log)]
        # A scenario's first line holds its hands.
        old, new = (seen_by(start, self.viewer if start.state.is_scenario else None) for start in starts)
        relation: Relation = (
            "same-actions" if shared == min(len(log.moves), len(other.moves)) else "same-start"
        )
        link = Link(relation, other.file, changes=setup_changes(old, new), actions=shared)
        ours, theirs = ([outline.steps[0], *outline.moves] for outline in (log, other))
        self.above[log] = other, self._with_parting(link, ours, theirs)
        return True

    def _with_parting(self, link: Link, ours: list[Step], theirs: list[Step]) -> Link:
        for one, other in zip_longest(ours, theirs):
            same_move = bool(one and other and one.deed == other.deed)
            if not same_move or one.result != other.result:
                return replace(link, ours=self._move(one), theirs=self._move(other), same_move=same_move)
        return link

    def _move(self, step: Step | None) -> Move | None:
        if step is None:
            return None
        head = view_event(step.head, self.viewer) if self.viewer else step.head
        assert isinstance(head, Head)
        return Move(head, step.turn)


def _from_the_top(root: Outline, below: dict[Outline, list[Outline]]) -> Iterator[tuple[Outline, int]]:
    waiting = [(root, 0)]
    while waiting:
        yield (found := waiting.pop())
        waiting += [(log, found[1] + 1) for log in reversed(below.get(found[0], ()))]
