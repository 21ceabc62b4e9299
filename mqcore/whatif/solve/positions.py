"""The positions of a search and the moves between them, each decided by the rules only once.

The faces of the dice are kept apart from a position. Unless a card reads the totals, an action does the same
whatever they show, but for turning them, and `resolve` the same for all that win, tie or lose.
"""

from collections.abc import Hashable
from fractions import Fraction
from functools import partial
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from mqcore.model import actions as act
from mqcore.model import events as ev
from mqcore.model.actions import Action
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.words import DECKS, DRAWN, Seat
from mqcore.reducers.parts import fight_of
from mqcore.rules.conditions import Condition
from mqcore.rules.effects.picking import turns_on_drawn_card
from mqcore.rules.engine.decide import carry_out
from mqcore.rules.engine.play import Decision
from mqcore.rules.strength import lead
from mqcore.whatif.reading import TOTALS, paths_in, reads_faces, reads_totals, turns_dice
from mqcore.whatif.solve.chance import rolled_on, ways_of, without_drawn_cards
from mqcore.whatif.solve.dice import Cup, Dice, Faces, with_dice
from mqcore.whatif.solve.keys import relevant_key, whole_key
from mqcore.whatif.solve.moves import Move, Result, worth_trying
from mqcore.whatif.solve.question import Progress, Question
from mqcore.whatif.solve.relevance.plays import Relevance, relevance
from mqcore.whatif.solve.work import DECIDING, Work
from mqcore.whatif.ways import every_way

_LONG_DECK: Final = 12
"""A fight is taken not to use up so many cards. A way on which it does is left open."""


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

    def wins(self, dice: Dice | None) -> bool:
        return dice is not None and self.wins_from is not None and dice.margin >= self.wins_from


class Positions:
    def __init__(self, question: Question, start: State, acting: Pack, names_decks: bool, work: Work) -> None:
        """`acting` holds the cards that may come to act."""
        self.question, self._acting, self._names_decks, self.work = question, acting, names_decks, work
        self.unnamed: set[str] = set()
        """The decks that are no part of the question, and have been drawn from."""
        goal = question.goal
        paths = paths_in(goal.clauses) if isinstance(goal, Condition) else []
        self._by_face = reads_faces(acting) or any(path.name == "die" for path in paths)
        self._by_side = self._by_face or reads_totals(acting) or any(path.name in TOTALS for path in paths)
        self.cup = Cup(self._by_side)
        self._reads_seq = any(path.name == "seq" for path in paths)
        is_of_fight = question.needs_win or goal == "survive"
        self._is_narrow = is_of_fight and question.until != "turn"
        self._decks_last = all(len(start.pile(deck).drawable) >= _LONG_DECK for deck in DECKS[:2])
        self._positions: dict[Hashable, Position] = {}
        self._relevances: dict[Hashable, Relevance | None] = {}
        self._rolls: dict[Hashable, list[tuple[Fraction, Dice]]] = {}
        self.of_fights: Positions | None = None
        """Where a win in any fight of the turn will do, those of each fight taken by itself."""
        if question.needs_win and question.until == "turn":
            self.of_fights = Positions(replace(question, until="fight"), start, acting, names_decks, work)
            self.of_fights.cup, self.of_fights.unnamed = self.cup, self.unnamed

    def alone(self, state: State, progress: Progress, taken: Action | None = None) -> Position:
        """A position for this very state, which is merged with no other."""
        found = self._relevance(state)
        if found and taken and not found.allows_for(taken, state):
            found = self._worked_out(state, taken)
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
        if self._by_face:
            return Position(state, progress, found, "each")
        faces = found.faces if found else "all" if turns_dice(replace(state, pack=self._acting)) else "none"
        return Position(state, progress, found, "all" if self._by_side and faces == "gains" else faces)

    def _is_quiet(self, state: State) -> bool:
        """Whether it can be worked out what is relevant."""
        if not (self._is_narrow and (fight := state.fight) and state.choice is None) or self._by_face:
            return False
        is_any_idle = len(state.monsters_in(fight.room)) > len(fight.monsters)
        return fight.fighter == state.turn.active and not (
            is_any_idle or any(player.attached for player in state.players)
        )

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
                known[key] = self._worked_out(state)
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

    def _worked_out(self, state: State, taken: Action | None = None) -> Relevance | None:
        found = relevance(state, self.question, self._decks_last, taken)
        may_come = state.piles.monster.left if found and "monster" in found.aspects else ()
        self.work.spent += DECIDING * (4 + len(may_come))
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
            self.work.spend(DECIDING)
            state, question = position.state, self.question
            assert state.waiting
            waiting, *others = state.seats_from(state.waiting)
            seats = [waiting, *(seat for seat in others if seat in question.playing and not state.choice)]
            position.moves = {seat: worth_trying(state, seat, question, position.relevance) for seat in seats}
        return position.moves

    def lead(self, position: Position) -> int:
        if position.lead is None:
            position.lead = lead(
                replace(position.state, fight=replace(fight_of(position.state), throws=None))
            )
        return position.lead

    def results(self, position: Position, move: Move, dice: Dice | None) -> list[Result]:
        variant, state = 0, position.state
        if dice and type(move.action) is act.Resolve:
            ahead = self.lead(position) + dice.margin
            variant = (ahead > 0) - (ahead < 0)
        if (known := move.results.get(variant)) is None:
            if dice and type(move.action) is act.Resolve:
                state = with_dice(state, dice)
            rolls = type(move.action) is act.Roll and not self._by_face
            known = move.results[variant] = (
                self._rolled(position, move) if rolls else self._decided(position, move, state)
            )
            is_unopposed = not self.question.rivals and self.question.is_for(move.action.seat)
            if variant > 0 and is_unopposed and not self._by_side and all(each.to is True for each in known):
                position.wins_from = 1 - self.lead(position)
        return known

    def _rolled(self, position: Position, move: Move) -> list[Result]:
        self.work.spend(DECIDING)
        state = position.state
        way, rolled = next(every_way(partial(carry_out, state, move.action)))
        fight = fight_of(rolled.state)
        shape = tuple([len(throw.dice) for throw in fight.throws or ()]), len(fight.munchkins), position.faces
        if shape not in self._rolls:
            chances: dict[Dice, Fraction] = {}
            for chance, dice in self.cup.rolls(fight, way.fallen, position.faces):
                self.work.spend(3)
                chances[dice] = chances.get(dice, 0) + chance
            self._rolls[shape] = [(chance, dice) for dice, chance in chances.items()]
        if not self._by_side:
            to = self.at(rolled.state, position.progress)
            is_true = type(to) is not Position or foes(to.state) == fight.monsters
            return [Result(chance, to, dice, is_true=is_true) for chance, dice in self._rolls[shape]]
        self.work.spend(DECIDING * len(self._rolls[shape]))
        return [
            Result(chance, self.at(with_dice(rolled.state, dice), position.progress), dice)
            for chance, dice in self._rolls[shape]
        ]

    def _decided(self, position: Position, move: Move, state: State) -> list[Result]:
        order = [throw.who for throw in state.fight.throws or ()] if state.fight else []
        results: dict[Hashable, Result] = {}
        for way, decision in ways_of(state, move.action, self.question.seat, position.relevance, self.work):
            result = Result(way.chance, None, rolled=rolled_on(way, decision))
            if decision and not self._is_beyond(position, decision):
                progress = self.question.after(position.progress, state, decision.events)
                after = without_drawn_cards(decision)
                to = (
                    self.at(after, progress, position)
                    if after
                    else self.question.answer(decision.state, progress)
                )
                turned = (
                    (
                        event
                        for event in decision.events
                        if type(event) is ev.DieTurned and not _is_cast(event, state, decision)
                    )
                    if order and not self._by_face
                    else ()
                )
                turnings = tuple([(order.index(event.who), event.die) for event in turned])
                is_true = type(to) is not Position or foes(to.state) == foes(decision.state)
                lying = self.cup.lying(decision.state.fight, "each") if self._by_face else None
                result = Result(result.chance, to, lying, turnings, result.rolled, is_true)
            if not self._names_decks and any(
                need.kind in ("monster", "room") and len(among) > 1 for need, _, among in way.fallen
            ):
                move.draws_unnamed = True
                self.unnamed.update(need.kind for need, *_ in way.fallen if need.kind in DECKS[2:])
            if earlier := results.get(key := (result.to, result.turnings)):
                one, other = earlier.rolled, result.rolled
                rolled = one and other and one._replace(faces=one.faces + other.faces)
                is_true = earlier.is_true and result.is_true
                result = result._replace(chance=earlier.chance + way.chance, rolled=rolled, is_true=is_true)
            results[key] = result
        return [*results.values()]

    def _is_beyond(self, position: Position, decision: Decision) -> bool:
        """Whether discards, of which no track was kept, have come back."""
        found = position.relevance
        if not (self._decks_last and found and ("hand" in found.watched or {"deck", "hand"} & found.aspects)):
            return False
        return any(type(event) is ev.DeckReshuffled and event.deck in DRAWN for event in decision.events)


def _is_cast(turned: ev.DieTurned, before: State, decision: Decision) -> bool:
    """Whether it is of a die that has a moment of its own, and so none of the round's."""
    seat = before.die and before.die.seat
    for event in decision.events[: turned.seq - before.seq]:
        seat = event.seat if type(event) is ev.DieCast else None if type(event) is ev.DieKept else seat
    return seat == turned.who


def foes(state: State) -> tuple[str, ...] | None:
    return state.fight.monsters if state.fight else None
