"""A class's d10 power."""

from collections.abc import Sequence
from functools import lru_cache

from mqcore.model import events
from mqcore.model.actions import UsePower
from mqcore.model.cards import Ability
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State, Use, those_of
from mqcore.model.steps import TryPower
from mqcore.rules.applicable import option
from mqcore.rules.casting import cast, is_awaited
from mqcore.rules.effects.chains import effect_steps, then_check_deaths
from mqcore.rules.effects.targets import Aim, aim_of, check_target
from mqcore.rules.engine.dice import roll_die
from mqcore.rules.engine.play import Play
from mqcore.rules.timing import check_bans


def powered_classes(state: State, player: Player) -> Sequence[str]:
    classes = those_of(player.table, state.pack.powered)
    return classes if len(classes) < 2 else sorted({*classes})


def has_tries(state: State, player: Player, card: Ability) -> bool:
    """Rule power.once. A card that names its own number of tries outranks the option."""
    tries: int = option(state, player, "power_times") if card.power_uses == 1 else card.power_uses
    return state.turn.used.count(Use(player.seat, card.id)) < tries


def ready_power(state: State, player: Player, named: str | None = None) -> Ability | Refusal:
    """The class card whose power the player may try now, on some target or other."""
    classes = powered_classes(state, player)
    if named:
        classes = [named] if named in classes else []
    if not classes and named:
        return refusal(Rule.POWER_ROLL, "refusal.no-such-power", seat=player.seat, card=named)
    if not classes:
        return refusal(Rule.POWER_ROLL, "refusal.no-power", seat=player.seat)
    if len(classes) > 1:
        return refusal(Rule.CARDS_CLASSES, "refusal.which-power", answers=tuple(classes))
    card = state.pack.ability[classes[0]]
    if not has_tries(state, player, card):
        return refusal(Rule.POWER_ONCE, "refusal.power-used", seat=player.seat)
    return card


@lru_cache(maxsize=1024)
def power_aim(card: Ability) -> Aim:
    return aim_of(card.power, card=card.id)


def check_power(state: State, player: Player, action: UsePower) -> Refusal | None:
    card = ready_power(state, player, action.card)
    if isinstance(card, Refusal):
        return card
    target = action.target or player.seat
    return check_target(state, player.seat, power_aim(card), target, action.to) or check_bans(
        state, player, card.id, target
    )


def highest_working_roll(state: State, player: Player) -> int:
    """Rule power.roll: it works if the d10 is below the player's level. At level 1, then, it never does."""
    return player.level if option(state, player, "power_roll") == "at-most" else player.level - 1


def use_power(play: Play, action: UsePower) -> None:
    card = action.card or powered_classes(play.state, play.state.player(action.seat))[0]
    step = TryPower(Rule.POWER_ROLL, play.cause, action.seat, card, action.target or action.seat, action.to)
    if is_awaited(play, "power-roll", action.seat):
        cast(play, "power-roll", action.seat, step)
    else:
        try_power(play, step)


def try_power(play: Play, step: TryPower) -> None:
    """Rule power.once: a failed try counts."""
    seat, card, state = step.seat, play.state.pack.ability[step.card], play.state
    at_most = highest_working_roll(state, state.player(seat))
    die, given = (
        (step.die, False)
        if step.die
        else roll_die(
            play, "power", state.ticks.power, play.options.power_die, who=seat, edges=(at_most + 1,)
        )
    )
    works = die <= at_most
    rolled = play.emit(
        events.PowerRolled, step.rule, seat, card.id, die, at_most, works, given, bool(step.die)
    )
    with play.because(rolled, card.id):
        if works:
            then_check_deaths(play, effect_steps(play, card.power, step.rule, seat, step.target, step.to))
