"""Tells a last group that was cut short from one whose `size` was raised."""

from msgspec.structs import replace

from mqcore.log.scanner import Stretch
from mqcore.model.errors import MqError
from mqcore.model.events import Head
from mqcore.model.state import State
from mqcore.rules.decide import redecide


def lacks_nothing(tail: Stretch, state: State) -> bool:
    """Whether the last group lacks nothing, and only seems torn because its `size` is too large."""
    if not tail.events or not isinstance(head := tail.events[0], Head):
        return False
    try:
        decided = redecide(state, head).events
    except MqError:
        return False
    return list(decided) == [replace(head, size=len(tail.events)), *tail.events[1:]]
