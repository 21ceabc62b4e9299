"""Cards that do nothing, in the place of hidden ones, so that a view can be played on."""

from collections.abc import Iterator, Sequence
from typing import Final, TypeVar

import msgspec
from msgspec.structs import replace

from mqcore.model import events as ev
from mqcore.model.cards import Item, MonsterCard, RoomCard
from mqcore.model.pack import LinkWeights
from mqcore.model.state import Pile, Piles, Place, State
from mqcore.model.value import Value
from mqcore.model.words import HIDDEN, Deck
from mqcore.rules.engine.recorded_chance import chance_in

V = TypeVar("V", bound=Value)

# No pack can have these IDs.
_CARD: Final = "*card"
_FACE_DOWN: Final[dict[Deck, str]] = {"monster": "*monster", "room": "*room"}
_DRAWS: Final = 200


def playable(seen: State) -> State:
    pack = replace(
        seen.pack,
        links=LinkWeights(1, 1, 1, 1, 1),  # A real table may lay any, whatever its pack has.
        items=(*seen.pack.items, Item(id=_CARD)),
        monsters=(*seen.pack.monsters, MonsterCard(id=_FACE_DOWN["monster"], level=1)),
        rooms=(*seen.pack.rooms, RoomCard(id=_FACE_DOWN["room"])),
    )
    fight, choice = seen.fight and put_in(seen.fight), seen.choice and put_in(seen.choice)
    return replace(seen, pack=pack, seed="", viewer=None, real=False, fight=fight, choice=choice)


def ready_for(shown: Sequence[ev.Event], state: State) -> State:
    """Puts what an action showed where it came from: in a deck, or in a hand."""
    drawn = [str(value) for event in shown for value in chance_in(event)]

    def pile(deck: Deck) -> Pile:
        named = tuple(sorted(each for each in drawn if state.pack.deck_of.get(each) == deck))
        old = state.pile(deck)
        left = (_FACE_DOWN.get(deck, _CARD),) * _DRAWS if old.left or deck not in _FACE_DOWN else ()
        return Pile(left, old.discards, named)

    players = []
    for player in state.players:
        held = [card for card in _from_hand(shown, player.seat) if card != HIDDEN][: len(player.hand)]
        players.append(replace(player, hand=tuple(sorted(held + [_CARD] * (len(player.hand) - len(held))))))
    piles = Piles(pile("ability"), pile("treasure"), pile("monster"), pile("room"))
    return replace(state, players=tuple(players), piles=piles)


def put_in(value: V) -> V:
    return _swapped(value, HIDDEN, _CARD)


def taken_out(value: V) -> V:
    return _swapped(value, _CARD, HIDDEN)


def _swapped(value: V, old: str, new: str) -> V:
    data = msgspec.json.encode(value).replace(msgspec.json.encode(old), msgspec.json.encode(new))
    return msgspec.json.decode(data, type=type(value))


def _from_hand(events: Sequence[ev.Event], seat: str) -> Iterator[str]:
    for event in events:
        match event:
            case ev.CardPlayed() | ev.CardEquipped() if (event.origin, event.seat) == ("hand", seat):
                yield event.card
            case ev.CardDropped() if event.seat == seat:
                yield event.card
            case ev.CardsDiscarded(origin="hand") if event.seat == seat:
                yield from event.cards
            case ev.CardPlaced() if event.origin == Place("hand", seat):
                yield event.card
