"""Rules cards.trigger and cards.drawn: what cards do by themselves when their moment comes."""

from collections.abc import Collection, Iterable

from mqcore.model import events
from mqcore.model.cards import Card, On, is_of_kind
from mqcore.model.rule import Rule
from mqcore.model.state import Place, State, Use
from mqcore.model.steps import Cause, Fire, PutAway, Step, WonFight
from mqcore.model.words import Deck, Seat
from mqcore.rules.applicable import concerning
from mqcore.rules.effects.chains import effect_steps, then_check_deaths
from mqcore.rules.engine.play import Play
from mqcore.rules.loops import ends_loop
from mqcore.rules.paths import Roles
from mqcore.rules.sums import read_condition


def trigger_steps(
    state: State,
    on: On,
    seats: Collection[str],
    seq: int,
    *,
    among: Collection[str] | None = None,
    monsters: Iterable[str] = (),
    won: WonFight | None = None,
    lost: Card | None = None,
) -> list[Step]:
    """A step for each trigger of a moment that the event `seq` brought to these munchkins.

    `among` limits it to some cards, and `monsters` count although they have left the fight.
    """
    waiting = state.pack.triggered.get(on)
    if waiting is None:
        return []
    steps: list[Step] = []
    taken: set[tuple[str, int]] = set()
    waiting = waiting if among is None else waiting.intersection(among)
    for seat in state.seats_from(state.turn.active):
        for card in concerning(state, state.player(seat), waiting, monsters) if seat in seats else ():
            for index, trigger in enumerate(state.pack.definition[card].triggers):
                if (
                    trigger.on == on
                    and (card, index) not in taken
                    and (not lost or is_of_kind(lost, trigger.what))
                ):
                    steps.append(Fire(Rule.CARDS_TRIGGER, Cause(seq), seat, card, index, won))
                    # Each copy on a table concerns one munchkin, who is therefore always its first.
                    if trigger.first_only and card not in state.pack.card:
                        taken.add((card, index))
    return steps


def happen(
    play: Play,
    on: On,
    seats: Collection[str],
    seq: int,
    among: Collection[str] | None = None,
    lost: Card | None = None,
) -> None:
    """Fix which triggers fire, and have them do so once the present step is over."""
    if on in play.state.pack.triggered:
        play.due += tuple(trigger_steps(play.state, on, seats, seq, among=among, lost=lost))


def schedule_due(play: Play) -> None:
    if play.due:
        due, play.due = play.due, ()
        then_check_deaths(play, [*due])


def fire(play: Play, step: Fire) -> None:
    state, seat, card = play.state, step.seat, step.card
    trigger = state.pack.definition[card].triggers[step.trigger]
    if trigger.times:
        copies = max(1, state.player(seat).table.count(card))
        if state.turn.used.count(Use(seat, card, trigger=step.trigger)) >= trigger.times * copies:
            return
    # A drawn card's condition was read as it was drawn.
    if trigger.if_ and trigger.on != "drawn":
        found = read_condition(trigger.if_).findings(state, Roles(seat, seat, card, step.won))
        if found:
            play.emit(
                events.ConditionChecked,
                Rule.CARDS_CONDITION,
                seat,
                card,
                trigger.if_,
                False,
                found,
                trigger.on,
            )
            return
    if ends_loop(play, card, state.fired):
        return
    counted = step.trigger if trigger.times else None
    with play.because(
        play.emit(events.TriggerFired, step.rule, seat, card, trigger.on, trigger.if_, counted), card
    ):
        play.then(*effect_steps(play, trigger.effects, step.rule, seat, seat, won=step.won))


def firing_when_drawn(state: State, seat: Seat, card: str) -> list[int]:
    """The indices of the card's `drawn` triggers whose conditions hold."""
    return [
        index
        for index, trigger in enumerate(state.pack.definition[card].triggers)
        if trigger.on == "drawn"
        and (trigger.if_ is None or read_condition(trigger.if_).holds(state, Roles(seat, seat, card)))
        and (trigger.times is None or state.turn.used.count(Use(seat, card, trigger=index)) < trigger.times)
    ]


def shows(play: Play, seat: Seat, deck: Deck, card: str, given: bool) -> bool:
    """Draw the card face up, if a `drawn` trigger of its fires. Otherwise nothing tells that it has one."""
    if card not in play.state.pack.triggered.get("drawn", ()) or not (
        firing := firing_when_drawn(play.state, seat, card)
    ):
        return False
    rule = Rule.CARDS_DRAWN
    cause = Cause(play.emit(events.CardShown, rule, seat, deck, card, given))
    play.due += (*(Fire(rule, cause, seat, card, index) for index in firing), PutAway(rule, cause, card))
    return True


def put_away(play: Play, step: PutAway) -> None:
    play.emit(events.CardPlaced, step.rule, step.card, Place("shown"), Place("discards"))
