"""Rule cards.answer: a curse or a failed escape may be answered from the hand, and then befalls or not."""

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.rule import Rule
from mqcore.model.state import Place
from mqcore.model.steps import Befall, RunAway
from mqcore.rules.cards import answers_to, lay_down, resting_place
from mqcore.rules.effects.chains import effect_steps
from mqcore.rules.engine.play import Play
from mqcore.rules.fleeing import bad_stuff
from mqcore.rules.unknown import ask_the_table


def befall(play: Play, step: Befall) -> None:
    if not (step.cancelled or step.asked) and (answers := answers_to(play.state, step.on, step.seat)):
        answer = ask_the_table(play, step.seat, step.on, answers, Place("hand", step.seat))
        if play.state.choice:
            return
        if answer:
            play.then(replace(step, asked=True))
            with play.because(play.head):
                lay_down(play, step.seat, play.state.pack.card[answer], step.seat)
            return
    if step.on == "cursed":
        _curse(play, step)
    elif step.cancelled:
        play.then(RunAway(Rule.FLEE_ROLL, step.cause, step.seat, step.subject))
    elif step.seat in play.fight.munchkins:
        play.then(*bad_stuff(play, step.seat))


def _curse(play: Play, step: Befall) -> None:
    curse = play.state.pack.card[step.subject]
    if step.cancelled:
        play.emit(events.CardPlaced, step.rule, curse.id, Place("shown"), Place("discards"))
        return
    rule, destination = resting_place(play.state, curse, step.by, step.seat)
    play.emit(events.CardPlaced, rule, curse.id, Place("shown"), destination)
    play.then(*effect_steps(play, curse.effects, Rule.CARDS_TIMING, step.by, step.seat, step.to))
