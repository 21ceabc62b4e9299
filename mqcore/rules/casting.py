"""Rule cards.die: a die that cards may change has a moment of its own before it counts."""

from collections.abc import Sequence

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.cards import DieRoll
from mqcore.model.rule import Rule
from mqcore.model.state import Die
from mqcore.model.steps import Befall, Step
from mqcore.model.words import Seat
from mqcore.rules.answers import is_answered
from mqcore.rules.effects.chains import then_check_deaths
from mqcore.rules.engine.dice import roll_die
from mqcore.rules.engine.play import Play
from mqcore.rules.triggers import trigger_steps


def is_awaited(play: Play, on: DieRoll, seat: Seat) -> bool:
    """A die that is rolled during another's moment has none, so that no two cards go on for ever."""
    state = play.state
    if on not in state.pack.awaited or state.die:
        return False
    if trigger_steps(state, on, (seat,), play.seq) or is_answered(state, on, seat):
        return True
    # An answer's condition may read the die, which has yet to be rolled.
    sides = _sides(play, on)
    faces = range(1, sides + 1) if any(".die" in (answer.if_ or "") for answer in state.pack.played) else ()
    return any(is_answered(replace(state, die=Die(seat, on, face, sides)), on, seat) for face in faces)


def _sides(play: Play, on: DieRoll) -> int:
    return {"flee-roll": play.options.flee_die, "power-roll": play.options.power_die}.get(on, 6)


def cast(play: Play, on: DieRoll, seat: Seat, *then: Step, edges: Sequence[int] | None = None) -> None:
    """Roll the die. Once it stands, each of the steps is run with it as its `die`."""
    stream, sides = on.removesuffix("-roll"), _sides(play, on)
    die, given = roll_die(play, stream, getattr(play.state.ticks, stream), sides, who=seat, edges=edges)
    rolled = play.emit(events.DieCast, Rule.CARDS_DIE, seat, on, die, sides, given)
    with play.because(rolled, play.cause.source):
        befall = Befall(Rule.CARDS_DIE, play.cause, on, seat, "", seat, awaiting=len(then))
        then_check_deaths(play, [*trigger_steps(play.state, on, (seat,), rolled), befall, *then])
