"""Rule cards.use: what a card, room, monster or house rule lets those whom it concerns do at will."""

from functools import lru_cache
from typing import Literal, get_args

from mqcore.model import events
from mqcore.model.actions import UseCard
from mqcore.model.cards import CardUse, Timing
from mqcore.model.errors import Refusal, lacking, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State, Use
from mqcore.model.steps import Befall
from mqcore.rules.applicable import offering
from mqcore.rules.effects.chains import effect_steps, then_check_deaths
from mqcore.rules.effects.costs import can_pay
from mqcore.rules.effects.targets import Aim, aim_of, aimed_steps, check_target
from mqcore.rules.engine.play import Play
from mqcore.rules.paths import Roles
from mqcore.rules.sums import read_condition
from mqcore.rules.timing import check_bans, check_range, check_whose, is_time


@lru_cache(maxsize=1024)
def use_aim(use: CardUse) -> Aim:
    return aim_of(use.effects, only_self=not use.effects)


def check_use(state: State, player: Player, action: UseCard) -> Refusal | None:
    seat, target = player.seat, action.target or player.seat
    if objection := check_unspent(state, player, action.use, target):
        return objection
    card, use = state.pack.use[action.use]
    if not is_time(state, seat, use):
        is_plain = use.when in get_args(Timing)
        return refusal(Rule.CARDS_TIMING, f"refusal.use-{use.when if is_plain else 'not-now'}", use=use.id)
    if objection := (
        check_target(state, seat, aim := use_aim(use), target, action.to, card)
        or check_whose(state, seat, use, target)
        or check_range(state, player, card, aim, target)
        or check_bans(state, player, card, target)
    ):
        return objection
    if use.if_ and not read_condition(use.if_).holds(state, Roles(seat, target, card)):
        return refusal(Rule.CARDS_USE, "refusal.use-if", use=use.id, condition=use.if_)
    if not can_pay(state, player, use.cost, card):
        return lacking(Rule.CARDS_COST, "refusal.cannot-pay", seat=seat, use=use.id)
    return None


def check_unspent(state: State, player: Player, name: str, target: str) -> Refusal | None:
    card, use = state.pack.use.get(name, ("", None))
    if use is None or not (copies := len(offering(state, player, (card,)))):
        return refusal(Rule.CARDS_USE, "refusal.not-their-use", seat=player.seat, use=name)
    spent = Use(player.seat, card, name, target=target if use.per_target else None)
    if (state.fight or state.turn).used.count(spent) >= use.times * copies:
        reason = "refusal.use-spent-in-fight" if state.fight else "refusal.use-spent-in-turn"
        if use.per_target:
            return refusal(Rule.CARDS_USE, "refusal.use-spent-on", use=name, who=target)
        return refusal(Rule.CARDS_USE, reason, use=name)
    return None


def use_card(play: Play, action: UseCard, answers: Befall | None = None) -> None:
    seat, target, (card, use) = action.seat, action.target or action.seat, play.state.pack.use[action.use]
    during: Literal["turn", "fight"] = "fight" if play.state.fight else "turn"
    used = play.emit(
        events.CardUsed, Rule.CARDS_USE, seat, card, use.id, during, target if use.per_target else None
    )
    with play.because(used, card):
        cost = effect_steps(play, use.cost, Rule.CARDS_COST, seat, seat)
        effects = aimed_steps(play, use.effects, Rule.CARDS_USE, seat, target, action.to, answers)
        then_check_deaths(play, cost + effects)
