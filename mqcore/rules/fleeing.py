"""Running away from a fight."""

from mqcore.model import events
from mqcore.model.actions import Flee
from mqcore.model.effects import Hurt
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Fight, State
from mqcore.model.steps import Befall, Flight, RunAway, Step
from mqcore.model.words import Seat
from mqcore.rules.answers import is_answered
from mqcore.rules.applicable import option_and_source
from mqcore.rules.casting import cast, is_awaited
from mqcore.rules.chasing import Chase, chases
from mqcore.rules.effects.chains import effect_steps, then_check_deaths
from mqcore.rules.engine.dice import roll_die
from mqcore.rules.engine.play import Play
from mqcore.rules.presence import leave_fight, move_munchkin
from mqcore.rules.triggers import trigger_steps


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
    state, room = play.state, play.state.dungeon.adjacent(play.fight.room)[action.direction]
    seats = play.fight.munchkins if play.options.flee_together else (action.seat,)
    steps = [Flight(Rule.FLEE_ROLL, play.cause, seat, room) for seat in seats]
    results = {
        option_and_source(state, state.player(seat), "flee_result", monster)[0]
        for seat in seats
        for monster in play.fight.monsters
    }
    # Unless one event can hold both the die and what came of it, the die has one of its own.
    if "roll" in results and (
        len(seats) > 1 or "never" in results or is_awaited(play, "flee-roll", action.seat)
    ):
        cast(play, "flee-roll", action.seat, *steps)
    else:
        play.then(*steps[1:])
        flight(play, steps[0])


def flight(play: Play, step: Flight) -> None:
    seat, room = step.seat, step.room
    if not (each := chases(play.state, play.state.player(seat))):
        return
    eluded = _outrun(play, step, each)
    with play.because(play.seq):
        if len(eluded) == len(each):
            play.then(RunAway(Rule.FLEE_ROLL, play.cause, seat, room))
            return
        if play.fight.must_flee:
            # With one round to a fight, whoever survives the Bad Stuff leaves all the same.
            play.then(RunAway(Rule.FIGHT_ROUNDS, play.cause, seat, room))
        among = play.state.pack.triggered.get("caught", frozenset()).difference(eluded)
        steps = trigger_steps(play.state, "caught", (seat,), play.seq, among=among)
        if steps or is_answered(play.state, "caught", seat):
            steps.append(Befall(Rule.CARDS_ANSWER, play.cause, "caught", seat, room, seat, eluded=eluded))
        then_check_deaths(play, steps or bad_stuff(play, seat, eluded))


def _outrun(play: Play, step: Flight, each: list[Chase]) -> tuple[str, ...]:
    """The monsters that do not catch them. The last event is of the hardest one, and says if they escape."""
    seat, die, given = step.seat, step.die or 0, False
    hardest = max(each, key=lambda one: (one.result == "never", one.result == "roll", one.least_die))
    if not die and (edges := sorted({one.least_die for one in each if one.result == "roll"})):
        die, given = roll_die(
            play, "flee", play.state.ticks.flee, play.options.flee_die, who=seat, edges=edges
        )
    eluded, escaped = [one for one in each if not one.catches(die)], not hardest.catches(die)
    for one in eluded:
        with play.because(play.cause.seq, one.by):
            if one.result == "always" != hardest.result:
                play.emit(events.MonsterEluded, Rule.FLEE_CHASE, seat, one.monster)
            elif not escaped:
                total = die + one.needs - one.least_die
                play.emit(events.MonsterEluded, Rule.FLEE_CHASE, seat, one.monster, total, one.needs)
    with play.because(play.cause.seq, hardest.by):
        if hardest.result != "roll":
            play.emit(events.FleeDecided, Rule.FLEE_RESULT, seat, escaped)
        else:
            terms, needs = hardest.terms, hardest.needs
            total = die + needs - hardest.least_die
            play.emit(
                events.FleeRolled, step.rule, seat, die, terms, total, needs, escaped, given, bool(step.die)
            )
    return tuple([one.monster for one in eluded])


def bad_stuff(play: Play, seat: Seat, eluded: tuple[str, ...]) -> list[Step]:
    """Rule flee.fail: that of each monster that caught them, then Health unless the round cost that."""
    steps, player = [], play.state.player(seat)
    catching = [monster for monster in play.fight.monsters if monster not in eluded]
    for monster in catching:
        if option_and_source(play.state, player, "flee_bad_stuff", monster)[0]:
            with play.because(play.cause.seq, monster):
                steps += effect_steps(play, play.state.pack.monster[monster].bad, Rule.FLEE_FAIL, seat, seat)
    wound = max(
        [option_and_source(play.state, player, "flee_fail", monster)[0] for monster in catching],
        default=play.options.flee_fail,
    )
    wounds = (Hurt(wound),) if wound and not play.fight.must_flee else ()
    return steps + effect_steps(play, wounds, Rule.FLEE_FAIL, seat, seat)


def run_away(play: Play, step: RunAway) -> None:
    if step.seat in play.fight.munchkins:
        leave_fight(play, step.seat, step.rule)
        move_munchkin(play, step.seat, step.room, step.rule)
