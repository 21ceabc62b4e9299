"""A source of chance that gives each die and card of a recorded group to what it was for."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from mqcore.model import events as ev
from mqcore.model.state import State
from mqcore.model.words import DECKS, UNKNOWN
from mqcore.rules.engine.chance import Answers, Need
from mqcore.rules.engine.dice import why_impossible
from mqcore.rules.engine.recorded_chance import Fall, falls


def falls_in(events: Sequence[ev.Event]) -> Iterator[tuple[int, Fall]]:
    """In order, each with the index of its event. Whether brackets gave one makes no difference here."""
    # A card that is shown among others of one draw was drawn by their rule.
    rules: dict[object, str] = {
        (event.cause, event.seat, event.deck): event.rule for event in events if type(event) is ev.CardDrawn
    }
    for index, event in enumerate(events):
        for fall in falls(event):
            if isinstance(event, ev.CardShown):
                fall = fall._replace(purpose=rules.get((event.cause, event.seat, event.deck)))
            yield index, fall._replace(is_given=True)


class Recording(Answers):
    """What the group did not have, or can no longer have, comes from the seed, but never at a real table."""

    def __init__(self, events: Sequence[ev.Event]) -> None:
        self._falls = [fall for _, fall in falls_in(events)]

    def begin(self) -> None:
        super().begin()
        self._left = list(self._falls)

    def answer(self, need: Need, state: State) -> int | str | None:
        if fall := self._next(need):
            self._left.remove(fall)
            if not why_impossible(fall.value, need, state):
                return fall.value
        if need.kind not in DECKS:
            return None
        if state.real:
            return UNKNOWN.get(need.kind)
        # The seed may not take a card that is still to be drawn for something else.
        wanted = {fall.value for fall in self._left}
        card, others = need.from_seed(state), [card for card in need.among if card not in wanted]
        return replace(need, among=others).from_seed(state) if card in wanted and others else None

    def peek(self, need: Need) -> int | str | None:
        return fall.value if (fall := self._next(need)) else None

    def names_any(self, cards: Collection[str]) -> bool:
        return any(fall.kind == "pick" and fall.value in cards for fall in self._left)

    def _next(self, need: Need) -> Fall | None:
        own = [fall for fall in self._left if (fall.kind, fall.who) == (need.kind, need.who)]
        return next(
            (fall for purpose in (need.purpose, None) for fall in own if fall.purpose == purpose), None
        )


def first_unrecorded(events: Sequence[ev.Event], recorded: Sequence[ev.Event]) -> int | None:
    """The index of the first event with chance that the record does not have for the same purpose."""
    left = Counter(fall for _, fall in falls_in(recorded))
    for index, fall in falls_in(events):
        left[fall] -= 1
        if left[fall] < 0:
            return index
    return None
