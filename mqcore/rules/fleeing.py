"""Running away from a fight."""

from mqcore.model import events
from mqcore.model.actions import Flee
from mqcore.model.effects import Hurt
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Fight, Player, State
from mqcore.model.steps import Befall, RunAway, Step
from mqcore.model.words import Seat
from mqcore.rules.applicable import option, option_and_source
from mqcore.rules.cards import answers_to
from mqcore.rules.effects.chains import effect_steps, then_check_deaths
from mqcore.rules.engine.dice import roll_die
from mqcore.rules.engine.play import Play
from mqcore.rules.presence import leave_fight, move_munchkin
from mqcore.rules.strength import flee_terms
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
    seat, room = action.seat, play.state.dungeon.adjacent(play.fight.room)[action.direction]
    escaped = _escapes(play, play.state.player(seat))
    with play.because(play.seq):
        if escaped:
            play.then(RunAway(Rule.FLEE_ROLL, play.cause, seat, room))
            return
        if play.fight.must_flee:
            # With one round to a fight, whoever survives the Bad Stuff leaves all the same.
            play.then(RunAway(Rule.FIGHT_ROUNDS, play.cause, seat, room))
        steps = trigger_steps(play.state, "caught", (seat,), play.seq)
        if steps or answers_to(play.state, "caught", seat):
            steps.append(Befall(Rule.CARDS_ANSWER, play.cause, "caught", seat, room, seat))
        then_check_deaths(play, steps or bad_stuff(play, seat))


def _escapes(play: Play, player: Player) -> bool:
    """Options flee.result and flee.roll. The event names the card that changed either."""
    result, by = option_and_source(play.state, player, "flee_result")
    if result != "roll":
        with play.because(play.cause.seq, by):
            play.emit(events.FleeDecided, Rule.FLEE_RESULT, player.seat, result == "always")
        return bool(result == "always")
    terms, (needs, by) = flee_terms(play.state, player), option_and_source(play.state, player, "flee_roll")
    bonus = sum(term.n for term in terms)
    die, given = roll_die(
        play, "flee", play.state.ticks.flee, play.options.flee_die, who=player.seat, edges=(needs - bonus,)
    )
    total = die + bonus
    with play.because(play.cause.seq, by):
        play.emit(
            events.FleeRolled, Rule.FLEE_ROLL, player.seat, die, terms, total, needs, total >= needs, given
        )
    return bool(total >= needs)


def bad_stuff(play: Play, seat: Seat) -> list[Step]:
    """Rule flee.fail: every monster's, in joining order, and then 1 Health unless the round has cost that."""
    steps, player = [], play.state.player(seat)
    for monster in play.fight.monsters if option(play.state, player, "flee_bad_stuff") else ():
        with play.because(play.cause.seq, monster):
            steps += effect_steps(play, play.state.pack.monster[monster].bad, Rule.FLEE_FAIL, seat, seat)
    wound = 0 if play.fight.must_flee else option(play.state, player, "flee_fail")
    return steps + effect_steps(play, (Hurt(wound),) if wound else (), Rule.FLEE_FAIL, seat, seat)


def run_away(play: Play, step: RunAway) -> None:
    if step.seat in play.fight.munchkins:
        leave_fight(play, step.seat, step.rule)
        move_munchkin(play, step.seat, step.room, step.rule)
