"""The game's fixed vocabulary."""

from collections.abc import Mapping
from typing import Annotated, Final, Literal, TypeVar, get_args
from unicodedata import category

from msgspec import Meta

from mqcore.model import limits

Seat = Literal["red", "blue", "green", "yellow"]
Colour = Literal["red", "blue", "green", "yellow", "orange", "purple"]
Direction = Literal["north", "east", "south", "west"]
LinkKind = Literal["passage", "door", "locked", "hidden", "wall"]
Marker = Literal["none", "ransacked", "looted"]
Deck = Literal["ability", "treasure", "monster", "room"]
HandDeck = Literal["ability", "treasure"]
Holding = Literal["hand", "table", "spares", "belt"]
Slot = Literal["hand", "two-hands", "head", "body", "feet", "accessory"]
Identity = Literal["race", "class"]

SEATS: Final[tuple[Seat, ...]] = get_args(Seat)
COLOURS: Final[tuple[Colour, ...]] = get_args(Colour)
DIRECTIONS: Final[tuple[Direction, ...]] = get_args(Direction)
LINK_KINDS: Final[tuple[LinkKind, ...]] = get_args(LinkKind)
MARKERS: Final[tuple[Marker, ...]] = get_args(Marker)
DECKS: Final[tuple[Deck, ...]] = get_args(Deck)
HOLDINGS: Final[tuple[Holding, ...]] = get_args(Holding)
IDENTITIES: Final[tuple[Identity, ...]] = get_args(Identity)

W = TypeVar("W", bound=str)
PathValue = bool | int | str | tuple[str, ...] | None

ENTRANCE: Final = "entrance"
BOSS: Final = "boss"
"""The ID of a Boss for which no card was left to draw."""
NONE: Final = "none"
"""The answer that declines."""
HIDDEN: Final = "?"
"""What a view holds in place of a secret. No ID can be spelt so."""
UNKNOWN: Final[Mapping[str, str]] = {"ability": "?ability", "treasure": "?treasure"}
"""By deck, a card that not even the log knows."""
ANY_UNKNOWN: Final = "?card"
"""One whose deck is not known either."""
DRAWN: Final[Mapping[str, str]] = {"ability": "?drawn-ability", "treasure": "?drawn-treasure"}
"""By deck, an unknown card that open chance took from it. It has no `drawn` trigger, and answers nothing."""
ANY_DRAWN: Final = "?drawn-card"
AS_UNKNOWN: Final[Mapping[str, str]] = {
    **{DRAWN[deck]: card for deck, card in UNKNOWN.items()},
    ANY_DRAWN: ANY_UNKNOWN,
}
STATED_UNKNOWNS: Final = frozenset((*UNKNOWN.values(), ANY_UNKNOWN))
UNKNOWNS: Final = STATED_UNKNOWNS.union(AS_UNKNOWN)
UNKNOWN_TREASURES: Final = (UNKNOWN["treasure"], DRAWN["treasure"])
OPEN: Final = "_"
"""In a scenario's brackets, a value that nobody knows. It keeps the place of those that follow."""

RESERVED: Final = frozenset(
    (*COLOURS, *DIRECTIONS, *LINK_KINDS, "none", "game", "fight", BOSS, "public", "on", "to", "vs")
)

TOP_LEVEL: Final = 10

Level = Annotated[int, Meta(ge=1, le=TOP_LEVEL)]
D6 = Annotated[int, Meta(ge=1, le=6)]
AtLeastOne = Annotated[int, Meta(ge=1, le=limits.COUNT)]
Face = AtLeastOne
"""Of a die whose number of sides is an option."""
Tally = Annotated[int, Meta(ge=0)]
Amount = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Signed = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Meta(ge=0, le=limits.COUNT)]
SignedCount = Annotated[int, Meta(ge=-limits.COUNT, le=limits.COUNT)]
Coordinate = Annotated[int, Meta(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Cell = tuple[Coordinate, Coordinate]


def is_id(text: str) -> bool:
    """Whether a card, room or deal may be called so: letters of any script, digits and hyphens."""
    letters = text.replace("-", "")
    return (
        len(text) <= limits.ID_LENGTH
        # Marks count as letters: many scripts cannot be written without them.
        and (letters.isalnum() or (letters != "" and all(category(each)[0] in "LMN" for each in letters)))
        and not text.lstrip("-").isdigit()
        and text not in RESERVED
    )


def one_or_more(words: W | tuple[W, ...]) -> tuple[W, ...]:
    return words if isinstance(words, tuple) else (words,)


def plainly(cards: tuple[str, ...]) -> tuple[str, ...]:
    """With `?` for each unknown card, as people are shown them."""
    return (
        cards
        if UNKNOWNS.isdisjoint(cards)
        else tuple([HIDDEN if card in UNKNOWNS else card for card in cards])
    )
