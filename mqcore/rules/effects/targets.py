"""Rule cards.target: whom a card or a power may be aimed at."""

from mqcore.model import effects
from mqcore.model.effects import Effect
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat

ON_MONSTERS = (effects.Enhance, effects.Banish, effects.Slay)
ON_EITHER = (effects.Boost, effects.SetDie, effects.Summon, effects.Move)
IN_THE_FIGHT = (effects.Boost, effects.Escape, effects.SetDie)
REMOVING = (effects.Banish, effects.Move, effects.Slay)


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


def suits_munchkins(effect: Effect) -> bool:
    return not isinstance(effect, ON_MONSTERS)


def suits_monsters(effect: Effect) -> bool:
    return isinstance(effect, ON_MONSTERS + ON_EITHER)


def aim_of(all_effects: tuple[Effect, ...], lasting: bool = False, only_self: bool = False) -> Aim:
    """The target must suit every effect that is aimed at it or, where no target could, any of them."""
    aimed = [effect for effect in all_effects if effect.who == "target"]
    munchkins = all(map(suits_munchkins, aimed))
    monsters = bool(aimed) and all(map(suits_monsters, aimed))
    mixed = not munchkins and not monsters
    return Aim(
        munchkins=munchkins or mixed or lasting or only_self,
        monsters=(monsters or mixed) and not lasting and not only_self,
        only_self=only_self or (bool(all_effects) and not aimed and not lasting),
        in_fight=any(isinstance(effect, IN_THE_FIGHT) for effect in aimed),
        self_in_fight=any(
            isinstance(effect, IN_THE_FIGHT) and effect.who == "self" for effect in all_effects
        ),
        everyone=any(effect.who == "all" for effect in all_effects),
        needs_fight=any(isinstance(effect, IN_THE_FIGHT) for effect in all_effects),
        removes=any(isinstance(effect, REMOVING) for effect in aimed),
        turns_die=any(isinstance(effect, effects.SetDie) for effect in all_effects),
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
    if aim.turns_die and not has_die(state, target):
        return refusal(Rule.CARDS_TARGET, "refusal.no-die", who=target)
    if aim.turns_die != (to is not None):
        return refusal(Rule.CARDS_TARGET, "refusal.needs-to" if aim.turns_die else "refusal.needs-no-to")
    return None


def has_die(state: State, who: str) -> bool:
    return state.fight is not None and any(
        throw.who == who and throw.dice for throw in state.fight.throws or ()
    )
