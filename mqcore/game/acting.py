"""Appends typed actions and their consequences to a log."""

from collections.abc import Iterator, Sequence

from mqcore.history.story import Moment, unfold
from mqcore.model.errors import BadInput, MqError
from mqcore.model.events import Event
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.notation.actions import parse_action
from mqcore.rules.engine.decide import advance
from mqcore.storage.files.reading import Source
from mqcore.storage.log.reader import Notify, warn_in_python
from mqcore.storage.log.writer import appending


class MovedOn(MqError):
    """The log does not end where the caller thought it did. Commands exit with status 1."""


class Appended(Value, frozen=True):
    """What some actions added to a log."""

    before: State
    events: tuple[Event, ...]
    state: State

    def moments(self) -> Iterator[Moment]:
        return unfold(self.before, self.events)


def do(
    path: Source,
    actions: Sequence[str],
    *,
    if_seq: int | None = None,
    strict: bool = False,
    notify: Notify = warn_in_python,
) -> Appended:
    """Append all of the actions or none. They are on disk when this returns."""
    with appending(path, notify) as log:
        state = log.state
        if if_seq not in (None, state.seq):
            raise MovedOn("playing.moved-on", wanted=if_seq, last=state.seq).at(log.name)
        events: list[Event] = []
        for text in actions:
            try:
                decision = advance(state, parse_action(text, state), strict)
            except MqError as error:
                raise _blame(error, text, actions, log.state) from None
            state = decision.state
            events += decision.events
        log.append(events)
    return Appended(log.state, tuple(events), state)


def _blame(error: MqError, text: str, actions: Sequence[str], state: State) -> MqError:
    """Say which of several actions failed, unless they are really the words of one that lost its quotes."""
    if len(actions) == 1:
        return error
    if isinstance(error, BadInput) and not any(" " in action for action in actions):
        whole = " ".join(actions)
        try:
            parse_action(whole, state)
        except BadInput:
            pass
        else:
            return BadInput("playing.unquoted", action=whole)
    return error.at(key=text)
