"""Reducers for fights, and for the sharing that follows one."""

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.breakdown import Throw
from mqcore.model.choices import Plea, Sharing
from mqcore.model.errors import BadInput
from mqcore.model.state import Fight, FightBoost, Place, State
from mqcore.model.steps import Promise
from mqcore.model.words import Seat
from mqcore.reducers.parts import (
    check_held,
    fight_of,
    minus,
    monster_of,
    moved,
    player_of,
    reduces,
    room_of,
    with_player,
)


def without_combatant(fight: Fight, who: str) -> Fight:
    return replace(
        fight,
        munchkins=tuple([seat for seat in fight.munchkins if seat != who]),
        monsters=tuple([monster for monster in fight.monsters if monster != who]),
        boosts=fight.boosts and tuple(boost for boost in fight.boosts if boost.who != who),
    )


@reduces(events.FightStarted)
def fight_started(state: State, event: events.FightStarted) -> State:
    fighter = player_of(state, event.seat).seat
    for monster in event.monsters:
        monster_of(state, monster)
    fight = Fight(room_of(state, event.room).id, fighter, (fighter,), event.monsters)
    return replace(state, fight=fight, turn=replace(state.turn, fights=state.turn.fights + 1))


@reduces(events.MonsterJoined)
def monster_joined(state: State, event: events.MonsterJoined) -> State:
    fight = fight_of(state)
    return replace(
        state, fight=replace(fight, monsters=(*fight.monsters, monster_of(state, event.monster).id))
    )


@reduces(events.HelpAsked)
def help_asked(state: State, event: events.HelpAsked) -> State:
    fight, helper = fight_of(state), player_of(state, event.promise.seat).seat
    fight = replace(fight, asked=(*fight.asked, helper))
    return replace(state, fight=fight, choice=Plea(helper, event.rule, event.promise))


@reduces(events.HelperJoined)
def helper_joined(state: State, event: events.HelperJoined) -> State:
    fight, helper = fight_of(state), player_of(state, event.seat).seat
    promises = (*fight.promises, Promise(helper, event.treasures, event.gold))
    _check_one_each(promises)
    return replace(state, fight=replace(fight, munchkins=(*fight.munchkins, helper), promises=promises))


def _check_one_each(promises: tuple[Promise, ...]) -> None:
    if len({promise.seat for promise in promises}) < len(promises):
        raise BadInput("impossible.repeated-helper")


@reduces(events.FighterChanged)
def fighter_changed(state: State, event: events.FighterChanged) -> State:
    fight, seat = fight_of(state), player_of(state, event.seat).seat
    munchkins = (seat, *(each for each in fight.munchkins if each != seat))
    return replace(
        state, fight=replace(fight, fighter=seat, munchkins=munchkins, promises=(), asked=(), loot=())
    )


@reduces(events.FightLeft)
def fight_left(state: State, event: events.FightLeft) -> State:
    return replace(state, fight=without_combatant(fight_of(state), event.who))


@reduces(events.Boosted)
def boosted(state: State, event: events.Boosted) -> State:
    fight = fight_of(state)
    boost = FightBoost(
        event.who, event.n, event.cause.source, event.tags, event.dice, event.flee, event.times
    )
    return replace(state, fight=replace(fight, boosts=(*fight.boosts, boost)))


@reduces(events.DiceRolled)
def dice_rolled(state: State, event: events.DiceRolled) -> State:
    throws = event.munchkins + event.monsters
    ticks = replace(state.ticks, fight=state.ticks.fight + sum([len(throw.dice) for throw in throws]))
    return replace(state, fight=replace(fight_of(state), throws=throws), ticks=ticks)


@reduces(events.DieTurned)
def die_turned(state: State, event: events.DieTurned) -> State:
    if state.die and state.die.seat == event.who:
        return replace(state, die=replace(state.die, face=event.die))
    fight = fight_of(state)
    throws = fight.throws and tuple(
        turned(throw, event.die, event.index) if throw.who == event.who else throw for throw in fight.throws
    )
    return replace(state, fight=replace(fight, throws=throws))


def turned(throw: Throw, die: int, index: int = 0) -> Throw:
    return replace(throw, dice=(*throw.dice[:index], die, *throw.dice[index + 1 :]))


@reduces(events.DiceVoided)
def dice_voided(state: State, event: events.DiceVoided) -> State:
    return replace(state, fight=replace(fight_of(state), throws=None))


@reduces(events.RoundResolved)
def round_resolved(state: State, event: events.RoundResolved) -> State:
    fight = fight_of(state)
    if event.won:
        fight = replace(fight, totals=(event.munchkin_total, event.monster_total))
    else:
        fight = replace(fight, round=fight.round + 1)
    return replace(state, fight=replace(fight, throws=None, asked=(), must_flee=event.must_flee))


@reduces(events.FleeRolled)
def flee_rolled(state: State, event: events.FleeRolled) -> State:
    return replace(state, ticks=replace(state.ticks, flee=state.ticks.flee + (not event.cast)))


@reduces(events.FightEnded)
def fight_ended(state: State, event: events.FightEnded) -> State:
    return replace(state, fight=None)


@reduces(events.SharingOpened)
def sharing_opened(state: State, event: events.SharingOpened) -> State:
    for seat in (event.seat, *(debt.seat for debt in event.debts)):
        player_of(state, seat)
    check_held(state, *event.loot)
    _check_one_each(event.debts)
    return replace(state, choice=Sharing(event.seat, event.rule, event.loot, event.debts))


@reduces(events.LootShared)
def loot_shared(state: State, event: events.LootShared) -> State:
    sharing = _repaid(state, event.to, treasures=1)
    state = moved(state, event.card, Place("hand", event.seat), Place("hand", event.to))
    return replace(state, choice=replace(sharing, loot=minus(sharing.loot, event.card)))


@reduces(events.GoldShared)
def gold_shared(state: State, event: events.GoldShared) -> State:
    for seat, by in ((event.seat, -event.gold), (event.to, event.gold)):
        player = player_of(state, seat)
        state = with_player(state, replace(player, gold=player.gold + by))
    return replace(state, choice=_repaid(state, event.to, gold=event.gold))


def _repaid(state: State, helper: Seat, treasures: int = 0, gold: int = 0) -> Sharing:
    if not isinstance(state.choice, Sharing):
        raise BadInput("impossible.no-sharing")
    debts = tuple(
        Promise(helper, max(0, debt.treasures - treasures), max(0, debt.gold - gold))
        if debt.seat == helper
        else debt
        for debt in state.choice.debts
    )
    return replace(state.choice, debts=debts)
