"""Who is where: entering a room, and joining and leaving the fight."""

from mqcore.model import events
from mqcore.model.rule import Rule
from mqcore.model.steps import Step
from mqcore.model.words import Seat
from mqcore.rules.effects.chains import effect_steps, then_check_deaths
from mqcore.rules.engine.play import Play
from mqcore.rules.loops import SET_OFF, ends_loop
from mqcore.rules.triggers import happen, trigger_steps


def move_munchkin(play: Play, seat: Seat, room: str, rule: Rule, joining: int | None = None) -> None:
    """Rule room.enter: the room's effects act on whoever comes in, and then triggers fire.

    `joining` is the event by which they joined the fight there, if they did.
    """
    moved = play.emit(events.MunchkinMoved, rule, seat, room)
    effects = play.state.pack.room[room].enter
    if not effects and not play.state.pack.triggered:
        return
    if effects and rule in SET_OFF:
        with play.because(moved):
            effects = () if ends_loop(play, room, play.entered) else effects
        play.entered += (room,)
    with play.because(moved, room):
        steps: list[Step] = effect_steps(play, effects, Rule.ROOM_ENTER, seat, seat)
        steps += trigger_steps(play.state, "enter", (seat,), moved)
        if joining:
            steps += trigger_steps(play.state, "meet", (seat,), joining)
        if steps:
            then_check_deaths(play, steps)


def void_dice(play: Play) -> None:
    """Rule fight.rounds: dice are rolled again if anyone joins or leaves before they are resolved."""
    if play.state.fight and play.state.fight.throws is not None:
        play.emit(events.DiceVoided, Rule.FIGHT_ROUNDS)


def leave_fight(play: Play, who: str, rule: Rule) -> None:
    """Take a munchkin or monster out of the fight, if they are in it."""
    if play.state.fight and play.state.fight.includes(who):
        # Before they leave, so that the monsters still count. A failed flight that ends outside is no escape.
        if rule is Rule.FLEE_ROLL:
            happen(play, "escape", (who,), play.seq + 1)
        happen(play, "fight-end", (who,), play.seq + 1)
        with play.because(play.emit(events.FightLeft, rule, who)):
            void_dice(play)


def join_fight_here(play: Play, monster: str, room: str) -> None:
    """Rule fight.together: a monster that comes into the fight's room joins it."""
    if play.state.fight and play.state.fight.room == room:
        joined = play.emit(events.MonsterJoined, Rule.FIGHT_TOGETHER, monster)
        with play.because(joined):
            void_dice(play)
        happen(play, "meet", play.fight.munchkins, joined, among=(monster,))
