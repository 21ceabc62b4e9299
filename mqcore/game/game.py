"""A game in memory: its state, and the events that led there."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Final

from msgspec.structs import replace

from mqcore.bots.lineup import DEFAULT_BOT, Lineup, seat_bots
from mqcore.game.arguments import LogOrGame, check_playing, history_of
from mqcore.game.entering import Overruling, enter, enter_strictly
from mqcore.game.queries import legal_moves
from mqcore.game.unasked import define_answers
from mqcore.model.actions import Action
from mqcore.model.errors import BadInput, MqError
from mqcore.model.events import Acted, Event, TurnStarted
from mqcore.model.options import DEFAULT_RULESET
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.notation.actions import format_action, parse_action
from mqcore.notation.options import apply_settings, ruleset_options, with_settings
from mqcore.notation.seats import first_seats, parse_seats, with_tags
from mqcore.rules.engine.chance import check_chance
from mqcore.rules.engine.play import Decision
from mqcore.rules.setup import opening_options, start
from mqcore.rules.undoing import undo
from mqcore.storage.files.reading import Source
from mqcore.storage.files.writing import check_encodable
from mqcore.storage.history import Past
from mqcore.storage.log.writer import create_log
from mqcore.storage.packs.load import CORE, no_cards, read_pack
from mqcore.storage.packs.texts import refuse_unasked
from mqcore.views.state import Viewer, view

if TYPE_CHECKING:
    from mqcore.storage.files.toml import Document

DEFAULT_PLAYERS: Final = 3


class Game:
    """Every command, scenario, simulation and table steps a game through this."""

    def __init__(self, state: State, events: Iterable[Event] = ()) -> None:
        """Play on from a state between actions. `events` led to it; without them it cannot be saved."""
        if not isinstance(state, State):
            raise TypeError("Game takes a State: Game.new starts a game, and Game.load reads a log")
        self._resume(Past.of(state, tuple(events)))

    def _resume(self, history: Past) -> None:
        self.history = history
        this_turn = takewhile(lambda event: type(event) is not TurnStarted, history.events_backwards())
        self._actions = _tally({}, this_turn)

    @staticmethod
    def new(
        *,
        players: int | None = None,
        seats: str | Sequence[str] | None = None,
        seed: str | int | None = None,
        rules: str = DEFAULT_RULESET,
        settings: Iterable[str] = (),
        pack: Source | None = None,
        tags: Iterable[str] = (),
        real: bool = False,
    ) -> "Game":
        """After setup. `seats` is as in `red=Ann,blue`, a setting `flee.roll=4` and a tag `red=female`."""
        if real and seed is not None:
            raise BadInput("playing.real-seed")
        seed = "" if real else secret_seed() if seed is None else str(seed)
        check_encodable(seed)
        if seats is None:
            seated = first_seats(DEFAULT_PLAYERS if players is None else players)
        else:
            check_encodable(seats := seats if isinstance(seats, str) else ",".join(seats))
            seated = parse_seats(seats)
            if players not in (None, len(seated)):
                raise BadInput("playing.players-or-seats", players=players, seats=len(seated))
        sources: list[Document] = []
        # A real box has none of our cards, and one that shares a name would lend it our numbers.
        cards = no_cards() if real and pack is None else read_pack(CORE if pack is None else pack, sources)
        ruleset, options = ruleset_options(rules, cards)
        options = apply_settings(
            options if real else opening_options(options, cards), each_of(settings), cards
        )
        setup = start(seed, with_tags(seated, each_of(tags)), ruleset, options, cards, real=real)
        if sources or any(player.tags for player in setup.state.players):
            _refuse_doubts(sources, cards, setup.state)
        if not real:
            refuse_unasked(sources, cards)
        return Game(setup.state, setup.events)

    @staticmethod
    def load(log: LogOrGame, at: int | None = None) -> "Game":
        """A log's game, to the last whole action at or before event `at`. The file is not used again."""
        history, game = history_of(log), Game.__new__(Game)
        game._resume(history.load(at))
        check_chance(next(game.history.events(0)), history.name)
        return game

    @property
    def state(self) -> State:
        return self.history.end

    @property
    def events(self) -> tuple[Event, ...]:
        return self.since(-1)

    def since(self, seq: int) -> tuple[Event, ...]:
        """The events after this one. The cost is theirs alone."""
        return tuple(takewhile(lambda event: event.seq > seq, self.history.events_backwards()))[::-1]

    def view(self, viewer: Viewer) -> State:
        """The state with "?" for each secret that a seat, or the public, may not know."""
        check_playing(self.state, viewer)
        return view(self.state, viewer)

    def moves(self, seat: Seat | None = None) -> tuple[str, ...]:
        """One seat's legal actions or everyone's, each ready for `do`."""
        return legal_moves(self.state, seat)

    def do(self, *actions: str | Action | Overruling, strict: bool = False) -> tuple[Event, ...]:
        """Take all of the actions or none, and return their events. One may be `set PATH = VALUE`."""
        state, events = self.state, list[Event]()
        for action in actions:
            try:
                decision = (enter_strictly if strict else enter)(state, action)
            except MqError as error:
                raise _blame(error, action, actions, self.state) from None
            state = decision.state
            events += decision.events
        return self.record(Decision(state, tuple(events)))

    def undo(self, *, to: int | None = None, reroll: bool = False) -> tuple[Event, ...]:
        """Take back the last action, or all after event `to`. Past a die or a draw it needs `reroll`."""
        history = self.history
        if not history.has_setup:
            raise BadInput("playing.no-past-to-undo")
        if to is not None and not 0 <= to <= self.state.seq:
            raise history.out_of_range(to, self.state.seq)
        going = islice(history.standing(), 1) if to is None else history.standing(to)
        return self.record(undo(self.state, list(going), reroll, secret_seed()))

    def define(self, pack: Source) -> tuple[Event, ...]:
        """Add or correct definitions from a pack file. If it changes nothing, there are no events."""
        from mqcore.storage.packs.resolving import load_pack_over

        state, sources = self.state, list["Document"]()
        defined = load_pack_over(state.pack, pack, sources)
        if sources:  # A built-in pack has none.
            _check_options_stay(sources[-1], state)
            _refuse_doubts(sources, defined, state)
        if not state.real:
            refuse_unasked(sources, defined)
        is_known = replace(defined, declared=state.pack.declared) == state.pack
        return () if is_known else self.record(define_answers(state, defined))

    def auto(
        self, *, bot: Lineup = DEFAULT_BOT, turns: int | None = None, seats: str | Sequence[str] | None = None
    ) -> State:
        """Let bots play so many more turns, or to the end, or until the game waits on an unlisted seat."""
        from mqcore.table.table import Table

        for _ in Table(self, seat_bots(bot, self.state.seats, seats), asking="never").play(turns):
            pass
        return self.state

    def copy(self) -> "Game":
        """A game in memory that is independent from here on. It takes constant time."""
        other = Game.__new__(Game)
        other.history, other._actions = self.history, self._actions
        return other

    def save(self, log: Source, *, force: bool = False) -> None:
        """Write a new log, as the commands would have."""
        if not self.history.has_setup:
            raise BadInput("playing.no-past").at(os.fspath(log))
        create_log(log, self.events, force)

    def record(self, decision: Decision) -> tuple[Event, ...]:
        """Move on by what the rules decided of the present state. Nothing else changes a game."""
        self.history = Past(decision.state, decision.events, self.history)
        self._actions = _tally(self._actions, decision.events)
        return decision.events

    def actions_this_turn(self, seat: Seat) -> int:
        return self._actions.get(seat, 0)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[type["Game"], tuple[State, tuple[Event, ...]]]:
        # The past is nested too deeply to be pickled as it is.
        return Game, (self.state, self.events)

    def __repr__(self) -> str:
        return f"<Game {self.state.summary()}>"

    def _repr_html_(self) -> str:
        return self.state._repr_html_()


def secret_seed() -> str:
    """The seed decides every card to come, so it has to be too long to guess."""
    return os.urandom(16).hex()


def _refuse_doubts(sources: "list[Document]", pack: Pack, state: State) -> None:
    from mqcore.storage.packs.doubts import own_tags, read_over, refuse_doubts

    refuse_doubts(read_over(sources, pack, own_tags(state)))


def _check_options_stay(file: "Document", state: State) -> None:
    """Definitions change no option, so the file may give only values that the game or its pack has."""
    from mqcore.storage.packs.doubts import options_in

    at_the_start = apply_settings(state.options, state.pack.settings)
    for name, value in options_in(file):
        with file.placing_errors():
            if all(with_settings(had, [(name, value)]) != had for had in (state.options, at_the_start)):
                raise BadInput("playing.options-stay").at(key=f"options.{name}")


def _tally(actions: Mapping[Seat, int], events: Iterable[Event]) -> Mapping[Seat, int]:
    """How often each seat has acted in the present turn, after these events."""
    counts = dict(actions)
    for event in events:
        if type(event) is Acted:
            counts[event.action.seat] = counts.get(event.action.seat, 0) + 1
        elif type(event) is TurnStarted:
            counts.clear()
    return counts


def each_of(given: Iterable[str]) -> list[str]:
    """A repeatable flag's values, which in Python may also be one text, or a dict."""
    if isinstance(given, Mapping):
        return [f"{name}={value}" for name, value in given.items()]
    return [given] if isinstance(given, str) else list(given)


def _blame(error: MqError, action: object, actions: Sequence[object], state: State) -> MqError:
    """Say which of several actions failed, unless they are really the words of one that lost its quotes."""
    if len(actions) == 1:
        return error
    words = [word for word in actions if isinstance(word, str) and " " not in word]
    if isinstance(error, BadInput) and len(words) == len(actions):
        with suppress(BadInput):
            parse_action(whole := " ".join(words), state)
            return BadInput("playing.unquoted", action=whole)
    return error.at(key=format_action(action) if isinstance(action, Action) else str(action))
