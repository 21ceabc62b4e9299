"""Running away from a fight."""

from mqcore.model import events
from mqcore.model.actions import Flee
from mqcore.model.effects import Hurt
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Fight, State
from mqcore.model.steps import RunAway, Step
from mqcore.model.words import Seat
from mqcore.rules.engine.dice import roll_die
from mqcore.rules.engine.play import Play
from mqcore.rules.modifiers import modifier_terms
from mqcore.rules.presence import effect_steps, leave_fight, move_munchkin, then_check_deaths


def check_flee(state: State, fight: Fight, action: Flee) -> Refusal | None:
    if action.seat not in fight.munchkins:
        return refusal(Rule.FLEE_ROLL, "refusal.not-fighting", who=action.seat)
    if fight.must_flee:
        if action.seat != fight.munchkins[0]:
            return refusal(Rule.FIGHT_ROUNDS, "refusal.must-flee", seat=fight.munchkins[0])
    elif state.options.fight_rounds == "one":
        return refusal(Rule.FIGHT_ROUNDS, "refusal.flee-after-loss")
    elif fight.throws is not None:
        return refusal(Rule.FIGHT_ROUNDS, "refusal.dice-rolled")
    if action.direction not in state.dungeon.adjacent(fight.room):
        return refusal(Rule.FLEE_ROLL, "refusal.no-way-out")
    return None


def flee(play: Play, action: Flee) -> None:
    seat, room = action.seat, play.state.dungeon.adjacent(play.fight.room)[action.direction]
    die, given = roll_die(play, "flee", play.state.ticks.flee)
    terms = tuple(modifier_terms(play.state, play.state.player(seat), "flee"))
    total, needs = die + sum(term.n for term in terms), play.options.flee_roll
    escaped = total >= needs
    with play.because(
        play.emit(events.FleeRolled, Rule.FLEE_ROLL, seat, die, terms, total, needs, escaped, given)
    ):
        if escaped:
            play.then(RunAway(Rule.FLEE_ROLL, play.cause, seat, room))
        elif play.fight.must_flee:
            # With one round to a fight, whoever survives the Bad Stuff leaves all the same.
            play.then(RunAway(Rule.FIGHT_ROUNDS, play.cause, seat, room))
            then_check_deaths(play, _bad_stuff(play, seat))
        else:
            then_check_deaths(
                play, _bad_stuff(play, seat) + effect_steps(play, (Hurt(1),), Rule.FLEE_FAIL, seat, seat)
            )


def _bad_stuff(play: Play, seat: Seat) -> list[Step]:
    """Rule flee.fail: every monster's, in joining order."""
    steps = []
    for monster in play.fight.monsters:
        with play.because(play.cause.seq, monster):
            steps += effect_steps(play, play.state.pack.monster[monster].bad, Rule.FLEE_FAIL, seat, seat)
    return steps


def run_away(play: Play, step: RunAway) -> None:
    if step.seat in play.fight.munchkins:
        leave_fight(play, step.seat, step.rule)
        move_munchkin(play, step.seat, step.room, step.rule)
