"""Turns a list of effects into steps: whom each acts on, how much, and what happens instead."""

from typing import assert_never

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.breakdown import Finding
from mqcore.model.effects import Effects, Who
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State
from mqcore.model.steps import Apply, ApplyToEach, CheckDeaths, Otherwise, Step, WonFight
from mqcore.model.words import NONE, Seat
from mqcore.rules.applicable import despite_drawbacks, immune_by, supposing
from mqcore.rules.engine.play import Play
from mqcore.rules.paths import Roles
from mqcore.rules.sums import read_condition


def effect_steps(
    play: Play,
    effects: Effects,
    rule: Rule,
    by: Seat,
    target: str,
    to: int | None = None,
    won: WonFight | None = None,
) -> list[Step]:
    """A step for each effect and each one whom it acts on, as far as that cannot change meanwhile."""
    steps: list[Step] = []
    for effect in effects:
        if effect.who == "all" and not effect.targets:
            steps += [
                Apply(rule, play.cause, effect, seat, by, to, won) for seat in play.state.seats_from(by)
            ]
        elif effect.who in ("target", "self"):
            steps.append(Apply(rule, play.cause, effect, by if effect.who == "self" else target, by, to, won))
        else:
            steps.append(ApplyToEach(rule, play.cause, effect, target, by, to, won))
    return steps


def then_inner(play: Play, step: Apply | Otherwise, effects: Effects) -> None:
    """The effects of an `else` or a row, which have the one acted on as their target."""
    play.then(*effect_steps(play, effects, step.rule, step.by, step.target, step.to, step.won))


def then_check_deaths(play: Play, steps: list[Step]) -> None:
    """Rule death.health: death is checked once, so not here if these steps are part of something larger."""
    # A check that is due lies near the end, and a long chain asks at every link.
    if not play.agenda or CheckDeaths not in map(type, reversed(play.agenda)):
        steps.append(CheckDeaths(Rule.DEATH_HEALTH, play.cause))
    play.then(*steps)


def apply_to_each(play: Play, step: ApplyToEach) -> None:
    named = whom(step.effect.who, play.state, roles_in(step))
    if step.effect.targets:
        named = _picked(play, step, named)
        if play.state.choice:
            return
    if not named:
        play.emit(events.NothingHappened, Rule.CARDS_TARGET, "cannot_apply")
    play.then(*[Apply(step.rule, step.cause, step.effect, who, step.by, step.to, step.won) for who in named])


def _picked(play: Play, step: ApplyToEach, named: tuple[str, ...]) -> tuple[str, ...]:
    """The card's player picks them one at a time, and may stop after the first."""
    effect, roles, chosen = step.effect, roles_in(step), step.chosen
    named = open_to(play.state, roles, named)
    if effect.if_ and not effect.else_:
        holds = read_condition(effect.if_).holds
        named = tuple([who for who in named if holds(play.state, replace(roles, target=who))])
    while len(chosen) < (effect.targets or 0):
        play.step = replace(step, chosen=chosen)
        answers = [who for who in named if who not in chosen] + [NONE] * bool(chosen)
        if (who := play.choose(step.by, "target", answers)) is None or who == NONE:
            break
        chosen += (who,)
    return tuple([who for who in named if who in chosen])


def open_to(state: State, roles: Roles, among: tuple[str, ...]) -> tuple[str, ...]:
    """Rule cards.bans: to pick someone is to aim at them."""
    player = state.player(roles.seat)
    return tuple([who for who in among if not immune_by(state, player, roles.card or "", who)])


def why_not(state: State, text: str, roles: Roles, favour: float) -> tuple[Finding, ...]:
    """What makes the condition false. `favour` is above 0 if it would help its target, and below if harm."""
    condition = read_condition(text)
    if not (favour and roles.target in state.seats and state.player(roles.target).attached):
        return condition.findings(state, roles)
    found: list[Finding] = []

    def holds(player: Player) -> bool:
        found[:] = condition.findings(supposing(state, player), roles)
        return not found

    despite_drawbacks(state, state.player(roles.target), favour, holds)
    return tuple(found)


def checked_under(state: State, text: str, roles: Roles, found: tuple[Finding, ...]) -> Rule:
    """The rule by which `why_not` found what it did."""
    is_spared = any(each.attached for each in state.players) and bool(found) == read_condition(text).holds(
        state, roles
    )
    return Rule.CARDS_ATTACH if is_spared else Rule.CARDS_CONDITION


def otherwise(play: Play, step: Otherwise) -> None:
    if not play.changed_since(step.since):
        then_inner(play, step, step.effects)


def roles_in(step: Apply | ApplyToEach) -> Roles:
    return Roles(step.by, step.target, step.cause.source, step.won)


def whom(who: Who, state: State, roles: Roles, origin: Seat | None = None) -> tuple[str, ...]:
    """Munchkins in turn order from `origin`, which is `self` unless given, and monsters in joining order."""
    origin = origin or roles.seat
    seats, fight = state.seats_from(origin), roles.won or state.fight
    match who:
        case "target" | "self" | "fighter" | "active" | "this":
            return (one,) if (one := roles.who(who, state)) else ()
        case "all":
            return seats
        case "others":
            return seats[1:]
        case "all-but-target":
            return tuple([seat for seat in seats if seat != roles.target])
        case "helpers":
            return tuple(
                [seat for seat in seats if fight and seat in fight.munchkins and seat != fight.fighter]
            )
        case "near":
            room = state.player(origin).at
            return tuple([seat for seat in seats if state.dungeon.within_reach(room, state.player(seat).at)])
        case "all-monsters":
            return tuple([monster.id for monster in state.monsters])
        case "next":
            return seats[1:2]
        case "previous":
            return seats[-1:]
        case "munchkins":
            return tuple([seat for seat in seats if fight and seat in fight.munchkins])
        case "monsters":
            return fight.monsters if fight else ()
        case "here":
            return tuple([seat for seat in seats if state.player(seat).at == state.player(origin).at])
        case "highest" | "lowest":
            level = (max if who == "highest" else min)([player.level for player in state.players])
            return tuple([seat for seat in seats if state.player(seat).level == level])
        case _:
            assert_never(who)
