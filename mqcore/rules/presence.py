"""Who is where: entering a room, and joining and leaving the fight."""

from mqcore.model import events
from mqcore.model.effects import Effect
from mqcore.model.rule import Rule
from mqcore.model.steps import Apply, CheckDeaths, Step
from mqcore.model.words import Seat
from mqcore.rules.engine.play import Play


def effect_steps(
    play: Play, effects: tuple[Effect, ...], rule: Rule, by: Seat, target: str, to: int | None = None
) -> list[Step]:
    """A step for each effect and each one whom it acts on."""
    steps: list[Step] = []
    for effect in effects:
        if effect.who == "all":
            steps += [Apply(rule, play.cause, effect, seat, by, to) for seat in play.state.seats_from(by)]
        else:
            steps.append(Apply(rule, play.cause, effect, by if effect.who == "self" else target, by, to))
    return steps


def then_check_deaths(play: Play, steps: list[Step]) -> None:
    """Rule death.health: death is checked once, so not here if these steps are part of something larger."""
    # A check that is due lies near the end, and a long chain asks at every link.
    if not play.agenda or CheckDeaths not in map(type, reversed(play.agenda)):
        steps.append(CheckDeaths(Rule.DEATH_HEALTH, play.cause))
    play.then(*steps)


def move_munchkin(play: Play, seat: Seat, room: str, rule: Rule) -> None:
    """Rule room.enter: the room's effects act on whoever comes in."""
    with play.because(play.emit(events.MunchkinMoved, rule, seat, room), room):
        if effects := play.state.pack.room[room].enter:
            then_check_deaths(play, effect_steps(play, effects, Rule.ROOM_ENTER, seat, seat))


def void_dice(play: Play) -> None:
    """Rule fight.rounds: dice are rolled again if anyone joins or leaves before they are resolved."""
    if play.state.fight and play.state.fight.throws is not None:
        play.emit(events.DiceVoided, Rule.FIGHT_ROUNDS)


def leave_fight(play: Play, who: str, rule: Rule) -> None:
    """Take a munchkin or monster out of the fight, if they are in it."""
    if play.state.fight and play.state.fight.includes(who):
        with play.because(play.emit(events.FightLeft, rule, who)):
            void_dice(play)


def join_fight_here(play: Play, monster: str, room: str) -> None:
    """Rule fight.together: a monster that comes into the fight's room joins it."""
    if play.state.fight and play.state.fight.room == room:
        with play.because(play.emit(events.MonsterJoined, Rule.FIGHT_TOGETHER, monster)):
            void_dice(play)
