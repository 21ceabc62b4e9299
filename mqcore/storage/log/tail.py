"""Tells a last group that was cut short from one whose `size` was raised."""

from msgspec.structs import replace

from mqcore.model.errors import BadInput, MqError
from mqcore.model.events import Head
from mqcore.model.state import State
from mqcore.rules.engine.decide import redecide
from mqcore.storage.history import Block
from mqcore.storage.log.reader import Log


def check_tail(log: Log, state: State) -> None:
    """After a pass that ended in this state: a last group that only seems torn is damage."""
    if log.tail and _lacks_nothing(log.tail, state):
        raise log.damage(BadInput("logfile.size-past-end").at(line=log.tail.lines[0]), state.seq)


def _lacks_nothing(tail: Block, state: State) -> bool:
    """Whether the rules bring about just these events, so that their `size` must be too large."""
    if not tail.events or not isinstance(head := tail.events[0], Head):
        return False
    try:
        decided = redecide(state, head).events
    except MqError:
        return False
    return list(decided) == [replace(head, size=len(tail.events)), *tail.events[1:]]
