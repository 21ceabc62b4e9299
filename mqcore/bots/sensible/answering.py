"""Answers to the choices that hold the game up."""

from collections.abc import Sequence
from random import Random
from typing import assert_never

from msgspec.structs import replace

from mqcore.bots.sensible.equipment import best_outfit, holding_worth, identity_worth, keeping_worth
from mqcore.bots.sensible.fight_odds import Peril, fight_odds, reserve
from mqcore.bots.sensible.fighting import POOR_CHANCE
from mqcore.bots.sensible.forecast import appeal, cancels, forecast, triggered, turned_to, worth_to
from mqcore.bots.sensible.plays import blows_of, price_of
from mqcore.bots.sensible.wandering import cells_apart, chutes, refuge_worth, way_on
from mqcore.bots.sensible.worth import (
    HEALTH,
    boon,
    death_cost,
    forfeit_cost,
    is_chief_rival,
    use_in_hand,
    wound_cost,
)
from mqcore.model.actions import Accept, Action, Choose, Decline, Done, Drop, Give, Pay, PlayCard, UseCard
from mqcore.model.choices import FROM_HAND, Charity, Choice, Pick, Plea, Sharing
from mqcore.model.effects import SetDie, rows_of
from mqcore.model.state import Die, Fight, Player, State
from mqcore.model.steps import AimAtMonster, Apply, ApplyToEach, Befall, Promise
from mqcore.model.words import HIDDEN, NONE, TOP_LEVEL
from mqcore.rules.applicable import foes, option
from mqcore.rules.boss import the_boss
from mqcore.rules.chasing import chases
from mqcore.rules.effects.chains import roles_in
from mqcore.rules.paths import Roles
from mqcore.rules.powers import highest_working_roll
from mqcore.rules.strength import dice_due, munchkin_strength


def answer(view: State, me: Player, choice: Choice, legal: Sequence[Action], rng: Random) -> Action:
    match choice:
        case Pick(about="move", steps=[Apply(target=me.seat), *_]) if me.at in chutes(view, me.seat):
            return Choose(me.seat, way_on(view, me, [str(room) for room in choice.answers], rng))
        case Pick():
            return Choose(me.seat, max(choice.answers, key=lambda option: _appeal(view, me, choice, option)))
        case Plea():
            is_willing = view.fight and _will_help(view, me, view.fight, choice.promise)
            return Accept(me.seat) if is_willing and Accept(me.seat) in legal else Decline(me.seat)
        case Charity():
            card = _least_missed(view, me, me.hand)
            # A treasure that is dropped could be anyone's. One that is given goes to whoever is last.
            needy = [
                player.seat
                for player in view.players
                if len(player.hand) < option(view, player, "turn_charity")
            ]
            gifts = [
                action
                for action in legal
                if type(action) is Give and action.card == card and action.to in needy
            ]
            return gifts[0] if gifts and card in view.pack.item else Drop(me.seat, card)
        case Sharing():
            for debt in choice.debts:
                if debt.treasures:
                    return Give(me.seat, _least_missed(view, me, choice.loot), debt.seat)
                if debt.gold:
                    return Pay(me.seat, debt.gold, debt.seat)
            return Done(me.seat)
        case _:
            assert_never(choice)


def _appeal(view: State, me: Player, pick: Pick, answer: int | str) -> int:
    step, name = pick.steps[0], str(answer)
    effect = step.effect if isinstance(step, Apply) else None
    other = view.player(step.target) if isinstance(step, Apply) and step.target in view.seats else None
    if name == NONE and pick.about in ("lose", "take", "steal", "recover"):
        return 0
    match pick.about:
        case "forfeit":
            n = getattr(effect, "n", None)
            return -forfeit_cost(view, me, n if isinstance(n, int) else int(answer), int(answer))
        case "lose" | "weapon" | "worn":
            is_worn = name in me.table and getattr(effect, "from_", None) != "hand"
            is_spare = name in me.spares and getattr(effect, "what", None) in ("card", "item")
            if is_worn and not is_spare:
                return -boon(view, me, name) - use_in_hand(view.pack.card[name]) * (
                    name in view.pack.reusable
                )
            return -keeping_worth(view, me, name, best_outfit(view, me))
        case "race" | "class":
            return -identity_worth(view, me, name)
        case "take" | "steal" if name == FROM_HAND and name not in view.pack.card:
            return holding_worth(view, me, HIDDEN)
        case "take":
            return boon(view, other or me, name)
        case "steal":
            return boon(view, me, name) + boon(view, other or me, name) // 2 + holding_worth(view, me, name)
        case "recover":
            with_it = replace(me, hand=(*me.hand, name))
            return keeping_worth(view, with_it, name, best_outfit(view, with_it))
        case "happened":
            return 0  # Only a real table is asked, and no bot plays there.
        case "row":
            assert isinstance(step, Apply)
            return appeal(view, me.seat, forecast(view, rows_of(step.effect)[name], roles_in(step)))
        case (
            "cursed" | "caught" | "curse-drawn" | "trapped" | "dying" | "moment"
            | "flee-roll" | "search-roll" | "power-roll" | "card-roll"
        ):  # fmt: skip
            assert isinstance(step, Befall)
            return 0 if name == NONE else _worth_of_answering(view, me, step, name)
        case "target":
            if isinstance(step, AimAtMonster):
                return appeal(
                    view, me.seat, forecast(view, step.effects, Roles(me.seat, name, step.cause.source))
                )
            assert isinstance(step, ApplyToEach)
            one = replace(step.effect, who="target", targets=None)
            roles = replace(roles_in(step), target=name)
            return 0 if name == NONE else appeal(view, me.seat, forecast(view, (one,), roles))
        case "attach":
            return 0 if name == NONE else (1 + view.pack.card[name].bonus) * (1 + (name not in me.table))
        case "face" | "die":
            # Its own die is best high, and the one to turn is then the lowest.
            is_friend = other is me or bool(other and foes(view, me.seat) and foes(view, other.seat))
            return int(answer) * (1 if is_friend == (pick.about == "face") else -1)
        case "side":
            return 0
        case "base":
            # Its own base earns a card if it makes the kill. Otherwise the leader may as well pay the fine.
            is_mine = view.turn.active == me.seat and any(
                m.base is None and m.at == me.at for m in view.monsters
            )
            return (TOP_LEVEL + 1) * is_mine if name == me.seat else view.player(name).level
        case "move" | "escape" | "refill":
            if other is None:
                return cells_apart(view.dungeon, me.at, name)
            worth = refuge_worth(view, other, name)
            # Nobody is sent into a chute for spite: they would be handed back and forth for ever.
            return worth if other is me or name in chutes(view, other.seat) else -worth
        case _:
            assert_never(pick.about)


def _worth_of_answering(view: State, me: Player, befall: Befall, card: str) -> int:
    """What the card would spare it and bring it, less half of what it is worth to keep."""
    victim, die = view.player(befall.seat), view.die
    play = (PlayCard if card in view.pack.playable and card in me.cards else UseCard)(
        me.seat, card, victim.seat
    )
    blows = blows_of(view, me, play)
    if die:
        turns = (blow for blow in blows if blow.who == die.seat)
        faces = [
            turned_to(blow.effect, blow.n, die.face, die.sides, face)
            for blow in turns
            if type(blow.effect) is SetDie
            for face in (1, die.sides)
        ]
        gains = [_die_worth(view, die, face) - _die_worth(view, die, die.face) for face in faces] or [0]
        spared = max(gains) if victim is me else min(gains)
    else:
        sparing = (blow for blow in blows if blow.who == victim.seat or blow.who in foes(view, victim.seat))
        chance = sum([blow.chance for blow in sparing if cancels(blow.effect)])
        spared = chance and _harm(view, victim, befall) * min(chance, 100) // 100
    # What a rival is spared is a loss, if a smaller one.
    return (
        (spared if victim is me else -spared // 4) + appeal(view, me.seat, blows) - price_of(view, play) // 2
    )


def _harm(view: State, victim: Player, befall: Befall) -> int:
    if befall.on == "cursed":
        curse = view.pack.card[befall.subject]
        blows = forecast(view, curse.effects, Roles(befall.by, victim.seat, curse.id))
        return -worth_to(victim.seat, blows) - boon(view, victim, curse.id)
    if befall.on == "dying":
        return death_cost(view, victim)
    if befall.on in ("curse-drawn", "trapped"):
        return -worth_to(
            victim.seat, triggered(view, victim.seat, view.pack.definition[befall.subject], "drawn")
        )
    wound, lesser = Peril(view, victim).bad_stuff([view.pack.monster[foe] for foe in foes(view, victim.seat)])
    return HEALTH + wound_cost(view, victim, wound) + lesser


def _die_worth(view: State, die: Die, face: int) -> int:
    """To its roller. Of a search's die or a card's, more is taken to be better."""
    roller = view.player(die.seat)
    if die.on == "flee-roll":
        return -3 * HEALTH * any(each.catches(face) for each in chases(view, roller))
    return (
        2 * HEALTH * (face <= highest_working_roll(view, roller))
        if die.on == "power-roll"
        else HEALTH * face // 3
    )


def _will_help(view: State, me: Player, fight: Fight, promise: Promise) -> bool:
    """For pay, in a fight that can be won, and never for the leader."""
    if the_boss(view):
        return me.level == TOP_LEVEL
    monsters = [view.pack.monster[monster] for monster in fight.monsters]
    fighter = view.player(fight.fighter)
    if is_chief_rival(view, me, fighter) and fighter.level >= max(me.level, 2):
        return False
    is_paid = promise.treasures or promise.gold or any(monster.levels > 1 for monster in monsters)
    strength = munchkin_strength(view, me.seat).total + reserve(view, me)
    return (
        bool(is_paid)
        and me.health > 1
        and fight_odds(view).chance(strength, dice_due(view, me.seat)) >= POOR_CHANCE
    )


def _least_missed(view: State, me: Player, cards: Sequence[str]) -> str:
    outfit = best_outfit(view, me)
    return min(cards, key=lambda card: keeping_worth(view, me, card, outfit))
