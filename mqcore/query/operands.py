"""The two sides of a comparison in a query: a value, a path, a field of the event, or a path from one."""

from typing import Final, Literal

from msgspec.structs import replace

from mqcore.model.events import Event
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import BOSS, HIDDEN, PathValue
from mqcore.notation.words import normalise
from mqcore.query.event_fields import EventField, shape_of
from mqcore.rules.conditions import format_value
from mqcore.rules.paths import FIELDS, Owner, Path
from mqcore.rules.sums import PathWithSums

FREE_TEXT: Final = ("seed", "chance", "ruleset", "parent", "path", "condition", "answer", "answers", "value")
"""The fields that may hold more than IDs."""
When = Literal["before", "after", ""]
"""Which side of the event a path is read on. Unless it is said, that is after."""


class Absent:
    """Read where there is nothing to compare. Unlike `none`, it makes every comparison false."""


ABSENT: Final = Absent()


def _boss_of(*states: State | None) -> str:
    """Whichever monster is the Boss, or was as it was killed."""
    for state in filter(None, states):
        for monster in state.monsters + (state.fight.killed if state.fight else ()):
            if monster.boss:
                return monster.id
    return BOSS


class Constant(Value, frozen=True):
    value: PathValue

    def read(self, event: Event, state: State, before: State | None) -> PathValue:
        return self.value

    def __str__(self) -> str:
        return format_value(self.value)


class WithBoss(Constant, frozen=True):
    """A value that is `boss`, or a list with it."""

    def read(self, event: Event, state: State, before: State | None) -> PathValue:
        names = self.value if isinstance(self.value, tuple) else (str(self.value),)
        return tuple([_boss_of(state, before) if name == BOSS else name for name in names])


class Stranger(Value, frozen=True):
    """A path of a seat, monster or room that this game does not have, though another may."""

    text: str

    def read(self, event: Event, state: State, before: State | None) -> Absent:
        return ABSENT

    def __str__(self) -> str:
        return self.text


class OfState(Value, frozen=True):
    path: Path
    when: When = ""

    def read(self, event: Event, state: State, before: State | None) -> PathValue | Absent:
        if (then := before if self.when == "before" else state) is None:
            return ABSENT
        return (replace(self.path, subject=_boss_of(then)) if self.path.subject == BOSS else self.path).read(
            then
        )

    def __str__(self) -> str:
        return f"{self.when}.{self.path}" if self.when else str(self.path)


class OfEvent(Value, frozen=True, gc=True):
    """`event.seat`."""

    name: str
    field: EventField

    def read(self, event: Event, state: State, before: State | None) -> PathValue | Absent:
        reader = self.field.readers.get(shape_of(event))
        if reader is None or (value := reader(event)) == HIDDEN:
            return ABSENT
        return normalise(value) if self.name in FREE_TEXT and isinstance(value, str) else value

    def __str__(self) -> str:
        return f"event.{self.name}"


class Through(Value, frozen=True, gc=True):
    """`event.seat.level` or `fight.fighter.level`: a path of whatever another names."""

    subject: OfEvent | OfState
    path: Path
    when: When = ""

    def read(self, event: Event, state: State, before: State | None) -> PathValue | Absent:
        named, then = self.subject.read(event, state, before), before if self.when == "before" else state
        if then is None or not isinstance(named, str):
            return ABSENT
        name, tag, pack = self.path.name, self.path.tag, then.pack
        if name == "tags" and named in pack.card:
            tags = (*pack.tags[named], *(kind for kind, cards in pack.of_kind.items() if named in cards))
            return int(tag in tags) if tag else tags
        owner: Owner = "seat" if named in then.seats else "monster" if named in pack.monster else "room"
        if name not in FIELDS[owner] or (owner == "room" and named not in pack.room):
            return ABSENT
        return PathWithSums(owner, named, name, tag).read(then)

    def __str__(self) -> str:
        return f"{self.when}.{self.path}" if self.when else str(self.path)


Operand = Constant | Stranger | OfState | OfEvent | Through
