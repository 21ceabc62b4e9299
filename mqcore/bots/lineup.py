"""Which bot sits where: `random`, `random,sensible,sensible` or `red=random`."""

import re
from collections.abc import Mapping, Sequence

from mqcore.bots.bot import Bot
from mqcore.bots.lookup import DEFAULT_BOT, find_bot
from mqcore.model.errors import BadInput
from mqcore.model.words import Seat
from mqcore.notation.seats import parse_seat_list, split_seats

Lineup = str | Bot | Sequence[str | Bot] | Mapping[Seat, str | Bot]
"""One bot for all, one each in turn order, or by seat with the rest default. Text is as `lineup` reads it."""


def seat_bots(bots: Lineup, playing: tuple[Seat, ...], seats: str | Sequence[str] | None) -> dict[Seat, Bot]:
    """The bot of each listed seat, or of all."""
    seated: Mapping[Seat, str | Bot]
    if isinstance(bots, str):
        seated = lineup(bots, playing)
    elif isinstance(bots, Mapping):
        seated = dict(zip(parse_seat_list(",".join(bots), playing), bots.values(), strict=True))
    elif not isinstance(bots, Sequence):
        seated = dict.fromkeys(playing, bots)
    elif len(bots) == len(playing):
        seated = dict(zip(playing, bots, strict=True))
    else:
        raise BadInput("sim.lineup", text=repr(bots), seats=len(playing))
    if seats is not None:
        playing = parse_seat_list(seats if isinstance(seats, str) else ",".join(seats), playing)
    return {seat: find_bot(seated.get(seat, DEFAULT_BOT)) for seat in playing}


def lineup(text: str, seats: tuple[Seat, ...]) -> dict[Seat, str]:
    """The name of each seat's bot: one for all, one each in turn order, or by seat with the rest default."""
    parts = [[word.strip() for word in re.split("[=＝]", part)] for part in split_seats(text)]
    if all(len(part) == 2 and part[0] for part in parts):
        named = parse_seat_list(",".join(seat for seat, _ in parts), seats)
        return dict.fromkeys(seats, DEFAULT_BOT) | dict(zip(named, (bot for _, bot in parts), strict=True))
    if all(len(part) == 1 for part in parts) and len(parts) in (1, len(seats)):
        return {seat: parts[place % len(parts)][0] for place, seat in enumerate(seats)}
    raise BadInput("sim.lineup", text=text, seats=len(seats))


def lineup_text(bots: tuple[str, ...]) -> str:
    """What `lineup` reads as these bots, in turn order."""
    return bots[0] if len(set(bots)) == 1 else ",".join(bots)
