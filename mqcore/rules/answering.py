"""Rule cards.answer: a misfortune or a die is put to those who may answer it, and then counts or not."""

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.actions import UseCard
from mqcore.model.cards import DIE_ROLLS, MISFORTUNES
from mqcore.model.choices import About
from mqcore.model.rule import Rule
from mqcore.model.state import Place
from mqcore.model.steps import Apply, Befall, Fire, Flight, RunAway, SearchRoom, TryPower
from mqcore.model.words import Seat
from mqcore.rules.answers import answers_to
from mqcore.rules.cards import lay_down, resting_place
from mqcore.rules.effects.chains import effect_steps
from mqcore.rules.engine.play import Play
from mqcore.rules.fleeing import bad_stuff
from mqcore.rules.triggers import is_averted
from mqcore.rules.unknown import ask_the_table
from mqcore.rules.uses import use_card


def befall(play: Play, step: Befall) -> None:
    """The one to whom it happens is asked first, and then the others in turn order."""
    about: About = next((each for each in (*MISFORTUNES, *DIE_ROLLS) if each == step.on), "moment")
    waiting = () if is_averted(play.state, step) else play.state.seats_from(step.seat)
    for place, seat in [*enumerate(waiting)][step.asked + step.others_asked :]:
        play.step = step
        step = replace(step, asked=True, others_asked=place)
        if answers := answers_to(play.state, step.on, step.seat, seat, step.won):
            answer = ask_the_table(play, seat, about, answers, Place("hand", seat))
            if answer:
                play.then(step)
                _answer(play, seat, answer, step)
            if answer or play.state.choice:
                return
    if step.on == "cursed":
        _curse(play, step)
    elif step.on == "caught":
        if step.cancelled:
            play.then(RunAway(Rule.FLEE_ROLL, step.cause, step.seat, step.subject))
        elif step.seat in play.fight.munchkins:
            play.then(*bad_stuff(play, step.seat, step.eluded))
    elif step.on in DIE_ROLLS:
        _keep_die(play, step)
    elif step.on == "dying":
        if step.cancelled and not play.state.player(step.seat).health:
            play.emit(events.HealthChanged, step.rule, step.seat, 1, 1)
    elif step.cancelled:
        play.agenda[:] = [
            each
            for each in play.agenda
            if not (type(each) is Fire and each.rule is Rule.CARDS_DRAWN and each.cause.seq == step.cause.seq)
        ]


def _answer(play: Play, seat: Seat, answer: str, step: Befall) -> None:
    pack = play.state.pack
    with play.because(play.head):
        if answer in pack.answering.get(step.on, ()) and answer in play.state.player(seat).cards:
            lay_down(play, seat, pack.card[answer], step.seat, answers=step)
        else:
            use_card(play, UseCard(seat, answer, step.seat), step)


def _curse(play: Play, step: Befall) -> None:
    curse = play.state.pack.card[step.subject]
    if step.cancelled:
        play.emit(events.CardPlaced, step.rule, curse.id, Place("shown"), Place("discards"))
        return
    rule, destination = resting_place(play.state, curse, step.by, step.seat)
    play.emit(events.CardPlaced, rule, curse.id, Place("shown"), destination)
    play.then(*effect_steps(play, curse.effects, Rule.CARDS_TIMING, step.by, step.seat, step.to))


def _keep_die(play: Play, step: Befall) -> None:
    if (die := play.state.die) is None:
        return
    play.emit(events.DieKept, step.rule, die.seat, die.face)
    for at, each in enumerate(play.agenda[: step.awaiting]):
        if isinstance(each, Apply | Flight | SearchRoom | TryPower):
            play.agenda[at] = replace(each, die=die.face)
