"""Rule cards.target: whom a card, a power or a use may be aimed at."""

from mqcore.model.effects import Effects, within
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.rules.effects.traits import traits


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


def aim_of(effects: Effects, lasting: bool = False, only_self: bool = False) -> Aim:
    """The target must suit every effect that is aimed at it or, where no target could, any of them."""
    aimed = [traits(effect) for effect in effects if effect.who == "target"]
    direct = [traits(effect) for effect in effects if effect.who in ("target", "self", "all")]
    munchkins = all(each.suits != "monsters" for each in aimed)
    monsters = bool(aimed) and all(each.suits != "munchkins" for each in aimed)
    mixed = not munchkins and not monsters
    removes = any(each.removes and each.suits != "munchkins" for each in aimed)
    in_fight, turns_die = any(each.needs_fight for each in aimed), any(each.turns_die for each in direct)
    self_in_fight = any(traits(effect).needs_fight and effect.who == "self" for effect in effects)
    return Aim(
        munchkins=munchkins or mixed or lasting or only_self,
        monsters=(monsters or mixed) and not lasting and not only_self,
        only_self=only_self or (bool(effects) and not aimed and not lasting),
        in_fight=in_fight,
        self_in_fight=self_in_fight,
        everyone=any(
            effect.who in ("all", "others", "fighter", "munchkins", "monsters") for effect in effects
        ),
        needs_fight=any(each.needs_fight for each in direct),
        removes=removes,
        turns_die=turns_die,
        needs_to=any(traits(effect).turns_die for effect in within(effects)),
        is_choosy=turns_die or self_in_fight or (only_self and in_fight),
    )


def check_target(state: State, seat: Seat, aim: Aim, target: str, to: int | None) -> Refusal | None:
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


def die_owner(state: State, who: str) -> str | None:
    """Whose rolled die a `set-die` on them turns. Under help.dice = "one", a helper's is the side's."""
    fight = state.fight
    if fight is None:
        return None
    if state.options.help_dice == "one" and who in fight.munchkins:
        who = fight.fighter
    for throw in fight.throws or ():
        if throw.who == who and throw.dice:
            return who
    return None
