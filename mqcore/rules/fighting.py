"""A fight from its start, through its rounds, to its end."""

from mqcore.model import events
from mqcore.model.actions import Action, Provoke, Resolve, Roll
from mqcore.model.breakdown import Throw
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Fight, Player, State
from mqcore.model.steps import Appear
from mqcore.model.words import ENTRANCE
from mqcore.rules import boss
from mqcore.rules.engine.brackets import Kind
from mqcore.rules.engine.dice import roll_die
from mqcore.rules.engine.play import Play
from mqcore.rules.monsters import check_monster_could_appear, kill
from mqcore.rules.munchkins import check_move_left, hurt, spend_move
from mqcore.rules.presence import then_check_deaths
from mqcore.rules.sharing import open_sharing
from mqcore.rules.strength import beats, dice_due, fighting_monsters, side_total, sides


def check_provoke(state: State, player: Player, action: Provoke) -> Refusal | None:
    if player.at == ENTRANCE:
        return refusal(Rule.SETUP_START, "refusal.entrance")
    return check_monster_could_appear(state, action.given) or check_move_left(state, player)


def provoke(play: Play, action: Provoke) -> None:
    spend_move(play, Rule.FIGHT_PROVOKE)
    play.then(Appear(Rule.FIGHT_PROVOKE, play.cause, play.active.at))


def start_fight(play: Play, fighter: Player) -> None:
    """Rule fight.start: the active player fights all the monsters in their room."""
    monsters = tuple([monster.id for monster in play.state.monsters_in(fighter.at)])
    play.emit(events.FightStarted, Rule.FIGHT_START, fighter.seat, fighter.at, monsters)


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
    play.emit(events.DiceRolled, rule, munchkins, monsters)


def _throw(play: Play, side: tuple[str, ...], kind: Kind, tick: int) -> tuple[Throw, ...]:
    throws = []
    for who in side:
        dice, given = [], 0
        for _ in range(dice_due(play.state, who)):
            die, was_given = roll_die(play, "fight", tick, 6, kind)
            dice.append(die)
            given += was_given
            tick += 1
        throws.append(Throw(who, tuple(dice), given))
    return tuple(throws)


def resolve(play: Play, action: Resolve) -> None:
    munchkins, monsters = sides(play.state)
    ours, theirs = side_total(munchkins), side_total(monsters)
    won = beats(ours, theirs)
    must_flee = (
        not won and play.options.fight_rounds == "one" and bool(play.state.dungeon.adjacent(play.fight.room))
    )
    resolved = play.emit(
        events.RoundResolved, Rule.FIGHT_COMPARE, munchkins, monsters, ours, theirs, won, must_flee
    )
    with play.because(resolved):
        if not won:
            _lose_round(play)
        elif winners := boss.winners(play.state):
            boss.win_game(play, winners)
        else:
            for monster in fighting_monsters(play.state):
                kill(play, monster, Rule.FIGHT_REWARD)


def _lose_round(play: Play) -> None:
    """Rule fight.loss: 1 Health each, however many monsters."""
    for seat in play.fight.munchkins:
        hurt(play, seat, 1, Rule.FIGHT_LOSS)
    boss.take_penalty(play)
    then_check_deaths(play, [])


def end_fight(play: Play) -> None:
    """Rounds go on until no monster or no munchkin is left in the fight."""
    fight = play.fight
    if not fight.munchkins:
        with play.because(play.emit(events.FightEnded, Rule.FIGHT_ROUNDS, "no_munchkin")):
            boss.dismiss(play)
    elif not fight.kills:
        play.emit(events.FightEnded, Rule.FIGHT_ROUNDS, "no_monster")
    else:
        with play.because(play.emit(events.FightEnded, Rule.FIGHT_ROUNDS, "won")):
            open_sharing(play, fight)
