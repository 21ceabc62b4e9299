"""Rules cards.trigger and cards.drawn: what cards do by themselves when their moment comes."""

from collections.abc import Collection, Iterable, Mapping
from typing import Final

from mqcore.model import events
from mqcore.model.cards import MISFORTUNES, OCCASIONS, Card, Misfortune, On, Trigger, is_of_kind, is_whose
from mqcore.model.effects import Cancel, Escape, Heal, within
from mqcore.model.rule import Rule
from mqcore.model.state import Place, State, Use
from mqcore.model.steps import Befall, Cause, Fire, PutAway, Step, WonFight
from mqcore.model.words import Deck, Seat
from mqcore.rules.applicable import concerning, has_drawbacks
from mqcore.rules.effects.chains import checked_under, effect_steps, then_check_deaths, why_not
from mqcore.rules.effects.traits import favour_of
from mqcore.rules.engine.play import Play
from mqcore.rules.loops import ends_loop
from mqcore.rules.paths import Roles
from mqcore.rules.sums import read_condition

_REMEDIES: Final[Mapping[On, type]] = {"caught": Escape, "dying": Heal}
"""What averts a misfortune, as `cancel` does."""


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
    """A step for each trigger of a moment that the event `seq` brought to these munchkins, then for answers.

    `among` limits it to some cards, and `monsters` count although they have left the fight.
    """
    if on not in state.pack.triggered:
        return []
    waiting = state.pack.triggered[on]
    steps: list[Step] = []
    answers: list[Step] = []
    taken: set[tuple[str, int, Seat | None]] = set()
    waiting = waiting if among is None else waiting.intersection(among)
    watching = waiting & state.pack.watching
    for seat in filter(seats.__contains__, state.seats_from(state.turn.active)):
        firsts: set[tuple[str, int, Seat | None]] = set()
        for owner in state.seats_from(seat) if watching else (seat,):
            target = None if owner == seat else seat
            for card in concerning(
                state, state.player(owner), watching if target else waiting, () if target else monsters
            ):
                for index, trigger in enumerate(state.pack.definition[card].triggers):
                    # Each copy on a table has its own first.
                    key = card, index, owner if card in state.pack.card else None
                    if (
                        on in trigger.moments
                        and is_whose(trigger.whose, owner, seat)
                        and key not in taken
                        and (not lost or is_of_kind(lost, trigger.what))
                    ):
                        steps.append(Fire(Rule.CARDS_TRIGGER, Cause(seq), owner, card, index, won, target))
                        (firsts if key[2] else taken).update([key] * trigger.first_only)
        taken |= firsts
        for occasion in OCCASIONS if on in state.pack.answered else ():
            if occasion == on:
                answers.append(Befall(Rule.CARDS_ANSWER, Cause(seq), occasion, seat, "", seat, won=won))
    return steps + answers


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
    target = step.target or seat
    if trigger.on in MISFORTUNES and _is_too_late(play, trigger, card, target):
        return
    favour = favour_of(trigger.effects) if target == seat and state.player(seat).attached else 0
    if favour < 0 and trigger.on != "drawn" and not has_drawbacks(state, state.player(seat), card):
        return
    if trigger.times:
        copies = max(1, state.player(seat).table.count(card))
        if state.turn.used.count(Use(seat, card, trigger=step.trigger)) >= trigger.times * copies:
            return
    # A drawn card's condition was read as it was drawn.
    if trigger.if_ and trigger.on != "drawn":
        found = why_not(state, trigger.if_, roles := Roles(seat, target, card, step.won), favour)
        if found:
            by = seat if step.target else None
            play.emit(
                events.ConditionChecked,
                checked_under(state, trigger.if_, roles, found),
                target,
                card,
                trigger.if_,
                False,
                found,
                trigger.on,
                by,
            )
            return
    if ends_loop(play, card, state.fired):
        return
    counted = step.trigger if trigger.times else None
    with play.because(
        play.emit(events.TriggerFired, step.rule, seat, card, trigger.on, trigger.if_, counted, step.target),
        card,
    ):
        play.then(*effect_steps(play, trigger.effects, step.rule, seat, target, won=step.won))


def _is_too_late(play: Play, trigger: Trigger, card: str, victim: Seat) -> bool:
    """What has been averted sets off nothing that would avert it. An eluded monster catches nobody."""
    pending = play.pending(victim)
    if pending and card in pending.eluded:
        return True
    remedies = (Cancel, _REMEDIES.get(trigger.on, Cancel))
    return (pending is None or is_averted(play.state, pending)) and any(
        isinstance(effect, remedies) for effect in within(trigger.effects)
    )


def is_averted(state: State, step: Befall) -> bool:
    """Whether it has been cancelled, or the munchkin has got clear of it another way."""
    if step.on == "caught":
        fight = state.fight
        return step.cancelled or not (
            fight and step.seat in fight.munchkins and {*fight.monsters} - {*step.eluded}
        )
    return step.cancelled or (step.on == "dying" and state.player(step.seat).health > 0)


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
    rule, pack = Rule.CARDS_DRAWN, play.state.pack
    cause = Cause(play.emit(events.CardShown, rule, seat, deck, card, given))
    on: Misfortune | None = (
        "trapped" if deck == "monster" else "curse-drawn" if card in pack.of_kind["curse"] else None
    )
    if on and on in pack.awaited:
        play.due += (
            *trigger_steps(play.state, on, (seat,), cause.seq),
            Befall(Rule.CARDS_ANSWER, Cause(cause.seq, card), on, seat, card, seat),
        )
    play.due += (*(Fire(rule, cause, seat, card, index) for index in firing), PutAway(rule, cause, card))
    return True


def put_away(play: Play, step: PutAway) -> None:
    play.emit(events.CardPlaced, step.rule, step.card, Place("shown"), Place("discards"))
