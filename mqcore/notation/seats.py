"""Who sits where: `red=Ann,blue`."""

import re

from msgspec.structs import replace

from mqcore.model.errors import BadInput
from mqcore.model.events import Seated
from mqcore.model.words import SEATS, Seat
from mqcore.notation.paths import parse_tag
from mqcore.notation.words import meaning, normalise, one_of, spellings

_COMMA = "[,，、]"
_EQUALS = "[=＝]"


def first_seats(players: int) -> tuple[Seated, ...]:
    if not 2 <= players <= len(SEATS):
        raise BadInput("notation.player-count", n=players)
    return tuple(Seated(seat) for seat in SEATS[:players])


def parse_seats(text: str) -> tuple[Seated, ...]:
    """Seats in the order of play, each with a name if it has one. A name is kept as it was typed."""
    seats = []
    for part in split_seats(text):
        seat, *name = re.split(_EQUALS, part, maxsplit=1)
        seats.append(Seated(one_of(seat, SEATS), "".join(name).strip() or None))
    playing = [each.seat for each in seats]
    _check_once_each(playing)
    for each in seats:
        _check_name(each, playing)
    return tuple(seats)


def split_seats(text: str) -> list[str]:
    """Each `SEAT` or `SEAT=VALUE`. A semicolon or a space will do for a comma, where a seat follows it."""
    parts: list[str] = []
    for listed in re.split(_COMMA, text):
        first, *others = re.split(r"([;；\s]+)", re.sub(rf"\s*({_EQUALS})\s*", r"\1", listed.strip()))
        gaps, words = others[::2], others[1::2]
        is_spaced = listed == text or any(re.search(_EQUALS, word) for word in words)
        parts.append(first)
        for gap, word in zip(gaps, words, strict=True):
            # `Mr Green` is a name, and so is `mr green` where commas part the seats.
            is_name = re.search(_EQUALS, parts[-1]) and not gap.strip() and (word.istitle() or not is_spaced)
            if re.search(_EQUALS, word) or (meaning(word, SEATS) and not is_name):
                parts.append(word)
            elif word:
                parts[-1] += gap + word
    return parts


def parse_seat_list(text: str, playing: tuple[Seat, ...] = SEATS) -> tuple[Seat, ...]:
    """Seats without names, each of which must be playing."""
    seats = [one_of(part, SEATS) for part in split_seats(text) if part]
    _check_once_each(seats)
    for seat in seats:
        if seat not in playing:
            raise BadInput("notation.not-playing", seat=seat, seats=playing)
    return tuple(seats)


def with_tags(seats: tuple[Seated, ...], tags: list[str]) -> tuple[Seated, ...]:
    """Each tag is `SEAT=TAG`, or `SEAT=TAG,TAG`, and several may be given at once: `red=female,blue=male`."""
    own: dict[Seat, set[str]] = {each.seat: set() for each in seats}
    for text in tags:
        seat = None
        for part in split_seats(text):
            *named, tag = re.split(_EQUALS, part, maxsplit=1)
            seat = next(iter(parse_seat_list("".join(named), tuple(own))), seat)
            if seat is None:
                raise BadInput("playing.not-a-tag", text=text)
            own[seat].add(parse_tag(tag))
    return tuple(replace(each, tags=tuple(sorted(own[each.seat]))) for each in seats)


def _check_once_each(seats: list[Seat]) -> None:
    for seat in seats:
        if seats.count(seat) > 1:
            raise BadInput("notation.seat-twice", seat=seat)


def _check_name(player: Seated, playing: list[Seat]) -> None:
    name = normalise(player.name or "")
    if name != player.seat and name in playing:
        raise BadInput("notation.name-is-seat", name=player.name, seat=player.seat, other=name)
    words = (re.escape(normalise(each)) for seat in SEATS for each in spellings(seat))
    if "=" in name and re.search(f"(?<![a-z])({'|'.join(words)})=", name):
        raise BadInput("notation.name-holds-seat", name=player.name)
