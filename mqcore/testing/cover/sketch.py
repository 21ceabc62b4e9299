"""A case in the making: a position and some moves, which can be played, compared and written out."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from mqcore.game.entering import Overruling
from mqcore.model.actions import Action, Given
from mqcore.model.errors import BadInput, Refused
from mqcore.model.events import Acted, Event
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.state import State, out_of_deck
from mqcore.model.words import DECKS, ENTRANCE
from mqcore.notation.options import apply_settings, with_settings
from mqcore.rules.engine.brackets import Brackets
from mqcore.rules.engine.chance import Answers, Need
from mqcore.rules.engine.decide import advance
from mqcore.rules.engine.dice import why_impossible
from mqcore.rules.engine.recorded_chance import chance_in
from mqcore.rules.overrule import overrule
from mqcore.scenario.extract.describing import script_lines
from mqcore.scenario.load import scenario_from
from mqcore.scenario.position import open_game
from mqcore.scenario.schema import StatedMonster, StatedPlay, StatedPlayer, StatedRoom
from mqcore.storage.packs.changes import card_of, with_subject
from mqcore.storage.packs.writing import Table
from mqcore.testing.cover.plots import Plot
from mqcore.testing.cover.props import Props
from mqcore.testing.rerun import Edit, Facts, trimmed
from mqcore.testing.transcript import consequence_lines

Move = Action | Overruling
Result = tuple[Event, ...] | str
"""A move's events, or the rule that refused it."""


class Sketch(NamedTuple):
    position: Table
    """A scenario's tables, with only the keys that place things."""
    moves: tuple[Move, ...]


class Luck(Answers):
    """What a move's brackets give, while that can still come, and for the rest whatever is made up."""

    def __init__(self, given: Given, pack: Pack, make_up: Callable[[Need], int | str]) -> None:
        self._brackets, self._make_up = Brackets(given, pack), make_up

    def begin(self) -> None:
        super().begin()
        self._brackets.begin()

    def answer(self, need: Need, state: State) -> int | str:
        value = self._brackets.take(need, state)
        return self._make_up(need) if value is None or why_impossible(value, need, state) else value

    def peek(self, need: Need) -> int | str:
        return self._make_up(need)


class Take(NamedTuple):
    """A sketch that has been played, and so gives all of its chance."""

    sketch: Sketch
    start: State
    results: tuple[Result, ...]


class Stage:
    """One subject of a pack, with the props, and with nothing else that it does not name.

    It plays without the loader and the script, which take far longer than the moves do.
    """

    def __init__(self, pack: Pack, subject: str, value: Any) -> None:
        self.subject, self.card, self.props = subject, card_of(subject), Props(pack, subject, value)
        self.own = trimmed(pack, filter(None, [self.card]))
        tables = self.props.tables()
        if self.card == ENTRANCE:
            tables["rooms"][ENTRANCE] = {"like": ENTRANCE}
        self._bare = scenario_from(tables | {"players": {"red": {}, "blue": {}}}, pack=self.own)
        self.pack = self._bare.pack
        named = (card for card in self.own.deck_of if card != self.card and card in pack.deck_of)
        self.wanted = [*self.props.wanted, *named]
        """What the card asks about, or what asks about it."""
        self._edited: dict[int, Pack] = {}

    def drawn_in(self, plot: Plot) -> str | None:
        return self.card if plot.draws == "card" else self.props[plot.draws] if plot.draws else None

    def _pack_with(self, edit: Edit) -> Pack:
        if id(edit) not in self._edited:
            self._edited[id(edit)] = with_subject(self.pack, edit.subject, edit.value)
        return self._edited[id(edit)]

    def opening(self, position: Table, edit: Edit | None = None) -> State:
        """Raises BadInput if the position is impossible, or would start with chance that nobody can give."""
        scenario = replace(
            self._bare,
            pack=self._pack_with(edit) if edit else self.pack,
            players=msgspec.convert(position["players"], dict[Any, StatedPlayer]),
            rooms={ENTRANCE: StatedRoom()} | msgspec.convert(position["rooms"], dict[str, StatedRoom]),
            monsters=msgspec.convert(position["monsters"], dict[str, StatedMonster]),
            play=msgspec.convert(position["play"], StatedPlay),
        )
        options = _options(scenario.pack.settings, tuple(position["options"].items()))
        opening = open_game(scenario, scenario.ruleset, options)
        if any(map(chance_in, opening.events)):
            raise BadInput("chance.open")
        return opening.state

    def edited(self, state: State, edit: Edit) -> State:
        pack = self._pack_with(edit)
        options = (
            state.options
            if self.card
            else apply_settings(state.options, {*pack.settings} - {*self.pack.settings})
        )
        return replace(state, pack=pack.knowing(*state.pack.twins), options=options)

    def usual_luck(self, need: Need) -> int | str:
        if need.kind in DECKS:
            return self.props["new-room" if need.kind == "room" else need.kind]
        return next(iter(need.odds()))

    def play(
        self, state: State, move: Move, make_up: Callable[[Need], int | str]
    ) -> tuple[State, Move, Result]:
        """The move comes back with all of its chance, or if it is refused with none."""
        luck, move = Luck(move.given, self.pack, make_up), replace(move, given=())
        state, result = _result(state, move, luck)
        if not isinstance(result, str):
            move = result[0].action if isinstance(result[0], Acted) else replace(move, given=luck.collect())
        return state, move, result

    def take(self, sketch: Sketch) -> Take:
        """With the chance that its moves need, now that something has been taken out of it."""
        start = state = self.opening(sketch.position)
        moves, results = [], []
        for move in sketch.moves:
            state, move, result = self.play(state, move, self.usual_luck)
            moves.append(move)
            results.append(result)
        return Take(Sketch(sketch.position, tuple(moves)), start, tuple(results))

    def notices(self, take: Take, edit: Edit) -> bool:
        """Whether the edit changes its facts."""
        if self.card and self._pack_with(edit).copies(self.card) != self.pack.copies(self.card):
            return self.card in out_of_deck(take.start)
        try:
            state = self.edited(take.start, edit) if self.card else self.opening(take.sketch.position, edit)
            if state.players != take.start.players:
                return True
            for move, ours in zip(take.sketch.moves, take.results, strict=True):
                state, theirs = _result(state, move)
                if theirs != ours and _facts(ours).differ(_facts(theirs), edit):
                    return True
        except BadInput:
            return True
        return False

    def tables(self, sketch: Sketch) -> Table:
        """Those of its file, but for the heading and the script. None of the pack's cards is copied."""
        tables = {section: dict(sketch.position[section]) for section in sketch.position}
        tables["rooms"] = ({ENTRANCE: {}} if self.card == ENTRANCE else {}) | tables["rooms"]
        for section in ("rooms", "monsters"):
            for name, placing in tables[section].items():
                tables[section][name] = {"like": name} | placing if name in self.own.definition else placing
        used = [*out_of_deck(self.opening(sketch.position)), *_drawn(sketch.moves)]
        named = {word for line in script_lines(sketch.moves) for word in line.split()}
        for section, props in self.props.tables().items():
            for name, table in props.items():
                if name in used or name in named:
                    own = {key: value for key, value in table.items() if key != "copies"}
                    copies = {"copies": used.count(name)} if used.count(name) > 1 else {}
                    placing = tables.setdefault(section, {}).get(name, {})
                    tables[section][name] = own | copies | placing
        return {section: table for section, table in tables.items() if table or section == "play"}


@cache
def _options(of_pack: tuple[str, ...], own: tuple[tuple[str, object], ...]) -> Options:
    return with_settings(apply_settings(Options(), of_pack), own)


def _result(state: State, move: Move, luck: Luck | None = None) -> tuple[State, Result]:
    try:
        if isinstance(move, Overruling):
            decision = overrule(state, move.path, move.value, move.given, luck)
        else:
            decision = advance(state, move, luck)
    except Refused as refused:
        return state, refused.rule
    return decision.state, decision.events


def _facts(result: Result) -> Facts:
    return Facts(result if isinstance(result, str) else "\n".join(consequence_lines(result)), ())


def script(take: Take, remark: str) -> Iterator[str]:
    """A line that is refused ends in the remark."""
    played = zip(take.sketch.moves, take.results, strict=True)
    for is_refused, run in groupby(played, lambda pair: isinstance(pair[1], str)):
        yield from (line + f"  # {remark}" * is_refused for line in script_lines(move for move, _ in run))


def _drawn(moves: Sequence[Move]) -> Iterator[int | str]:
    return (value for move in moves for value in move.given)
