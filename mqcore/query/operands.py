"""The two sides of a comparison in a query: a value, a path, a field of the event, or a path from one."""

from typing import Final

from mqcore.model.events import Event
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import HIDDEN, PathValue
from mqcore.notation.words import normalise
from mqcore.query.event_fields import EventField, shape_of
from mqcore.rules.conditions import format_value
from mqcore.rules.paths import FIELDS, Owner, Path
from mqcore.rules.sums import PathWithSums

FREE_TEXT: Final = ("seed", "chance", "ruleset", "parent", "path", "condition", "answer", "answers", "value")
"""The fields that may hold more than IDs."""


class Absent:
    """Read where there is nothing to compare. Unlike `none`, it makes every comparison false."""


ABSENT: Final = Absent()


class Constant(Value, frozen=True):
    value: PathValue

    def read(self, event: Event, state: State) -> PathValue:
        return self.value

    def __str__(self) -> str:
        return format_value(self.value)


class Stranger(Value, frozen=True):
    """A path of a seat, monster or room that this game does not have, though another may."""

    text: str

    def read(self, event: Event, state: State) -> Absent:
        return ABSENT

    def __str__(self) -> str:
        return self.text


class OfState(Value, frozen=True):
    path: Path

    def read(self, event: Event, state: State) -> PathValue:
        return self.path.read(state)

    def __str__(self) -> str:
        return str(self.path)


class OfEvent(Value, frozen=True, gc=True):
    """`event.seat`."""

    name: str
    field: EventField

    def read(self, event: Event, state: State) -> PathValue | Absent:
        reader = self.field.readers.get(shape_of(event))
        if reader is None or (value := reader(event)) == HIDDEN:
            return ABSENT
        return normalise(value) if self.name in FREE_TEXT and isinstance(value, str) else value

    def __str__(self) -> str:
        return f"event.{self.name}"


class ThroughEvent(Value, frozen=True, gc=True):
    """`event.seat.level`: a path of whatever the event names."""

    subject: OfEvent
    path: Path

    def read(self, event: Event, state: State) -> PathValue | Absent:
        named, name, tag, pack = self.subject.read(event, state), self.path.name, self.path.tag, state.pack
        if not isinstance(named, str):
            return ABSENT
        if named in pack.card and name == "tags":
            return int(tag in pack.tags[named]) if tag else tuple(pack.tags[named])
        owners: tuple[tuple[Owner, object], ...] = (
            ("seat", named in state.seats),
            ("monster", named in pack.monster),
            ("room", named in pack.room),
        )
        owner = next((owner for owner, is_one in owners if is_one and name in FIELDS[owner]), None)
        return PathWithSums(owner, named, name, tag).read(state) if owner else ABSENT

    def __str__(self) -> str:
        return str(self.path)


Operand = Constant | Stranger | OfState | OfEvent | ThroughEvent
