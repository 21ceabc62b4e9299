"""Opens and closes the groups that no seat makes."""

from collections.abc import Callable

from msgspec.structs import replace

from mqcore.model.events import Head
from mqcore.model.state import State
from mqcore.reducers.evolve import evolve
from mqcore.rules.engine.brackets import NO_BRACKETS
from mqcore.rules.engine.play import Decision, Play
from mqcore.rules.engine.settling import settle


def decide_group(state: State | None, head: Head, begin: Callable[[Play], None] | None = None) -> Decision:
    """The head, with its size filled in, then what `begin` does and all that follows from it."""
    after = evolve(state, head)
    play = Play(after, head.seq, NO_BRACKETS)
    if begin:
        begin(play)
    settle(play)
    return play.finish(replace(head, size=1 + len(play.events)))
