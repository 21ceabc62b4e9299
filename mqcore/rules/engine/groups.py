"""Opens and closes the groups that no seat makes."""

from collections.abc import Callable

from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.actions import Given
from mqcore.model.events import Head
from mqcore.model.state import State
from mqcore.reducers.evolve import evolve
from mqcore.rules.engine.brackets import Brackets
from mqcore.rules.engine.play import Decision, Play, TooLong, open_play
from mqcore.rules.engine.settling import settle


def decide_group(
    state: State | None, head: Head, begin: Callable[[Play], None] | None = None, given: Given = ()
) -> Decision:
    """The head, with its size filled in, then what `begin` does and all that follows from it."""
    after = evolve(state, head)

    def attempt(patience: int) -> Decision:
        play = open_play(after, head.seq, Brackets(given, after.pack), patience)
        if begin:
            begin(play)
        settle(play)
        play.brackets.check_used()
        return play.finish(replace(head, size=1 + len(play.events)))

    try:
        return attempt(limits.GROUP_EVENTS)
    except TooLong:
        return attempt(limits.LOOP_EVENTS)
