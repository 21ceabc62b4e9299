"""The events at which a condition comes true, in one game or in many."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Final

from msgspec.structs import replace

from mqcore.game.arguments import LogOrGame, history_of
from mqcore.history.many_logs import Answer, Reading, Shelved, Sources, log_files, read_each, rereadable
from mqcore.model.errors import BadInput
from mqcore.model.events import Event, Undone
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.notation.names import UnknownName
from mqcore.query.parse import parse_query
from mqcore.query.query import Query, Watch
from mqcore.query.sieve import Moments
from mqcore.reducers.groups import Undos
from mqcore.storage.history import History
from mqcore.storage.log.reader import Log

_FEW_KINDS: Final = 8


class Match(Value, frozen=True):
    event: Event
    turn: int
    taken_back: int | None = None
    """The `seq` of the undo that took the event back."""


class Found(Value, frozen=True):
    condition: str
    matches: tuple[Match, ...]


def find(log: LogOrGame, condition: str, *, every: bool = False) -> Found:
    """The first event, or every event, at which the condition comes true."""
    history = history_of(log)
    return found(history, read_query(history, condition).checked(), every)


def find_in(logs: Sources, condition: str, *, every: bool = False) -> Iterator[Reading[Found]]:
    """As `find`, for each of these logs and of the logs in these folders, on every core."""
    return ask_each(logs, condition, partial(found, every=every))


def found(
    history: History, query: Query, every: bool, on_match: Callable[[Event, State], object] = lambda *_: None
) -> Found:
    """No match keeps its state, so whoever would word one has to be told as it comes."""
    undone, matches = list[Event](), list[Match]()

    def moments() -> Moments:
        is_few = len(query.needs) <= _FEW_KINDS
        for moment in history.states_at(query.needs | {Undone}) if is_few else history.states():
            if type(moment[0]) is Undone:
                undone.append(moment[0])
            yield moment

    for event, state in islice(Watch(query).matches(moments()), None if every else 1):
        matches.append(Match(event, state.turn.number))
        on_match(event, state)
    # Past a first match, only the undos are read.
    undos = history.undos() if matches and not every else Undos().add_earlier(undone)
    return Found(query.text, tuple([replace(match, taken_back=undos.of(match.event)) for match in matches]))


def read_query(history: History, condition: str) -> Query:
    """A card that is defined in mid-game is known by the game's end."""
    history.allow_rereading()
    query = parse_query(condition, history.state(0))
    if any(isinstance(error, UnknownName) for error in query.strangers.values()):
        query = parse_query(condition, history.state())
    return query


def ask_each(
    logs: Sources,
    condition: str,
    answer: Callable[[History, Query], Answer],
    on_progress: Callable[[float], object] = lambda _: None,
) -> Iterator[Reading[Answer]]:
    """A name that only some of the games lack is no mistake, but one that all lack is refused at once."""
    files = log_files(logs)
    _check_names(files, condition)
    return read_each(files, partial(_ask, condition, answer), on_progress)


def _ask(condition: str, answer: Callable[[History, Query], Answer], log: History) -> Answer:
    return answer(log, read_query(log, condition))


def _check_names(files: list[Shelved], condition: str) -> None:
    unknown: dict[str, BadInput] | None = None
    for file in rereadable(files):
        log = file if isinstance(file, History) else Log(file, notify=lambda _: None)
        try:
            strangers = read_query(log, condition).strangers
        except BadInput as error:
            if error.file is None and isinstance(log, Log):
                raise
            continue  # The log is at fault, and is named in its turn.
        unknown = {name: strangers[name] for name in strangers if unknown is None or name in unknown}
        if not unknown:
            return
    if unknown:
        raise next(iter(unknown.values()))
