"""Rule cards.use: what a card, room, monster or house rule lets those whom it concerns do at will."""

from functools import lru_cache
from typing import get_args

from mqcore.model import events
from mqcore.model.actions import UseCard
from mqcore.model.cards import CardUse, Timing
from mqcore.model.errors import Refusal, lacking, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State, Use
from mqcore.model.words import Seat
from mqcore.rules.applicable import concerning
from mqcore.rules.effects.chains import effect_steps, then_check_deaths
from mqcore.rules.effects.costs import can_pay
from mqcore.rules.effects.targets import Aim, aim_of, check_target
from mqcore.rules.engine.play import Play
from mqcore.rules.paths import Roles
from mqcore.rules.sums import read_condition
from mqcore.rules.timing import check_range, check_whose, is_time


@lru_cache(maxsize=1024)
def use_aim(use: CardUse) -> Aim:
    return aim_of(use.effects, only_self=not use.effects)


def check_use(state: State, player: Player, action: UseCard) -> Refusal | None:
    seat, target = player.seat, action.target or player.seat
    if objection := _check_unspent(state, player, action.use):
        return objection
    card, use = state.pack.use[action.use]
    if not is_time(state, seat, use):
        is_plain = use.when in get_args(Timing)
        return refusal(Rule.CARDS_TIMING, f"refusal.use-{use.when if is_plain else 'not-now'}", use=use.id)
    if objection := (
        check_target(state, seat, aim := use_aim(use), target, action.to, card)
        or check_whose(state, seat, use, target)
        or check_range(state, player, card, aim, target)
        or _check_if(state, seat, use, target)
    ):
        return objection
    if not can_pay(state, player, use.cost, card):
        return lacking(Rule.CARDS_COST, "refusal.cannot-pay", seat=seat, use=use.id)
    return None


def check_ready(state: State, player: Player, name: str, target: str) -> Refusal | None:
    """For a use that answers, which needs no aiming. Its cost is the caller's to check."""
    return _check_unspent(state, player, name) or _check_if(
        state, player.seat, state.pack.use[name][1], target
    )


def _check_unspent(state: State, player: Player, name: str) -> Refusal | None:
    card, use = state.pack.use.get(name, ("", None))
    if use is None or not (copies := len(concerning(state, player, (card,)))):
        return refusal(Rule.CARDS_USE, "refusal.not-their-use", seat=player.seat, use=name)
    if (state.fight or state.turn).used.count(Use(player.seat, card, name)) >= use.times * copies:
        reason = "refusal.use-spent-in-fight" if state.fight else "refusal.use-spent-in-turn"
        return refusal(Rule.CARDS_USE, reason, use=name)
    return None


def _check_if(state: State, seat: Seat, use: CardUse, target: str) -> Refusal | None:
    if use.if_ and not read_condition(use.if_).holds(state, Roles(seat, target, state.pack.use[use.id][0])):
        return refusal(Rule.CARDS_USE, "refusal.use-if", use=use.id, condition=use.if_)
    return None


def use_card(play: Play, action: UseCard) -> None:
    seat, (card, use) = action.seat, play.state.pack.use[action.use]
    used = play.emit(
        events.CardUsed, Rule.CARDS_USE, seat, card, use.id, "fight" if play.state.fight else "turn"
    )
    with play.because(used, card):
        cost = effect_steps(play, use.cost, Rule.CARDS_COST, seat, seat)
        effects = effect_steps(play, use.effects, Rule.CARDS_USE, seat, action.target or seat, action.to)
        then_check_deaths(play, cost + effects)
