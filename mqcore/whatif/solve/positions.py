"""The positions of a search and the moves between them, each decided by the rules only once.

The faces of the dice are kept apart from a position. Unless a card reads the totals, an action does the same
whatever they show, but for turning them, and `resolve` the same for all that win, tie or lose.
"""

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from mqcore.model import actions as act
from mqcore.model import effects as fx
from mqcore.model import events as ev
from mqcore.model.actions import Action
from mqcore.model.breakdown import Throw
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.words import DRAWN, HIDDEN, Seat
from mqcore.reducers.fights import turned
from mqcore.reducers.parts import fight_of, minus, plus, with_player
from mqcore.rules.conditions import Condition
from mqcore.rules.effects.picking import turns_on_drawn_card
from mqcore.rules.engine.chance import Need
from mqcore.rules.engine.decide import carry_out
from mqcore.rules.engine.play import Decision, TooLong
from mqcore.rules.monsters import free_bases
from mqcore.rules.strength import lead
from mqcore.whatif.reading import TOTALS, reads_totals, turns_dice
from mqcore.whatif.solve.keys import relevant_key, whole_key
from mqcore.whatif.solve.question import DECISIVE, Progress, Question
from mqcore.whatif.solve.relevance import ELSEWHERE, Relevance, play_of, relevance
from mqcore.whatif.ways import Way, every_way, open_odds, pooled

DECIDING: Final = 10
"""The work of deciding one way of one action. To look at a position again is 1."""


class OutOfWork(Exception):
    pass


class _UnknownCard(Exception):
    """It is drawn from a deck whose cards nobody has described."""


class Dice(Struct, eq=False):
    """One throw, which stands for all that come to the same."""

    throws: tuple[Throw, ...]
    ours: int
    """How many of the throws, from the first, are the munchkins'."""
    margin: int
    turnings: dict[tuple[int, int], "Dice"] = {}


class Result(NamedTuple):
    """One way that a move can come out."""

    chance: Fraction
    to: "Position | bool | None"
    """Or whether the goal is reached, or None if that turns on a card that nobody knows."""
    dice: Dice | None = None
    """If they are newly rolled."""
    turnings: tuple[tuple[int, int], ...] = ()
    """Each throw whose first die is turned, by its place, and to what."""


class Move(Struct, eq=False):
    action: Action
    is_decisive: bool
    results: dict[int, list[Result]] = {}
    """For `resolve`, by the sign of the lead."""
    draws_unnamed: bool = False
    """Whether it draws a monster or room from a deck that is no part of the question."""


class Position(Struct, eq=False):
    state: State
    """The first that came to it."""
    progress: Progress
    relevance: Relevance | None
    has_faces: bool
    """Whether a die may yet be turned, so that it matters what each first die shows."""
    lead: int | None = None
    """Before the dice."""
    moves: dict[Seat, list[Move]] | None = None
    """Those that are worth trying, for the seat that is waited on and then each that may step in."""
    is_in_cycle: bool = False


class Positions:
    def __init__(self, question: Question, start: State, names_decks: bool) -> None:
        self.question, self._names_decks = question, names_decks
        self.work = self.allowed = 0
        self.has_met_unnamed = False
        goal = question.goal
        paths = (
            [path for each in goal.clauses for path in (each.path, each.other) if path]
            if isinstance(goal, Condition)
            else []
        )
        self._by_side = reads_totals(start.pack) or any(path.name in TOTALS for path in paths)
        self._reads_seq = any(path.name == "seq" for path in paths)
        self._is_narrow = (
            start.fight is not None and question.until != "turn" and not isinstance(goal, Condition)
        )
        self._positions: dict[Hashable, Position] = {}
        self._relevances: dict[Hashable, Relevance | None] = {}
        self._dice: dict[Hashable, Dice] = {}
        self._rolls: dict[Hashable, list[tuple[Fraction, Dice]]] = {}

    def spend(self, work: int) -> None:
        if self.work + work > self.allowed:
            raise OutOfWork
        self.work += work

    def alone(self, state: State, progress: Progress, taken: Action | None = None) -> Position:
        """A position for this very state, which is merged with no other."""
        found = (
            relevance(state, self.question, taken)
            if taken and self._is_quiet(state)
            else self._relevance(state)
        )
        return Position(state, progress, found, "faces" in found.aspects if found else turns_dice(state))

    def at(
        self, state: State, progress: Progress, parent: Position | None = None
    ) -> "Position | bool | None":
        if (answer := self.question.answer(state, progress)) is not None:
            return answer
        if turns_on_drawn_card(state):
            return None
        found, fight = self._relevance(state), state.fight
        key: Hashable
        if found and fight:
            key = relevant_key(state, fight, found, self.question.playing)
        else:
            # What is left of an action looks at no more than the whole of it did.
            found = parent.relevance if parent and state.choice else None
            key = whole_key(state), found and found.aspects, self._reads_seq and state.seq
        key = key, progress, self._by_side and fight and fight.throws
        if (position := self._positions.get(key)) is None:
            has_faces = "faces" in found.aspects if found else turns_dice(state)
            position = self._positions[key] = Position(state, progress, found, has_faces)
        return position

    def _is_quiet(self, state: State) -> bool:
        return self._is_narrow and state.fight is not None and state.choice is None

    def _relevance(self, state: State) -> Relevance | None:
        if not self._is_quiet(state):
            return None
        fight, known = fight_of(state), self._relevances
        held = tuple([(each.hand, each.table, each.belt, each.spares, each.at) for each in state.players])
        key: Hashable = held, fight.munchkins, fight.monsters
        for _ in range(2):
            if key not in known:
                self.work += 3 * DECIDING
                known[key] = relevance(state, self.question)
            found = known[key]
            if not found or found.aspects.isdisjoint(("monster", "map", "discards")):
                break
            # Only then has it looked further afield.
            piles = state.piles
            discards = "discards" in found.aspects and (piles.ability.discards, piles.treasure.discards)
            key = key, piles.monster.left, tuple([(each.id, each.cards) for each in state.monsters]), discards
        return found

    # Dice

    def dice_of(self, state: State, has_faces: bool) -> Dice | None:
        fight = state.fight
        return (
            self._as_dice(fight.throws, len(fight.munchkins), has_faces)
            if fight and fight.throws is not None
            else None
        )

    def _as_dice(self, throws: tuple[Throw, ...], ours: int, has_faces: bool) -> Dice:
        sums = [sum(throw.dice) for throw in throws]
        margin = sum(sums[:ours]) - sum(sums[ours:])
        key = (
            margin,
            ours,
            len(throws),
            has_faces and tuple([throw.dice[:1] for throw in throws]),
            self._by_side and sum(sums),
        )
        if key not in self._dice:
            self._dice[key] = Dice(throws, ours, margin)
        return self._dice[key]

    def dice_after(self, dice: Dice | None, result: Result) -> Dice | None:
        to = result.to
        if type(to) is not Position or not to.state.fight or to.state.fight.throws is None:
            return None
        dice = result.dice or dice
        assert dice
        for turning in result.turnings:
            if turning not in dice.turnings:
                at, face = turning
                throws = (*dice.throws[:at], turned(dice.throws[at], face), *dice.throws[at + 1 :])
                dice.turnings[turning] = self._as_dice(throws, dice.ours, has_faces=True)
            dice = dice.turnings[turning]
        return dice

    # Moves

    def moves(self, position: Position) -> dict[Seat, list[Move]]:
        if position.moves is None:
            self.spend(DECIDING)
            state, question = position.state, self.question
            assert state.waiting
            seats = [state.waiting] + [
                seat
                for seat in state.seats_from(state.waiting)[1:]
                if seat in question.playing and not state.choice
            ]
            position.moves = {
                seat: [
                    Move(action, type(action) in DECISIVE)
                    for action in sorted(
                        self._worth_trying(position, question.actions(state, seat)), key=_order
                    )
                ]
                for seat in seats
            }
        return position.moves

    def _worth_trying(self, position: Position, actions: list[Action]) -> Iterable[Action]:
        state, found, fight = position.state, position.relevance, position.state.fight
        for action in actions:
            if type(action) is act.Ask:
                # The other side would only decline.
                is_for = self.question.is_for
                if action.helper in self.question.playing and is_for(action.helper) == is_for(action.seat):
                    yield action
            elif (
                not (found and fight)
                or state.choice
                or type(action) in (act.Roll, act.Resolve)
                or (type(action) is act.Flee and fight.must_flee)
            ):
                yield action
            else:
                verb, seat, source, target = play_of(action, state)
                target = target if target in state.seats or target in fight.monsters else ELSEWHERE
                if (verb, seat, source, target) in found.plays and not (
                    found.is_monotone and self._is_middling_face(action, source, target, state)
                ):
                    yield action

    def _is_middling_face(self, action: Action, source: str, target: str, state: State) -> bool:
        """Whether all that its `to` does is to turn the target's die, and another face would serve better."""
        if not (face := getattr(action, "to", None)):
            return False
        card = state.pack.use[source][1] if type(action) is act.UseCard else state.pack.card[source]
        effects = getattr(card, "power" if type(action) is act.UsePower else "effects")
        turning = [effect for effect in fx.within(effects) if type(effect) is fx.SetDie]
        if not all(effect in effects and effect.who == "target" for effect in turning):
            return False
        return bool(face != (6 if (target in state.seats) == self.question.is_for(action.seat) else 1))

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
        return known

    def _rolled(self, position: Position, move: Move) -> list[Result]:
        self.spend(DECIDING)
        state = position.state
        way, rolled = next(every_way(partial(carry_out, state, move.action)))
        fight = fight_of(rolled.state)
        shape = (
            tuple([len(throw.dice) for throw in fight.throws or ()]),
            len(fight.munchkins),
            position.has_faces,
        )
        if shape not in self._rolls:
            found = []
            turnable = fight.munchkins + fight.monsters if position.has_faces else ()
            for throws in pooled(way.fallen, turnable, self._by_side):
                self.spend(2)
                faces = iter(throws.faces)
                thrown = tuple(
                    [
                        replace(throw, dice=tuple([next(faces) for _ in throw.dice]))
                        for throw in fight.throws or ()
                    ]
                )
                found.append((throws.chance, self._as_dice(thrown, *shape[1:])))
            self._rolls[shape] = found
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
            if decision:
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


def with_dice(state: State, dice: Dice) -> State:
    fight = fight_of(state)
    rollers = fight.munchkins + fight.monsters
    throws = tuple([Throw(who, throw.dice) for who, throw in zip(rollers, dice.throws, strict=True)])
    return replace(state, fight=replace(fight, throws=throws))


def _order(action: Action) -> int:
    """What spends nothing comes first, since a sure way makes it needless to try the rest."""
    return 0 if type(action) in DECISIVE else 2 if type(action) in (act.Unequip, act.Stow, act.Unstow) else 1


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
