"""Rule cards.loop: cards that keep setting each other off are stopped by a ruling that names them."""

from collections import Counter

from mqcore.model import events, limits
from mqcore.model.rule import Rule
from mqcore.model.steps import Apply, ApplyToEach, Fire, Otherwise, Step
from mqcore.rules.engine.play import Play

SET_OFF = (Rule.ROOM_ENTER, Rule.CARDS_TRIGGER, Rule.CARDS_DRAWN)
"""The rules of effects that nobody played."""
_EFFECTS = (Apply, ApplyToEach, Otherwise, Fire)


def ends_loop(play: Play, card: str, laps: tuple[str, ...]) -> bool:
    """Whether the card, which is about to be set off, has gone round too often. If so, the loop is ended.

    `laps` holds what has been set off before it.
    """
    if card in play.ruled:
        return True
    # What is unfinished is told by the steps, since they alone outlast a choice.
    causes = {step.cause for step in play.agenda if step.rule in SET_OFF and step.cause.source}
    unfinished, gone_round = Counter([cause.source for cause in causes]), Counter(laps)
    is_old = (
        card in play.state.pack.room
        and play.agenda
        and play.seq - play.agenda[-1].cause.seq > limits.LOOP_EVENTS
    )
    if not (
        gone_round[card] >= limits.LOOP_LAPS
        or unfinished[card] >= limits.LOOP_DEPTH
        or (unfinished[card] and len(play.agenda) >= limits.LOOP_STEPS)
        or (is_old and play.step and play.step.rule is Rule.ROOM_ENTER)
    ):
        return False
    cards = {card, *(each for each, n in unfinished.items() if n > 1)}
    cards.update(each for each, n in gone_round.items() if n > 1 and 2 * n >= gone_round[card])
    if play.step and play.step.rule is Rule.ROOM_ENTER:
        cards.add(play.step.cause.source)
    _end(play, {each for each in cards if each})
    return True


def end_every_chain(play: Play) -> bool:
    """For an action that would not fit in a log: no further effect happens. True if any was to."""
    cards = {card for step in play.agenda if (card := _card_of(step))}
    if cards:
        _end(play, cards)
        play.ruled = play.state.pack.definition
    return bool(cards)


def _end(play: Play, cards: set[str]) -> None:
    play.agenda[:] = [step for step in play.agenda if _card_of(step) not in cards]
    play.ruled = {*play.ruled, *cards}
    play.emit(events.LoopEnded, Rule.CARDS_LOOP, tuple(sorted(cards)))


def _card_of(step: Step) -> str | None:
    return step.card if type(step) is Fire else step.cause.source if isinstance(step, _EFFECTS) else None
