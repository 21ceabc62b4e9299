"""Who is where: entering a room, and joining and leaving the fight."""

from mqcore.model import events
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Monster, Player, State
from mqcore.model.steps import Step
from mqcore.model.words import Seat
from mqcore.rules.applicable import ignores, ignoring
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
        if "ignored" in play.state.pack.triggered and (idle := ignoring(play.state, play.state.player(seat))):
            steps += trigger_steps(play.state, "ignored", (seat,), moved, monsters=idle)
        if rule is Rule.EXPLORE_ROOM:
            steps += trigger_steps(play.state, "explore", (seat,), moved)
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


def attackers(state: State, player: Player) -> list[Monster]:
    """The monsters in the munchkin's room that would start a fight with them."""
    found = []
    for monster in state.monsters:
        if monster.at == player.at and not ignores(state, monster, player):
            found.append(monster)
    return found


def check_no_monster(state: State, player: Player, rule: Rule) -> Refusal | None:
    """One that is there has ignored them."""
    monsters = state.monsters_in(player.at)
    return refusal(rule, "refusal.monster-here", who=monsters[0].id) if monsters else None


def would_join(state: State, monster: Monster) -> bool:
    """Rule fight.together: a monster in the fight's room joins it, unless it ignores everyone there."""
    fight = state.fight
    if (
        not (fight and fight.room == monster.at and state.options.fight_together)
        or monster.id in fight.monsters
    ):
        return False
    return not fight.munchkins or not all(
        ignores(state, monster, state.player(seat)) for seat in fight.munchkins
    )


def arrive(play: Play, monster: str) -> None:
    """The monster has come into its room. It joins the fight there, or may ignore whoever is there."""
    join_fight_here(play, monster)
    state = play.state
    if "ignored" in state.pack.triggered:
        seats = [player.seat for player in state.players if monster in ignoring(state, player)]
        play.due += tuple(trigger_steps(state, "ignored", seats, play.cause.seq, monsters=(monster,)))


def join_fight_here(play: Play, monster: str) -> None:
    if (on_map := play.state.monster(monster)) and would_join(play.state, on_map):
        joined = play.emit(events.MonsterJoined, Rule.FIGHT_TOGETHER, monster)
        with play.because(joined):
            void_dice(play)
        happen(play, "meet", play.fight.munchkins, joined, among=(monster,))
