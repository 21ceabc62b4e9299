"""Asking for help in a fight, and the answer."""

from mqcore.model import events
from mqcore.model.actions import Accept, Ask, Decline
from mqcore.model.choices import Plea
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Fight, Player, State
from mqcore.model.steps import Promise
from mqcore.model.words import Seat
from mqcore.rules.applicable import option
from mqcore.rules.engine.play import Play
from mqcore.rules.presence import leave_fight, move_munchkin, void_dice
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


def check_helper(state: State, fight: Fight, helper: Player, *, may_refuse: bool = True) -> Refusal | None:
    seat, changing = helper.seat, state.pack.changing
    if seat in fight.munchkins:
        return refusal(Rule.HELP_ASK, "refusal.already-fighting", seat=seat)
    if seat == fight.fighter or (fight.promises and any(promise.seat == seat for promise in fight.promises)):
        return refusal(Rule.HELP_ASK, "refusal.left-fight", seat=seat)
    if seat in fight.asked and may_refuse:
        return refusal(Rule.HELP_ASK, "refusal.already-asked", seat=seat)
    most = option(state, state.player(fight.fighter), "help_max") if changing else state.options.help_max
    if len(fight.helpers) >= most:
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
    play.emit(events.ChoiceClosed, plea.rule, action.seat)
    _join(play, plea.promise, Rule.HELP_ASK)


def press_into_helping(play: Play, player: Player) -> None:
    """Rule help.forced: whoever could have been asked joins, for nothing."""
    fight = play.state.fight
    if (
        fight
        and fight.munchkins
        and fight.monsters
        and not fight.must_flee
        and not check_helper(play.state, fight, player, may_refuse=False)
    ):
        _join(play, Promise(player.seat), Rule.HELP_FORCED)


def take_over(play: Play, player: Player) -> None:
    """Rule help.forced: they become the fighter, from any distance, and all others are out of the fight."""
    fight, seat = play.state.fight, player.seat
    if not (fight and fight.munchkins and fight.monsters) or fight.must_flee or seat == fight.fighter:
        return
    void_dice(play)
    with play.because(changed := play.emit(events.FighterChanged, Rule.HELP_FORCED, seat)):
        for other in play.fight.helpers:
            leave_fight(play, other, Rule.HELP_FORCED)
        if seat not in fight.munchkins:
            _come_in(play, seat, changed)


def _join(play: Play, promise: Promise, rule: Rule) -> None:
    seat = promise.seat
    joined = play.emit(events.HelperJoined, rule, seat, promise.treasures, promise.gold)
    with play.because(joined):
        void_dice(play)
        _come_in(play, seat, joined)


def _come_in(play: Play, seat: Seat, joined: int) -> None:
    """Rule help.range: they move into the fight's room, for no Move."""
    if play.state.player(seat).at != play.fight.room:
        move_munchkin(play, seat, play.fight.room, Rule.HELP_RANGE, joined)
    else:
        happen(play, "meet", (seat,), joined)


def decline(play: Play, plea: Plea, action: Decline) -> None:
    play.emit(events.ChoiceClosed, plea.rule, action.seat)
