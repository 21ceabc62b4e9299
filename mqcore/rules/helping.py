"""Asking for help in a fight, and the answer."""

from mqcore.model import events
from mqcore.model.actions import Accept, Ask, Decline
from mqcore.model.choices import Plea
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Fight, State
from mqcore.model.steps import Promise
from mqcore.rules.concern import option
from mqcore.rules.engine.play import Play
from mqcore.rules.presence import move_munchkin
from mqcore.rules.triggers import happen


def check_ask(state: State, fight: Fight, action: Ask) -> Refusal | None:
    helper = action.helper
    if action.seat != fight.fighter or action.seat not in fight.munchkins:
        alone = action.seat in fight.munchkins and fight.fighter not in fight.munchkins
        return refusal(Rule.HELP_ALONE if alone else Rule.HELP_ASK, "refusal.only-fighter-asks")
    if fight.must_flee:
        return refusal(Rule.FIGHT_ROUNDS, "refusal.must-flee", seat=fight.munchkins[0])
    if fight.throws is not None:
        return refusal(Rule.HELP_ASK, "refusal.dice-rolled")
    if helper not in state.seats:
        return refusal(Rule.SETUP_PLAYERS, "refusal.not-playing", seat=helper)
    if helper in fight.munchkins:
        return refusal(Rule.HELP_ASK, "refusal.already-fighting", seat=helper)
    if fight.promises and any(promise.seat == helper for promise in fight.promises):
        return refusal(Rule.HELP_ASK, "refusal.left-fight", seat=helper)
    if helper in fight.asked:
        return refusal(Rule.HELP_ASK, "refusal.already-asked", seat=helper)
    if len(fight.munchkins) - 1 >= (most := option(state, state.player(action.seat), "help_max")):
        return refusal(Rule.HELP_MAX, "refusal.enough-helpers", most=most)
    if not option(state, state.player(helper), "help_give"):
        return refusal(Rule.HELP_GIVE, "refusal.cannot-help", seat=helper)
    if not state.dungeon.within_reach(fight.room, state.player(helper).at):
        return refusal(Rule.HELP_RANGE, "refusal.too-far", seat=helper)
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
