"""Rule cards.condition: what an `if`, or a scenario's `expect`, holds."""

import operator
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from mqcore.model.breakdown import Finding
from mqcore.model.effects import TAKEN
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import NONE, PathValue, plainly
from mqcore.rules.paths import TAG_LISTS, Owner, Path, Roles, fields_of, why_unreadable

LATE_ROLES: Final = ("foe", "here")
"""A card of one of these IDs is meant in place of the role, even before a dot."""
ROLES: Final = ("self", "target", "this", "fighter", "active", *LATE_ROLES)
ORDERINGS: Final[Mapping[str, Callable[[int, int], bool]]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATORS: Final = ("==", "!=", *ORDERINGS, "has", "lacks")


class Clause(Value, frozen=True):
    path: Path
    operator: str
    value: PathValue
    other: Path | None = None
    """The path on the right, in place of a value."""

    def holds(self, state: State, roles: Roles | None = None) -> bool:
        actual, wanted = self.path.read(state, roles), self._wanted(state, roles)
        return compare(actual, self.operator, wanted, self.path.field.is_list)

    def _wanted(self, state: State, roles: Roles | None) -> PathValue:
        if self.other:
            return self.other.read(state, roles)
        if self.value in TAKEN:  # It would have been filled in, had anything been taken.
            return 0
        if isinstance(self.value, tuple) and self.path.field.kind == "card":
            return plainly(self.value)
        if roles is None or (kind := self.path.field.kind) not in ("seat", "monster", "room"):
            return self.value
        # Where a monster or room is wanted, the pack's own ID wins over a role.
        own = () if kind == "seat" else state.pack.definition
        words = map(str, _as_list(self.value))
        return tuple([word if word in own else roles.who(word, state) or NONE for word in words])

    def __str__(self) -> str:
        return f"{self.path} {self.operator} {self.other or format_value(self.value)}"


def compare(actual: PathValue, op: str, wanted: PathValue, is_list: bool) -> bool:
    """`is_list` says whether the left side always is one."""
    if op in ORDERINGS:
        return isinstance(actual, int) and isinstance(wanted, int) and ORDERINGS[op](actual, wanted)
    ours, theirs = _as_list(actual), _as_list(wanted)
    shared = theirs[0] in ours if len(theirs) == 1 else not set(ours).isdisjoint(theirs)
    if op == "lacks":
        return not shared
    if op == "has":
        return shared and (len(theirs) == 1 or Counter(theirs) <= Counter(ours))
    # Of several races or classes, any one will do.
    equal = ours == theirs or (shared and (not is_list or Counter(ours) == Counter(theirs)))
    return equal == (op == "==")


def _as_list(value: PathValue) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else () if value is None else (value,)


class Condition(Value, frozen=True):
    """It holds if all the clauses of any one alternative do."""

    alternatives: tuple[tuple[Clause, ...], ...]
    has_foe: bool = False
    """Then, unless it is read for one monster, it holds if it does for any in the fight."""

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return tuple([clause for clauses in self.alternatives for clause in clauses])

    def holds(self, state: State, roles: Roles | None = None) -> bool:
        if self.has_foe and roles and not roles.foe and (foes := roles.foes(state)):
            return any(self.holds(state, replace(roles, foe=foe)) for foe in foes)
        return any(all(clause.holds(state, roles) for clause in clauses) for clauses in self.alternatives)

    def misses(self, state: State, roles: Roles | None = None) -> tuple[Clause, ...]:
        """The clauses that make it false, if it is."""
        if self.holds(state, roles):
            return ()
        return tuple([clause for clause in self.clauses if not clause.holds(state, roles)])

    def findings(self, state: State, roles: Roles | None = None) -> tuple[Finding, ...]:
        """What the paths of those clauses hold."""
        paths = (path for clause in self.misses(state, roles) for path in (clause.path, clause.other) if path)
        return tuple([Finding(str(path), path.read(state, roles)) for path in dict.fromkeys(paths)])

    def __str__(self) -> str:
        return " or ".join(" and ".join(map(str, clauses)) for clauses in self.alternatives)


def format_value(value: PathValue) -> str:
    """The value as it is typed."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, tuple):
        return ",".join(value) or NONE
    return NONE if value is None else str(value)


@lru_cache(maxsize=4096)
def stored_condition(text: str, kind: type[Path]) -> Condition:
    """A condition as a loaded pack spells it, which is `str(condition)`. Only a damaged log has any other."""
    words = ["or", *text.split(" ")]
    alternatives: list[tuple[Clause, ...]] = []
    if len(words) % 4 or not {*words[::4]} <= {"and", "or"} or not {*words[2::4]} <= {*OPERATORS}:
        raise BadInput("impossible.bad-condition", text=text[:200])
    for start in range(0, len(words), 4):
        joint, left, op, right = words[start : start + 4]
        path = stored_path(left, kind)
        if "." in right and right not in TAKEN:
            clause = Clause(path, op, None, stored_path(right, kind))
        else:
            clause = Clause(path, op, _read_value(right, path))
        alternatives.append((*alternatives.pop(), clause) if joint == "and" else (clause,))
    return Condition(tuple(alternatives), any(word.partition(".")[0] == "foe" for word in words))


@lru_cache(maxsize=4096)
def stored_path(text: str, kind: type[Path]) -> Path:
    subject, name, tag, *_ = *text.split(".", 2), "", ""
    owner: Owner = "fight" if subject == "fight" else "game" if subject == "game" else "role"
    path = kind(owner, subject, name, tag or None)
    if name not in fields_of(owner) or why_unreadable(path, kind.reader) or (tag and name not in TAG_LISTS):
        raise BadInput("impossible.bad-condition", text=text[:200])
    return path


def _read_value(word: str, path: Path) -> PathValue:
    if path.field.kind == "truth":
        return word == "true"
    if word == NONE:
        return () if path.field.is_list else None
    if path.field.kind == "number" and word.removeprefix("-").isdecimal() and len(word) < 20:
        return int(word)
    return tuple(word.split(",")) if path.field.is_list else word
