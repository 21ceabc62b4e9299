"""Answers to the choices that hold the game up."""

from collections.abc import Sequence
from random import Random

from mqcore.bots.sensible.equipment import best_outfit, keeping_worth
from mqcore.bots.sensible.fight_odds import fight_odds, reserve
from mqcore.bots.sensible.fighting import POOR_CHANCE
from mqcore.bots.sensible.scout import chutes
from mqcore.bots.sensible.wandering import refuge_worth, way_on
from mqcore.bots.sensible.worth import boon, forfeit_cost, is_chief_rival
from mqcore.model.actions import Accept, Action, Choose, Decline, Done, Drop, Give, Pay
from mqcore.model.choices import Charity, Choice, Pick, Plea, Promise, Sharing
from mqcore.model.effects import Forfeit
from mqcore.model.state import Fight, Player, State
from mqcore.model.steps import Apply
from mqcore.model.words import TOP_LEVEL
from mqcore.rules.boss import the_boss
from mqcore.rules.strength import dice_due, munchkin_strength


def answer(view: State, me: Player, choice: Choice, legal: Sequence[Action], rng: Random) -> Action:
    match choice:
        case Pick(about="move", steps=[Apply(target=me.seat), *_]) if me.at in chutes(view.pack):
            return Choose(me.seat, way_on(view, me, [str(room) for room in choice.answers], rng))
        case Pick():
            return Choose(me.seat, max(choice.answers, key=lambda each: _appeal(view, me, choice, each)))
        case Plea():
            is_willing = view.fight and _will_help(view, me, view.fight, choice.promise)
            return Accept(me.seat) if is_willing else Decline(me.seat)
        case Charity():
            card = _least_missed(view, me, me.hand)
            # A treasure that is dropped could be anyone's. One that is given goes to whoever is last.
            needy = [each.seat for each in view.players if len(each.hand) < view.options.turn_charity]
            gifts = [each for each in legal if type(each) is Give and each.card == card and each.to in needy]
            return gifts[0] if gifts and card in view.pack.item else Drop(me.seat, card)
        case Sharing():
            for debt in choice.debts:
                if debt.treasures:
                    return Give(me.seat, _least_missed(view, me, choice.loot), debt.seat)
                if debt.gold:
                    return Pay(me.seat, debt.gold, debt.seat)
            return Done(me.seat)


def _appeal(view: State, me: Player, pick: Pick, option: int | str) -> int:
    step = pick.steps[0]
    if isinstance(option, int):
        n = step.effect.n if isinstance(step, Apply) and isinstance(step.effect, Forfeit) else option
        return -forfeit_cost(view, me, n, option)
    if pick.about in ("lose", "weapon"):
        return -boon(view, me, option)
    if pick.about == "base":
        # Its own base earns a card if it makes the kill. Otherwise the leader may as well pay the fine.
        is_mine = view.turn.active == me.seat and any(m.base is None and m.at == me.at for m in view.monsters)
        return (TOP_LEVEL + 1) * is_mine if option == me.seat else view.player(option).level
    if isinstance(step, Apply) and step.target in view.seats:
        worth = refuge_worth(view, view.player(step.target), option)
        # Nobody is sent into a chute for spite: they would be handed back and forth for ever.
        return worth if step.target == me.seat or option in chutes(view.pack) else -worth
    return _distance(view, me.at, option)


def _distance(view: State, room: str, other: str) -> int:
    (x, y), (other_x, other_y) = view.dungeon.room[room].at, view.dungeon.room[other].at
    return abs(x - other_x) + abs(y - other_y)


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
