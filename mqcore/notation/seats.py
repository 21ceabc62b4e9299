"""Who sits where: `red=Ann,blue`."""

import re

from mqcore.model.errors import BadInput
from mqcore.model.events import Seated
from mqcore.model.words import SEATS, Seat
from mqcore.notation.words import one_of

_COMMA = "[,，、]"


def first_seats(players: int) -> tuple[Seated, ...]:
    if not 2 <= players <= len(SEATS):
        raise BadInput("notation.player-count", n=players)
    return tuple(Seated(seat) for seat in SEATS[:players])


def parse_seats(text: str) -> tuple[Seated, ...]:
    """Seats in the order of play, each with a name if it has one. A name is kept as it was typed."""
    seats = []
    for part in re.split(_COMMA, text):
        seat, *name = re.split("[=＝]", part, maxsplit=1)
        seats.append(Seated(one_of(seat, SEATS), "".join(name).strip() or None))
    _check_once_each([each.seat for each in seats])
    return tuple(seats)


def parse_seat_list(text: str, playing: tuple[Seat, ...] = SEATS) -> tuple[Seat, ...]:
    """Seats without names, each of which must be playing."""
    seats = [one_of(part, SEATS) for part in re.split(_COMMA, text) if part.strip()]
    _check_once_each(seats)
    for seat in seats:
        if seat not in playing:
            raise BadInput("notation.not-playing", seat=seat, seats=playing)
    return tuple(seats)


def _check_once_each(seats: list[Seat]) -> None:
    for seat in seats:
        if seats.count(seat) > 1:
            raise BadInput("notation.seat-twice", seat=seat)
