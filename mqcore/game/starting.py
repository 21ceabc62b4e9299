"""Starts a game in a new log."""

import os
from collections.abc import Iterable
from typing import Final

from mqcore.model.errors import BadInput
from mqcore.model.options import DEFAULT_RULESET
from mqcore.model.state import State
from mqcore.notation.options import apply_settings, ruleset_options
from mqcore.notation.seats import first_seats, parse_seats
from mqcore.rules.setup import start
from mqcore.storage.files.reading import Source
from mqcore.storage.files.writing import check_encodable, check_vacant
from mqcore.storage.log.writer import create_log
from mqcore.storage.packs.load import CORE, load_pack

DEFAULT_PLAYERS: Final = 3


def new_game(
    path: Source,
    *,
    players: int | None = None,
    seats: str | None = None,
    seed: str | None = None,
    rules: str = DEFAULT_RULESET,
    settings: Iterable[str] = (),
    pack: Source | None = None,
    force: bool = False,
) -> State:
    """Write a log that holds setup. `seats` is as in `red=Ann,blue`, and a setting as in `flee.roll=4`."""
    check_vacant(path, force)
    check_encodable(seed)
    check_encodable(seats)
    if seats is None:
        seated = first_seats(DEFAULT_PLAYERS if players is None else players)
    else:
        seated = parse_seats(seats)
        if players not in (None, len(seated)):
            raise BadInput("playing.players-or-seats", players=players, seats=len(seated))
    ruleset, options = ruleset_options(rules)
    options = apply_settings(options, list(settings))
    # The seed decides every card to come, so it has to be too long to guess.
    seed = os.urandom(16).hex() if seed is None else seed
    setup = start(seed, seated, ruleset, options, load_pack(CORE if pack is None else pack))
    create_log(path, setup.events, force)
    return setup.state
