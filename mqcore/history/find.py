"""The events at which a condition becomes true."""

from itertools import chain

from mqcore.game.arguments import LogOrGame, history_of
from mqcore.model.events import Event
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.notation.conditions import parse_condition


class Match(Value, frozen=True):
    event: Event
    turn: int
    taken_back: int | None = None
    """The `seq` of the undo that took the event back."""


class Found(Value, frozen=True):
    condition: str
    matches: tuple[Match, ...]
    state: State
    """The game where the reading stopped."""


def find(log: LogOrGame, condition: str, *, every: bool = False) -> Found:
    """The first event, or every event, after which the condition holds and before which it did not."""
    log = history_of(log)
    undos, moments = log.undos(), log.states()
    first = next(moments)
    parsed = parse_condition(condition, first[1])
    matches, held = [], False
    for event, state in chain([first], moments):
        holds = parsed.holds(state)
        if holds and not held:
            matches.append(Match(event, state.turn.number, undos.of(event)))
            if not every:
                break
        held = holds
    return Found(str(parsed), tuple(matches), state)
