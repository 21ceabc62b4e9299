"""Which of a seat's legal actions are worth trying."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Final, NamedTuple

from msgspec import Struct

from mqcore.model import actions as act
from mqcore.model import effects as fx
from mqcore.model.actions import Action
from mqcore.model.state import Fight, State
from mqcore.model.words import Seat
from mqcore.rules.cards import is_lasting
from mqcore.rules.effects.targets import die_owner
from mqcore.rules.modifiers import full_health
from mqcore.rules.monsters import is_barred
from mqcore.whatif.solve.dice import Dice, Turning
from mqcore.whatif.solve.question import DECISIVE, Question
from mqcore.whatif.solve.relevance.plays import Relevance

if TYPE_CHECKING:
    from mqcore.whatif.solve.positions import Position

PLAIN, WIDE, FAR_FETCHED = range(3)
"""A search takes in each tier of moves only once it has done what it can with those before."""
_WIDENING: Final = (fx.Summon, fx.Move, fx.Draw)


class Rolled(NamedTuple):
    """The one die of an action, where that is all its chance."""

    purpose: str
    faces: tuple[int, ...]
    may_change: bool = False
    """Whether cards may yet change it, so that its face does not tell what comes of it."""


class Result(NamedTuple):
    """One way that a move can come out."""

    chance: Fraction
    to: "Position | bool | None"
    """Or whether the goal is reached, or None if that turns on a card that nobody knows."""
    dice: Dice | None = None
    """If they are newly rolled."""
    turnings: tuple[Turning, ...] = ()
    rolled: Rolled | None = None
    is_true: bool = True
    """False if the position was first come to with other monsters, which are as good as these."""


class Move(Struct, eq=False):
    action: Action
    is_decisive: bool
    tier: int
    turns: int | None = None
    """The place of the throw that it turns, if it is worth trying only where that gains most."""
    results: dict[int, list[Result]] = {}
    """For `resolve`, by the sign of the lead."""
    draws_unnamed: bool = False
    """Whether it draws a monster or room from a deck that is no part of the question."""


def move_of(action: Action, tier: int = PLAIN, turns: int | None = None) -> Move:
    return Move(action, type(action) in DECISIVE, tier, turns)


def worth_trying(state: State, seat: Seat, question: Question, found: Relevance | None) -> list[Move]:
    """What spends nothing comes first, since a sure way makes it needless to try the rest."""
    fight, is_for = None if state.choice else state.fight, question.is_for
    if found and found.rolls_first and fight and fight.throws is None and not fight.must_flee:
        return [move_of(act.Roll(seat))]
    actions = [
        action
        for action in question.actions(state, seat)
        # The other side would only decline.
        if type(action) is not act.Ask
        or (action.helper in question.playing and is_for(action.helper) == is_for(seat))
    ]
    if found and fight:
        moves = [*_in_fight(state, fight, question, found, actions)]
    else:
        moves = [move_of(action, _tier(action, state)) for action in actions]
    return sorted(moves, key=lambda move: (move.tier, not move.is_decisive))


def _in_fight(
    state: State, fight: Fight, question: Question, found: Relevance, actions: list[Action]
) -> Iterator[Move]:
    tried: set[Hashable] = set()
    for action in actions:
        play = verb, seat, _, target = found.play_of(action, state)
        is_forced = verb in (act.Roll, act.Resolve) or (verb is act.Flee and fight.must_flee)
        if not (is_forced or play in found.plays):
            continue
        if play in found.heals and target in state.seats:
            player = state.player(target)
            if player.health >= full_health(state, player):
                continue
        if (kind := _kind_of(action, state, fight, question, found)) in tried:
            continue
        tried.add(kind)
        is_direct = is_forced or play in found.direct or (verb is act.Flee and not question.needs_win)
        tier = _tier(action, state) if is_direct else FAR_FETCHED
        if found.faces != "gains" or not (face := getattr(action, "to", None)):
            yield move_of(action, tier)
        elif face == (6 if (target in state.seats) == question.is_for(seat) else 1):
            yield move_of(
                action, tier, (fight.munchkins + fight.monsters).index(die_owner(state, target) or "")
            )


def _kind_of(action: Action, state: State, fight: Fight, question: Question, found: Relevance) -> Hashable:
    """Actions of one kind come to the same."""
    if type(action) is act.Flee and action.seat == question.seat and question.needs_win:
        return act.Flee  # Whoever gets away has not won, wherever they go.
    if type(action) is act.PlayCard and action.card in state.pack.with_effect.get(fx.Summon, ()):
        card, target = state.pack.card[action.card], action.target or action.seat
        if card.effects == (fx.Summon(),) and not is_lasting(card) and getattr(card, "kind", None) != "curse":
            room = (state.monster(target) or state.player(target)).at
            return card.id, room if "map" in found.aspects else (room == fight.room, is_barred(state, room))
    return action


def _tier(action: Action, state: State) -> int:
    if type(action) in (act.Unequip, act.Stow, act.Unstow):
        return FAR_FETCHED
    if type(action) is act.Go:
        return PLAIN if action.direction in state.dungeon.adjacent(state.player(action.seat).at) else WIDE
    card, having = getattr(action, "card", None), state.pack.with_effect
    is_wide = type(action) is act.PlayCard and any(card in having.get(kind, ()) for kind in _WIDENING)
    return WIDE if is_wide else PLAIN
