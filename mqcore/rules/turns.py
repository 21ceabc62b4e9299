"""A turn's start and end, and the charity that is due at the end."""

from mqcore.model import events
from mqcore.model.actions import Drop, End, Give
from mqcore.model.choices import Charity
from mqcore.model.errors import Refusal, lacking, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.words import UNKNOWN_TREASURES, Seat
from mqcore.rules.applicable import option
from mqcore.rules.engine.play import Play
from mqcore.rules.modifiers import excess_cards
from mqcore.rules.munchkins import draw
from mqcore.rules.triggers import happen


def start_turn(play: Play, seat: Seat) -> None:
    started = play.emit(events.TurnStarted, Rule.TURN_ORDER, seat, play.state.turn.number + 1)
    with play.because(started):
        draw(play, seat, "ability", Rule.TURN_DRAW, option(play.state, play.active, "turn_draw"))
    happen(play, "turn-start", (seat,), started)


def end(play: Play, action: End, rule: Rule = Rule.TURN_MOVES) -> None:
    with play.because(play.emit(events.TurnEnded, rule, action.seat)):
        if (excess := excess_cards(play.state)) > 0:
            play.emit(events.CharityOpened, Rule.TURN_CHARITY, action.seat, excess)
        else:
            happen(play, "turn-end", (action.seat,), play.seq)


def close_charity_if_done(play: Play) -> None:
    if isinstance(play.state.choice, Charity) and excess_cards(play.state) <= 0:
        play.emit(events.ChoiceClosed, Rule.TURN_CHARITY, play.state.choice.seat)
        happen(play, "turn-end", (play.state.turn.active,), play.seq)


def check_give(state: State, charity: Charity, action: Give) -> Refusal | None:
    """A receiver is any other player who has the lowest level of all."""
    if action.to not in state.seats:
        return refusal(Rule.TURN_CHARITY, "refusal.not-playing", seat=action.to)
    if action.to == action.seat or state.player(action.to).level > min(
        [each.level for each in state.players]
    ):
        return refusal(Rule.TURN_CHARITY, "refusal.not-lowest", seat=action.to)
    return check_drop(state, charity, action)


def give(play: Play, charity: Charity, action: Give) -> None:
    play.emit(events.CardGiven, Rule.TURN_CHARITY, action.seat, action.card, action.to)


def check_drop(state: State, charity: Charity, action: Drop | Give) -> Refusal | None:
    if action.card not in state.player(action.seat).hand:
        return lacking(Rule.TURN_CHARITY, "refusal.not-in-hand", seat=action.seat, card=action.card)
    return None


def drop(play: Play, charity: Charity, action: Drop) -> None:
    """Rule turn.floor: a treasure lies in the room, and an ability card is discarded."""
    if action.card in play.state.pack.item or action.card in UNKNOWN_TREASURES:
        play.emit(events.CardDropped, Rule.TURN_FLOOR, action.seat, action.card, play.active.at)
    else:
        play.emit(events.CardsDiscarded, Rule.TURN_FLOOR, action.seat, "hand", (action.card,))
