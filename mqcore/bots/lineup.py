"""Finds a bot by its name or as `module:function`, and says which sits where, as in `red=random`."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any, Final, cast

from mqcore.bots.bot import Bot
from mqcore.model.errors import BadInput
from mqcore.model.words import Seat
from mqcore.notation.seats import parse_seat_list, split_seats
from mqcore.notation.words import normalise
from mqcore.storage.files.overwrite_guard import identity, touched

DEFAULT_BOT: Final = "sensible"
BUILT_IN: Final = {
    "sensible": "mqcore.bots.sensible:sensible",
    "expert": "mqcore.bots.expert:expert",
    "random": "mqcore.bots.random:random",
}


def find_bot(name: str | Bot = DEFAULT_BOT) -> Bot:
    """A built-in bot, or a function of a module that is installed or lies in the working folder."""
    if callable(name):
        return name
    name = str(name)
    module_name, _, function = BUILT_IN.get(normalise(name), name).partition(":")
    if not module_name or not function:
        raise BadInput("bot.unknown", name=name, known=tuple(BUILT_IN)).suggest(normalise(name), BUILT_IN)
    module = _import(module_name)
    if file := identity(getattr(module, "__file__", None) or ""):
        touched().inputs.add(file)
    bot = getattr(module, function, None)
    if not callable(bot):
        functions = (key for key, value in vars(module).items() if callable(value))
        raise BadInput("bot.no-function", module=module_name, name=function).suggest(function, functions)
    return cast(Bot, bot)


def _import(name: str) -> object:
    if not name.startswith("mqcore.") and os.getcwd() not in sys.path:
        # Last, so that a stray file cannot stand in for a module of Python's or ours.
        sys.path.append(os.getcwd())
    try:
        return import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise BadInput("bot.no-module", module=name) from None
        raise BadInput("bot.bad-module", module=name, cause=f"{type(error).__name__}: {error}") from error


Lineup = str | Bot | Sequence[str | Bot] | Mapping[Any, str | Bot]
"""One bot for all, one each in turn order, or by seat with the rest default. Text is as `lineup` reads it.

The keys are checked as it runs. To mypy, a dict of `str` is no mapping of seats, nor the other way round.
"""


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
