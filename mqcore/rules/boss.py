"""The Boss, who waits in the Entrance for a level-10 munchkin."""

from mqcore.model import events
from mqcore.model.rule import Rule
from mqcore.model.state import Monster, State
from mqcore.model.words import BOSS, ENTRANCE, TOP_LEVEL, Seat
from mqcore.rules.engine.dice import draw_from
from mqcore.rules.engine.play import Play
from mqcore.rules.monsters import discard_monster, name_on_map
from mqcore.rules.munchkins import lose_levels


def the_boss(state: State) -> Monster | None:
    """The Boss is on the map only while it is being fought."""
    for monster in state.monsters:
        if monster.boss:
            return monster
    return None


def is_due(state: State) -> bool:
    active = state.player(state.turn.active)
    return active.level == TOP_LEVEL and (active.at == ENTRANCE or state.options.boss_room == "anywhere")


def appear(play: Play) -> None:
    """Rule boss.appear. It has no base, so no die is rolled and no limit keeps it away."""
    if not the_boss(play.state):
        card, given = draw_from(play, "monster", Rule.BOSS_APPEAR) or (BOSS, False)
        monster, copy_of = name_on_map(play.state, card)
        play.emit(events.MonsterAppeared, Rule.BOSS_APPEAR, monster, play.active.at, True, given, copy_of)


def winners(state: State) -> tuple[Seat, ...]:
    """Rule boss.win: who wins the game if the fight is won now."""
    if state.fight is None or not the_boss(state):
        return ()
    seats = tuple(seat for seat in state.fight.munchkins if state.player(seat).level == TOP_LEVEL)
    return seats if state.options.boss_joint else seats[:1]


def win_game(play: Play, seats: tuple[Seat, ...]) -> None:
    for monster in play.fight.monsters:
        play.emit(events.MonsterKilled, Rule.BOSS_FIGHT, monster, 0, 0)
    play.emit(events.FightEnded, Rule.BOSS_FIGHT, "won")
    play.emit(events.GameEnded, Rule.BOSS_WIN, seats)


def take_penalty(play: Play) -> None:
    """Option boss.penalty: what a lost round against the Boss costs the fighter in levels."""
    if the_boss(play.state) and play.fight.fighter in play.fight.munchkins:
        lose_levels(play, play.fight.fighter, play.options.boss_penalty, Rule.BOSS_PENALTY)


def dismiss(play: Play) -> None:
    """Rule boss.leave: with nobody left to fight, it is discarded."""
    if boss := the_boss(play.state):
        discard_monster(play, boss.id, Rule.BOSS_LEAVE)
