"""A fight from its start, through its rounds, to its end."""

from mqcore.model import events, limits
from mqcore.model.actions import Action, Provoke, Resolve, Roll
from mqcore.model.breakdown import Throw
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Fight, Monster, Player, State
from mqcore.model.steps import Appear
from mqcore.model.words import ENTRANCE
from mqcore.rules import boss
from mqcore.rules.applicable import fighting_monsters, option_and_source
from mqcore.rules.effects.chains import then_check_deaths
from mqcore.rules.engine.chance import Kind
from mqcore.rules.engine.dice import roll_die
from mqcore.rules.engine.play import Play
from mqcore.rules.monsters import check_monster_could_appear, kill
from mqcore.rules.munchkins import check_move_left, hurt, spend_move
from mqcore.rules.sharing import sharing_step
from mqcore.rules.strength import beats, dice_due, side_total, sides, ties_win
from mqcore.rules.sums import as_won
from mqcore.rules.triggers import happen, trigger_steps


def check_provoke(state: State, player: Player, action: Provoke) -> Refusal | None:
    cost = state.options.fight_provoke
    if state.monsters_in(player.at):
        return check_move_left(state, player, cost)
    if player.at == ENTRANCE:
        return refusal(Rule.SETUP_START, "refusal.entrance")
    if state.pack.room[player.at].safe:
        return refusal(Rule.ROOM_SAFE, "refusal.safe-room", room=player.at)
    return check_monster_could_appear(state, action.given) or check_move_left(state, player, cost)


def provoke(play: Play, action: Provoke) -> None:
    spend_move(play, Rule.FIGHT_PROVOKE, play.options.fight_provoke)
    if ignoring := play.state.monsters_in(play.active.at):
        start_fight(play, play.active, ignoring, Rule.MONSTER_IGNORES)
    else:
        play.then(Appear(Rule.FIGHT_PROVOKE, play.cause, play.active.at))


def opponents(state: State, monsters: list[Monster]) -> tuple[str, ...]:
    """Those of these that a fight starts with (option fight.together)."""
    fought = (
        monsters if state.options.fight_together else sorted(monsters, key=lambda each: not each.boss)[:1]
    )
    return tuple([monster.id for monster in fought])


def start_fight(play: Play, fighter: Player, monsters: list[Monster], rule: Rule = Rule.FIGHT_START) -> None:
    started = play.emit(events.FightStarted, rule, fighter.seat, fighter.at, opponents(play.state, monsters))
    # A scenario starts after the `meet` of a fight that is already due.
    if play.head or not play.state.is_scenario:
        happen(play, "meet", (fighter.seat,), started)


def check_roll(state: State, fight: Fight, action: Action) -> Refusal | None:
    if fight.throws is not None:
        return refusal(Rule.FIGHT_ROUNDS, "refusal.dice-rolled")
    return _check_leads(fight, action)


def check_resolve(state: State, fight: Fight, action: Resolve) -> Refusal | None:
    if objection := _check_leads(fight, action):
        return objection
    return refusal(Rule.FIGHT_ROUNDS, "refusal.dice-not-rolled") if fight.throws is None else None


def _check_leads(fight: Fight, action: Action) -> Refusal | None:
    """The fighter rolls and resolves, or the earliest helper once the fighter is out."""
    if fight.must_flee:
        return refusal(Rule.FIGHT_ROUNDS, "refusal.must-flee", seat=fight.munchkins[0])
    if action.seat != fight.munchkins[0]:
        return refusal(Rule.FIGHT_ROUNDS, "refusal.not-leading", seat=fight.munchkins[0])
    return None


def roll(play: Play, action: Roll) -> None:
    munchkins = _throw(play, play.fight.munchkins, "munchkin-die", play.state.ticks.fight)
    tick = play.state.ticks.fight + sum([len(throw.dice) for throw in munchkins])
    monsters = _throw(play, play.fight.monsters, "monster-die", tick)
    rule = Rule.HELP_DICE if play.fight.helpers else Rule.FIGHT_STRENGTH
    rolled = play.emit(events.DiceRolled, rule, munchkins, monsters)
    happen(play, "fight-roll", play.fight.munchkins, rolled)


def _throw(play: Play, side: tuple[str, ...], kind: Kind, tick: int) -> tuple[Throw, ...]:
    throws = []
    for who in side:
        dice, given = [], 0
        for _ in range(dice_due(play.state, who)):
            die, was_given = roll_die(play, "fight", tick, 6, kind, who=who)
            dice.append(die)
            given += was_given
            tick += 1
        throws.append(Throw(who, tuple(dice), given))
    return tuple(throws)


def resolve(play: Play, action: Resolve) -> None:
    before = play.state
    munchkins, monsters = sides(before)
    ours, theirs = side_total(munchkins), side_total(monsters)
    won, by = ties_win(play.state) if ours == theirs else (beats(ours, theirs), None)
    must_flee = (
        not won and play.options.fight_rounds == "one" and bool(play.state.dungeon.adjacent(play.fight.room))
    )
    with play.because(play.head, by):
        resolved = play.emit(
            events.RoundResolved, Rule.FIGHT_COMPARE, munchkins, monsters, ours, theirs, won, must_flee
        )
    with play.because(resolved):
        if not won:
            _lose_round(play, before)
        elif winners := boss.winners(play.state):
            boss.win_game(play, winners)
        else:
            kill(play, fighting_monsters(play.state), Rule.FIGHT_REWARD)


def _lose_round(play: Play, before: State) -> None:
    """Rule fight.loss: 1 Health each, however many monsters."""
    fight, resolved = play.fight, play.cause.seq
    for seat in fight.munchkins:
        loss, by = option_and_source(before, before.player(seat), "fight_loss")
        if seat != fight.munchkins[0] and not play.options.help_loss:
            continue
        with play.because(resolved, by):
            hurt(play, seat, loss, Rule.FIGHT_LOSS)
        if not loss and fight.round > limits.LOOP_LAPS:
            play.emit(events.LoopEnded, Rule.CARDS_LOOP, (by,) if by else fight.monsters)
            play.emit(events.MunchkinDoomed, Rule.CARDS_LOOP, seat)
    boss.take_penalty(play)
    then_check_deaths(play, trigger_steps(play.state, "lose", fight.munchkins, resolved))


def end_fight(play: Play) -> None:
    """Rounds go on until no monster or no munchkin is left in the fight."""
    fight, state = play.fight, play.state
    if not fight.munchkins:
        with play.because(play.emit(events.FightEnded, Rule.FIGHT_ROUNDS, "no_munchkin")):
            boss.dismiss(play)
        return
    ended = play.emit(events.FightEnded, Rule.FIGHT_ROUNDS, "won" if fight.killed else "no_monster")
    with play.because(ended):
        if fight.killed and fight.fighter in fight.munchkins and fight.helpers and play.options.help_share:
            play.then(sharing_step(play, fight))
        if state.pack.triggered:
            killed = [*dict.fromkeys([monster.id for monster in fight.killed])]
            won = as_won(state, fight) if killed and "win" in state.pack.triggered else None
            steps = (
                trigger_steps(play.state, "win", fight.munchkins, ended, monsters=killed, won=won)
                if won
                else []
            )
            if steps := steps + trigger_steps(
                play.state, "fight-end", fight.munchkins, ended, monsters=killed
            ):
                then_check_deaths(play, steps)
