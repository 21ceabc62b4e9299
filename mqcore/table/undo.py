"""What it would mean for one player at a table to take back their action, before anyone agrees to it."""

from collections.abc import Sequence

from mqcore.model.cards import Ability
from mqcore.model.effects import Taking, within
from mqcore.model.errors import Refused, refusal
from mqcore.model.events import Acted, CardPlayed, CardUsed, ChoiceOffered, Event, GameEnded, SharingOpened
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.reducers.evolve import evolve
from mqcore.rules.engine.recorded_chance import from_seed
from mqcore.storage.history import Past


class UndoCost(Value, frozen=True):
    to: int
    """For `Game.undo`."""
    others: tuple[Seat, ...]
    """The other seats whose actions would go too."""
    rerolls: bool
    """Whether a die or a draw from the seed has been seen since."""


def undo_cost(past: Past, seat: Seat, to: int | None = None) -> UndoCost:
    """Of going back to event `to`, or else to before the seat's last action or a later `set`."""
    if to is None:
        heads = (group.head for group in past.standing())
        own = (head for head in heads if not isinstance(head, Acted) or head.action.seat == seat)
        to = next((head.seq - 1 for head in own), past.end.seq)
    if not (going := list(past.standing(to))[::-1]):
        raise Refused(refusal(Rule.TABLE_UNDO, "refusal.nothing-to-undo"))
    seats = dict.fromkeys(group.head.action.seat for group in going if isinstance(group.head, Acted))
    others = tuple(other for other in seats if other != seat)
    return UndoCost(to, others, any(from_seed(group.events) for group in going))


def shows_a_hand(state: State, events: Sequence[Event], seat: Seat) -> bool:
    """Whether the events after the state may have told the seat something of another's hand."""
    hands = [player.hand for player in state.players if player.seat != seat]
    for event in events:
        state = evolve(state, event)
        if (
            isinstance(event, SharingOpened | GameEnded)
            or _tries_a_hand(state, event, seat)
            or (isinstance(event, ChoiceOffered) and event.secret and event.seat != seat)
            or [player.hand for player in state.players if player.seat != seat] != hands
        ):
            return True
    return False


def _tries_a_hand(state: State, event: Event, seat: Seat) -> bool:
    """A curse that is not answered, or a theft that finds nothing, tells as much as one that does."""
    if isinstance(event, CardPlayed):
        card = state.pack.card[event.card]
        is_curse = isinstance(card, Ability) and card.kind == "curse"
        victims = [player for player in state.players if player.seat == event.target != seat]
        if is_curse and "cursed" in state.pack.answering and any(victim.hand for victim in victims):
            return True
        effects = card.effects
    elif isinstance(event, CardUsed):
        effects = state.pack.use[event.use][1].effects
    else:
        return False
    return any(isinstance(effect, Taking) and effect.from_ == "hand" for effect in within(effects))
