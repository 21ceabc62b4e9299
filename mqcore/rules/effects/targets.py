"""Rule cards.target: whom a card, a power or a use may be aimed at."""

from functools import lru_cache

from msgspec.structs import replace

from mqcore.model.effects import Effects, SetDie, within
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.steps import AimAtMonster, Befall, Step
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.rules.effects.chains import effect_steps, open_to, whom
from mqcore.rules.effects.traits import traits
from mqcore.rules.engine.play import Play
from mqcore.rules.paths import Roles
from mqcore.rules.sums import read_condition

_REACHING = (
    "all",
    "others",
    "all-but-target",
    "fighter",
    "active",
    "munchkins",
    "helpers",
    "monsters",
    "all-monsters",
)
"""The values of `who` that reach into a fight, whatever the target."""


class Aim(Value, frozen=True):
    """What a card's effects, taken together, need of its target."""

    munchkins: bool
    monsters: bool
    only_self: bool
    in_fight: bool
    self_in_fight: bool
    everyone: bool
    needs_fight: bool
    removes: bool
    turns_die: bool
    needs_to: bool
    is_choosy: bool
    """Whether it may refuse a target of the right kind, in the fight if it needs to be, but for the Boss."""
    guarded: "Guarded | None" = None
    """If some effects have an `if`. They limit nothing here, and are looked at as the card is played."""


class Guarded(Value, frozen=True):
    effects: Effects
    lasting: bool
    only_self: bool
    card: str | None


@lru_cache(maxsize=4096)
def aim_of(effects: Effects, lasting: bool = False, only_self: bool = False, card: str | None = None) -> Aim:
    """All that the card could ever be aimed at."""
    whole, sure = (
        _aim(effects, effects, lasting, only_self),
        tuple([each for each in effects if not each.if_]),
    )
    if len(sure) == len(effects):
        return whole
    # Any of the others may be the only one to act.
    aims = [_aim((*sure, *more), effects, lasting, only_self) for more in ((), *zip(effects, strict=True))]
    return replace(
        aims[0],
        munchkins=whole.munchkins or any(aim.munchkins for aim in aims),
        monsters=whole.monsters or any(aim.monsters for aim in aims),
        is_choosy=True,
        guarded=Guarded(effects, lasting, only_self, card),
    )


@lru_cache(maxsize=4096)
def _aim(acting: Effects, effects: Effects, lasting: bool, only_self: bool) -> Aim:
    """The target must suit every one that is `acting` and aimed at it or, where no target could, any."""
    aimed = [traits(effect) for effect in acting if effect.who == "target"]
    direct = [traits(effect) for effect in acting if effect.who in ("target", "self", "all")]
    could = [traits(effect) for effect in effects if effect.who == "target"]
    # What happens where an `if` is false may suit another kind of target.
    instead = (each for effect in effects if effect.if_ and effect.who == "target" for each in effect.else_)
    could += [traits(each) for each in instead if each.who == "target"]
    munchkins = all(each.suits != "monsters" for each in aimed)
    monsters = any(each.suits != "munchkins" for each in could) and all(
        each.suits != "munchkins" for each in aimed
    )
    munchkins &= not could or any(each.suits != "monsters" for each in could)
    mixed = not munchkins and not monsters
    removes = any(each.spares_boss or (each.removes and each.suits != "munchkins") for each in aimed)
    in_fight, turns_die = any(each.needs_fight for each in aimed), any(each.turns_die for each in direct)
    self_in_fight = any(traits(effect).needs_fight and effect.who == "self" for effect in acting)
    return Aim(
        munchkins=munchkins or mixed or lasting or only_self,
        monsters=(monsters or mixed) and not lasting and not only_self,
        only_self=only_self or (bool(effects) and not lasting and not could and not _spares_target(effects)),
        in_fight=in_fight,
        self_in_fight=self_in_fight,
        everyone=any(effect.who in _REACHING for effect in effects),
        needs_fight=any(each.needs_fight for each in direct),
        removes=removes,
        turns_die=turns_die,
        needs_to=any(type(effect) is SetDie and effect.asks_face for effect in within(effects)),
        is_choosy=turns_die or self_in_fight or (only_self and in_fight),
    )


def _spares_target(effects: Effects) -> bool:
    return any(effect.who == "all-but-target" for effect in effects)


def _aim_now(state: State, guarded: Guarded, roles: Roles) -> Aim:
    """An effect whose `if` is false limits nothing, unless the card would then do nothing at all."""
    acting = tuple(
        [
            effect
            for effect in guarded.effects
            if not effect.if_
            or any(
                read_condition(effect.if_).holds(state, replace(roles, target=who))
                for who in whom(effect.who, state, roles)
            )
        ]
    )
    is_idle = not acting and not any(effect.else_ for effect in guarded.effects)
    return _aim(guarded.effects if is_idle else acting, guarded.effects, guarded.lasting, guarded.only_self)


def check_target(
    state: State, seat: Seat, aim: Aim, target: str, to: int | None, card: str | None = None
) -> Refusal | None:
    if aim.guarded and (target in state.seats or state.monster(target)):
        aim = _aim_now(state, aim.guarded, Roles(seat, target, card or aim.guarded.card))
    if aim.only_self and target != seat:
        return refusal(Rule.CARDS_TARGET, "refusal.only-on-self")
    if target in state.seats:
        if not aim.munchkins:
            return refusal(Rule.CARDS_TARGET, "refusal.needs-monster")
    elif (monster := state.monster(target)) is None:
        return refusal(Rule.CARDS_TARGET, "refusal.not-on-map", who=target)
    elif not aim.monsters:
        return refusal(Rule.CARDS_TARGET, "refusal.needs-munchkin")
    elif aim.removes and monster.boss:
        return refusal(Rule.BOSS_FIGHT, "refusal.boss-stays")
    fight = state.fight
    if aim.in_fight and not (fight and fight.includes(target)):
        return refusal(Rule.CARDS_TARGET, "refusal.not-fighting", who=target)
    if aim.self_in_fight and not (fight and fight.includes(seat)):
        return refusal(Rule.CARDS_TARGET, "refusal.not-fighting", who=seat)
    if aim.needs_fight and not fight:
        return refusal(Rule.CARDS_TARGET, "refusal.no-fight")
    if aim.turns_die and not die_owner(state, target):
        return refusal(Rule.CARDS_TARGET, "refusal.no-die", who=target)
    if aim.needs_to != (to is not None):
        return refusal(Rule.CARDS_TARGET, "refusal.needs-to" if aim.needs_to else "refusal.needs-no-to")
    return None


def aimed_steps(
    play: Play, effects: Effects, rule: Rule, by: Seat, target: str, to: int | None, answers: Befall | None
) -> list[Step]:
    """An answer's target is the one to whom the moment happens, unless only a monster will do."""
    if answers and not aim_of(effects).munchkins:
        return [AimAtMonster(rule, play.cause, effects, by)]
    return effect_steps(play, effects, rule, by, target, to, answers.won if answers else None)


def monsters_for_answer(state: State, seat: Seat, card: str | None) -> tuple[str, ...]:
    monsters = state.fight.monsters if state.fight else tuple([monster.id for monster in state.monsters])
    return open_to(state, Roles(seat, seat, card), monsters)


def aim_at_monster(play: Play, step: AimAtMonster) -> None:
    if monster := play.choose(step.by, "target", monsters_for_answer(play.state, step.by, step.cause.source)):
        play.then(*effect_steps(play, step.effects, step.rule, step.by, monster))


def die_owner(state: State, who: str) -> str | None:
    """Whose rolled die a `set-die` on them turns."""
    throw = state.throw_of(who)
    return throw.who if throw else None
