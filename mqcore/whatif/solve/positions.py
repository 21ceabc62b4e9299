"""The positions of a search and the moves between them, each decided by the rules only once.

The faces of the dice are kept apart from a position. Unless a card reads the totals, an action does the same
whatever they show, but for turning them, and `resolve` the same for all that win, tie or lose.
"""

from bisect import bisect
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from mqcore.model import actions as act
from mqcore.model import events as ev
from mqcore.model.actions import Action
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.words import DECKS, DRAWN, HIDDEN, Seat
from mqcore.reducers.parts import fight_of, minus, plus, with_player
from mqcore.rules.conditions import Condition
from mqcore.rules.effects.picking import turns_on_drawn_card
from mqcore.rules.engine.chance import Need
from mqcore.rules.engine.decide import carry_out
from mqcore.rules.engine.play import Decision, TooLong
from mqcore.rules.monsters import free_bases
from mqcore.rules.strength import lead
from mqcore.whatif.reading import TOTALS, paths_in, reads_totals, turns_dice
from mqcore.whatif.solve.dice import Cup, Dice, Faces, with_dice
from mqcore.whatif.solve.keys import relevant_key, whole_key
from mqcore.whatif.solve.moves import Move, Result, worth_trying
from mqcore.whatif.solve.question import Progress, Question
from mqcore.whatif.solve.relevance.plays import Relevance, relevance
from mqcore.whatif.ways import Way, every_way, open_odds

DECIDING: Final = 10
"""The work of deciding one way of one action. To look at a position again is 1."""

_LONG_DECK: Final = 12
"""A fight is taken not to use up so many cards. A way on which it does is left open."""


class OutOfWork(Exception):
    pass


class _UnknownCard(Exception):
    """It is drawn from a deck whose cards nobody has described."""


class Position(Struct, eq=False):
    state: State
    """The first that came to it."""
    progress: Progress
    relevance: Relevance | None
    faces: Faces
    lead: int | None = None
    """Before the dice."""
    moves: dict[Seat, list[Move]] | None = None
    """Those that are worth trying, for the seat that is waited on and then each that may step in."""
    wins_from: int | None = None
    """The least margin of the dice with which nothing can keep the seat from its goal."""
    is_in_cycle: bool = False


class Positions:
    def __init__(self, question: Question, start: State, names_decks: bool) -> None:
        self.question, self._names_decks = question, names_decks
        self.work = self.allowed = 0
        self.has_met_unnamed = False
        goal = question.goal
        paths = paths_in(goal.clauses) if isinstance(goal, Condition) else []
        self._by_side = reads_totals(start.pack) or any(path.name in TOTALS for path in paths)
        self.cup = Cup(self._by_side)
        self._reads_seq = any(path.name == "seq" for path in paths)
        is_of_fight = question.needs_win or goal == "survive"
        self._is_narrow = is_of_fight and start.fight is not None and question.until != "turn"
        self._decks_last = all(len(start.pile(deck).drawable) >= _LONG_DECK for deck in DECKS[:2])
        self._positions: dict[Hashable, Position] = {}
        self._relevances: dict[Hashable, Relevance | None] = {}
        self._rolls: dict[Hashable, list[tuple[Fraction, Dice]]] = {}

    def spend(self, work: int) -> None:
        if self.work + work > self.allowed:
            raise OutOfWork
        self.work += work

    def alone(self, state: State, progress: Progress, taken: Action | None = None) -> Position:
        """A position for this very state, which is merged with no other."""
        found = (
            relevance(state, self.question, self._decks_last, taken)
            if taken and self._is_quiet(state)
            else self._relevance(state)
        )
        return self._position(state, progress, found)

    def at(
        self, state: State, progress: Progress, parent: Position | None = None
    ) -> "Position | bool | None":
        if (answer := self.question.answer(state, progress)) is not None:
            return answer
        if turns_on_drawn_card(state):
            return None
        fight = state.fight
        found = parent.relevance if parent and self._is_as_wide(state, parent) else self._relevance(state)
        key: Hashable
        if found and fight:
            key = relevant_key(state, fight, found, self.question.playing, self._decks_last)
        else:
            # What is left of an action looks at no more than the whole of it did.
            found = parent.relevance if parent and state.choice else None
            key = whole_key(state), found and (found.aspects, found.faces), self._reads_seq and state.seq
        key = key, progress, self._by_side and fight and fight.throws
        if (position := self._positions.get(key)) is None:
            position = self._positions[key] = self._position(state, progress, found)
        return position

    def _position(self, state: State, progress: Progress, found: Relevance | None) -> Position:
        faces = found.faces if found else "all" if turns_dice(state) else "none"
        return Position(state, progress, found, "all" if self._by_side and faces == "gains" else faces)

    def _is_quiet(self, state: State) -> bool:
        return self._is_narrow and state.fight is not None and state.choice is None

    def _is_as_wide(self, state: State, parent: Position) -> bool:
        """While any monster may come, nearly all matters, and to work that out again would take longest."""
        found, before = parent.relevance, parent.state
        if (
            not (found and "monster" in found.aspects and self._is_quiet(state))
            or "strength" not in found.aspects
        ):
            return False
        is_same = before.fight and fight_of(state).munchkins == before.fight.munchkins
        return (
            bool(is_same)
            and state.piles.monster is before.piles.monster
            and state.monsters is before.monsters
        )

    def _relevance(self, state: State) -> Relevance | None:
        if not self._is_quiet(state):
            return None
        fight, known = fight_of(state), self._relevances
        held = tuple([(each.hand, each.table, each.belt, each.spares, each.at) for each in state.players])
        key: Hashable = held, fight.munchkins, fight.monsters
        for _ in range(2):
            if key not in known:
                known[key] = made = relevance(state, self.question, self._decks_last)
                self.work += DECIDING * (30 if made and "monster" in made.aspects else 4)
            found = known[key]
            if not found or found.aspects.isdisjoint(("monster", "map", "discards")):
                break
            # Only then has it looked further afield.
            piles = state.piles
            discards = "discards" in found.aspects and (piles.ability.discards, piles.treasure.discards)
            key = (
                key,
                piles.monster.left,
                tuple([(each.id, each.at, each.cards) for each in state.monsters]),
                discards,
            )
        return found

    def dice_after(self, dice: Dice | None, result: Result) -> Dice | None:
        to = result.to
        if type(to) is not Position or not to.state.fight or to.state.fight.throws is None:
            return None
        dice = result.dice or dice
        assert dice
        return self.cup.after(dice, result.turnings, to.faces)

    def moves(self, position: Position) -> dict[Seat, list[Move]]:
        if position.moves is None:
            self.spend(DECIDING)
            state, question = position.state, self.question
            assert state.waiting
            waiting, *others = state.seats_from(state.waiting)
            seats = [waiting, *(seat for seat in others if seat in question.playing and not state.choice)]
            position.moves = {seat: worth_trying(state, seat, question, position.relevance) for seat in seats}
        return position.moves

    def results(self, position: Position, move: Move, dice: Dice | None) -> list[Result]:
        variant, state = 0, position.state
        if dice and type(move.action) is act.Resolve:
            if position.lead is None:
                position.lead = lead(replace(state, fight=replace(fight_of(state), throws=None)))
            ahead = position.lead + dice.margin
            variant = (ahead > 0) - (ahead < 0)
        if (known := move.results.get(variant)) is None:
            if dice and type(move.action) is act.Resolve:
                state = with_dice(state, dice)
            rolls = type(move.action) is act.Roll
            known = move.results[variant] = (
                self._rolled(position, move) if rolls else self._decided(position, move, state)
            )
            is_unopposed = not self.question.rivals and self.question.is_for(move.action.seat)
            if variant > 0 and is_unopposed and not self._by_side and all(each.to is True for each in known):
                position.wins_from = 1 - (position.lead or 0)
        return known

    def _rolled(self, position: Position, move: Move) -> list[Result]:
        self.spend(DECIDING)
        state = position.state
        way, rolled = next(every_way(partial(carry_out, state, move.action)))
        fight = fight_of(rolled.state)
        shape = tuple([len(throw.dice) for throw in fight.throws or ()]), len(fight.munchkins), position.faces
        if shape not in self._rolls:
            chances: dict[Dice, Fraction] = {}
            for chance, dice in self.cup.rolls(fight, way.fallen, position.faces):
                self.spend(3)
                chances[dice] = chances.get(dice, 0) + chance
            self._rolls[shape] = [(chance, dice) for dice, chance in chances.items()]
        if not self._by_side:
            to = self.at(rolled.state, position.progress)
            return [Result(chance, to, dice) for chance, dice in self._rolls[shape]]
        self.spend(DECIDING * len(self._rolls[shape]))
        return [
            Result(chance, self.at(with_dice(rolled.state, dice), position.progress), dice)
            for chance, dice in self._rolls[shape]
        ]

    def _decided(self, position: Position, move: Move, state: State) -> list[Result]:
        order = [throw.who for throw in state.fight.throws or ()] if state.fight else []
        chances: dict[tuple[Position | bool | None, tuple[tuple[int, int], ...]], Fraction] = {}
        for way, decision in self.ways(position, move.action, state):
            to, turnings = None, ()
            if decision and not self._is_beyond(position, decision):
                progress = self.question.after(position.progress, state, decision.events)
                to = self.at(decision.state, progress, position)
                if order:
                    turned_ = (event for event in decision.events if type(event) is ev.DieTurned)
                    turnings = tuple([(order.index(event.who), event.die) for event in turned_])
            if not self._names_decks and any(
                need.kind in ("monster", "room") and len(among) > 1 for need, _, among in way.fallen
            ):
                move.draws_unnamed = self.has_met_unnamed = True
            key = to, turnings
            chances[key] = chances[key] + way.chance if key in chances else way.chance
        return [Result(chance, to, None, turnings) for (to, turnings), chance in chances.items()]

    def _is_beyond(self, position: Position, decision: Decision) -> bool:
        """Whether discards, of which no track was kept, have come back."""
        found = position.relevance
        if not (self._decks_last and found and ("hand" in found.watched or {"deck", "hand"} & found.aspects)):
            return False
        return any(type(event) is ev.DeckReshuffled and event.deck in DRAWN for event in decision.events)

    def ways(self, position: Position, action: Action, state: State) -> Iterable[tuple[Way, Decision | None]]:
        """The decision is None where it cannot be known."""

        def decide(way: Way) -> Decision | None:
            self.spend(DECIDING)
            way.ends_with_turn = True
            try:
                return _without_drawn_cards(carry_out(state, action, way))
            except (_UnknownCard, TooLong):
                self.has_met_unnamed = True
                return None

        return every_way(decide, partial(self._odds, position.relevance))

    def _odds(self, found: Relevance | None, need: Need, state: State) -> Mapping[int | str, int]:
        """One value stands for all where it cannot matter which comes."""
        if need.edges is not None:
            bands = groupby(map(int, need.among), partial(bisect, need.edges))
            return {faces[0]: len(faces) for _, band in bands if (faces := [*band])}
        if need.kind in DRAWN:
            is_dead = need.purpose is Rule.DEATH_RETURN and need.who == self.question.seat
            if is_dead or (found and "deck" not in found.aspects):
                return {DRAWN[need.kind]: 1}
        elif need.kind == "monster" and found and "monster" not in found.aspects and HIDDEN not in need.among:
            return {need.among[0]: 1}
        elif need.kind == "colour" and found and "bases" not in found.aspects:
            return {free_bases(state)[0]: 1}
        if HIDDEN in need.among:
            raise _UnknownCard
        return open_odds(need, state)


def _without_drawn_cards(decision: Decision) -> Decision:
    """A card that might have acted as it was drawn, and did not, is as unknown as the rest."""
    state = decision.state
    for event in decision.events if "drawn" in state.pack.triggered else ():
        if type(event) is ev.CardDrawn and event.card in state.pack.card:
            player = state.player(event.seat)
            if event.card in player.hand:
                hand = plus(minus(player.hand, event.card), DRAWN[event.deck])
                state = with_player(state, replace(player, hand=hand))
    return decision if state is decision.state else Decision(state, decision.events)
