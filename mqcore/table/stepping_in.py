"""When a person is worth asking before another's action. This spares them questions; it forbids nothing."""

from collections.abc import Callable, Iterator
from typing import Final

from msgspec.structs import replace

from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.cards import timings
from mqcore.model.choices import ANSWERING, Pick
from mqcore.model.state import State
from mqcore.model.words import TOP_LEVEL, Seat
from mqcore.rules.boss import winners
from mqcore.rules.chasing import chases
from mqcore.rules.engine.decide import objection
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.odds import winning_chance
from mqcore.rules.strength import dice_due, side_total, sides
from mqcore.views.state import view, view_player
from mqcore.whatif.outcomes import attempt, could_kill, imagine, outcomes

_DECISIVE: Final = (act.Roll, act.Resolve, act.RollAndResolve, act.Flee, act.End)
_IDLE: Final = (act.Roll, act.Resolve, act.Ask, act.Unequip, act.Stow)
"""Legal for many who have no way to step in."""
_REPEATS: Final = 8
"""How often one action is piled up, for its copies or its uses."""


def invites_say(action: Action) -> bool:
    """Whether the other seats are offered their say before it."""
    return type(action) in _DECISIVE


def might_step_in(state: State, seat: Seat, intended: Action) -> bool:
    """For all that the public can see. It reads no hand, so being asked tells nothing of one."""
    if state.fight is None:
        return False
    seen = view(state, "public")
    if isinstance(intended, act.Roll | act.RollAndResolve) and not _has_before_roll(seen):
        # Hands have their say after the dice. A helper's flight, or a card on the table, may not keep.
        players = tuple(replace(player, hand=()) for player in seen.players)
        return could_matter(replace(seen, players=players), seat, intended)
    return bool(seen.player(seat).hand) or any(
        not isinstance(action, _IDLE) for action in legal_actions(seen, seat)
    )


def could_matter(state: State, seat: Seat, intended: Action) -> bool:
    """Whether the seat could turn the fight, and this is the moment to. It reads the seat's hand."""
    if state.fight is None or not (legal := legal_actions(state, seat)):
        return False
    state = imagine(state, seat)
    if any(isinstance(action, act.Flee) for action in legal) and winning_chance(state) < 1:
        return True
    tries = [action for action in legal if not isinstance(action, (*_DECISIVE, act.Ask))]
    if isinstance(intended, act.Resolve):
        return _could_turn(state, tries, intended)
    if isinstance(intended, act.Flee):
        return _could_change(state, tries, lambda after: _flight(after, intended))
    # Whatever is as good after the dice is offered then, so that a round brings one question.
    rolled = attempt(state, act.Roll(intended.seat))
    now_or_never = [action for action in tries if not rolled or objection(rolled.state, action)]
    changes_dice = any(_changes_dice(state, after) for _, after in _tried(state, tries))
    return changes_dice or _could_change(state, now_or_never, _prospects)


def answering(state: State) -> Pick | None:
    """The open choice, if it is whether to answer a misfortune or a die. `none` will always do."""
    choice = state.choice
    return choice if isinstance(choice, Pick) and choice.about in ANSWERING else None


def is_urgent(state: State, seat: Seat) -> bool:
    """Whether the fight is the seat's own, or a rival's who is near to winning the game."""
    munchkins = state.fight.munchkins if state.fight else ()
    return seat in munchkins or any(state.player(rival).level >= TOP_LEVEL - 1 for rival in munchkins)


def question(state: State, seat: Seat, intended: Action) -> object:
    """While this stays the same, a seat that has passed would only be asked the same thing again."""
    return which_fight(state), state.player(seat), intended.verb, winning_chance(state)


def stakes(state: State, seat: Seat) -> object:
    """What a person's mind was made up on. All see their action lapse, so a hand counts by its size."""
    return view_player(state.player(seat), "public"), state.monsters, sides(state)


def which_fight(state: State) -> object:
    """A monster that joins makes it a new fight, and worth a new question."""
    return state.fight and (state.turn.number, state.fight.room, state.fight.monsters)


def _has_before_roll(state: State) -> bool:
    return any("before-roll" in timings(each) for each in state.pack.played)


def _could_turn(state: State, tries: list[Action], resolve: Action) -> bool:
    """By one action, or by all those together that push the sums the other way."""
    is_won, as_it_lies = bool(winning_chance(state)), _result(state, resolve)

    def push(after: State) -> int:
        munchkins, monsters = sides(after)
        return (side_total(monsters) - side_total(munchkins)) * (1 if is_won else -1)

    pushes = []
    for action, after in _tried(state, tries):
        # One more monster voids the dice, which is no help to those who are losing.
        if after.fight and after.fight.throws is None and not is_won:
            continue
        if _result(after, resolve) != as_it_lies:
            return True
        if push(after) > push(state):
            pushes.append((push(after), action))
    for _, action in sorted(pushes, key=lambda pushed: -pushed[0]):
        for _ in range(_REPEATS):
            best = max((after for _, after in _tried(state, [action])), key=push, default=state)
            if push(best) <= push(state):
                break
            state = best
    return _result(state, resolve) != as_it_lies


def _could_change(state: State, tries: list[Action], measure: Callable[[State], object]) -> bool:
    before = measure(state)
    return any(measure(after) != before for _, after in _tried(state, tries))


def _tried(state: State, actions: list[Action]) -> Iterator[tuple[Action, State]]:
    return ((action, outcome.state) for action in actions for outcome in outcomes(state, action))


def _result(state: State, resolve: Action) -> object:
    is_lost = not winning_chance(state)
    dying = could_kill(state, resolve) if is_lost else ()
    return _prospects(state), state.fight and state.fight.throws is None, dying


def _prospects(state: State) -> object:
    return state.fight and (state.fight.munchkins, winning_chance(state), winners(state))


def _changes_dice(state: State, after: State) -> bool:
    """For those who stay in the fight. Sending one away, or bringing one in, can wait."""
    if not state.fight or not after.fight:
        return False
    staying = filter(after.fight.includes, (*state.fight.munchkins, *state.fight.monsters))
    return any(dice_due(after, who) != dice_due(state, who) for who in staying)


def _flight(state: State, flee: Action) -> object:
    if objection(state, flee):
        return None
    each = chases(state, state.player(flee.seat))
    return {(one.result, one.least_die) for one in each}, could_kill(state, flee)
