"""Rule help.share: the fighter divides the spoils, and keeps what they promised."""

from collections import Counter

from mqcore.model import events
from mqcore.model.actions import Done, Give, Pay
from mqcore.model.choices import Sharing
from mqcore.model.errors import Refusal, lacking, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Fight, State
from mqcore.model.steps import OpenSharing, Promise
from mqcore.rules.engine.dice import known
from mqcore.rules.engine.play import Play


def sharing_step(play: Play, fight: Fight) -> OpenSharing:
    """A helper who left is owed nothing."""
    promises = tuple([promise for promise in fight.promises if promise.seat in fight.munchkins])
    return OpenSharing(Rule.HELP_SHARE, play.cause, fight.fighter, known(fight.loot), promises)


def open_sharing(play: Play, step: OpenSharing) -> None:
    """Promises become debts, in joining order, as far as the treasures and the gold reach."""
    if play.state.turn.ended and step.seat == play.state.turn.active:  # A trigger has killed the fighter.
        return
    fighter = play.state.player(step.seat)
    # A treasure won earlier in the fight may have been played since.
    loot = tuple((Counter(step.loot) & Counter(known(fighter.hand))).elements()) if step.loot else ()
    treasures, gold = len(loot), fighter.gold
    debts = []
    for promise in step.promises:
        debt = Promise(promise.seat, min(promise.treasures, treasures), min(promise.gold, gold))
        treasures, gold = treasures - debt.treasures, gold - debt.gold
        debts.append(debt)
    play.emit(events.SharingOpened, step.rule, fighter.seat, loot, tuple(debts))


def check_give(state: State, sharing: Sharing, action: Give) -> Refusal | None:
    if all(debt.seat != action.to for debt in sharing.debts):
        return refusal(Rule.HELP_SHARE, "refusal.not-a-helper", seat=action.to)
    if action.card not in sharing.loot:
        return lacking(Rule.HELP_SHARE, "refusal.not-loot", card=action.card)
    if len(sharing.loot) - 1 < sum(debt.treasures for debt in sharing.debts if debt.seat != action.to):
        return refusal(Rule.HELP_SHARE, "refusal.owed-to-another")
    return None


def give(play: Play, sharing: Sharing, action: Give) -> None:
    play.emit(events.LootShared, Rule.HELP_SHARE, action.seat, action.card, action.to)


def check_pay(state: State, sharing: Sharing, action: Pay) -> Refusal | None:
    gold = state.player(action.seat).gold
    if all(debt.seat != action.to for debt in sharing.debts):
        return refusal(Rule.HELP_SHARE, "refusal.not-a-helper", seat=action.to)
    if action.gold < 1:
        return refusal(Rule.HELP_SHARE, "refusal.empty-payment")
    if action.gold > gold:
        return refusal(Rule.HELP_SHARE, "refusal.too-poor", price=action.gold, gold=gold)
    if gold - action.gold < sum(debt.gold for debt in sharing.debts if debt.seat != action.to):
        return refusal(Rule.HELP_SHARE, "refusal.owed-to-another")
    return None


def pay(play: Play, sharing: Sharing, action: Pay) -> None:
    play.emit(events.GoldShared, Rule.HELP_SHARE, action.seat, action.gold, action.to)


def check_done(state: State, sharing: Sharing, action: Done) -> Refusal | None:
    for debt in sharing.debts:
        if debt.treasures or debt.gold:
            return refusal(
                Rule.HELP_SHARE, "refusal.debt", seat=debt.seat, treasures=debt.treasures, gold=debt.gold
            )
    return None


def done(play: Play, sharing: Sharing, action: Done) -> None:
    play.emit(events.ChoiceClosed, Rule.HELP_SHARE, action.seat)
