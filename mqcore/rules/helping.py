"""Asking for help in a fight, and the answer."""

from mqcore.model import events
from mqcore.model.actions import Accept, Ask, Decline
from mqcore.model.choices import Plea
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Fight, Player, State
from mqcore.model.steps import Promise
from mqcore.rules.applicable import option
from mqcore.rules.engine.play import Play
from mqcore.rules.presence import move_munchkin
from mqcore.rules.triggers import happen


def check_ask(state: State, fight: Fight, action: Ask) -> Refusal | None:
    if objection := check_asker(state, fight, state.player(action.seat)):
        return objection
    if (action.treasures or action.gold) and not state.options.help_share:
        return refusal(Rule.HELP_SHARE, "refusal.no-promises")
    if action.helper not in state.seats:
        return refusal(Rule.SETUP_PLAYERS, "refusal.not-playing", seat=action.helper)
    return check_helper(state, fight, state.player(action.helper))


def check_asker(state: State, fight: Fight, player: Player) -> Refusal | None:
    if player.seat != fight.fighter or player.seat not in fight.munchkins:
        alone = player.seat in fight.munchkins and fight.fighter not in fight.munchkins
        return refusal(Rule.HELP_ALONE if alone else Rule.HELP_ASK, "refusal.only-fighter-asks")
    if fight.must_flee:
        return refusal(Rule.FIGHT_ROUNDS, "refusal.must-flee", seat=fight.munchkins[0])
    return None if fight.throws is None else refusal(Rule.HELP_ASK, "refusal.dice-rolled")


def check_helper(state: State, fight: Fight, helper: Player) -> Refusal | None:
    seat, changing = helper.seat, state.pack.changing
    if seat in fight.munchkins:
        return refusal(Rule.HELP_ASK, "refusal.already-fighting", seat=seat)
    if fight.promises and any(promise.seat == seat for promise in fight.promises):
        return refusal(Rule.HELP_ASK, "refusal.left-fight", seat=seat)
    if seat in fight.asked:
        return refusal(Rule.HELP_ASK, "refusal.already-asked", seat=seat)
    most = option(state, state.player(fight.fighter), "help_max") if changing else state.options.help_max
    if len(fight.munchkins) - 1 >= most:
        return refusal(Rule.HELP_MAX, "refusal.enough-helpers", most=most)
    if not state.dungeon.within_reach(fight.room, helper.at, option(state, helper, "help_range")):
        return refusal(Rule.HELP_RANGE, "refusal.too-far", seat=seat)
    if not (option(state, helper, "help_give") if changing else state.options.help_give):
        return refusal(Rule.HELP_GIVE, "refusal.cannot-help", seat=seat)
    return None


def ask(play: Play, action: Ask) -> None:
    play.emit(
        events.HelpAsked, Rule.HELP_ASK, action.seat, Promise(action.helper, action.treasures, action.gold)
    )


def accept(play: Play, plea: Plea, action: Accept) -> None:
    """Rule help.range: the helper moves into the fight's room, for no Move."""
    seat, promise = action.seat, plea.promise
    play.emit(events.ChoiceClosed, plea.rule, seat)
    joined = play.emit(events.HelperJoined, Rule.HELP_ASK, seat, promise.treasures, promise.gold)
    with play.because(joined):
        if play.state.player(seat).at != play.fight.room:
            move_munchkin(play, seat, play.fight.room, Rule.HELP_RANGE, joined)
        else:
            happen(play, "meet", (seat,), joined)


def decline(play: Play, plea: Plea, action: Decline) -> None:
    play.emit(events.ChoiceClosed, plea.rule, action.seat)
